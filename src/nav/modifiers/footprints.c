#include "nav/modifiers/footprints.h"

// A stamp that is this many metres above a tile grid is out of the way.
#define GRID_HEADROOM 1.0f

// A link is measured at this many points, and a stamp is swollen by half their spacing, so that none slips between
// them.
enum { LINK_SAMPLES = 5 };
#define THINNEST (0.5f / (LINK_SAMPLES - 1))

bounds thg_footprint_bounds(const modifier_footprint *stamp)
{
    vec2 forward = {fabsf(stamp->forward.x), fabsf(stamp->forward.z)};
    return bounds_around(stamp->centre,
                         (vec3){forward.z * stamp->half_extents.x + forward.x * stamp->half_extents.z + stamp->radius,
                                stamp->half_extents.y,
                                forward.x * stamp->half_extents.x + forward.z * stamp->half_extents.z + stamp->radius});
}

static tile_range reach_of(const surface *surface, const modifier_footprint *stamp)
{
    return surface_tiles_near(surface, thg_footprint_bounds(stamp),
                              2 + (stamp->route == THRONG_ROUTE_BLOCKED ? surface->max_clearance : 0));
}

static tile_range range_of(const surface *surface, const modifier_footprint *stamp)
{
    return stamp->route == THRONG_ROUTE_FREE || stamp->exempt_layers ? (tile_range){0} : reach_of(surface, stamp);
}

static bool copy_sheet(surface *surface, int32_t index)
{
    if (surface->baked_layers[index]) return true;
    tile_layer *baked = surface->layers[index],
               *copy = thg_heap_allocate(surface->heap, baked->block.size + WINDOW_CELLS, 1);
    if (!copy) return false;
    memcpy(copy, baked, baked->block.size);
    copy->block = (shared_block){1, baked->block.size + WINDOW_CELLS, baked->block.hash};
    surface->baked_layers[index] = baked;
    surface->layers[index] = copy;
    surface->modified_layer_count++;
    return true;
}

static void restore_sheet(surface *surface, int32_t index)
{
    thg_block_release(surface->heap, surface->layers[index]);
    surface->layers[index] = surface->baked_layers[index];
    surface->baked_layers[index] = NULL;
    surface->modified_layer_count--;
}

bool thg_footprints_reserve(surface *surface, const modifier_footprint *stamp)
{
    tile_range range = range_of(surface, stamp);
    for (int32_t z = range.z0; z < range.z1; z++)
        for (int32_t x = range.x0; x < range.x1; x++) {
            int32_t tile = surface_find_tile(surface, x, z);
            for (int32_t i = 0; tile >= 0 && i < surface->tiles[tile].layer_count; i++)
                if (!copy_sheet(surface, surface->tiles[tile].first_layer + i)) return false;
        }
    return true;
}

// A stamp in the cells of one tile.
typedef struct local_stamp {
    modifier_footprint shape;
    vec2 centre;
} local_stamp;

static local_stamp localise(const surface *surface, const tile *tile, const modifier_footprint *stamp)
{
    const surface_frame *frame = &surface->frame;
    local_stamp local = {*stamp,
                         {(float)((stamp->centre.x - frame->origin_x) / frame->cell_size - tile->x * TILE_SIDE),
                          (float)((stamp->centre.z - frame->origin_z) / frame->cell_size - tile->z * TILE_SIDE)}};
    local.shape.radius *= surface->cells_per_metre;
    local.shape.half_extents.x =
        max_float(stamp->half_extents.x * surface->cells_per_metre, THINNEST - local.shape.radius);
    local.shape.half_extents.z =
        max_float(stamp->half_extents.z * surface->cells_per_metre, THINNEST - local.shape.radius);
    return local;
}

static uint16_t lowered(uint16_t steps, float cells)
{
    return (uint16_t)min_float(steps, cells * CLEARANCE_STEPS + 0.01f);
}

static uint16_t narrowed_link(uint16_t clearance, const local_stamp *local, vec2 offset, vec2 along)
{
    for (int i = 0; i < LINK_SAMPLES && clearance; i++)
        clearance =
            lowered(clearance, footprint_distance(&local->shape,
                                                  vec2_add(offset, vec2_scale(along, (float)i / (LINK_SAMPLES - 1)))));
    return clearance;
}

