// The order of a step's passes, and the pacing of steps within frames.
#include "world/step.h"
#include "base/error.h"
#include "base/platform/platform.h"
#include "collision/facets.h"
#include "crowd/movement/climbing.h"
#include "crowd/movement/flight.h"
#include "crowd/orders/orders.h"
#include "crowd/settings_tables.h"
#include "gameplay/agent_events.h"
#include "gameplay/combat/attacks.h"
#include "gameplay/combat/attention.h"
#include "gameplay/combat/dives.h"
#include "gameplay/combat/knockback.h"
#include "gameplay/combat/ordered_attacks.h"
#include "gameplay/combat/retaliation.h"
#include "gameplay/combat/status_timers.h"
#include "gameplay/order_events.h"
#include "world/command.h"
#include "world/gameplay_contexts.h"

#include <float.h>

// Rounding can leave a frame just short of a whole step. One that is within this fraction of a step runs it.
#define STEP_TOLERANCE 1e-4
// The running mean of the time of each pass covers about this many steps.
enum { STEPS_IN_MEAN = 60 };

// Times the passes of one step, one after another.
typedef struct pass_timer {
    pass_times *times; // Null when timing is off.
    double started;
} pass_timer;

static pass_timer start_pass_timer(throng_world *world)
{
    if (!world->settings.time_passes) return (pass_timer){0};
    world->pass_times.sample_count = min_int(world->pass_times.sample_count + 1, STEPS_IN_MEAN);
    return (pass_timer){&world->pass_times, thg_clock_seconds()};
}

// Records the time since the last pass ended.
static void end_pass(pass_timer *timer, throng_pass pass)
{
    pass_times *times = timer->times;
    if (!times) return;
    double now = thg_clock_seconds();
    times->last_ms[pass] = (float)((now - timer->started) * 1000);
    times->mean_ms[pass] += (times->last_ms[pass] - times->mean_ms[pass]) / (float)times->sample_count;
    timer->started = now;
}

static bool has_extra_contact_passes(const throng_settings *settings)
{
    return settings->body_blocking.enabled && settings->body_blocking.iterations > 1;
}

crowd_step thg_world_make_crowd_step(const throng_world *world)
{
    const throng_settings *settings = &world->settings;
    const collider_set *colliders = &world->colliders;
    level_view level = {
        .colliders = colliders,
        .blockers = &world->modifiers.blockers,
        .props = &world->gameplay.prop_colliders,
        .has_floor = thg_colliders_have_floor(colliders, settings->grounding.floor, settings->grounding.mask),
        .has_unbaked_obstacles = settings->obstacle_blocking.enabled &&
                                 thg_colliders_may_overlap(colliders, WHOLE_WORLD_BOUNDS,
                                                           settings->obstacle_blocking.mask, COLLIDERS_UNBAKED),
        // A slope that is exactly the limit must not be lost to rounding.
        .min_ground_normal_y = thg_direction_of_yaw((settings->grounding.max_slope_deg + 0.05f) * RADIANS_PER_DEGREE).z,
        .recent_changes = colliders->has_changed ? bounds_union(world->recent_changes, colliders->changed_region)
                                                 : world->recent_changes,
    };
    return (crowd_step){settings, world->navigator, &world->scheduler, world->kernels, world->step_count, level};
}

// Ends the colliders' step. The region in which colliders have changed is forgotten once it is older than any agent's
// cached clearance.
static void end_collider_step(throng_world *world, const crowd_step *step)
{
    world->steps_since_collider_change =
        world->colliders.has_changed ? 0 : min_int(world->steps_since_collider_change + 1, MAX_QUERY_INTERVAL);
    world->recent_changes =
        world->steps_since_collider_change < MAX_QUERY_INTERVAL ? step->level.recent_changes : EMPTY_BOUNDS;
    thg_colliders_end_step(&world->colliders);
    thg_colliders_end_step(&world->modifiers.blockers);
    thg_colliders_end_step(&world->gameplay.prop_colliders);
}

// Allocates what no step can do without, so that a step that begins always ends.
static throng_status prepare_steps(throng_world *world)
{
    crowd *crowd = &world->crowd;
    if (has_extra_contact_passes(&world->settings) &&
        !thg_heap_grow(&world->heap, &crowd->contact_corrections, &crowd->contact_correction_capacity,
                       crowd->agents.capacity + GRID_PADDING, sizeof *crowd->contact_corrections))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the further passes of body blocking");
    if (world->settings.obstacle_blocking.query_interval > 1 &&
        thg_world_make_crowd_step(world).level.has_unbaked_obstacles &&
        !thg_heap_grow(&world->heap, &crowd->clearances, &crowd->clearance_capacity, crowd->agents.capacity,
                       sizeof *crowd->clearances))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for obstacle blocking");
    if (thg_max_aggro_radius(crowd) >= 0 && !thg_agents_allocate_extras(&crowd->agents, &world->heap))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the fights between agents");
    world->gameplay.steps_averaged = 0;
    return THRONG_OK;
}

