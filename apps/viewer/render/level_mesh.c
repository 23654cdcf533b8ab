#include "render/level_mesh.h"

#define FLOOR_COLOUR 0x313640ffu
#define GROUND_COLOUR 0x3f4550ffu
#define COSTLY_COLOUR 0x5e4f3cffu
#define TERRAIN_COLOUR 0x666e7bffu
#define ROOF_COLOUR 0x66728a00u
#define WALL_COLOUR 0x6d768a00u
// As THRONG_FLOOR_AUTO has it, in metres.
#define GROUND_TOP 0.5f

static void add_rectangle(mesh *into, placing at, vec3 low, float width, float depth, uint32_t colour)
{
    vec3 corners[] = {low, add(low, v3(0, 0, depth)), add(low, v3(width, 0, depth)), add(low, v3(width, 0, 0))};
    for (int i = 0; i < 4; i++) corners[i] = placed(at, corners[i]);
    mesh_polygon(into, corners, 4, colour);
}

// 0 for a wall, 1 for ground and 2 for costly ground.
static uint8_t look_of(uint8_t tile) { return tile > THRONG_TILE_OPEN ? 2 : tile; }

static bool run_is_free(const uint8_t *tiles, const uint8_t *done, size_t width, uint8_t look)
{
    for (size_t i = 0; i < width; i++)
        if (done[i] || look_of(tiles[i]) != look) return false;
    return true;
}

// Tiles that look alike are merged into rectangles, each as wide and then as deep as it can be.
static void add_tiles(mesh *into, const throng_collider_def *def, const uint8_t *tiles)
{
    size_t columns = (size_t)def->columns, count = columns * (size_t)def->rows;
    uint8_t *done = must_have(calloc(count, 1));
    placing at = {def->position, def->rotation};
    for (size_t first = 0; first < count; first++) {
        if (done[first]) continue;
        uint8_t look = look_of(tiles[first]);
        size_t column = first % columns, row = first / columns, width = 1, depth = 0;
        while (column + width < columns && run_is_free(tiles + first + width, done + first + width, 1, look)) width++;
        for (size_t next = first; next < count && run_is_free(tiles + next, done + next, width, look);
             next += columns, depth++)
            memset(done + next, 1, width);
        vec3 low = scaled(v3((float)column, 0, (float)row), def->spacing);
        vec3 half = v3((float)width * def->spacing / 2, def->length / 2, (float)depth * def->spacing / 2);
        if (look == THRONG_TILE_SOLID)
            mesh_box(into, (placing){placed(at, add(low, half)), def->rotation}, half, ROOF_COLOUR, WALL_COLOUR);
        else
            add_rectangle(into, at, low, 2 * half.x, 2 * half.z,
                          look == THRONG_TILE_OPEN ? GROUND_COLOUR : COSTLY_COLOUR);
    }
    free(done);
}

static void add_heightfield(mesh *into, const throng_collider_def *def)
{
    placing at = {def->position, def->rotation};
    for (int32_t row = 0; row + 1 < def->rows; row++)
        for (int32_t column = 0; column + 1 < def->columns; column++) {
            vec3 corners[4];
            for (int i = 0; i < 4; i++) {
                int32_t x = column + i / 2, z = row + (i == 1 || i == 2);
                corners[i] =
                    placed(at, v3((float)x * def->spacing, def->heights[(size_t)z * (size_t)def->columns + (size_t)x],
                                  (float)z * def->spacing));
            }
            mesh_polygon(into, corners, 4, TERRAIN_COLOUR);
        }
}

static void add_triangles(mesh *into, const throng_collider_def *def)
{
    placing at = {def->position, def->rotation};
    size_t stride = def->vertex_stride ? def->vertex_stride : sizeof(vec3);
    for (size_t i = 0; i < 3 * (size_t)def->triangle_count; i++) {
        vec3 corner;
        memcpy(&corner, (const char *)def->vertices + def->indices[i] * stride, sizeof corner);
        LIST_ADD(*into, (vertex){placed(at, corner), rgba_of(TERRAIN_COLOUR)});
    }
}

static void add_collider(level_part *part, const throng_world *world, throng_collider_id id,
                         const throng_collider_def *def)
{
    mesh *into = &part->triangles;
    placing at = {def->position, def->rotation};
    size_t first = into->count;
    const uint8_t *tiles;
    if (def->shape == THRONG_SHAPE_BOX) mesh_box(into, at, def->half_extents, ROOF_COLOUR, WALL_COLOUR);
    if (def->shape == THRONG_SHAPE_SPHERE || def->shape == THRONG_SHAPE_CAPSULE)
        mesh_capsule(into, at, def->radius, def->shape == THRONG_SHAPE_CAPSULE ? def->length : 0, 20, ROOF_COLOUR);
    if (def->shape == THRONG_SHAPE_MESH) add_triangles(into, def);
    if (def->shape == THRONG_SHAPE_HEIGHTFIELD) add_heightfield(into, def);
    if (throng_world_get_tiles(world, id, &tiles, NULL) == THRONG_OK) {
        add_tiles(into, def, tiles);
        part->brings_ground |= def->position.y != 0;
        return;
    }
    bool is_low = def->shape < THRONG_SHAPE_MESH;
    for (size_t i = first; is_low && i < into->count; i++) is_low = into->items[i].position.y <= GROUND_TOP;
    for (size_t i = first; is_low && i < into->count; i++) into->items[i].colour = rgba_of(GROUND_COLOUR);
    part->brings_ground |= is_low || def->shape >= THRONG_SHAPE_MESH;
}

