// Applies the footprints of flow modifiers to copies of a surface's layers. See footprints.h.
#include "nav/modifiers/footprints.h"

// A footprint that is this many metres above a tile grid is out of the way.
#define GRID_HEADROOM 1.0f

// A connection is tested at this many points. A footprint is at least as wide as their spacing, so none slips between
// them.
enum { CONNECTION_SAMPLES = 5 };
#define MIN_HALF_WIDTH (0.5f / (CONNECTION_SAMPLES - 1))

bounds thg_footprint_bounds(const modifier_footprint *footprint)
{
    vec2 forward = {fabsf(footprint->forward.x), fabsf(footprint->forward.z)};
    return bounds_around(
        footprint->centre,
        (vec3){forward.z * footprint->half_extents.x + forward.x * footprint->half_extents.z + footprint->radius,
               footprint->half_extents.y,
               forward.x * footprint->half_extents.x + forward.z * footprint->half_extents.z + footprint->radius});
}

// The tiles that a footprint can affect. A blocking one lowers clearances as far away as those are measured.
static tile_range affected_tiles(const surface *surface, const modifier_footprint *footprint)
{
    return surface_tiles_near(surface, thg_footprint_bounds(footprint),
                              2 + (footprint->route == THRONG_ROUTE_BLOCKED ? surface->max_clearance : 0));
}

// The tiles of the surface itself that a footprint changes: none, if it is free or masked.
static tile_range modified_tiles(const surface *surface, const modifier_footprint *footprint)
{
    return footprint->route == THRONG_ROUTE_FREE || footprint->exempt_layers ? (tile_range){0}
                                                                             : affected_tiles(surface, footprint);
}

// Replaces a baked layer with a copy, which has room for a window of blocked distances. Returns false when out of
// memory.
static bool copy_layer(surface *surface, int32_t index)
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

static void restore_layer(surface *surface, int32_t index)
{
    thg_block_release(surface->heap, surface->layers[index]);
    surface->layers[index] = surface->baked_layers[index];
    surface->baked_layers[index] = NULL;
    surface->modified_layer_count--;
}

bool thg_footprints_reserve(surface *surface, const modifier_footprint *footprint)
{
    tile_range range = modified_tiles(surface, footprint);
    for (int32_t z = range.z0; z < range.z1; z++)
        for (int32_t x = range.x0; x < range.x1; x++) {
            int32_t tile = surface_find_tile(surface, x, z);
            for (int32_t i = 0; tile >= 0 && i < surface->tiles[tile].layer_count; i++)
                if (!copy_layer(surface, surface->tiles[tile].first_layer + i)) return false;
        }
    return true;
}

// A footprint whose horizontal lengths are in cells, from the corner of one tile.
typedef struct local_footprint {
    modifier_footprint shape;
    vec2 centre;
} local_footprint;

static local_footprint to_tile_space(const surface *surface, const tile *tile, const modifier_footprint *footprint)
{
    const surface_frame *frame = &surface->frame;
    local_footprint local = {
        *footprint,
        {(float)((footprint->centre.x - frame->origin_x) / frame->cell_size - tile->x * TILE_SIDE),
         (float)((footprint->centre.z - frame->origin_z) / frame->cell_size - tile->z * TILE_SIDE)}};
    local.shape.radius *= surface->cells_per_metre;
    local.shape.half_extents.x =
        max_float(footprint->half_extents.x * surface->cells_per_metre, MIN_HALF_WIDTH - local.shape.radius);
    local.shape.half_extents.z =
        max_float(footprint->half_extents.z * surface->cells_per_metre, MIN_HALF_WIDTH - local.shape.radius);
    return local;
}

// The lesser of a clearance in CLEARANCE_STEPS and a distance in cells, in CLEARANCE_STEPS.
static uint16_t lowered_clearance(uint16_t steps, float cells)
{
    return (uint16_t)min_float(steps, cells * CLEARANCE_STEPS + 0.01f);
}

static uint16_t narrowed_connection(uint16_t clearance, const local_footprint *local, vec2 offset, vec2 along)
{
    for (int i = 0; i < CONNECTION_SAMPLES && clearance; i++)
        clearance = lowered_clearance(
            clearance, footprint_distance(&local->shape,
                                          vec2_add(offset, vec2_scale(along, (float)i / (CONNECTION_SAMPLES - 1)))));
    return clearance;
}

// Applies one footprint to a layer. A blocking one lowers its clearances and `blocked_distances`; a costly one raises
// `factors`.
static void apply_to_layer(const surface *surface, const local_footprint *local, tile_layer *layer,
                           uint8_t blocked_distances[WINDOW_CELLS], float factors[WINDOW_CELLS])
{
    const modifier_footprint *footprint = &local->shape;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        float below = footprint->centre.y - layer->height[at];
        if (layer->owner[at] == EMPTY_ENTRY || below < -footprint->half_extents.y ||
            below > footprint->half_extents.y +
                        (surface->frame.is_tile_grid ? GRID_HEADROOM : surface->frame.storey_height))
            continue;
        vec2 offset = vec2_sub(window_centre(at), local->centre);
        float distance = footprint_distance(footprint, offset);
        if (footprint->route == THRONG_ROUTE_COSTLY) {
            if (distance < 0.5f) factors[at] = max_float(factors[at], footprint->cost);
            continue;
        }
        blocked_distances[at] = (uint8_t)min_float(blocked_distances[at], distance * FREE_RADIUS_STEPS);
        layer->clearance[at] = lowered_clearance(layer->clearance[at], distance);
        layer->wall_distance[at] = lowered_clearance(layer->wall_distance[at], distance);
        if ((distance - 1) * CLEARANCE_STEPS > (float)max_int(layer->clearance_x[at], layer->clearance_z[at])) continue;
        layer->clearance_x[at] = narrowed_connection(layer->clearance_x[at], local, offset, (vec2){1, 0});
        layer->clearance_z[at] = narrowed_connection(layer->clearance_z[at], local, offset, (vec2){0, 1});
    }
}