// Brings the colliders' trees up to date, as far as a search by each agent and each prop makes that worth while.
static void prepare_collider_searches(throng_world *world)
{
    collider_set *sets[] = {&world->colliders, &world->modifiers.blockers, &world->gameplay.prop_colliders};
    int64_t search_count = (int64_t)world->crowd.agents.count + world->gameplay.prop_colliders.count;
    for (int i = 0; i < COUNT_OF(sets); i++)
        note_allocation(world_step_allocator(world),
                        thg_colliders_prepare_searches(sets[i], &world->heap, search_count));
}

// Spawns and recycles agents, and passes on knockback. These come before the sort, because they add and move agents.
static void run_population_passes(throng_world *world, const crowd_step *step)
{
    gameplay *gameplay = &world->gameplay;
    const population_context population = world_population_context(world, step);
    const spawn_scene scene = world_spawn_scene(world, step);
    thg_update_directors(&population, &gameplay->spawners, &scene);
    thg_update_recycler(&gameplay->player_headings, &gameplay->recycler_counts, &population, &scene,
                        &gameplay->scratch_keys);
    thg_propagate_knockback(&gameplay->status_effects, &world->crowd, &scene.scenery, &gameplay->scratch_hits,
                            population.allocator);
}

// Plans the flyers' heights, and updates the piles.
static void run_height_passes(throng_world *world, const crowd_step *step)
{
    crowd *crowd = &world->crowd;
    step_allocator allocator = world_step_allocator(world);
    bool has_climbers = thg_crowd_has_climbers(crowd, step->settings);
    crowd->has_flyers = thg_crowd_has_flyers(crowd);
    if ((!has_climbers && !crowd->has_flyers) ||
        !note_allocation(allocator, thg_agents_allocate_aerial_states(&crowd->agents, &world->heap)))
        return;
    if (has_climbers) note_allocation(allocator, thg_crowd_update_piles(crowd, step, &world->heap));
    if (!crowd->has_flyers) return;
    thg_update_dives(&world->gameplay.status_effects, crowd, step);
    thg_crowd_plan_flights(crowd, step);
}

// Advances the agents that are on links, and acts on the events that the move has flagged.
static void run_link_and_event_passes(throng_world *world, const crowd_step *step)
{
    gameplay *gameplay = &world->gameplay;
    const population_context population = world_population_context(world, step);
    thg_update_link_traversals(&gameplay->traversals, &gameplay->links, &population, &gameplay->scratch_keys);
    thg_handle_agent_events(&population, &world->modifiers, &gameplay->traversals, &gameplay->links);
}

// Runs props, attacks, weapons and triggers, on the positions that the move has left.
static void run_combat_passes(throng_world *world, const crowd_step *step)
{
    gameplay *gameplay = &world->gameplay;
    const weapon_context weapons = world_weapon_context(world, step);
    const damage_context *damage = &weapons.damage;
    const scenery *scenery = &weapons.scenery;
    key_list *keys = &gameplay->scratch_keys;
    thg_update_props(&damage->props, scenery, &gameplay->prop_loads, &gameplay->steps_averaged, keys,
                     damage->allocator);
    thg_update_corpses(&gameplay->corpses, &world->crowd.archetypes, scenery);
    thg_update_status_effects(&weapons);
    thg_update_ordered_attacks(damage, scenery);
    thg_update_fights(damage, scenery, &gameplay->scratch_tree, &gameplay->scratch_slots, keys);
    note_allocation(damage->allocator, thg_crowd_update_leashes(&world->crowd, step, &world->heap));
    thg_start_attacks(damage, scenery, keys);
    thg_update_turrets(&gameplay->turrets, &weapons, &gameplay->scratch_tree);
    thg_update_projectiles(&weapons);
    thg_update_triggers(&gameplay->triggers, &gameplay->occupants, damage, scenery, &gameplay->scratch_hits, keys);
    thg_answer_calls_for_help(damage, keys);
    thg_report_attention_changes(&world->crowd, &damage->events);
}

