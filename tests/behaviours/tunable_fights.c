// The scenes for the tunables of combat, drawing and the recycler.
#include "behaviours/tunable_scenes.h"

#include "base/hash.h"
#include "behaviours/common.h"

enum { MOST_SEEN = 64 };

// Runs a step, and takes in its events, how everyone is drawn, and their health.
static void witness_step(rig *rig)
{
    rig_must(rig, throng_world_step(rig->world));
    throng_event_array kinds[sizeof(throng_events) / sizeof(throng_event_array)];
    memcpy(kinds, throng_world_events(rig->world), sizeof kinds);
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].count)
            rig->digest = hash_bytes(rig->digest, kinds[i].data, (size_t)kinds[i].count * kinds[i].stride);
    throng_instance_def layout = throng_default_instance_def();
    throng_instance drawn[MOST_SEEN];
    float health[MOST_SEEN];
    int32_t count, living = throng_agent_count(rig->world);
    rig_must(rig, throng_write_instances(rig->world, &layout, drawn, MOST_SEEN, &count, NULL));
    rig_must(rig, throng_agents_read(rig->world, NULL, 0, living, THRONG_AGENT_HEALTH, health, sizeof *health, NULL));
    rig->digest = hash_bytes(rig->digest, drawn, (size_t)count * sizeof *drawn);
    rig->digest = hash_bytes(rig->digest, health, (size_t)living * sizeof *health);
}

static void witness(rig *rig, int steps)
{
    for (int step = 0; step < steps; step++) witness_step(rig);
}

// One that the rig does not watch.
static throng_agent_id spawn_mortal(rig *rig, const throng_spawn_def *kind, float x, float z)
{
    throng_agent_id id;
    rig_must(rig, throng_agent_spawn(rig->world, kind, (throng_vec3){x, 0, z}, &id));
    return id;
}

void prepare_brawl(tuning *tuning)
{
    throng_attack_profile *attack = &tuning->archetype.attack;
    attack->swing.enabled = attack->contact.enabled = true;
}

// One agent attacks prey in the open, one has a thin wall in its way, and one a door.
void play_brawl(rig *rig, const throng_archetype_def *def)
{
    rig_box(rig, (box){0, 8, 0.05f, 12}, 0, 3);
    throng_prop_def door = throng_default_prop_def(THRONG_PROP_BREAKABLE);
    door.position = (throng_vec3){0, 0.5f, -10};
    door.half_extents.z = 3;
    door.health = 15;
    rig_must(rig, throng_prop_create(rig->world, &door, NULL));
    const point prey[] = {{1, 0}, {0.5, 10}, {3, -10}};
    throng_spawn_def kind = rig_kind(rig, def, NO_TARGET);
    for (int i = 0; i < COUNT_OF(prey); i++) {
        kind.target = rig_prey(rig, prey[i]);
        spawn_mortal(rig, &kind, -1.5f, (float)prey[i].z);
    }
    witness(rig, 120);
}

void prepare_range(tuning *tuning)
{
    tuning->archetype.animation.corpse_time = 0.3f;
    for (int i = 0; i < THRONG_MAX_HITBOXES; i++) {
        throng_hitbox *part = &tuning->archetype.hitboxes[i];
        part->tag = i + 1;
        part->position = (throng_vec3){0, 2 + (float)i, 0};
    }
}

// One agent is shot in each hitbox and then knocked back, and another dies in a trap.
void play_range(rig *rig, const throng_archetype_def *def)
{
    throng_spawn_def kind = rig_kind(rig, def, NO_TARGET);
    throng_agent_id victim = spawn_mortal(rig, &kind, 0, 0);
    spawn_mortal(rig, &kind, 0, 10);
    throng_trigger_def trap = throng_default_trigger_def();
    trap.position = (throng_vec3){0, 1, 10};
    trap.damage.amount = 1000;
    rig_must(rig, throng_trigger_create(rig->world, &trap, NULL));
    for (int i = 0; i < THRONG_MAX_HITBOXES; i++) {
        throng_shot_def shot = throng_default_shot_def((throng_vec3){-5, 2 + (float)i, 0}, (throng_vec3){1, 0, 0});
        rig_must(rig, throng_world_fire(rig->world, &shot, NULL));
    }
    throng_blow_def shove = throng_default_blow_def(0);
    shove.damage.knockback = 10;
    shove.direction.x = 1;
    rig_must(rig, throng_agent_damage(rig->world, victim, &shove));
    witness(rig, 30);
}

void prepare_endless(tuning *tuning)
{
    throng_recycler_settings *recycler = &tuning->settings.recycler;
    recycler->enabled = true;
    recycler->grace_time = 0.25f;
    recycler->max_per_tick = recycler->max_failures_per_tick = recycler->max_placement_attempts = 2;
    recycler->keep_behind_quota = 0.3f;
    recycler->front_distance = (throng_range){26, 40};
}

void prepare_respawning(tuning *tuning)
{
    prepare_endless(tuning);
    throng_recycler_settings *recycler = &tuning->settings.recycler;
    recycler->mode = THRONG_RECYCLE_RESPAWN;
    recycler->support_radius = 15;
    recycler->max_per_tick = recycler->max_failures_per_tick = 24;
}

// A player runs sideways from a spiral of agents, with much of the ground ahead in view. An empty encounter ends.
void play_endless(rig *rig, const throng_archetype_def *def)
{
    throng_target_id player = rig_prey(rig, ORIGIN);
    throng_spawn_def kind = rig_kind(rig, def, NO_TARGET);
    for (int i = 0; i < 24; i++) {
        point at = polar(14 + 2 * i, 2.4 * i);
        spawn_mortal(rig, &kind, (float)at.x, (float)at.z);
    }
    throng_director_def encounter = throng_default_director_def(THRONG_DIRECT_ENCOUNTER, kind.archetype);
    encounter.total = 0;
    rig_must(rig, throng_director_create(rig->world, &encounter, NULL));
    throng_camera_def camera = throng_default_camera_def((throng_vec3){30, 40, 0}, (throng_vec3){30, 0, 0});
    throng_view view;
    rig_must(rig, throng_camera_view(&camera, &view, NULL));
    rig_must(rig, throng_world_set_views(rig->world, &view, 0, 1));
    for (int step = 0; step < 150; step++) {
        rig_move_target(rig, player, (point){0.1 * step, 0});
        witness_step(rig);
    }
}
