// Applies the footprints of flow modifiers to copies of a surface's layers. See footprints.h.
#include "nav/modifiers/footprints.h"

// A footprint that is this many metres above a tile grid is out of the way.
#define GRID_HEADROOM 1.0f

// In cells: how far from a tile a footprint can touch the cells of its window.
#define WINDOW_REACH 1.25f
// The factors of costly footprints are stored as integers, with this many steps to 1.
#define FACTOR_STEPS 256.0f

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
                              WINDOW_REACH + (footprint->route == THRONG_ROUTE_BLOCKED ? surface->max_clearance : 0));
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
static void apply_to_layer(const surface *surface, const local_footprint *local, const tile_layer *before,
                           tile_layer *layer, uint8_t blocked_distances[WINDOW_CELLS], uint16_t factors[WINDOW_CELLS])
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
            if (distance < 0.5f) factors[at] = (uint16_t)max_float(factors[at], footprint->cost * FACTOR_STEPS + 0.5f);
            continue;
        }
        blocked_distances[at] = (uint8_t)min_float(blocked_distances[at], distance * FREE_RADIUS_STEPS);
        // In a passage the clearance is measured off the centre, but a body must still fit between wall and footprint.
        float midway = (distance + (float)before->wall_distance[at] * (1 / CLEARANCE_STEPS)) / 2;
        layer->clearance[at] = lowered_clearance(layer->clearance[at], min_float(distance, midway));
        layer->wall_distance[at] = lowered_clearance(layer->wall_distance[at], distance);
        if ((distance - 1) * CLEARANCE_STEPS > (float)max_int(layer->clearance_x[at], layer->clearance_z[at])) continue;
        layer->clearance_x[at] = narrowed_connection(layer->clearance_x[at], local, offset, (vec2){1, 0});
        layer->clearance_z[at] = narrowed_connection(layer->clearance_z[at], local, offset, (vec2){0, 1});
    }
    // No connection is wider than its cells. One from the window's last row or column is closed already.
    for (int32_t at = 0; at < WINDOW_CELLS - 1; at++)
        layer->clearance_x[at] =
            (uint16_t)min_int(layer->clearance_x[at], min_int(layer->clearance[at], layer->clearance[at + 1]));
    for (int32_t at = 0; at < WINDOW_CELLS - WINDOW_SIDE; at++)
        layer->clearance_z[at] = (uint16_t)min_int(layer->clearance_z[at],
                                                   min_int(layer->clearance[at], layer->clearance[at + WINDOW_SIDE]));
}

// Raises a modified layer's costs by the `factors` of costly footprints, and by the wall cost of blocking ones.
// `before` is the layer that it is a copy of.
static void raise_costs(const surface *surface, tile_layer *modified, const tile_layer *before,
                        const uint16_t factors[WINDOW_CELLS])
{
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        modified->cost[at] = before->cost[at] * (float)max_int(factors[at], (int32_t)FACTOR_STEPS) *
                             (1 / FACTOR_STEPS) *
                             (wall_cost_factor(surface, modified->wall_distance[at]) /
                              wall_cost_factor(surface, before->wall_distance[at]));
}

