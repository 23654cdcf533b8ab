#include "behaviours/tunable_scenes.h"

#include "behaviours/common.h"

static void prepare_melee(tuning *tuning)
{
    throng_behaviour_profile *behaviour = &tuning->archetype.behaviour;
    behaviour->group_pull.enabled = behaviour->catch_up.enabled = true;
    behaviour->retreat = (throng_retreat_behaviour){true, .weight = 0.5f, .start_radius = 2, .stop_radius = 5};
    behaviour->orbit = (throng_orbit_behaviour){true, .weight = 0.3f, .radius = 3};
    behaviour->catch_up.max_lead = 3;
    tuning->settings.readout.enabled = true;
}

// A mixed crowd runs down its prey.
static void play_melee(rig *rig, const throng_archetype_def *def)
{
    throng_target_id prey = rig_prey(rig, ORIGIN);
    rig_spawn_ring(rig, rig_kind(rig, def, NO_TARGET), ORIGIN, 20, 4);
    throng_archetype_def other = throng_default_archetype_def();
    other.collision_mask = 1;
    rig_spawn_ring(rig, rig_kind(rig, &other, NO_TARGET), ORIGIN, 6, 2);
    rig_run(rig, 1.5);
    rig_run_moving(rig, 1.5, prey, (point){2, 1});
}

static void prepare_jam(tuning *tuning) { tuning->settings.dormancy.probe_interval = 1; }

// A pile parts, jams round prey that hovers at chest height, and sleeps; then the prey moves off.
static void play_jam(rig *rig, const throng_archetype_def *def)
{
    throng_target_def target = throng_default_target_def();
    target.position.y = 1.2f;
    throng_target_id prey = rig_target(rig, target, ORIGIN);
    rig_spawn_block(rig, rig_kind(rig, def, NO_TARGET), (point){-2, 0}, 36, 6, 0.4);
    rig_run(rig, 7);
    rig_run_moving(rig, 2, prey, (point){2, 0});
}

static void prepare_turns(tuning *tuning) { tuning->archetype.behaviour.approach.turn_taking.enabled = true; }

static void prepare_hunt(tuning *tuning)
{
    throng_awareness *awareness = &tuning->archetype.behaviour.awareness;
    *awareness = (throng_awareness){10, 0.5f, 1, .walls_block_sight = true, .follow_crowd = true, .follow_radius = 5};
}

// Some of a scattered crowd see the prey, until it goes behind a wall.
static void play_hunt(rig *rig, const throng_archetype_def *def)
{
    rig_build(rig, room_with_wall((box){2, 0, 3, 12}));
    throng_target_id prey = rig_prey(rig, (point){1, -2});
    rig_spawn_block(rig, rig_kind(rig, def, NO_TARGET), (point){-9, 2}, 16, 4, 3);
    rig_run_moving(rig, 1, prey, (point){3, 0});
    rig_run_moving(rig, 2, prey, (point){0, 3});
}

static void prepare_errands(tuning *tuning) { tuning->settings.navigation.cell_budget = 2048; }

// One group goes round a wall to a destination, and one agent has no route to its own.
static void play_errands(rig *rig, const throng_archetype_def *def)
{
    plan plan = plan_room((box){-40, -40, 40, 40});
    plan_fill(&plan, (box){0, -3, 1, 20}, THRONG_TILE_SOLID);
    plan_fill(&plan, (box){-40, 20, 40, 21}, THRONG_TILE_SOLID);
    rig_build(rig, plan);
    throng_spawn_def kind = rig_kind(rig, def, rig_destination(rig, (point){4, 1}));
    rig_spawn_square(rig, kind, (point){-3, 0}, 12);
    rig_spawn(rig, kind, (point){-35, -35});
    rig_spawn(rig, kind, (point){-8, 25});
    rig_run(rig, 4);
}

// Prey is hemmed in against a wall by a crowd that has come round it.
static void play_cornered(rig *rig, const throng_archetype_def *def)
{
    rig_build(rig, room_with_wall((box){0, -1, 1, 1}));
    rig_prey(rig, (point){1.6, 0.3});
    rig_spawn_square(rig, rig_kind(rig, def, NO_TARGET), (point){-3, 0}, 12);
    rig_run(rig, 3);
}

static void prepare_rivals(tuning *tuning)
{
    tuning->settings.targeting.max_active_targets = 4;
    tuning->settings.lod.reduced_distance = 10;
    tuning->settings.lod.cheap_distance = 20;
    tuning->settings.lod.cheap_interval = 0.2f;
}

// A long line of agents, and prey that outruns them, past other prey.
static void play_rivals(rig *rig, const throng_archetype_def *def)
{
    throng_target_id runner = rig_prey(rig, (point){3, 0});
    rig_prey(rig, (point){-6, 25});
    rig_prey(rig, (point){-6, -28});
    rig_spawn_block(rig, rig_kind(rig, def, NO_TARGET), ORIGIN, 24, 24, 3);
    rig_run_moving(rig, 3, runner, (point){3, 9});
}

static void keep_defaults(tuning *tuning) { (void)tuning; }

// Nobody has a target, and one is given a shove.
static void play_idle(rig *rig, const throng_archetype_def *def)
{
    group crowd = rig_spawn_block(rig, rig_kind(rig, def, NO_TARGET), ORIGIN, 6, 3, 3);
    rig_write(rig, crowd.first, THRONG_AGENT_HOLD_POSITION, &(throng_bool){true});
    steer(rig, crowd.first + 1, 1, 0);
    rig_run(rig, 1);
    steer(rig, crowd.first + 1, 0, 0);
    rig_run(rig, 5);
}

static void prepare_no_idling(tuning *tuning) { tuning->archetype.behaviour.idle.enabled = false; }

static void prepare_clock(tuning *tuning)
{
    tuning->settings.handle_monitor =
        (throng_monitor_settings){true, .sample_size = 4, .check_interval = 0.1f, .log_interval = 0.3f};
}

// Short frames and long ones.
static void play_frames(rig *rig, const throng_archetype_def *def)
{
    rig_spawn_square(rig, rig_kind(rig, def, NO_TARGET), ORIGIN, 12);
    for (int frame = 0; frame < 16; frame++) rig_must(rig, throng_world_advance(rig->world, frame % 2 ? 0.04f : 1));
    rig_look(rig);
}

const tunable_scene tunable_scenes[] = {
    {prepare_melee, play_melee},     {prepare_rivals, play_rivals},  {keep_defaults, play_idle},
    {prepare_no_idling, play_idle},  {keep_defaults, play_frames},   {prepare_clock, play_frames},
    {prepare_jam, play_jam},         {prepare_turns, play_jam},      {prepare_hunt, play_hunt},
    {prepare_errands, play_errands}, {keep_defaults, play_cornered},
};
const int tunable_scene_count = COUNT_OF(tunable_scenes);