// Raises a modified layer's costs by the `factors` of costly footprints, and by the wall cost of blocking ones.
// `before` is the layer that it is a copy of.
static void raise_costs(const surface *surface, tile_layer *modified, const tile_layer *before,
                        const float factors[WINDOW_CELLS])
{
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        modified->cost[at] *= max_float(factors[at], 1) * (wall_cost_factor(surface, modified->wall_distance[at]) /
                                                           wall_cost_factor(surface, before->wall_distance[at]));
}

const tile_layer *thg_layer_with_masked_footprints(const surface *surface, int32_t index, footprint_span masked,
                                                   int32_t agent_layer, tile_layer *scratch)
{
    const tile_layer *own = surface->layers[index];
    if (!masked.count) return own;
    const tile *tile = &surface->tiles[surface->tile_of_layer[index]];
    float factors[WINDOW_CELLS] = {0};
    uint8_t blocked_distances[WINDOW_CELLS] = {0};
    bool overlaps = false;
    for (const modifier_footprint *each = masked.items; each < masked.items + masked.count; each++) {
        if ((each->exempt_layers >> agent_layer & 1) ||
            !tile_range_contains(affected_tiles(surface, each), tile->x, tile->z, 0))
            continue;
        if (!overlaps) *scratch = *own;
        overlaps = true;
        local_footprint local = to_tile_space(surface, tile, each);
        apply_to_layer(surface, &local, scratch, blocked_distances, factors);
    }
    if (overlaps) raise_costs(surface, scratch, own, factors);
    return overlaps ? scratch : own;
}

bool thg_footprints_intersect_line(footprint_span masked, int32_t agent_layer, world_pos from, world_pos to,
                                   float radius)
{
    vec2 along = world_pos_delta(from, to);
    float length = vec2_length(along), min_stride = max_float(radius, 0.05f);
    for (int32_t i = 0; i < masked.count; i++) {
        const modifier_footprint *each = &masked.items[i];
        if ((each->exempt_layers >> agent_layer & 1) ||
            fabsf(each->centre.y - from.y) > each->half_extents.y + GRID_HEADROOM)
            continue;
        // This is sphere tracing: nothing is nearer than the last distance found, so that is a safe stride.
        vec2 start = world_pos_delta(world_pos_from_vec3(each->centre), from);
        float travelled = 0;
        while (travelled < length) {
            float distance = footprint_distance(each, vec2_add(start, vec2_scale(along, travelled / length)));
            if (distance <= min_stride / 2) return true;
            travelled += distance;
        }
    }
    return false;
}

// Rebuilds a layer's copy from the baked layer and all the footprints, or frees the copy if none overlaps it.
static void rebuild_layer(surface *surface, const tile *tile, int32_t index, const modifier_footprint *all,
                          int32_t count)
{
    const tile_layer *baked = surface->baked_layers[index];
    tile_layer *layer = surface->layers[index];
    if (!baked) return;
    memcpy((shared_block *)layer + 1, (const shared_block *)baked + 1, sizeof *layer - sizeof(shared_block));
    layer->blocked_distance_offset = baked->block.size;
    memset((char *)layer + layer->blocked_distance_offset, UINT8_MAX, WINDOW_CELLS);
    float factors[WINDOW_CELLS] = {0};
    bool overlaps = false;
    for (int32_t i = 0; i < count; i++) {
        if (!tile_range_contains(modified_tiles(surface, &all[i]), tile->x, tile->z, 0)) continue;
        local_footprint local = to_tile_space(surface, tile, &all[i]);
        apply_to_layer(surface, &local, layer, (uint8_t *)layer + layer->blocked_distance_offset, factors);
        overlaps = true;
    }
    raise_costs(surface, layer, baked, factors);
    if (!overlaps) restore_layer(surface, index);
}

void thg_footprints_apply(surface *surface, const modifier_footprint *changed, const modifier_footprint *all,
                          int32_t count)
{
    tile_range range = modified_tiles(surface, changed);
    for (int32_t z = range.z0; z < range.z1; z++)
        for (int32_t x = range.x0; x < range.x1; x++) {
            int32_t tile = surface_find_tile(surface, x, z);
            for (int32_t i = 0; tile >= 0 && i < surface->tiles[tile].layer_count; i++)
                rebuild_layer(surface, &surface->tiles[tile], surface->tiles[tile].first_layer + i, all, count);
        }
}

void thg_footprints_clear(surface *surface)
{
    for (int32_t index = 0; surface->modified_layer_count; index++)
        if (surface->baked_layers[index]) restore_layer(surface, index);
}