// For a level that is only a saved surface.
static void add_surface(level_part *part, const throng_surface *surface, const throng_surface_info *info)
{
    float side = info->cell_size;
    for (int32_t i = 0; i < info->walkable_cells; i++) {
        throng_cell cell = {.size = sizeof cell};
        throng_surface_read_cells(surface, i, 1, &cell, NULL);
        add_rectangle(&part->triangles, upright(cell.centre, 0), v3(-side / 2, 0, -side / 2), side, side,
                      GROUND_COLOUR);
    }
    for (int32_t i = 0; i < info->walls; i++) {
        throng_wall wall = {.size = sizeof wall};
        throng_surface_read_walls(surface, i, 1, &wall, NULL);
        mesh_polygon(&part->triangles, (vec3[]){wall.from, wall.to, raised(wall.to, 1), raised(wall.from, 1)}, 4,
                     WALL_COLOUR);
    }
    part->brings_ground = true;
}

static uint64_t signed_with(uint64_t signature, const void *data, size_t size)
{
    for (const char *word = data, *end = word + size; word < end; word += sizeof signature) {
        uint64_t value = 0;
        if (end - word >= (ptrdiff_t)sizeof value)
            memcpy(&value, word, sizeof value);
        else
            memcpy(&value, word, (size_t)(end - word));
        signature = (signature ^ signature >> 29 ^ value) * 0x9e3779b97f4a7c15u;
    }
    return signature;
}

// Gives the part that a collider is drawn in, or -1.
static int read_collider(const throng_world *world, throng_ref id, throng_collider_def *def)
{
    *def = throng_default_collider_def(THRONG_SHAPE_BOX);
    if (throng_world_get_collider(world, ID_OF(collider, id), def, NULL) != THRONG_OK || def->trigger) return -1;
    return def->shape < THRONG_SHAPE_MESH ? LEVEL_SMALL : LEVEL_LARGE;
}

void level_mesh_update(level_mesh *self, const throng_world *world, uint32_t load)
{
    list_things(world, THRONG_KIND_COLLIDER, &self->colliders);
    const throng_ref *ids = self->colliders.items;
    const throng_surface *surface = self->colliders.count ? NULL : throng_world_surface(world);
    throng_surface_info info = {.size = sizeof info};
    if (surface) throng_surface_get_info(surface, &info, NULL);
    uint64_t signatures[LEVEL_PARTS] = {load + ((uint64_t)info.version << 32), load};
    throng_collider_def def;
    for (size_t i = 0; i < self->colliders.count; i++) {
        int part = read_collider(world, ids[i], &def);
        if (part < 0) continue;
        signatures[part] = signed_with(signatures[part], &ids[i], sizeof ids[i]);
        signatures[part] = signed_with(signatures[part], &def, offsetof(throng_collider_def, user_data));
        const uint8_t *tiles;
        if (def.shape == THRONG_SHAPE_TILE_GRID &&
            throng_world_get_tiles(world, ID_OF(collider, ids[i]), &tiles, NULL) == THRONG_OK)
            signatures[part] = signed_with(signatures[part], tiles, (size_t)def.columns * (size_t)def.rows);
    }
    for (int index = 0; index < LEVEL_PARTS; index++) {
        level_part *part = &self->parts[index];
        if (part->signature == signatures[index]) continue;
        *part = (level_part){{part->triangles.items, 0, part->triangles.capacity},
                             true,
                             false,
                             signatures[index],
                             v3(INFINITY, INFINITY, INFINITY),
                             v3(-INFINITY, -INFINITY, -INFINITY)};
        if (surface && index == LEVEL_LARGE) add_surface(part, surface, &info);
        for (size_t i = 0; i < self->colliders.count; i++)
            if (read_collider(world, ids[i], &def) == index) add_collider(part, world, ID_OF(collider, ids[i]), &def);
        for (size_t i = 0; i < part->triangles.count; i++) {
            part->min = least_of(part->min, part->triangles.items[i].position);
            part->max = most_of(part->max, part->triangles.items[i].position);
        }
    }
}

void level_mesh_free(level_mesh *self)
{
    for (int i = 0; i < LEVEL_PARTS; i++) free(self->parts[i].triangles.items);
    free(self->colliders.items);
}

// A little low, so that a tile grid's own ground covers it.
void level_mesh_add_floor(const level_mesh *self, vec3 centre, float reach, mesh *into)
{
    if (self->parts[LEVEL_LARGE].brings_ground || self->parts[LEVEL_SMALL].brings_ground) return;
    bool has_tiles = self->parts[LEVEL_LARGE].min.x < INFINITY;
    add_rectangle(into, upright(levelled(centre), 0), v3(-reach, has_tiles ? -reach * 5e-5f : 0, -reach), 2 * reach,
                  2 * reach, has_tiles ? FLOOR_COLOUR : GROUND_COLOUR);
}
