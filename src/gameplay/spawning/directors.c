// A director's parameters, its spawning, and its row as an entity.
#include "gameplay/spawning/directors.h"

#include "base/error.h"
#include "gameplay/gameplay.h"
#include "gameplay/spawning/spawners.h"

// A director tries this many points for one agent, and then waits for the next step.
enum { MAX_PLACEMENT_ATTEMPTS = 16 };

#define COUNT_ROW(field, value, min, help) INT_ROW(field, "agents", value, min, THRONG_MAX_AGENTS, help)

static const char *const mode_names[] = {"one_shot", "continuous", "maintain", "encounter", NULL};

static throng_status check_director(const void *value, throng_error *error)
{
    const throng_director_def *def = value;
    for (int i = 0; i < THRONG_MAX_MIX; i++)
        if (!(def->mix[i].weight >= 0 && def->mix[i].weight <= 1e9f))
            return FAIL(error, THRONG_ERROR_ARGUMENT, "mix[%d].weight is %g; it must be from 0 to 1e+09", i,
                        (double)def->mix[i].weight);
    return THRONG_OK;
}

#define OWNER throng_director_def
static const throng_param director_rows[] = {
    OPAQUE_ROW(size),
    ENUM_ROW(mode, THRONG_DIRECT_ONE_SHOT, mode_names, "When the director spawns."),
    OPAQUE_ROW(mix),
    OPAQUE_ROW(target),
    UINT64_ROW(user_data, 0, "The user data of the spawned agents."),
    COUNT_ROW(batch, 10, 0, "The size of one shot."),
    FLOAT_ROW(rate, "1/s", 5, 0, 1e9, "Agents a second, when it is continuous or an encounter."),
    COUNT_ROW(total, 100, 0, "The size of an encounter."),
    COUNT_ROW(max_alive, 0, 0, "The most of the director's agents that are alive at once; 0 for no limit."),
    COUNT_ROW(max_per_step, 64, 1, "The most agents that spawn in a step. The rest wait."),
    FLOAT_ROW(ramp, "1/min", 0, 0, 1000, "The fraction by which batch, rate and max_alive grow each minute."),
    FLOAT_ROW(ramp_limit, "", 10, 1, 1e6, "The highest factor by which the ramp multiplies them."),
    BOOL_ROW(enabled, 1, "Whether the director runs."),
};
const throng_param_table thg_director_def_table = DEF_TABLE("director_def", director_rows, enabled, check_director);
#undef OWNER

#define OWNER throng_mix_entry
static const record_field mix_entry_fields[] = {
    NESTED_FIELD("archetype", archetype, thg_archetype_id_record),
    NUMBER_FIELD("weight", weight),
};
static const record_type mix_entry_record = RECORD_TYPE(mix_entry_fields);
#undef OWNER

#define OWNER throng_director_def
static const record_field director_def_fields[] = {
    NESTED_FIELD("mix", mix, mix_entry_record),
    NESTED_FIELD("target", target, thg_id_record),
};
static const record_type director_def_record = TABLE_RECORD_TYPE_WITH(thg_director_def_table, director_def_fields);
#undef OWNER

#define OWNER director
static const record_field director_fields[] = {
    NESTED_FIELD("def", def, director_def_record),
    NUMBER_FIELD("pending", pending),
    NUMBER_FIELD("age", age),
    NUMBER_FIELD("alive", alive),
    NUMBER_FIELD("spawned", spawned),
    NUMBER_FIELD("failures", failures),
    NUMBER_FIELD("finished", finished),
};
static const record_type director_record = RECORD_TYPE(director_fields);
#undef OWNER

// Adds the agents that fall due in a step to those pending. Returns how many the director may spawn now.
static int32_t advance_schedule(director *self, float timestep)
{
    const throng_director_def *def = &self->def;
    float difficulty = director_difficulty(self);
    double room = def->max_alive ? floor((double)def->max_alive * difficulty) - self->alive : THRONG_MAX_AGENTS;
    if (def->mode == THRONG_DIRECT_MAINTAIN) self->pending = def->max_alive && room > 0 ? room : 0;
    // The rate pauses at max_alive, or it would save up a burst.
    if ((def->mode == THRONG_DIRECT_CONTINUOUS || def->mode == THRONG_DIRECT_ENCOUNTER) && self->pending < room)
        self->pending += (double)def->rate * difficulty * timestep;
    double max_pending =
        def->mode == THRONG_DIRECT_ENCOUNTER ? max_int(def->total - self->spawned, 0) : THRONG_MAX_AGENTS;
    if (self->pending > max_pending) self->pending = max_pending;
    self->age += timestep;
    // The small term keeps a sum that rounds to just under a whole agent from waiting another step.
    double due = self->pending + 1e-4 < room ? self->pending + 1e-4 : room;
    return due < 0 ? 0 : min_int((int32_t)due, def->max_per_step);
}

