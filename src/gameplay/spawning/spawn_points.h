// What directors and the recycler share: views, random draws, and the test of a spot for a new body.
#ifndef THRONG_PLAY_SPOTS_H
#define THRONG_PLAY_SPOTS_H

#include "base/hash.h"
#include "play/play.h"

// The six planes of a view. Each has a unit normal that points in, and then its distance.
typedef struct frustum {
    float planes[6][4];
} frustum;

// `padding` is the share of the screen that is added on each side.
frustum frustum_of(const throng_view *view, float padding);

// Whether any of an upright body may be in view.
static inline bool frustum_sees(const frustum *view, vec3 feet, float radius, float height)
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

typedef struct screens {
    int32_t count;
    frustum views[THRONG_MAX_VIEWS];
} screens;

void screens_open(screens *all, const play *play, float padding);

static inline bool is_on_screen(const screens *all, place at, const shape *shape)
{
    for (int32_t i = 0; i < all->count; i++)
        if (frustum_sees(&all->views[i], place_to_vec3(at), shape->reach, shape->height)) return true;
    return false;
}

// Random numbers that depend only on the seed, the step, and who draws.
typedef uint64_t lots;
static inline lots lots_for(const playing *game, uint64_t who)
{
    return random_bits(game->crowd->salts[DRAW_PLAY], who, game->step->number, DRAW_PLAY);
}
static inline float draw_lot(lots *state) { return random_unit(*state = hash_add(*state, 1)); }

typedef enum spot_verdict { SPOT_FREE, SPOT_ON_SCREEN, SPOT_UNWALKABLE, SPOT_UNREACHABLE, SPOT_OCCUPIED } spot_verdict;

// Gives a spot the height of its ground, and judges it for a body. It must have a route to the goal in a slot, or with
// -1 to any that the archetype could choose.
spot_verdict judge_spot(const playing *game, const screens *hidden_from, int32_t archetype, int32_t goal_slot,
                        place *at);

void announce_agent(const playing *game, event_kind kind, int32_t slot);

// Spawns an agent for a director, given as in `vitals`.
void spawn_for(const playing *game, const throng_spawn_def *def, uint32_t director_number, place at, vec2 facing);

static inline bool follows_routes(const throng_archetype_def *def)
{
    return !def->immovable && !def->passive && !def->behaviour.ignore_routes;
}

// Flags the archetypes that directors may spawn, whose spots are judged by their fields.
void flag_awaited_archetypes(const play *play, bool is_awaited[THRONG_MAX_ARCHETYPES]);

// A point of a spawner, from its centre.
vec3 draw_spawner_offset(const throng_spawner_def *def, lots *state);

// How many times over a director's ramp has grown.
static inline float director_difficulty(const director *boss)
{
    return min_float(1 + boss->def.ramp * (float)(boss->age / 60), boss->def.ramp_limit);
}

#endif
