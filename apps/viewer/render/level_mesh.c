// Turns a world's colliders, or a surface that has none, into triangles.
#include "render/level_mesh.h"

#define FLOOR_COLOUR 0x313640ffu
#define GROUND_COLOUR 0x3f4550ffu
#define COSTLY_COLOUR 0x5e4f3cffu
#define TERRAIN_COLOUR 0x666e7bffu
#define ROOF_COLOUR 0x66728a00u
#define WALL_COLOUR 0x6d768a00u

static void add_rectangle(mesh *into, transform pose, vec3 low, float width, float depth, uint32_t colour)
{
    vec3 corners[] = {low, add(low, v3(0, 0, depth)), add(low, v3(width, 0, depth)), add(low, v3(width, 0, 0))};
    for (int i = 0; i < 4; i++) corners[i] = transform_point(pose, corners[i]);
    mesh_polygon(into, corners, 4, colour);
}

// How a tile is drawn: 0 as a wall, 1 as ground and 2 as costly ground.
static uint8_t tile_style(uint8_t tile) { return tile > THRONG_TILE_OPEN ? 2 : tile; }

// Whether `width` tiles in a row all have one style, and are in no rectangle yet.
static bool run_can_merge(const uint8_t *tiles, const uint8_t *merged, size_t width, uint8_t style)
{
    for (size_t i = 0; i < width; i++)
        if (merged[i] || tile_style(tiles[i]) != style) return false;
    return true;
}

// Tiles that look alike are merged into rectangles, each as wide and then as deep as it can be.
static void add_tiles(mesh *into, const throng_collider_def *def, const uint8_t *tiles)
{
    size_t columns = (size_t)def->columns, count = columns * (size_t)def->rows;
    uint8_t *merged = check_alloc(calloc(count, 1));
    transform pose = {def->position, def->rotation};
    for (size_t first = 0; first < count; first++) {
        if (merged[first]) continue;
        uint8_t style = tile_style(tiles[first]);
        size_t column = first % columns, row = first / columns, width = 1, depth = 0;
        while (column + width < columns && run_can_merge(tiles + first + width, merged + first + width, 1, style))
            width++;
        for (size_t next = first; next < count && run_can_merge(tiles + next, merged + next, width, style);
             next += columns, depth++)
            memset(merged + next, 1, width);
        vec3 low = scaled(v3((float)column, 0, (float)row), def->spacing);
        vec3 half = v3((float)width * def->spacing / 2, def->length / 2, (float)depth * def->spacing / 2);
        if (style == THRONG_TILE_SOLID)
            mesh_box(into, (transform){transform_point(pose, add(low, half)), def->rotation}, half, ROOF_COLOUR,
                     WALL_COLOUR);
        else
            add_rectangle(into, pose, low, 2 * half.x, 2 * half.z,
                          style == THRONG_TILE_OPEN ? GROUND_COLOUR : COSTLY_COLOUR);
    }
    free(merged);
}

// Meshes and heightfields are drawn as terrain, and bring ground of their own.
static bool is_terrain(const throng_collider_def *def)
{
    return def->shape == THRONG_SHAPE_MESH || def->shape == THRONG_SHAPE_HEIGHTFIELD;
}

static void add_triangles(mesh *into, const throng_world *world, throng_collider_id id, uint32_t colour)
{
    int32_t count = 0;
    throng_world_get_collider_triangles(world, id, NULL, 0, &count, NULL);
    vec3 *corners = check_alloc(calloc((size_t)count + 1, 3 * sizeof *corners));
    throng_world_get_collider_triangles(world, id, corners, count, &count, NULL);
    for (size_t i = 0; i < 3 * (size_t)count; i++) LIST_ADD(*into, (vertex){corners[i], rgba_of(colour)});
    free(corners);
}

static void add_collider(level_part *part, const throng_world *world, throng_collider_id id,
                         const throng_collider_def *def)
{
    mesh *into = &part->triangles;
    transform pose = {def->position, def->rotation};
    size_t first = into->count;
    const uint8_t *tiles;
    if (throng_world_get_tiles(world, id, &tiles, NULL) == THRONG_OK) {
        add_tiles(into, def, tiles);
        part->has_ground |= def->position.y != 0;
        return;
    }
    bool is_scaled = def->scale.x != 1 || def->scale.y != 1 || def->scale.z != 1;
    if (is_scaled || def->shape >= THRONG_SHAPE_MESH)
        add_triangles(into, world, id, is_terrain(def) ? TERRAIN_COLOUR : ROOF_COLOUR);
    else if (def->shape == THRONG_SHAPE_BOX)
        mesh_box(into, pose, def->half_extents, ROOF_COLOUR, WALL_COLOUR);
    else
        mesh_capsule(into, pose, def->radius, def->shape == THRONG_SHAPE_CAPSULE ? def->length : 0, 20, ROOF_COLOUR);
    bool is_low = !is_terrain(def);
    for (size_t i = first; is_low && i < into->count; i++) is_low = into->items[i].position.y <= GROUND_TOP;
    for (size_t i = first; is_low && i < into->count; i++) into->items[i].colour = rgba_of(GROUND_COLOUR);
    part->has_ground |= is_low || is_terrain(def);
}