// Picks an archetype from a director's mix, by weight. Returns its index from 0, or -1 for an empty mix.
static int32_t pick_archetype(const throng_director_def *def, rng_state *rng)
{
    float total_weight = 0;
    int32_t chosen = -1;
    for (const throng_mix_entry *entry = def->mix; entry < def->mix + THRONG_MAX_MIX; entry++)
        if (entry->archetype.index && entry->weight != 0 && reservoir_accepts(rng, &total_weight, entry->weight))
            chosen = (int32_t)entry->archetype.index - 1;
    return chosen;
}

// Spawns one agent for the director at an index. False when the crowd is full, or no free point was found.
static bool spawn_one(const population_context *population, const slot_map *spawners, const spawn_scene *scene,
                      const view_frustums *views, uint32_t index, rng_state *rng)
{
    static const view_frustums no_views;
    const crowd *crowd = population->crowd;
    const throng_director_def *def = &ITEM_AT(director, population->directors, index)->def;
    const target *assigned = targets_find(&crowd->targets, def->target);
    int32_t archetype = pick_archetype(def, rng);
    if (archetype < 0 || crowd->agents.count == crowd->agents.capacity) return false;
    for (int attempt = 0; attempt < MAX_PLACEMENT_ATTEMPTS; attempt++) {
        const throng_spawner_def *spawner = thg_pick_spawner(spawners, &crowd->targets, index, rng);
        if (!spawner) return false;
        const target *goal = assigned ? assigned : targets_find(&crowd->targets, spawner->follow);
        vec3 offset = thg_random_spawner_offset(spawner, rng);
        world_pos point =
            world_pos_from_vec3(clamp_to_world(vec3_add(thg_spawner_centre(spawner, &crowd->targets), offset)));
        if (thg_check_spawn_point(scene, spawner->off_screen ? views : &no_views, archetype, goal ? goal->slot : -1,
                                  &point) != SPAWN_POINT_FREE)
            continue;
        throng_spawn_def spawn = {.archetype = {(uint32_t)archetype + 1},
                                  .target = assigned ? def->target : (throng_target_id){0},
                                  .user_data = def->user_data,
                                  .speed_multiplier = 1};
        // The agent faces its goal, or else the spawner's centre.
        vec2 facing =
            goal ? world_pos_delta(point, world_pos_from_vec3(goal->def.position)) : (vec2){-offset.x, -offset.z};
        thg_spawn_and_report(population, &spawn, index + 1, point, facing);
        return true;
    }
    return false;
}

void thg_update_directors(const population_context *population, const slot_map *spawners, const spawn_scene *scene)
{
    slot_map *directors = population->directors;
    const throng_settings *settings = population->step->settings;
    if (!slot_map_count(directors)) return;
    view_frustums views;
    thg_view_frustums_init(&views, scene->views, settings->recycler.viewport_padding);
    FOR_EACH_INDEX(index, directors) {
        director *each = ITEM_AT(director, directors, index);
        if (!each->def.enabled) continue;
        rng_state rng = rng_for_step(population->crowd, population->step, index + 1);
        int32_t left = advance_schedule(each, settings->timestep);
        for (; left > 0 && spawn_one(population, spawners, scene, &views, index, &rng); left--) {
            each->pending = each->pending > 1 ? each->pending - 1 : 0;
            each->spawned += each->spawned < INT32_MAX;
        }
        each->failures += left > 0 && each->failures < INT32_MAX;
        if (each->def.mode != THRONG_DIRECT_ENCOUNTER || each->finished || each->spawned < each->def.total ||
            each->alive)
            continue;
        each->finished = true;
        raise_event(&population->events, EVENT_ENCOUNTERS,
                    &(throng_encounter_event){0, {index, directors->ids.generations[index]}});
    }
}