const tile_layer *thg_layer_with_masked_footprints(const surface *surface, int32_t index, footprint_span masked,
                                                   int32_t agent_layer, tile_layer *scratch)
{
    const tile_layer *own = surface->layers[index];
    if (!masked.count) return own;
    const tile *tile = &surface->tiles[surface->tile_of_layer[index]];
    uint16_t factors[WINDOW_CELLS] = {0};
    uint8_t blocked_distances[WINDOW_CELLS] = {0};
    bool overlaps = false;
    for (const modifier_footprint *each = masked.items; each < masked.items + masked.count; each++) {
        if ((each->exempt_layers >> agent_layer & 1) ||
            !tile_range_contains(affected_tiles(surface, each), tile->x, tile->z, 0))
            continue;
        if (!overlaps) *scratch = *own;
        overlaps = true;
        local_footprint local = to_tile_space(surface, tile, each);
        apply_to_layer(surface, &local, own, scratch, blocked_distances, factors);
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

// The footprints that reach one tile, in no order: their effects commute.
typedef struct footprint_list {
    int32_t count, capacity;
    int32_t reserved; // the additions that have been promised room
    bool is_stale;    // a footprint has been removed, and the layers still show it
    modifier_footprint items[];
} footprint_list;

// What follows the baked layer's bytes in a copy.
typedef struct layer_extras {
    uint8_t blocked_distances[WINDOW_CELLS];
    uint16_t factors[WINDOW_CELLS];
} layer_extras;

// Applies some more footprints to a layer's copy.
static void stamp_layer(const surface *surface, int32_t index, const modifier_footprint *footprints, int32_t count)
{
    const tile_layer *baked = surface->baked_layers[index];
    tile_layer *layer = surface->layers[index];
    layer_extras *extras = (layer_extras *)(void *)((char *)layer + baked->block.size);
    for (int32_t i = 0; i < count; i++) {
        local_footprint local = to_tile_space(surface, &surface->tiles[surface->tile_of_layer[index]], &footprints[i]);
        apply_to_layer(surface, &local, baked, layer, extras->blocked_distances, extras->factors);
    }
    raise_costs(surface, layer, baked, extras->factors);
}

// Gives a layer's copy the arrays of the baked layer, and then the effects of a tile's footprints.
static void rebuild_layer(const surface *surface, int32_t index, const footprint_list *list)
{
    const tile_layer *baked = surface->baked_layers[index];
    tile_layer *layer = surface->layers[index];
    memcpy((shared_block *)layer + 1, (const shared_block *)baked + 1, sizeof *layer - sizeof(shared_block));
    layer->blocked_distance_offset = baked->block.size;
    layer_extras *extras = memset((char *)layer + baked->block.size, 0, sizeof *extras);
    memset(extras->blocked_distances, UINT8_MAX, WINDOW_CELLS);
    if (list->count) stamp_layer(surface, index, list->items, list->count);
}

// Replaces each baked layer of a tile with a copy that shows the tile's footprints. Returns false when out of memory.
static bool copy_layers(surface *surface, int32_t tile, const footprint_list *list)
{
    for (int32_t i = 0; i < surface->tiles[tile].layer_count; i++) {
        int32_t index = surface->tiles[tile].first_layer + i;
        if (surface->baked_layers[index]) continue;
        tile_layer *baked = surface->layers[index];
        uint32_t size = baked->block.size + (uint32_t)sizeof(layer_extras);
        tile_layer *copy = thg_heap_allocate(surface->heap, size, 1);
        if (!copy) return false;
        memcpy(copy + 1, baked + 1, baked->block.size - sizeof *baked);
        copy->block = (shared_block){1, size, baked->block.hash};
        surface->baked_layers[index] = baked;
        surface->layers[index] = copy;
        surface->modified_layer_count++;
        rebuild_layer(surface, index, list);
    }
    return true;
}

// Frees a tile's list, and the copies of its layers in a base and its variants.
static void clear_tile(surface *base, int32_t tile)
{
    thg_heap_free(base->heap, base->footprints[tile]);
    base->footprints[tile] = NULL;
    for (surface *each = base; each; each = each->next_variant)
        for (int32_t i = 0; i < each->tiles[tile].layer_count; i++) {
            int32_t index = each->tiles[tile].first_layer + i;
            if (!each->baked_layers[index]) continue;
            thg_block_release(each->heap, each->layers[index]);
            each->layers[index] = each->baked_layers[index];
            each->baked_layers[index] = NULL;
            each->modified_layer_count--;
        }
}

// Does one step of a change to one tile of a base. Returns false when out of memory.
typedef bool tile_step(surface *base, int32_t tile, const modifier_footprint *footprint);

// Does a step to each tile that a footprint changes: none, if it is free or masked.
static bool visit_tiles(surface *base, const modifier_footprint *footprint, tile_step *step)
{
    if (footprint->route == THRONG_ROUTE_FREE || footprint->exempt_layers) return true;
    tile_range range = affected_tiles(base, footprint);
    for (int32_t z = range.z0; z < range.z1; z++)
        for (int32_t x = range.x0; x < range.x1; x++) {
            int32_t tile = surface_find_tile(base, x, z);
            if (tile >= 0 && !step(base, tile, footprint)) return false;
        }
    return true;
}

static bool reserve_in_tile(surface *base, int32_t tile, const modifier_footprint *footprint)
{
    (void)footprint;
    footprint_list *list = base->footprints[tile];
    if (!list || list->count + list->reserved >= list->capacity) {
        int32_t capacity = list ? 2 * list->capacity : 4;
        footprint_list *grown =
            thg_heap_allocate(base->heap, sizeof *grown + (size_t)capacity * sizeof *grown->items, 1);
        if (!grown) return false;
        if (list) memcpy(grown, list, sizeof *list + (size_t)list->count * sizeof *list->items);
        grown->capacity = capacity;
        thg_heap_free(base->heap, list);
        base->footprints[tile] = list = grown;
    }
    list->reserved++;
    for (surface *each = base; each; each = each->next_variant)
        if (!copy_layers(each, tile, list)) return false;
    return true;
}

static bool add_to_tile(surface *base, int32_t tile, const modifier_footprint *footprint)
{
    footprint_list *list = base->footprints[tile];
    list->items[list->count++] = *footprint;
    for (surface *each = base; each && !list->is_stale; each = each->next_variant)
        for (int32_t i = 0; i < each->tiles[tile].layer_count; i++)
            stamp_layer(each, each->tiles[tile].first_layer + i, footprint, 1);
    return true;
}

static bool remove_from_tile(surface *base, int32_t tile, const modifier_footprint *footprint)
{
    footprint_list *list = base->footprints[tile];
    for (int32_t i = 0; list && i < list->count; i++) {
        if (!footprints_are_equal(&list->items[i], footprint)) continue;
        list->items[i] = list->items[--list->count];
        list->is_stale = true;
        break;
    }
    return true;
}

static bool settle_tile(surface *base, int32_t tile, const modifier_footprint *footprint)
{
    (void)footprint;
    footprint_list *list = base->footprints[tile];
    if (!list) return true;
    for (surface *each = base; each && list->is_stale && list->count; each = each->next_variant)
        for (int32_t i = 0; i < each->tiles[tile].layer_count; i++)
            rebuild_layer(each, each->tiles[tile].first_layer + i, list);
    list->is_stale = false;
    list->reserved = 0;
    if (!list->count) clear_tile(base, tile);
    return true;
}

bool thg_footprints_reserve(surface *surface, const modifier_footprint *footprint)
{
    return visit_tiles(surface, footprint, reserve_in_tile);
}

void thg_footprints_add(surface *surface, const modifier_footprint *footprint)
{
    visit_tiles(surface, footprint, add_to_tile);
}

void thg_footprints_remove(surface *surface, const modifier_footprint *footprint)
{
    visit_tiles(surface, footprint, remove_from_tile);
}

void thg_footprints_settle(surface *surface, const modifier_footprint *footprint)
{
    visit_tiles(surface, footprint, settle_tile);
}

bool thg_footprints_stamp(surface *surface, tile_range range)
{
    const struct throng_surface *base = surface->base ? surface->base : surface;
    for (int32_t z = range.z0; z < range.z1; z++)
        for (int32_t x = range.x0; x < range.x1; x++) {
            int32_t tile = surface_find_tile(surface, x, z);
            if (tile >= 0 && base->footprints[tile] && !copy_layers(surface, tile, base->footprints[tile]))
                return false;
        }
    return true;
}

void thg_footprints_move(surface *from, surface *to)
{
    footprint_list **empty = to->footprints;
    to->footprints = from->footprints;
    from->footprints = empty;
    // The two have the same baked layers, so each can take the other's arrays.
    for (; from; from = from->next_variant, to = to->next_variant) {
        tile_layer **layers = to->layers, **baked_layers = to->baked_layers;
        to->layers = from->layers;
        to->baked_layers = from->baked_layers;
        to->modified_layer_count = from->modified_layer_count;
        from->layers = layers;
        from->baked_layers = baked_layers;
        from->modified_layer_count = 0;
    }
}

void thg_footprints_clear(surface *surface)
{
    for (int32_t tile = 0; tile < surface->tile_count; tile++)
        if (surface->footprints[tile]) clear_tile(surface, tile);
}
