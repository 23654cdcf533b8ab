// The order of a step's passes, and the pacing of steps within frames.
#include "world/step.h"
#include "base/error.h"
#include "base/platform/platform.h"
#include "collision/facets.h"
#include "crowd/orders/orders.h"
#include "crowd/settings_tables.h"
#include "gameplay/links/links.h"
#include "world/command.h"
#include "world/world_navigation.h"

#include <float.h>

// A frame that falls short of a step by no more than this share of one, as rounding makes it, runs that step.
#define STEP_TOLERANCE 1e-4
enum { STEPS_IN_MEAN = 60 };

// Times the passes of one step, one after another.
typedef struct stopwatch {
    pass_times *times; // null when timing is off
    double started;
} stopwatch;

static stopwatch stopwatch_start(throng_world *world)
{
    if (!world->settings.time_passes) return (stopwatch){0};
    world->pass_times.sample_count = min_int(world->pass_times.sample_count + 1, STEPS_IN_MEAN);
    return (stopwatch){&world->pass_times, thg_clock_seconds()};
}

static void end_pass(stopwatch *watch, throng_pass pass)
{
    pass_times *times = watch->times;
    if (!times) return;
    double now = thg_clock_seconds();
    times->last_ms[pass] = (float)((now - watch->started) * 1000);
    times->mean_ms[pass] += (times->last_ms[pass] - times->mean_ms[pass]) / (float)times->sample_count;
    watch->started = now;
}

static bool relaxes(const throng_settings *settings)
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

// Queries take a const world, and change nothing through this.
playing thg_world_playing(const throng_world *world, const crowd_step *step)
{
    throng_world *own = (throng_world *)world;
    return (playing){
        &own->gameplay, &own->crowd, step, &own->heap, &own->events, &own->modifiers, world_modifier_context(own)};
}

// Forgets what has moved, once it is too old for any open spot to have missed it.
static void end_level_step(throng_world *world, const crowd_step *step)
{
    world->steps_since_collider_change =
        world->colliders.has_changed ? 0 : min_int(world->steps_since_collider_change + 1, MAX_QUERY_INTERVAL);
    world->recent_changes =
        world->steps_since_collider_change < MAX_QUERY_INTERVAL ? step->level.recent_changes : EMPTY_BOUNDS;
    thg_colliders_end_step(&world->colliders);
    thg_colliders_end_step(&world->modifiers.blockers);
    thg_colliders_end_step(&world->gameplay.prop_colliders);
}

// Readies what no step can do without, so that a step that begins always ends.
static throng_status begin_steps(throng_world *world)
{
    crowd *crowd = &world->crowd;
    if (relaxes(&world->settings) &&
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

// False when it had to leave something for a later step.
static bool run_step(throng_world *world)
{
    crowd *crowd = &world->crowd;
    const throng_settings *settings = &world->settings;
    stopwatch watch = stopwatch_start(world);
    world->gameplay.out_of_memory = false;

    bool rebaked = thg_world_run_rebakes(world);
    const crowd_step step = thg_world_make_crowd_step(world);
    end_pass(&watch, THRONG_PASS_LEVEL);

    thg_targets_update(&crowd->targets, &crowd->agents, settings);
    end_pass(&watch, THRONG_PASS_TARGETS);

    const playing game = thg_world_playing(world, &step);
    thg_update_directors(&game);
    thg_update_recycler(&game);
    thg_propagate_knockback(&game);
    end_pass(&watch, THRONG_PASS_POPULATION);

    bool fields_updated = thg_world_update_flow_fields(world, &step);
    thg_crowd_update_goals(crowd, &step);
    thg_crowd_update_orders(crowd, &step, world->navigator);
    end_pass(&watch, THRONG_PASS_FIELDS);

    thg_crowd_sort(crowd, &step);
    end_pass(&watch, THRONG_PASS_SORT);

    thg_crowd_update_perception(crowd, &step);
    thg_crowd_find_supports(crowd, &step);
    thg_crowd_steer_and_move(crowd, &step);
    end_pass(&watch, THRONG_PASS_MOVE);

    if (relaxes(settings)) thg_crowd_relax_contacts(crowd, &step);
    end_pass(&watch, THRONG_PASS_CONTACTS);

    thg_crowd_update_turn_taking(crowd, &step);
    if (settings->readout.enabled) thg_crowd_update_readouts(crowd, &step);
    thg_update_link_traversals(&game);
    thg_world_collect_events(world, &step);
    end_pass(&watch, THRONG_PASS_REPORT);

    thg_update_props(&game);
    thg_update_status_effects(&game);
    thg_update_fights(&game);
    thg_start_attacks(&game);
    thg_update_turrets(&game);
    thg_update_projectiles(&game);
    thg_update_triggers(&game);
    thg_report_attention_changes(&game);
    end_pass(&watch, THRONG_PASS_COMBAT);

    end_level_step(world, &step);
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
    TRY(begin_steps(world));
    bool whole = run_step(world);
    thg_events_publish(&world->events, world->units);
    return whole ? THRONG_OK : THRONG_PARTIAL;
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
    TRY(begin_steps(world));
    double owed = world->step_fraction + (double)arguments->frame_seconds * settings->time_scale / settings->timestep;
    double due = floor(owed + STEP_TOLERANCE);
    double most = floor((double)settings->catch_up_limit / settings->timestep + STEP_TOLERANCE);
    // A frame that is cut short leaves the fraction as it was.
    if (due <= most) world->step_fraction = owed > due ? owed - due : 0;

    throng_status status = THRONG_OK;
    for (int32_t left = (int32_t)(due < most ? due : most); left > 0; left--)
        if (!run_step(world)) status = THRONG_PARTIAL;
    thg_events_publish(&world->events, world->units);
    return status;
}

const command_kind thg_advance_command = {OP_ADVANCE, &advance_table, apply_advance};