// Adds a surface's cells and walls, for a level that is a saved surface with no colliders.
static void add_surface(level_part *part, const throng_surface *surface, const throng_surface_info *info)
{
    float cell_size = info->cell_size;
    for (int32_t i = 0; i < info->walkable_cells; i++) {
        throng_cell cell = {.size = sizeof cell};
        throng_surface_read_cells(surface, i, 1, &cell, NULL);
        add_rectangle(&part->triangles, yaw_transform(cell.centre, 0), v3(-cell_size / 2, 0, -cell_size / 2), cell_size,
                      cell_size, GROUND_COLOUR);
    }
    for (int32_t i = 0; i < info->walls; i++) {
        throng_wall wall = {.size = sizeof wall};
        throng_surface_read_walls(surface, i, 1, &wall, NULL);
        mesh_polygon(&part->triangles, (vec3[]){wall.from, wall.to, offset_y(wall.to, 1), offset_y(wall.from, 1)}, 4,
                     WALL_COLOUR);
    }
    part->has_ground = true;
}

// Mixes bytes into a hash, which serves only to notice changes.
static uint64_t hash_bytes(uint64_t content_hash, const void *data, size_t size)
{
    for (const char *word = data, *end = word + size; word < end; word += sizeof content_hash) {
        uint64_t value = 0;
        if (end - word >= (ptrdiff_t)sizeof value)
            memcpy(&value, word, sizeof value);
        else
            memcpy(&value, word, (size_t)(end - word));
        content_hash = (content_hash ^ content_hash >> 29 ^ value) * 0x9e3779b97f4a7c15u;
    }
    return content_hash;
}

// Reads a collider's def, and returns the part that it is drawn in, or -1 if it is not drawn.
static int read_collider(const throng_world *world, throng_ref id, throng_collider_def *def)
{
    *def = throng_default_collider_def(THRONG_SHAPE_BOX);
    if (throng_world_get_collider(world, ID_OF(collider, id), def, NULL) != THRONG_OK || def->trigger) return -1;
    return is_terrain(def) || def->shape == THRONG_SHAPE_TILE_GRID ? LEVEL_LARGE : LEVEL_SMALL;
}

void level_mesh_update(level_mesh *self, const throng_world *world, uint32_t world_serial)
{
    list_entities(world, THRONG_KIND_COLLIDER, &self->colliders);
    const throng_ref *ids = self->colliders.items;
    const throng_surface *surface = self->colliders.count ? NULL : throng_world_surface(world);
    throng_surface_info info = {.size = sizeof info};
    if (surface) throng_surface_get_info(surface, &info, NULL);
    uint64_t hashes[LEVEL_PARTS] = {world_serial + ((uint64_t)info.version << 32), world_serial};
    throng_collider_def def;
    for (size_t i = 0; i < self->colliders.count; i++) {
        int part = read_collider(world, ids[i], &def);
        if (part < 0) continue;
        hashes[part] = hash_bytes(hashes[part], &ids[i], sizeof ids[i]);
        hashes[part] = hash_bytes(hashes[part], &def, offsetof(throng_collider_def, user_data));
        const uint8_t *tiles;
        if (def.shape == THRONG_SHAPE_TILE_GRID &&
            throng_world_get_tiles(world, ID_OF(collider, ids[i]), &tiles, NULL) == THRONG_OK)
            hashes[part] = hash_bytes(hashes[part], tiles, (size_t)def.columns * (size_t)def.rows);
    }
    for (int index = 0; index < LEVEL_PARTS; index++) {
        level_part *part = &self->parts[index];
        if (part->content_hash == hashes[index]) continue;
        *part = (level_part){{part->triangles.items, 0, part->triangles.capacity},
                             true,
                             false,
                             hashes[index],
                             v3(INFINITY, INFINITY, INFINITY),
                             v3(-INFINITY, -INFINITY, -INFINITY)};
        if (surface && index == LEVEL_LARGE) add_surface(part, surface, &info);
        for (size_t i = 0; i < self->colliders.count; i++)
            if (read_collider(world, ids[i], &def) == index) add_collider(part, world, ID_OF(collider, ids[i]), &def);
        for (size_t i = 0; i < part->triangles.count; i++) {
            part->min = vec3_min(part->min, part->triangles.items[i].position);
            part->max = vec3_max(part->max, part->triangles.items[i].position);
        }
    }
}

void level_mesh_free(level_mesh *self)
{
    for (int i = 0; i < LEVEL_PARTS; i++) free(self->parts[i].triangles.items);
    free(self->colliders.items);
}

// With a tile grid the floor lies a little low, so that the grid's own ground covers it.
void level_mesh_add_floor(const level_mesh *self, vec3 centre, float half_size, mesh *into)
{
    if (self->parts[LEVEL_LARGE].has_ground || self->parts[LEVEL_SMALL].has_ground) return;
    bool has_tiles = self->parts[LEVEL_LARGE].min.x < INFINITY;
    add_rectangle(into, yaw_transform(horizontal(centre), 0),
                  v3(-half_size, has_tiles ? -half_size * 5e-5f : 0, -half_size), 2 * half_size, 2 * half_size,
                  has_tiles ? FLOOR_COLOUR : GROUND_COLOUR);
}
