// What directors and the recycler share: views, random draws, and the test of a spot for a new body.
#ifndef THRONG_GAMEPLAY_SPAWNING_SPAWN_POINTS_H
#define THRONG_GAMEPLAY_SPAWNING_SPAWN_POINTS_H

#include "base/hash.h"
#include "gameplay/gameplay.h"

// The six planes of a view. Each has a unit normal that points in, and then its distance.
typedef struct frustum {
    float planes[6][4];
} frustum;

// `padding` is the share of the screen that is added on each side.
frustum thg_frustum_from_view(const throng_view *view, float padding);

// Whether any of an upright body may be in view.
static inline bool frustum_overlaps_body(const frustum *view, vec3 feet, float radius, float height)
{
    float half = max_float(height / 2, radius);
    for (int i = 0; i < 6; i++) {
        const float *plane = view->planes[i];
        if (plane[0] * feet.x + plane[1] * (feet.y + half) + plane[2] * feet.z + plane[3] + fabsf(plane[1]) * half <
            -radius)
            return false;
    }
    return true;
}

typedef struct view_frustums {
    int32_t count;
    frustum views[THRONG_MAX_VIEWS];
} view_frustums;

void thg_view_frustums_init(view_frustums *all, const gameplay *play, float padding);

static inline bool is_on_screen(const view_frustums *all, world_pos at, const body_shape *shape)
{
    for (int32_t i = 0; i < all->count; i++)
        if (frustum_overlaps_body(&all->views[i], world_pos_to_vec3(at), shape->bounding_radius, shape->height))
            return true;
    return false;
}

// Random numbers that depend only on the seed, the step, and who draws.
typedef uint64_t rng_state;
static inline rng_state rng_for_step(const playing *game, uint64_t who)
{
    return random_bits(game->crowd->salts[RANDOM_GAMEPLAY], who, game->step->number, RANDOM_GAMEPLAY);
}
static inline float rng_next_float(rng_state *state) { return random_unit(*state = hash_add(*state, 1)); }

typedef enum spawn_point_status {
    SPAWN_POINT_FREE,
    SPAWN_POINT_ON_SCREEN,
    SPAWN_POINT_UNWALKABLE,
    SPAWN_POINT_UNREACHABLE,
    SPAWN_POINT_OCCUPIED
} spawn_point_status;

// Gives a spot the height of its ground, and judges it for a body. It must have a route to the goal in a slot, or with
// -1 to any that the archetype could choose.
spawn_point_status thg_check_spawn_point(const playing *game, const view_frustums *hidden_from, int32_t archetype,
                                         int32_t goal_slot, world_pos *at);

void thg_raise_population_event(const playing *game, event_kind kind, int32_t slot);

// Spawns an agent for a director, given as in `vitals`.
void thg_spawn_for_director(const playing *game, const throng_spawn_def *def, uint32_t director_number, world_pos at,
                            vec2 facing);

static inline bool follows_routes(const throng_archetype_def *def)
{
    return !def->immovable && !def->passive && !def->behaviour.ignore_routes;
}

// Flags the archetypes that directors may spawn, whose spots are judged by their fields.
void thg_flag_director_archetypes(const gameplay *play, bool is_awaited[THRONG_MAX_ARCHETYPES]);

// A point of a spawner, from its centre.
vec3 thg_random_spawner_offset(const throng_spawner_def *def, rng_state *state);

// How many times over a director's ramp has grown.
static inline float director_difficulty(const director *boss)
{
    return min_float(1 + boss->def.ramp * (float)(boss->age / 60), boss->def.ramp_limit);
}

#endif
