// Collects nearby agents from the neighbour grid, and finds distances to upright shapes.
#include "gameplay/query/proximity.h"

#include "base/sort.h"
#include "crowd/grid/proximity_query.h"

bool thg_sort_key_list(key_list *keys, step_allocator allocator)
{
    if (keys->count < 2) return true;
    // The sort's buffer lies past the end of the list.
    if (!STEP_RESERVE(keys, allocator, keys->count / 2 + 1)) return false;
    thg_sort_keys(keys->items, keys->count, keys->items + keys->count);
    return true;
}

typedef struct slot_collector {
    proximity_query query;
    key_list *slots;
    heap *heap;
    bool has_memory;
} slot_collector;

static void collect_slot(proximity_query *query, int32_t slot)
{
    slot_collector *self = (slot_collector *)query;
    if (self->slots->count == self->slots->capacity)
        self->has_memory = self->has_memory && LIST_RESERVE(self->slots, self->heap, 1);
    if (self->has_memory) self->slots->items[self->slots->count++] = (uint64_t)slot;
}

bool thg_list_agents_on_layers(const crowd *crowd, world_pos centre, float radius, uint32_t layers, key_list *slots,
                               step_allocator allocator)
{
    slot_collector collector = {{centre, {0, 0}, radius, layers, collect_slot}, slots, allocator.heap, true};
    slots->count = 0;
    thg_crowd_query_proximity(crowd, &collector.query);
    if (note_allocation(allocator, collector.has_memory) && thg_sort_key_list(slots, allocator)) return true;
    slots->count = 0;
    return false;
}

void thg_list_nearby_agents(const crowd *crowd, world_pos centre, float radius, key_list *slots,
                            step_allocator allocator)
{
    thg_list_agents_on_layers(crowd, centre, radius, UINT32_MAX, slots, allocator);
}

bool thg_measure_proximity(const upright_shape *shape, world_pos feet, float radius, float height, proximity *result)
{
    float low = max_float(feet.y, shape->base.y), high = min_float(feet.y + height, shape->base.y + shape->height);
    vec2 offset = world_pos_delta(shape->base, feet), right = {shape->forward.z, -shape->forward.x};
    vec2 local = {vec2_dot(offset, right), vec2_dot(offset, shape->forward)};
    // The signed distance past each pair of the rectangle's sides.
    vec2 excess = {fabsf(local.x) - shape->half_extents.x, fabsf(local.z) - shape->half_extents.z};
    vec2 outside = {max_float(excess.x, 0), max_float(excess.z, 0)};
    float distance = vec2_length(outside);
    bool is_inside = distance < 1e-6f;
    // A body inside the rectangle leaves by the nearest side.
    vec2 normal = !is_inside ? vec2_scale(outside, 1 / distance) : excess.x > excess.z ? (vec2){1, 0} : (vec2){0, 1};
    distance = (is_inside ? max_float(excess.x, excess.z) : distance) - shape->radius;
    result->outward = vec2_add(vec2_scale(right, local.x < 0 ? -normal.x : normal.x),
                               vec2_scale(shape->forward, local.z < 0 ? -normal.z : normal.z));
    result->closest_point = vec2_sub(offset, vec2_scale(result->outward, distance));
    result->gap = distance - radius;
    result->y = (low + high) / 2;
    return low < high;
}
