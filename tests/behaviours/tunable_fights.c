// The scenes for the tunables of combat, drawing, the recycler and levels that change.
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

static const throng_damage lingering = {.amount = 1, .slow = 0.5f, .slow_time = 0.2f, .burn = 1, .burn_time = 0.2f};

static throng_spawn_def foe_kind(rig *rig, int32_t layer)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.layer = layer;
    return rig_kind(rig, &def, NO_TARGET);
}

void prepare_duel(tuning *tuning)
{
    prepare_brawl(tuning);
    throng_attack_profile *attack = &tuning->archetype.attack;
    attack->swing.damage = attack->contact.damage = lingering;
    attack->swing.reach = 0.1f;
    attack->hostile_mask = 1 << 1;
    attack->aggro_radius = 3;
}

// A fighter and its foe meet on their way to the same prey.
void play_duel(rig *rig, const throng_archetype_def *def)
{
    rig_prey(rig, (point){-2, 0});
    throng_spawn_def fighter = rig_kind(rig, def, NO_TARGET), foe = foe_kind(rig, 1);
    spawn_mortal(rig, &fighter, 0, 0);
    spawn_mortal(rig, &foe, 3.3f, 0.5f);
    witness(rig, 180);
}

void prepare_guard(tuning *tuning)
{
    throng_behaviour_profile *behaviour = &tuning->archetype.behaviour;
    tuning->archetype.attack.swing.enabled = true;
    behaviour->awareness.sight_distance = 4;
    behaviour->awareness.decay_time = 0.2f;
    behaviour->stance.retaliation_time = 1;
    behaviour->stance.call_radius = 2;
    behaviour->awareness.spread_radius = 2;
}

// One guard sees prey at its side. Another is told to stop, is shot from out of its sight, and has a friend nearby.
void play_guard(rig *rig, const throng_archetype_def *def)
{
    throng_blow_def shot = throng_default_blow_def(1);
    shot.source = throng_target_ref(rig_prey(rig, (point){0, 0}));
    throng_spawn_def guard = rig_kind(rig, def, NO_TARGET);
    spawn_mortal(rig, &guard, 2, 0);
    spawn_mortal(rig, &guard, 9, 3);
    throng_agent_id victim = spawn_mortal(rig, &guard, 9, 0);
    spawn_mortal(rig, &guard, 1.5f, 4.5f);
    throng_order_def stop = throng_default_order_def((throng_vec3){0, 0, 0});
    stop.kind = THRONG_ORDER_STOP;
    rig_must(rig, throng_agents_order(rig->world, &victim, 0, 1, &stop, NULL));
    witness(rig, 30);
    rig_must(rig, throng_agent_damage(rig->world, victim, &shot));
    witness(rig, 90);
}

void prepare_volley(tuning *tuning)
{
    throng_attack_profile *attack = &tuning->archetype.attack;
    attack->hostile_mask = 1 << 1;
    attack->ranged.enabled = true;
    attack->ranged.cooldown = 0.2f;
    attack->ranged.weapon.damage = lingering;
    attack->ranged.weapon.range = 8;
    attack->ranged.weapon.speed = 20;
    attack->ranged.weapon.lifetime = 1;
}

void prepare_barrage(tuning *tuning)
{
    prepare_volley(tuning);
    tuning->archetype.attack.ranged.weapon.blast_radius = 4;
}

// One shoots at a file of foes, past a bystander, beside a door and a target of another layer. A wall shelters
// another's prey.
void play_volley(rig *rig, const throng_archetype_def *def)
{
    throng_archetype_def own = *def;
    own.target_mask = 1;
    throng_spawn_def archer = rig_kind(rig, &own, NO_TARGET), foe = foe_kind(rig, 1), bystander = foe_kind(rig, 2);
    throng_prop_def door = throng_default_prop_def(THRONG_PROP_BREAKABLE);
    door.position = (throng_vec3){5, 0.5f, 2};
    throng_target_def other = throng_default_target_def();
    other.position = (throng_vec3){5, 0, -2};
    other.layer = 1;
    rig_must(rig, throng_prop_create(rig->world, &door, NULL));
    rig_must(rig, throng_target_create(rig->world, &other, NULL));
    rig_box(rig, (box){2, 37, 2.1f, 43}, 0, 3);
    spawn_mortal(rig, &archer, 0, 0);
    spawn_mortal(rig, &bystander, 2, 0);
    for (int i = 0; i < 2; i++) spawn_mortal(rig, &foe, 5.5f + (float)i, 0);
    archer.target = rig_prey(rig, (point){4, 40});
    spawn_mortal(rig, &archer, 0, 40);
    spawn_mortal(rig, &archer, 12, 40);
    witness(rig, 120);
}

void prepare_chunks(tuning *tuning)
{
    tuning->settings.navigation.auto_rebake = true;
    tuning->settings.navigation.rebake_budget = 1024;
}

// One agent takes a portal, and another is on a chunk that is unloaded.
void play_chunks(rig *rig, const throng_archetype_def *def)
{
    enum { SIDE = 40 };
    uint8_t tiles[SIDE * SIDE];
    throng_tile_grid_def chunk = throng_default_tile_grid_def(SIDE, SIDE);
    throng_collider_id last;
    for (int i = 0; i < 2; i++) {
        chunk.origin.x = (float)(i * SIDE);
        rig_must(rig,
                 throng_world_add_tile_grid(rig->world, &chunk, memset(tiles, THRONG_TILE_OPEN, sizeof tiles), &last));
    }
    throng_spawn_def kind = rig_kind(rig, def, rig_prey(rig, (point){2, 2}));
    rig_bake(rig);
    throng_link_def portal = throng_default_link_def((throng_vec3){20, 0, 2}, (throng_vec3){4, 0, 2});
    rig_must(rig, throng_link_create(rig->world, &portal, NULL));
    spawn_mortal(rig, &kind, 21, 2);
    spawn_mortal(rig, &kind, 75, 35);
    witness(rig, 10);
    rig_must(rig, throng_world_remove_collider(rig->world, last));
    witness(rig, 40);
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
