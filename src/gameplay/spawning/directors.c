// Directors, and the spots that their spawners draw.
#include "gameplay/spawning/spawn_points.h"

// Spots tried for one agent before its director waits for the next step.
enum { MOST_ATTEMPTS = 16 };

// Adds what has fallen due, and returns how many it may spawn now.
static int32_t agents_due(director *boss, float timestep)
{
    const throng_director_def *def = &boss->def;
    float difficulty = director_difficulty(boss);
    double room = def->max_alive ? floor((double)def->max_alive * difficulty) - boss->alive : THRONG_MAX_AGENTS;
    if (def->mode == THRONG_DIRECT_MAINTAIN) boss->pending = def->max_alive && room > 0 ? room : 0;
    // At its limit a rate waits, or it would save up a burst.
    if ((def->mode == THRONG_DIRECT_CONTINUOUS || def->mode == THRONG_DIRECT_ENCOUNTER) && boss->pending < room)
        boss->pending += (double)def->rate * difficulty * timestep;
    double most = def->mode == THRONG_DIRECT_ENCOUNTER ? max_int(def->total - boss->spawned, 0) : THRONG_MAX_AGENTS;
    if (boss->pending > most) boss->pending = most;
    boss->age += timestep;
    double due = boss->pending + 1e-4 < room ? boss->pending + 1e-4 : room;
    return due < 0 ? 0 : min_int((int32_t)due, def->max_per_step);
}

// From 0, or -1 for an empty mix.
static int32_t draw_archetype(const throng_director_def *def, rng_state *state)
{
    float total = 0;
    int32_t chosen = -1;
    // Each entry in turn takes the place with the share that it has of the weight so far.
    for (const throng_mix_entry *entry = def->mix; entry < def->mix + THRONG_MAX_MIX; entry++) {
        if (!entry->archetype.index || entry->weight == 0) continue;
        total += entry->weight;
        if (rng_next_float(state) * total < entry->weight) chosen = (int32_t)entry->archetype.index - 1;
    }
    return chosen;
}

static const throng_spawner_def *draw_spawner(const playing *game, uint32_t director_index, rng_state *state)
{
    const throng_spawner_def *chosen = NULL;
    float total = 0;
    FOR_EACH_INDEX(index, &game->play->spawners) {
        const throng_spawner_def *def = ITEM_AT(throng_spawner_def, &game->play->spawners, index);
        if (def->director.index != director_index || def->weight == 0 ||
            (def->follow.generation && !targets_find(&game->crowd->targets, def->follow)))
            continue;
        total += def->weight;
        if (rng_next_float(state) * total < def->weight) chosen = def;
    }
    return chosen;
}

vec3 thg_random_spawner_offset(const throng_spawner_def *def, rng_state *state)
{
    float first = rng_next_float(state), second = rng_next_float(state);
    if (def->shape == THRONG_SPAWNER_POINTS)
        return def->points[min_int((int32_t)(first * (float)def->point_count), def->point_count - 1)];
    if (def->shape == THRONG_SPAWNER_RECTANGLE)
        return (vec3){(2 * first - 1) * def->half_extents.x, 0, (2 * second - 1) * def->half_extents.z};
    float inner = def->radius.min * def->radius.min, outer = def->radius.max * def->radius.max;
    vec2 offset = vec2_scale(thg_direction_of_yaw(2 * PI * first), sqrtf(inner + (outer - inner) * second));
    return (vec3){offset.x, 0, offset.z};
}

static bool spawn_one(const playing *game, uint32_t index, const view_frustums *views, rng_state *state)
{
    static const view_frustums none;
    const targets *targets = &game->crowd->targets;
    const throng_director_def *def = &ITEM_AT(director, &game->play->directors, index)->def;
    const target *ordered = targets_find(targets, def->target);
    int32_t archetype = draw_archetype(def, state);
    if (archetype < 0 || game->crowd->agents.count == game->crowd->agents.capacity) return false;
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        const throng_spawner_def *where = draw_spawner(game, index, state);
        if (!where) return false;
        const target *followed = targets_find(targets, where->follow), *goal = ordered ? ordered : followed;
        vec3 centre = followed ? vec3_add(followed->def.position, where->position) : where->position,
             offset = thg_random_spawner_offset(where, state);
        world_pos at = world_pos_from_vec3(clamp_to_world(vec3_add(centre, offset)));
        if (thg_check_spawn_point(game, where->off_screen ? views : &none, archetype, goal ? goal->slot : -1, &at) !=
            SPAWN_POINT_FREE)
            continue;
        throng_spawn_def spawn = {.archetype = {(uint32_t)archetype + 1},
                                  .target = ordered ? def->target : (throng_target_id){0},
                                  .user_data = def->user_data,
                                  .speed_multiplier = 1};
        thg_spawn_for_director(game, &spawn, index + 1, at,
                               goal ? world_pos_delta(at, world_pos_from_vec3(goal->def.position))
                                    : (vec2){-offset.x, -offset.z});
        return true;
    }
    return false;
}

void thg_flag_director_archetypes(const gameplay *play, bool is_awaited[THRONG_MAX_ARCHETYPES])
{
    FOR_EACH_INDEX(index, &play->directors) {
        const director *boss = ITEM_AT(director, &play->directors, index);
        for (const throng_mix_entry *entry = boss->def.mix; entry < boss->def.mix + THRONG_MAX_MIX; entry++)
            if (boss->def.enabled && !boss->finished && entry->archetype.index && entry->weight > 0)
                is_awaited[entry->archetype.index - 1] = true;
    }
}

void thg_update_directors(const playing *game)
{
    slot_map *directors = &game->play->directors;
    if (!slot_map_count(directors)) return;
    view_frustums views;
    thg_view_frustums_init(&views, game->play, game->step->settings->recycler.viewport_padding);
    FOR_EACH_INDEX(index, directors) {
        director *boss = ITEM_AT(director, directors, index);
        if (!boss->def.enabled) continue;
        rng_state state = rng_for_step(game, index + 1);
        int32_t left = agents_due(boss, game->step->settings->timestep);
        for (; left > 0 && spawn_one(game, index, &views, &state); left--) {
            boss->pending = boss->pending > 1 ? boss->pending - 1 : 0;
            boss->spawned += boss->spawned < INT32_MAX;
        }
        boss->failures += left > 0 && boss->failures < INT32_MAX;
        if (boss->def.mode != THRONG_DIRECT_ENCOUNTER || boss->finished || boss->spawned < boss->def.total ||
            boss->alive)
            continue;
        boss->finished = true;
        raise_event(game, EVENT_ENCOUNTERS, &(throng_encounter_event){0, {index, directors->ids.generations[index]}});
    }
}
