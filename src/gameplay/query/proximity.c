#include "gameplay/query/proximity.h"

#include "base/sort.h"
#include "crowd/grid/proximity_query.h"

typedef struct listing {
    proximity_query probe;
    const playing *game;
    bool granted;
} listing;

static void list_slot(proximity_query *probe, int32_t slot)
{
    listing *self = (listing *)probe;
    gameplay *play = self->game->play;
    self->granted = self->granted && LIST_RESERVE(&play->keys, self->game->heap, 1);
    if (self->granted) play->keys.items[play->keys.count++] = (uint64_t)slot;
}

bool thg_sort_scratch_keys(const playing *game)
{
    gameplay *play = game->play;
    if (play->keys.count < 2) return true;
    if (!note_memory(game, LIST_RESERVE(&play->keys, game->heap, play->keys.count / 2 + 1))) return false;
    thg_sort_keys(play->keys.items, play->keys.count, play->keys.items + play->keys.count);
    return true;
}

void thg_list_nearby_agents(const playing *game, world_pos centre, float reach)
{
    listing self = {{centre, {0, 0}, reach, UINT32_MAX, list_slot}, game, true};
    game->play->keys.count = 0;
    thg_crowd_query_proximity(game->crowd, &self.probe);
    if (!note_memory(game, self.granted) || !thg_sort_scratch_keys(game)) game->play->keys.count = 0;
}

bool thg_measure_proximity(const upright_shape *thing, world_pos feet, float radius, float height, proximity *found)
{
    float low = max_float(feet.y, thing->base.y), high = min_float(feet.y + height, thing->base.y + thing->height);
    vec2 offset = world_pos_delta(thing->base, feet), right = {thing->forward.z, -thing->forward.x};
    vec2 own = {vec2_dot(offset, right), vec2_dot(offset, thing->forward)};
    vec2 outside = {fabsf(own.x) - thing->half_extents.x, fabsf(own.z) - thing->half_extents.z};
    vec2 beyond = {max_float(outside.x, 0), max_float(outside.z, 0)};
    float distance = vec2_length(beyond);
    bool is_inside = distance < 1e-6f;
    // From inside, the way out is by the nearest side.
    vec2 way = !is_inside ? vec2_scale(beyond, 1 / distance) : outside.x > outside.z ? (vec2){1, 0} : (vec2){0, 1};
    distance = (is_inside ? max_float(outside.x, outside.z) : distance) - thing->radius;
    found->outward =
        vec2_add(vec2_scale(right, own.x < 0 ? -way.x : way.x), vec2_scale(thing->forward, own.z < 0 ? -way.z : way.z));
    found->closest_point = vec2_sub(offset, vec2_scale(found->outward, distance));
    found->gap = distance - radius;
    found->y = (low + high) / 2;
    return low < high;
}
