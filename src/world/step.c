// The order of a step's passes, and the pacing of steps within frames.
#include "base/error.h"
#include "base/platform.h"
#include "crowd/orders.h"
#include "level/facets.h"
#include "play/links.h"
#include "world/command.h"
#include "world/recording.h"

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
    world->times.samples = min_int(world->times.samples + 1, STEPS_IN_MEAN);
    return (stopwatch){&world->times, clock_seconds()};
}

static void end_pass(stopwatch *watch, throng_pass pass)
{
    pass_times *times = watch->times;
    if (!times) return;
    double now = clock_seconds();
    times->last_ms[pass] = (float)((now - watch->started) * 1000);
    times->mean_ms[pass] += (times->last_ms[pass] - times->mean_ms[pass]) / (float)times->samples;
    watch->started = now;
}

static bool relaxes(const throng_settings *settings)
{
    return settings->body_blocking.enabled && settings->body_blocking.iterations > 1;
}

crowd_step world_next_step(const throng_world *world)
{
    const throng_settings *settings = &world->settings;
    const collider_set *colliders = &world->colliders;
    level_view level = {
        .colliders = colliders,
        .blockers = &world->modifiers.blockers,
        .has_floor = colliders_have_floor(colliders, settings->grounding.floor, settings->grounding.mask),
        .has_loose = settings->obstacle_blocking.enabled &&
                     colliders_may_meet(colliders, EVERYWHERE, settings->obstacle_blocking.mask, TAG_LOOSE),
        // A slope that is exactly the limit must not be lost to rounding.
        .least_flat = direction_of_yaw((settings->grounding.max_slope_deg + 0.05f) * RADIANS_PER_DEGREE).z,
        .recent_changes =
            colliders->has_changed ? bounds_join(world->recent_changes, colliders->changed) : world->recent_changes,
    };
    return (crowd_step){settings, world->navigator, &world->scheduler, world->kernels, world->step_count, level};
}

// Queries take a const world, and change nothing through this.
playing world_playing(const throng_world *world, const crowd_step *step)
{
    throng_world *own = (throng_world *)world;
    return (playing){
        &own->play, &own->crowd, step, &own->heap, &own->events, &own->modifiers, world_modifier_host(own)};
}

// Forgets what has moved, once it is too old for any open spot to have missed it.
static void end_level_step(throng_world *world, const crowd_step *step)
{
    world->quiet_steps = world->colliders.has_changed ? 0 : min_int(world->quiet_steps + 1, MAX_QUERY_INTERVAL);
    world->recent_changes = world->quiet_steps < MAX_QUERY_INTERVAL ? step->level.recent_changes : EMPTY_BOUNDS;
    colliders_end_step(&world->colliders);
    colliders_end_step(&world->modifiers.blockers);
    colliders_end_step(&world->play.crates);
}

// Readies what no step can do without, so that a step that begins always ends.
static throng_status begin_steps(throng_world *world)
{
    crowd *crowd = &world->crowd;
    if (relaxes(&world->settings) && !heap_grow(&world->heap, &crowd->corrections, &crowd->correction_capacity,
                                                crowd->agents.capacity + GRID_PADDING, sizeof *crowd->corrections))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the further passes of body blocking");
    if (world->settings.obstacle_blocking.query_interval > 1 && world_next_step(world).level.has_loose &&
        !heap_grow(&world->heap, &crowd->open_spots, &crowd->open_spot_capacity, crowd->agents.capacity,
                   sizeof *crowd->open_spots))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for obstacle blocking");
    if (longest_aggro(crowd) >= 0 && !agents_open_extras(&crowd->agents, &world->heap))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the fights between agents");
    world->play.steps_averaged = 0;
    return THRONG_OK;
}

// False when it had to leave something for a later step.
static bool run_step(throng_world *world)
{
    crowd *crowd = &world->crowd;
    const throng_settings *settings = &world->settings;
    stopwatch watch = stopwatch_start(world);
    world->play.starved = false;

    bool rebaked = world_run_rebakes(world);
    const crowd_step step = world_next_step(world);
    end_pass(&watch, THRONG_PASS_LEVEL);

    targets_update(&crowd->targets, &crowd->agents, settings);
    end_pass(&watch, THRONG_PASS_TARGETS);

    const playing game = world_playing(world, &step);
    run_directors(&game);
    run_recycler(&game);
    run_shoves(&game);
    end_pass(&watch, THRONG_PASS_POPULATION);

    bool fields_updated = world_update_fields(world, &step);
    crowd_assign_goals(crowd, &step);
    crowd_tend_orders(crowd, &step, world->navigator);
    end_pass(&watch, THRONG_PASS_FIELDS);

    crowd_sort(crowd, &step);
    end_pass(&watch, THRONG_PASS_SORT);

    crowd_survey(crowd, &step);
    crowd_stack(crowd, &step);
    crowd_move(crowd, &step);
    end_pass(&watch, THRONG_PASS_MOVE);

    if (relaxes(settings)) crowd_relax(crowd, &step);
    end_pass(&watch, THRONG_PASS_CONTACTS);

    crowd_take_turns(crowd, &step);
    if (settings->readout.enabled) crowd_measure(crowd, &step);
    run_transits(&game);
    world_collect_events(world, &step);
    if (settings->handle_monitor.enabled) monitor_update(&world->monitor, crowd, settings, &world->log);
    end_pass(&watch, THRONG_PASS_REPORT);

    push_props(&game);
    run_conditions(&game);
    run_fights(&game);
    start_attacks(&game);
    run_turrets(&game);
    fly_projectiles(&game);
    run_triggers(&game);
    watch_attention(&game);
    end_pass(&watch, THRONG_PASS_COMBAT);

    end_level_step(world, &step);
    world->last_step = step;
    world->trace_valid = true;
    world->step_count++;
    if (world->recorder) record_step(world);
    if (world->play.starved)
        error_write(&world->error, THRONG_PARTIAL,
                    "out of memory: the step may have lost events, shots or blows, or put off a bake");
    world->play.starved |= !fields_updated;
    return rebaked && !world->play.starved;
}

static throng_status apply_step(throng_world *world, const command *command)
{
    (void)command;
    TRY(begin_steps(world));
    bool whole = run_step(world);
    events_publish(&world->events, world->units);
    return whole ? THRONG_OK : THRONG_PARTIAL;
}

const command_kind step_command = {OP_STEP, NULL, apply_step};

throng_status throng_world_step(throng_world *world) { return command_run(world, &(command){.kind = &step_command}); }

typedef struct advance_arguments {
    float frame_seconds;
} advance_arguments;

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
    events_publish(&world->events, world->units);
    return status;
}

const command_kind advance_command = {OP_ADVANCE, &advance_table, apply_advance};

throng_status throng_world_advance(throng_world *world, float frame_seconds)
{
    return command_run(world, &(command){.kind = &advance_command, .arguments = &(advance_arguments){frame_seconds}});
}

float throng_world_step_fraction(const throng_world *world) { return world ? (float)world->step_fraction : 0; }

uint64_t throng_world_step_count(const throng_world *world) { return world ? world->step_count : 0; }

const throng_events *throng_world_events(const throng_world *world)
{
    static const throng_events none = {0};
    return world ? &world->events.published : &none;
}
