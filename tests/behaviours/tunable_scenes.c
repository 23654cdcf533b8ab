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

// Lanes that hold a wall, a trigger, a step, a slope and a crack, on a slab with an edge to fall off.
static void play_obstacles(rig *rig, const throng_archetype_def *def)
{
    rig_box(rig, (box){-5, -2, 4, 18}, -1, 0);
    rig_box(rig, (box){4.1f, -2, 8, 18}, -1, 0);
    rig_box(rig, (box){0, -1, 1, 1}, 0, 3);
    rig_box(rig, (box){0, 3, 1, 5}, 0, 0.4);
    rig_ramp(rig, (box){0, 7, 2, 9}, 0, 1.5);
    throng_collider_def trigger = throng_default_collider_def(THRONG_SHAPE_SPHERE);
    trigger.trigger = true;
    rig_collider(rig, trigger, (point){0, 12}, 1);
    group crowd = rig_spawn_block(rig, rig_kind(rig, def, NO_TARGET), (point){-2, 8}, 5, 5, 4);
    FOR_EACH(i, crowd) steer(rig, i, 1, 0);
    rig_run(rig, 4.5);
}

static void prepare_pit(tuning *tuning)
{
    prepare_no_idling(tuning);
    tuning->settings.grounding.kill_height = -1;
}

// A door closes on one agent, and another stands on a baked bump.
static void play_crush(rig *rig, const throng_archetype_def *def)
{
    rig_box(rig, (box){1, -3, 2, 3}, 0, 3);
    rig_collider(rig, throng_default_collider_def(THRONG_SHAPE_SPHERE), (point){-3, 0}, -0.2);
    rig_box(rig, (box){-6, -6, 6, 6}, -1, 0);
    rig_bake(rig);
    throng_collider_id door = rig_box(rig, (box){-2, -2, -1, 2}, 0, 2);
    spawn_one(rig, def, ORIGIN);
    spawn_one(rig, def, (point){-3.1, 0.1});
    for (int step = 0; step < 20; step++) {
        rig_must(rig, throng_world_move_collider(rig->world, door, (throng_vec3){-1.5f + 0.1f * (float)step, 1, 0},
                                                 throng_quat_of_yaw(0)));
        rig_step(rig);
    }
}

static void prepare_pile(tuning *tuning) { tuning->settings.stacking.enabled = true; }

static void play_pile(rig *rig, const throng_archetype_def *def)
{
    rig_box(rig, (box){0, -30, 1, 30}, 0, 9);
    rig_prey(rig, (point){3, 0});
    rig_spawn_block(rig, rig_kind(rig, def, NO_TARGET), (point){-4, 0}, 24, 4, 1);
    rig_run(rig, 5);
}

static void prepare_climbers(tuning *tuning) { tuning->archetype.climbing.enabled = true; }

static void prepare_flight(tuning *tuning)
{
    throng_archetype_def *def = &tuning->archetype;
    def->flying = def->attack.swing.enabled = true;
    def->flight.hover_height = (throng_range){2.5f, 2.5f};
    def->flight.ceiling = 5;
}

// One flyer has a wall between it and its prey, and another has open air.
static void play_flight(rig *rig, const throng_archetype_def *def)
{
    rig_box(rig, (box){0, -30, 1, 30}, 0, 4);
    rig_prey(rig, (point){4, 0});
    spawn_one(rig, def, (point){-3, 0});
    spawn_one(rig, def, (point){11, 0});
    rig_run(rig, 3);
}

// An agent is knocked toward the edge of a baked roof.
static void play_roof(rig *rig, const throng_archetype_def *def)
{
    rig_box(rig, (box){-4, -4, 4, 4}, -3, 0);
    rig_bake(rig);
    int agent = spawn_one(rig, def, (point){3, 0});
    throng_blow_def shove = throng_default_blow_def(0);
    shove.damage.knockback = 10;
    shove.direction.x = 1;
    rig_must(rig, throng_agent_damage(rig->world, rig->agents[agent].id, &shove));
    rig_run(rig, 0.5);
}

static void prepare_reroute(tuning *tuning) { tuning->settings.navigation.congestion_reroute = true; }

static void play_door(rig *rig, const throng_archetype_def *def)
{
    plan plan = room_with_wall((box){0, -20, 1, 20});
    plan_fill(&plan, (box){0, 0, 1, 1}, THRONG_TILE_OPEN);
    rig_build(rig, plan);
    rig_spawn_square(rig, rig_kind(rig, def, rig_destination(rig, (point){18, 0})), (point){-5, 0}, 49);
    rig_run(rig, 3);
}

const tunable_scene tunable_scenes[] = {
    {prepare_melee, play_melee},     {prepare_rivals, play_rivals},      {keep_defaults, play_idle},
    {prepare_no_idling, play_idle},  {keep_defaults, play_frames},       {prepare_clock, play_frames},
    {prepare_jam, play_jam},         {prepare_turns, play_jam},          {prepare_hunt, play_hunt},
    {prepare_errands, play_errands}, {keep_defaults, play_cornered},     {prepare_no_idling, play_obstacles},
    {prepare_pit, play_obstacles},   {keep_defaults, play_crush},        {prepare_pile, play_pile},
    {prepare_reroute, play_door},    {prepare_brawl, play_brawl},        {prepare_range, play_range},
    {prepare_endless, play_endless}, {prepare_respawning, play_endless}, {prepare_duel, play_duel},
    {prepare_volley, play_volley},   {prepare_barrage, play_volley},     {prepare_chunks, play_chunks},
    {prepare_guard, play_guard},     {prepare_climbers, play_pile},      {prepare_flight, play_flight},
    {keep_defaults, play_roof},
};
const int tunable_scene_count = COUNT_OF(tunable_scenes);