throng_status thg_trigger_director(director *self, throng_error *error)
{
    if (self->def.mode == THRONG_DIRECT_ONE_SHOT) {
        self->pending += floor((double)self->def.batch * director_difficulty(self) + 0.5);
    } else if (self->def.mode == THRONG_DIRECT_ENCOUNTER) {
        self->spawned = 0;
        self->finished = false;
    } else {
        return FAIL(error, THRONG_ERROR_STATE, "only a one-shot director or an encounter can be triggered");
    }
    if (self->pending > THRONG_MAX_AGENTS) self->pending = THRONG_MAX_AGENTS;
    return THRONG_OK;
}

void thg_flag_director_archetypes(const slot_map *directors, bool may_spawn[THRONG_MAX_ARCHETYPES])
{
    FOR_EACH_INDEX(index, directors) {
        const director *each = ITEM_AT(const director, directors, index);
        if (!each->def.enabled || each->finished) continue;
        for (const throng_mix_entry *entry = each->def.mix; entry < each->def.mix + THRONG_MAX_MIX; entry++)
            if (entry->archetype.index && entry->weight > 0) may_spawn[entry->archetype.index - 1] = true;
    }
}

bool thg_validate_directed_agents(const slot_map *directors, const agents *agents)
{
    int64_t unaccounted = 0;
    FOR_EACH_INDEX(index, agents) {
        uint32_t number = agents->gameplay_states[index].director;
        if (number && !id_pool_in_use(&directors->ids, number - 1)) return false;
        unaccounted += number != 0;
    }
    FOR_EACH_INDEX(index, directors) unaccounted -= ITEM_AT(const director, directors, index)->alive;
    return unaccounted == 0;
}

static throng_status check_director_references(const void *item, const void *value, const gameplay *gameplay,
                                               const crowd *crowd, throng_error *error)
{
    (void)gameplay;
    const throng_director_def *old = &((const director *)item)->def, *def = value;
    TRY(thg_check_changed_target(&crowd->targets, old->target, def->target, error));
    for (int i = 0; i < THRONG_MAX_MIX; i++)
        if (def->mix[i].archetype.index) TRY(thg_archetypes_check_id(&crowd->archetypes, def->mix[i].archetype, error));
    return THRONG_OK;
}

static throng_status set_director_def(gameplay *gameplay, const entity_host *host, uint32_t index, const void *value,
                                      throng_error *error)
{
    (void)host;
    (void)error;
    const throng_director_def *def = value;
    director *self = ITEM_AT(director, &gameplay->directors, index);
    bool is_new = !self->def.size;
    if (is_new && def->mode == THRONG_DIRECT_ONE_SHOT) self->pending = def->batch;
    self->def = *def;
    return THRONG_OK;
}

// Leaves a director's agents with no director, and destroys its spawners.
static void release_agents_and_spawners(gameplay *gameplay, const entity_host *host, uint32_t director_index)
{
    agents *agents = &host->crowd->agents;
    for (int32_t index = 0; index < agents->ids.used; index++)
        if (agents->gameplay_states[index].director == director_index + 1) agents->gameplay_states[index].director = 0;
    slot_map *spawners = &gameplay->spawners;
    FOR_EACH_INDEX(index, spawners) {
        if (ITEM_AT(throng_spawner_def, spawners, index)->director.index == director_index)
            thg_slot_map_remove(spawners, index, sizeof(throng_spawner_def));
    }
}

static bool validate_director(const void *item, const crowd *crowd)
{
    const director *self = item;
    for (int i = 0; i < THRONG_MAX_MIX; i++)
        if (self->def.mix[i].archetype.index &&
            thg_archetypes_check_id(&crowd->archetypes, self->def.mix[i].archetype, NULL) != THRONG_OK)
            return false;
    return self->pending >= 0 && self->pending <= THRONG_MAX_AGENTS && self->age >= 0 && self->age < 1e15 &&
           self->alive >= 0 && self->spawned >= 0;
}

const entity_kind thg_director_kind = {
    .id = THRONG_KIND_DIRECTOR,
    .name = "director",
    .stored_name = "directors",
    .record = &director_record,
    .def_table = &thg_director_def_table,
    .first_opcode = 128,
    .check_def = check_director_references,
    .set_def = set_director_def,
    .on_destroy = release_agents_and_spawners,
    .validate = validate_director,
};
