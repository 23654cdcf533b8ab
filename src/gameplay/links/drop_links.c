// Finding the ledges of a surface that agents can drop from.
#include "gameplay/links/links.h"
#include "gameplay/query/scenery.h"
#include "nav/query/walls.h"

// In metres: the least between two drops, and how far clear of the ledge a body takes off and lands.
#define DROP_SPACING 2.0f
#define LEDGE_GAP 0.2f
// A metre of height is worth this many of walking.
#define COST_PER_HEIGHT 1.5f

typedef struct ledge_search {
    const playing *game;
    const surface *baked;
    link_def_list *found;
    int32_t first_near; // of those found: the first from the row of tiles before this one
} ledge_search;

// Gives a place the height of the ground under it, if a body can stand there.
static bool finds_footing(const surface *baked, world_pos *at)
{
    surface_point ground = thg_find_surface_point(baked, surface_grid_point(baked, at->x, at->z), at->y);
    at->y = ground.y;
    return ground.cell != NO_CELL &&
           thg_surface_seek_clearance(baked, ground.cell, baked->walkable_clearance) != NO_CELL;
}

static bool is_crowded(const ledge_search *self, vec3 from)
{
    for (int32_t i = self->first_near; i < self->found->count; i++)
        if (vec3_length(vec3_sub(self->found->items[i].from, from)) < DROP_SPACING * 0.9f) return true;
    return false;
}

// `inward` is a unit vector from a point of a wall toward its open side.
static bool try_ledge(ledge_search *self, world_pos edge, vec2 inward)
{
    const surface_frame *frame = &self->baked->frame;
    float gap = frame->clearance_radius + LEDGE_GAP;
    world_pos top = world_pos_moved(edge, vec2_scale(inward, gap)),
              bottom = world_pos_moved(edge, vec2_scale(inward, -gap - frame->cell_size));
    if (!finds_footing(self->baked, &top) || fabsf(top.y - edge.y) > frame->step_height ||
        !finds_footing(self->baked, &bottom))
        return true;
    vec3 from = world_pos_to_vec3(top), to = world_pos_to_vec3(bottom), lift = {0, frame->step_height + LEDGE_GAP, 0};
    vec3 over = {to.x, from.y + lift.y, to.z};
    float height = from.y - to.y;
    uint32_t layers = baked_collider_mask(frame);
    if (height <= frame->step_height || height > frame->max_drop || is_crowded(self, from) ||
        !thg_has_line_of_sight(self->game, vec3_add(from, lift), over, layers, (throng_ref){0}) ||
        !thg_has_line_of_sight(self->game, over, vec3_add(to, lift), layers, (throng_ref){0}))
        return true;
    if (!LIST_RESERVE(self->found, self->game->heap, 1)) return false;
    throng_link_def def = throng_default_link_def(from, to);
    def.path = THRONG_LINK_JUMP;
    def.both_ways = false;
    def.baked = true;
    def.arc_height = LEDGE_GAP;
    def.cost = 2 * gap + COST_PER_HEIGHT * height;
    def.duration = def.interval = LEDGE_GAP + sqrtf(2 * height / 9.81f);
    def.interval /= 2;
    self->found->items[self->found->count++] = def;
    return true;
}

static bool try_wall(ledge_search *self, const tile *home, const wall *wall, bounds region)
{
    vec2 along = vec2_sub(wall->to, wall->from), way = vec2_normalize(along);
    int32_t count = max_int((int32_t)(vec2_length(along) * self->baked->frame.cell_size / DROP_SPACING), 1);
    for (int32_t i = 0; i < count; i++) {
        float share = ((float)i + 0.5f) / (float)count;
        grid_point where = {home->x, home->z, .point = vec2_add(wall->from, vec2_scale(along, share))};
        world_pos edge =
            thg_grid_point_to_world(self->baked, where, wall->from_y + (wall->to_y - wall->from_y) * share);
        vec2 inward = {-way.z, way.x};
        if (bounds_contain_point_xz(region,
                                    world_pos_to_vec3(world_pos_moved(
                                        edge, vec2_scale(inward, self->baked->frame.clearance_radius + LEDGE_GAP)))) &&
            !try_ledge(self, edge, inward))
            return false;
    }
    return true;
}

bool thg_find_drop_links(const playing *game, const surface *baked, bounds region, link_def_list *found)
{
    ledge_search self = {game, baked, found, 0};
    tile_range range = surface_tiles_near(baked, region, TILE_SIDE);
    for (int32_t z = range.z0, row_start = 0; baked->frame.max_drop > 0 && !baked->frame.is_tile_grid && z < range.z1;
         z++) {
        self.first_near = row_start;
        row_start = found->count;
        for (int32_t x = range.x0; x < range.x1; x++) {
            int32_t index = surface_find_tile(baked, x, z);
            for (int32_t i = 0; index >= 0 && i < baked->layouts[index]->wall_count; i++)
                if (!try_wall(&self, &baked->tiles[index], layout_walls(baked->layouts[index]) + i, region))
                    return false;
        }
    }
    slot_map *links = &game->play->links;
    int32_t needed = links->ids.used + found->count;
    return thg_id_pool_reserve(&links->ids, game->heap, needed) &&
           thg_heap_grow(game->heap, &links->items, &links->capacity, needed, sizeof(nav_link));
}

void thg_replace_drop_links(gameplay *play, bounds region, const link_def_list *found)
{
    FOR_EACH_INDEX(index, &play->links) {
        const throng_link_def *def = &ITEM_AT(nav_link, &play->links, index)->def;
        if (def->baked && bounds_contain_point_xz(region, def->from))
            thg_slot_map_remove(&play->links, index, sizeof(nav_link));
    }
    for (int32_t i = 0; i < found->count; i++)
        ITEM_AT(nav_link, &play->links, thg_id_pool_acquire(&play->links.ids))->def = found->items[i];
}
