// Finds drops by sampling the surface's walls. A wall is a ledge where there is lower ground just beyond it.
#include "gameplay/links/drop_links.h"

#include "nav/query/walls.h"

// In metres: the distance between drops, and how far clear of the ledge an agent takes off and lands.
#define DROP_SPACING 2.0f
#define LEDGE_GAP 0.2f
// Agents enter a drop within this many metres of it, so that neighbouring drops cover the whole ledge.
#define DROP_RADIUS 1.5f
// A route counts each metre of a drop's height as this many metres of walking.
#define COST_PER_HEIGHT 1.5f

typedef struct ledge_search {
    const scenery *scenery;
    const surface *baked;
    heap *heap;
    link_def_list *drops;
    int32_t
        first_nearby_drop; // The first drop from the previous row of tiles. Earlier ones are too far away to matter.
} ledge_search;

// Moves a position to the height of the ground under it. Returns whether an agent can stand there.
static bool snap_to_walkable_ground(const surface *baked, world_pos *position)
{
    surface_point ground =
        thg_find_surface_point(baked, surface_grid_point(baked, position->x, position->z), position->y);
    position->y = ground.y;
    return ground.cell != NO_CELL &&
           thg_surface_seek_clearance(baked, ground.cell, baked->walkable_clearance) != NO_CELL;
}

static bool has_drop_nearby(const ledge_search *search, vec3 from)
{
    for (int32_t i = search->first_nearby_drop; i < search->drops->count; i++)
        if (vec3_length(vec3_sub(search->drops->items[i].from, from)) < DROP_SPACING * 0.9f) return true;
    return false;
}

// The def of a drop that falls `from` one point `to` another, and spans `width` metres of ground.
static throng_link_def make_drop_def(vec3 from, vec3 to, float width)
{
    float height = from.y - to.y;
    throng_link_def def;
    thg_params_init(&thg_link_def_table, &def, sizeof def);
    def.from = from;
    def.to = to;
    def.path = THRONG_LINK_JUMP;
    def.both_ways = false;
    def.baked = true;
    def.arc_height = LEDGE_GAP;
    def.cost = width + COST_PER_HEIGHT * height;
    // The time of a free fall, and a moment for the hop.
    def.duration = LEDGE_GAP + sqrtf(2 * height / 9.81f);
    def.interval = 0;
    def.radius = DROP_RADIUS;
    return def;
}

// Adds a drop at a point of a wall, if one fits there. `inward` is a unit vector toward the wall's walkable side. False
// when out of memory.
static bool try_add_drop(ledge_search *search, world_pos edge, vec2 inward)
{
    const surface_frame *frame = &search->baked->frame;
    float gap = frame->clearance_radius + LEDGE_GAP;
    world_pos top = world_pos_moved(edge, vec2_scale(inward, gap)),
              bottom = world_pos_moved(edge, vec2_scale(inward, -gap - frame->cell_size));
    if (!snap_to_walkable_ground(search->baked, &top) || fabsf(top.y - edge.y) > frame->step_height ||
        !snap_to_walkable_ground(search->baked, &bottom))
        return true;
    // The way must be clear out over the ledge, and then straight down.
    vec3 from = world_pos_to_vec3(top), to = world_pos_to_vec3(bottom), lift = {0, frame->step_height + LEDGE_GAP, 0};
    vec3 above_landing = {to.x, from.y + lift.y, to.z};
    float height = from.y - to.y;
    uint32_t layers = baked_collider_mask(frame);
    if (height <= frame->step_height || height > frame->max_drop || has_drop_nearby(search, from) ||
        !thg_has_line_of_sight(search->scenery, vec3_add(from, lift), above_landing, layers, (throng_ref){0}) ||
        !thg_has_line_of_sight(search->scenery, above_landing, vec3_add(to, lift), layers, (throng_ref){0}))
        return true;
    if (!LIST_RESERVE(search->drops, search->heap, 1)) return false;
    search->drops->items[search->drops->count++] = make_drop_def(from, to, 2 * gap);
    return true;
}

// Tries evenly spaced points of a wall whose drops would start in a region. False when out of memory.
static bool add_drops_along_wall(ledge_search *search, const tile *tile, const wall *wall, bounds region)
{
    const surface_frame *frame = &search->baked->frame;
    vec2 along = vec2_sub(wall->to, wall->from), direction = vec2_normalize(along),
         inward = {-direction.z, direction.x};
    int32_t count = max_int((int32_t)(vec2_length(along) * frame->cell_size / DROP_SPACING), 1);
    for (int32_t i = 0; i < count; i++) {
        float fraction = ((float)i + 0.5f) / (float)count;
        grid_point point = {tile->x, tile->z, .point = vec2_add(wall->from, vec2_scale(along, fraction))};
        world_pos edge =
            thg_grid_point_to_world(search->baked, point, wall->from_y + (wall->to_y - wall->from_y) * fraction);
        world_pos take_off = world_pos_moved(edge, vec2_scale(inward, frame->clearance_radius + LEDGE_GAP));
        if (bounds_contain_point_xz(region, world_pos_to_vec3(take_off)) && !try_add_drop(search, edge, inward))
            return false;
    }
    return true;
}

bool thg_find_drop_links(slot_map *links, heap *heap, const scenery *scenery, const surface *baked, bounds region,
                         link_def_list *drops)
{
    ledge_search search = {scenery, baked, heap, drops, 0};
    tile_range range = surface_tiles_near(baked, region, TILE_SIDE);
    bool has_ledges = baked->frame.max_drop > 0 && !baked->frame.is_tile_grid;
    for (int32_t z = range.z0, row_start = 0; has_ledges && z < range.z1; z++) {
        search.first_nearby_drop = row_start;
        row_start = drops->count;
        for (int32_t x = range.x0; x < range.x1; x++) {
            int32_t index = surface_find_tile(baked, x, z);
            for (int32_t i = 0; index >= 0 && i < baked->layouts[index]->wall_count; i++)
                if (!add_drops_along_wall(&search, &baked->tiles[index], layout_walls(baked->layouts[index]) + i,
                                          region))
                    return false;
        }
    }
    int32_t needed = links->ids.used + drops->count;
    return thg_id_pool_reserve(&links->ids, heap, needed) &&
           thg_heap_grow(heap, &links->items, &links->capacity, needed, sizeof(nav_link));
}

void thg_replace_drop_links(slot_map *links, bounds region, const link_def_list *drops)
{
    FOR_EACH_INDEX(index, links) {
        const throng_link_def *def = &ITEM_AT(nav_link, links, index)->def;
        if (def->baked && bounds_contain_point_xz(region, def->from))
            thg_slot_map_remove(links, index, sizeof(nav_link));
    }
    for (int32_t i = 0; i < drops->count; i++)
        ITEM_AT(nav_link, links, thg_id_pool_acquire(&links->ids))->def = drops->items[i];
}