// Runs the passes of one step, in order. False when any had to leave work for a later step.
static bool run_step(throng_world *world)
{
    crowd *crowd = &world->crowd;
    const throng_settings *settings = &world->settings;
    pass_timer timer = start_pass_timer(world);
    world->gameplay.out_of_memory = false;

    prepare_collider_searches(world);
    bool rebaked = thg_world_run_rebakes(world) && thg_world_prepare_surface_in_step(world);
    const crowd_step step = thg_world_make_crowd_step(world);
    end_pass(&timer, THRONG_PASS_LEVEL);

    FOR_EACH_INDEX(index, &world->gameplay.directors)
        targets_note_sent_agents(
            &crowd->targets,
            director_target(ITEM_AT(const director, &world->gameplay.directors, index), &crowd->targets));
    thg_targets_update(&crowd->targets, &crowd->agents, settings);
    thg_locate_victims(crowd, &world->gameplay.props);
    end_pass(&timer, THRONG_PASS_TARGETS);

    run_population_passes(world, &step);
    end_pass(&timer, THRONG_PASS_POPULATION);

    bool fields_updated = thg_world_prepare_surface_in_step(world) && thg_world_update_flow_fields(world, &step);
    thg_crowd_update_goals(crowd, &step);
    if (thg_crowd_update_orders(crowd, &step, world->navigator)) {
        const event_writer events = world_event_writer(world);
        thg_report_ended_orders(crowd, &events);
    }
    run_height_passes(world, &step);
    end_pass(&timer, THRONG_PASS_FIELDS);

    thg_crowd_sort(crowd, &step);
    end_pass(&timer, THRONG_PASS_SORT);

    thg_crowd_update_perception(crowd, &step);
    thg_crowd_steer_and_move(crowd, &step);
    end_pass(&timer, THRONG_PASS_MOVE);

    if (has_extra_contact_passes(settings)) thg_crowd_relax_contacts(crowd, &step);
    end_pass(&timer, THRONG_PASS_CONTACTS);

    thg_crowd_update_turn_taking(crowd, &step);
    if (settings->readout.enabled) thg_crowd_update_readouts(crowd, &step);
    run_link_and_event_passes(world, &step);
    end_pass(&timer, THRONG_PASS_REPORT);

    run_combat_passes(world, &step);
    end_pass(&timer, THRONG_PASS_COMBAT);

    end_collider_step(world, &step);
    world->last_step = step;
    world->trace_valid = true;
    world->step_count++;
    NOTIFY_OBSERVERS(step_ended, world);
    if (world->gameplay.out_of_memory)
        thg_error_write(&world->error, THRONG_PARTIAL,
                        "out of memory: the step may have lost events, shots or blows, or put off a bake");
    world->gameplay.out_of_memory |= !fields_updated;
    return rebaked && !world->gameplay.out_of_memory;
}

static throng_status apply_step(throng_world *world, const command *command)
{
    (void)command;
    TRY(prepare_steps(world));
    bool is_complete = run_step(world);
    thg_events_publish(&world->events, world->units);
    return is_complete ? THRONG_OK : THRONG_PARTIAL;
}

const command_kind thg_step_command = {OP_STEP, NULL, apply_step};

#define OWNER advance_arguments
static const throng_param advance_rows[] = {FLOAT_ROW(frame_seconds, "s", 0, 0, FLT_MAX, "The length of the frame.")};
static const throng_param_table advance_table = GROUP_TABLE("advance", advance_rows, NULL);
#undef OWNER

static throng_status apply_advance(throng_world *world, const command *command)
{
    const advance_arguments *arguments = command->arguments;
    const throng_settings *settings = &world->settings;
    TRY(prepare_steps(world));
    double accumulated =
        world->step_fraction + (double)arguments->frame_seconds * settings->time_scale / settings->timestep;
    double due = floor(accumulated + STEP_TOLERANCE);
    double max_steps = floor((double)settings->catch_up_limit / settings->timestep + STEP_TOLERANCE);
    // A frame that the catch-up limit cuts short leaves the fraction as it was.
    if (due <= max_steps) world->step_fraction = accumulated > due ? accumulated - due : 0;

    throng_status status = THRONG_OK;
    for (int32_t left = (int32_t)(due < max_steps ? due : max_steps); left > 0; left--)
        if (!run_step(world)) status = THRONG_PARTIAL;
    thg_events_publish(&world->events, world->units);
    return status;
}

const command_kind thg_advance_command = {OP_ADVANCE, &advance_table, apply_advance};