static void press(const surface *surface, const local_stamp *local, tile_layer *sheet, uint8_t gaps[WINDOW_CELLS],
                  float factors[WINDOW_CELLS])
{
    const modifier_footprint *stamp = &local->shape;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        float below = stamp->centre.y - sheet->height[at];
        if (sheet->owner[at] == EMPTY_ENTRY || below < -stamp->half_extents.y ||
            below >
                stamp->half_extents.y + (surface->frame.is_tile_grid ? GRID_HEADROOM : surface->frame.storey_height))
            continue;
        vec2 offset = vec2_sub(window_centre(at), local->centre);
        float distance = footprint_distance(stamp, offset);
        if (stamp->route == THRONG_ROUTE_COSTLY) {
            if (distance < 0.5f) factors[at] = max_float(factors[at], stamp->cost);
            continue;
        }
        gaps[at] = (uint8_t)min_float(gaps[at], distance * FREE_RADIUS_STEPS);
        sheet->clearance[at] = lowered(sheet->clearance[at], distance);
        sheet->wall_distance[at] = lowered(sheet->wall_distance[at], distance);
        if ((distance - 1) * CLEARANCE_STEPS > (float)max_int(sheet->clearance_x[at], sheet->clearance_z[at])) continue;
        sheet->clearance_x[at] = narrowed_link(sheet->clearance_x[at], local, offset, (vec2){1, 0});
        sheet->clearance_z[at] = narrowed_link(sheet->clearance_z[at], local, offset, (vec2){0, 1});
    }
}

// `factors` are those of costly stamps, and `before` is the sheet that it is a copy of.
static void raise_costs(const surface *surface, tile_layer *pressed, const tile_layer *before,
                        const float factors[WINDOW_CELLS])
{
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        pressed->cost[at] *= max_float(factors[at], 1) * (wall_cost_factor(surface, pressed->wall_distance[at]) /
                                                          wall_cost_factor(surface, before->wall_distance[at]));
}

const tile_layer *thg_layer_with_masked_footprints(const surface *surface, int32_t index, footprint_span partial,
                                                   int32_t layer, tile_layer *scratch)
{
    const tile_layer *own = surface->layers[index];
    if (!partial.count) return own;
    const tile *tile = &surface->tiles[surface->tile_of_layer[index]];
    float factors[WINDOW_CELLS] = {0};
    uint8_t gaps[WINDOW_CELLS] = {0};
    bool reached = false;
    for (const modifier_footprint *each = partial.items; each < partial.items + partial.count; each++) {
        if ((each->exempt_layers >> layer & 1) || !tile_range_contains(reach_of(surface, each), tile->x, tile->z, 0))
            continue;
        if (!reached) *scratch = *own;
        reached = true;
        local_stamp local = localise(surface, tile, each);
        press(surface, &local, scratch, gaps, factors);
    }
    if (reached) raise_costs(surface, scratch, own, factors);
    return reached ? scratch : own;
}

bool thg_footprints_intersect_line(footprint_span partial, int32_t layer, world_pos from, world_pos to, float radius)
{
    vec2 along = world_pos_delta(from, to);
    float length = vec2_length(along), least_stride = max_float(radius, 0.05f);
    for (int32_t i = 0; i < partial.count; i++) {
        const modifier_footprint *each = &partial.items[i];
        if ((each->exempt_layers >> layer & 1) || fabsf(each->centre.y - from.y) > each->half_extents.y + GRID_HEADROOM)
            continue;
        // Nothing is nearer than the last distance found, so that is a safe stride.
        vec2 start = world_pos_delta(world_pos_from_vec3(each->centre), from);
        float gone = 0;
        while (gone < length) {
            float distance = footprint_distance(each, vec2_add(start, vec2_scale(along, gone / length)));
            if (distance <= least_stride / 2) return true;
            gone += distance;
        }
    }
    return false;
}

static void restamp_sheet(surface *surface, const tile *tile, int32_t index, const modifier_footprint *all,
                          int32_t count)
{
    const tile_layer *baked = surface->baked_layers[index];
    tile_layer *sheet = surface->layers[index];
    if (!baked) return;
    memcpy((shared_block *)sheet + 1, (const shared_block *)baked + 1, sizeof *sheet - sizeof(shared_block));
    sheet->blocked_distance_offset = baked->block.size;
    memset((char *)sheet + sheet->blocked_distance_offset, UINT8_MAX, WINDOW_CELLS);
    float factors[WINDOW_CELLS] = {0};
    bool reached = false;
    for (int32_t i = 0; i < count; i++) {
        if (!tile_range_contains(range_of(surface, &all[i]), tile->x, tile->z, 0)) continue;
        local_stamp local = localise(surface, tile, &all[i]);
        press(surface, &local, sheet, (uint8_t *)sheet + sheet->blocked_distance_offset, factors);
        reached = true;
    }
    raise_costs(surface, sheet, baked, factors);
    if (!reached) restore_sheet(surface, index);
}

void thg_footprints_apply(surface *surface, const modifier_footprint *changed, const modifier_footprint *all,
                          int32_t count)
{
    tile_range range = range_of(surface, changed);
    for (int32_t z = range.z0; z < range.z1; z++)
        for (int32_t x = range.x0; x < range.x1; x++) {
            int32_t tile = surface_find_tile(surface, x, z);
            for (int32_t i = 0; tile >= 0 && i < surface->tiles[tile].layer_count; i++)
                restamp_sheet(surface, &surface->tiles[tile], surface->tiles[tile].first_layer + i, all, count);
        }
}

void thg_footprints_clear(surface *surface)
{
    for (int32_t index = 0; surface->modified_layer_count; index++)
        if (surface->baked_layers[index]) restore_sheet(surface, index);
}
