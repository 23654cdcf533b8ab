// The game's rules on top of the crowd: their state, and the passes of a step that work on it. Every struct of the
// state is without padding and pointers, and is hashed and saved as bytes.
#ifndef THRONG_GAMEPLAY_GAMEPLAY_H
#define THRONG_GAMEPLAY_GAMEPLAY_H

#include "crowd/storage/lifecycle.h"
#include "gameplay/events.h"
#include "nav/flow/link_table.h"
#include "nav/modifiers/modifiers.h"
#include "throng/combat.h"
#include "throng/query.h"

// The limits of the tables, for what the game writes directly.
#define MIN_HEALTH 0.001f
#define MAX_HEALTH 1e9f
#define MAX_EFFECT_DURATION 3600.0f
#define MAX_VIEW_MATRIX_ENTRY 1e12f

// Who deals a blow, and who gets the credit.
typedef struct instigator {
    throng_ref source, owner;
} instigator;

enum {
    EFFECT_ATTACKING = 1,  // in its wind-up or its recovery
    EFFECT_RECOVERING = 2, // in its recovery
    EFFECT_KNOCKED_BACK = 4,
    EFFECT_AGENT_REMOVED = 8,  // its agent is; the entry waits for the next pass
    EFFECT_RANGED_ATTACK = 16, // its swing is a shot
};

// The timers of an agent, in seconds left. Only those who have any running have one.
typedef struct status_effects {
    uint32_t agent; // its index
    uint32_t flags;
    float base_speed_multiplier; // the game's speed multiplier, in whose place the mind has the one in effect
    float attack_time, cooldown, contact_cooldown;
    throng_ref victim; // of its swing
    float hit_time, stun_time, invulnerable_time;
    float slow, slow_time;
    float burn, burn_time, burn_unapplied_time; // the last is in seconds that it has not yet paid for
    instigator burn_instigator;
    int32_t burn_tag;
} status_effects;

typedef struct corpse {
    throng_agent_id id;
    uint32_t archetype; // from 0, and declared
    world_pos position;
    vec3 velocity;
    float yaw, age;
    float scale;
    int32_t variant;
} corpse;

typedef struct projectile {
    throng_weapon weapon;
    throng_ref owner;
    vec3 position, velocity;
    float age;
    int32_t pierced; // bodies, each of which is among the play's `victims`
} projectile;

typedef LIST_OF(uint64_t) victim_list;

typedef struct turret {
    throng_turret_def def;
    float cooldown;
} turret;

typedef struct trigger {
    throng_trigger_def def;
    float orbit_angle; // round its carrier
} trigger;

// An agent in a trigger volume.
typedef struct trigger_occupant {
    uint64_t user_data;
    throng_trigger_id trigger;
    throng_agent_id agent;
    float cooldown; // until its next blow
    uint32_t unused;
} trigger_occupant;

typedef LIST_OF(trigger_occupant) trigger_occupant_list;

typedef struct prop {
    throng_prop_def def;
    throng_modifier_id modifier;
    throng_collider_id collider; // null for a breakable one, and while it is open
    float damage_taken;
    vec2 velocity;
    int32_t pressing_count;
} prop;

// The mean of what a crowd did to a prop. It follows the pacing of frames, so it is no part of the state.
typedef struct prop_load {
    vec2 force;
    float torque;
} prop_load;

typedef struct director {
    throng_director_def def;
    double pending; // agents
    double age;     // seconds
    int32_t alive, spawned, failures;
    throng_bool finished;
} director;

// The way that a player is going.
typedef struct player_heading {
    throng_target_id player;
    vec2 direction; // smoothed
} player_heading;

// An agent that crosses a link, or is the next to.
typedef struct link_traversal {
    uint64_t user_data;
    throng_agent_id agent;
    throng_link_id link;
    throng_bool backward, has_entered;
    throng_link_path path;
    float duration, arc_height, elapsed;
    world_pos start, entrance, end; // where it stood, the link's own end there, and where it will stand
    uint32_t unused;
} link_traversal;

typedef struct gameplay {
    LIST_OF(status_effects) status_effects;
    LIST_OF(corpse) corpses;
    slot_map projectiles, turrets, triggers, props, spawners, directors, links;
    LIST_OF(link_traversal) traversals;
    trigger_occupant_list occupants; // by trigger, and then by agent
    victim_list victims;             // by projectile, and then sorted
    LIST_OF(throng_view) views;
    LIST_OF(player_heading) player_headings; // by a target's index
    throng_recycler_counts recycler_counts;
    throng_bool surface_is_bare; // it was loaded without its colliders
    collider_set prop_colliders; // the boxes of the props that are not breakable

    // No part of the state.
    LIST_OF(prop_load) prop_loads; // by a prop's index
    int32_t steps_averaged;
    LIST_OF(throng_hit) hits; // scratch, as are the rest
    LIST_OF(uint64_t) keys;
    trigger_occupant_list next_occupants;
    victim_list next_victims;
    LIST_OF(uint32_t) layer_map;
    bool out_of_memory; // memory has been refused in this step
} gameplay;

#define ITEM_AT(type, roster, index) (&((type *)(roster)->items)[index]) // NOLINT(bugprone-macro-parentheses): a type

// What the world hands to each pass and call.
typedef struct playing {
    gameplay *play;
    crowd *crowd;
    const crowd_step *step;
    heap *heap;
    event_log *events;
    modifier_set *modifiers;
    modifier_context host;
} playing;

// Walks all the state but `crates`.
void thg_gameplay_archive(archive *self, gameplay *play);
// Checks what was read from a file, against the rest of it.
bool thg_gameplay_validate(const gameplay *play, const crowd *crowd, const modifier_set *modifiers);
uint64_t thg_gameplay_hash(uint64_t hash, const gameplay *play);
void thg_gameplay_destroy(gameplay *play, heap *heap);

// Despawns an agent, and forgets it.
void thg_remove_agent(gameplay *play, crowd *crowd, int32_t slot);

// Notes a refusal of memory. Returns `granted`.
static inline bool note_memory(const playing *game, bool granted)
{
    game->play->out_of_memory |= !granted;
    return granted;
}

static inline void raise_event(const playing *game, event_kind kind, const void *event)
{
    note_memory(game, thg_events_add(game->events, game->heap, &game->step->settings->events, kind,
                                     game->step->number + 1, event));
}

static inline throng_ref entity_ref(const slot_map *roster, throng_kind kind, uint32_t index)
{
    return (throng_ref){kind, index, roster->ids.generations[index]};
}
static inline bool refs_equal(throng_ref a, throng_ref b)
{
    return a.kind == b.kind && a.index == b.index && a.generation == b.generation;
}

// Counts a timer down by a step. One that would end nearer to this step than to the next ends now.
static inline float count_down(float left, float timestep) { return left < 1.5f * timestep ? 0 : left - timestep; }

// The feet of an agent or a target, and the origin for none. False when it is gone.
bool thg_find_carrier(const crowd *crowd, throng_ref carrier, vec3 *feet);

// A point moved to within the world.
static inline vec3 clamp_to_world(vec3 v)
{
    const float limit = THRONG_MAX_COORDINATE;
    return (vec3){clamp_float(v.x, -limit, limit), clamp_float(v.y, -limit, limit), clamp_float(v.z, -limit, limit)};
}

// The passes, in their order. The first three run before the sort, and the rest after the move.
void thg_update_directors(const playing *game);
void thg_update_recycler(const playing *game);
// Has those who are knocked back shove the bodies that they are about to meet.
void thg_propagate_knockback(const playing *game);
void thg_update_props(const playing *game);
// Runs the timers: lands swings, burns, fades knockback, and ages corpses.
void thg_update_status_effects(const playing *game);
// The largest aggro radius of an archetype that has hostiles, or -1. With any, a step needs the agents' extras.
float thg_max_aggro_radius(const crowd *crowd);
// Has agents pick hostiles, follow them, and strike at those in reach.
void thg_update_fights(const playing *game);
void thg_start_attacks(const playing *game);
void thg_update_turrets(const playing *game);
void thg_update_projectiles(const playing *game);
void thg_update_triggers(const playing *game);
// Reports who has acquired or lost prey or a hostile.
void thg_report_attention_changes(const playing *game);

#endif
