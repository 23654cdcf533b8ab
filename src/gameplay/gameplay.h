// The game's rules on top of the crowd: their state, and the passes of a step that work on it. Every struct of the
// state is without padding and pointers, and is hashed and saved as bytes.
#ifndef THRONG_PLAY_PLAY_H
#define THRONG_PLAY_PLAY_H

#include "crowd/life.h"
#include "nav/crossings.h"
#include "nav/modifiers.h"
#include "play/events.h"
#include "throng/combat.h"
#include "throng/query.h"

// The limits of the tables, for what the game writes directly.
#define LEAST_HEALTH 0.001f
#define MOST_HEALTH 1e9f
#define LONGEST_EFFECT 3600.0f
#define MOST_VIEW_ENTRY 1e12f

// Who deals a blow, and who gets the credit.
typedef struct blame {
    throng_ref source, owner;
} blame;

enum {
    CONDITION_SWINGING = 1, // in its wind-up or its recovery
    CONDITION_STRUCK = 2,   // in its recovery
    CONDITION_KNOCKED = 4,
    CONDITION_GONE = 8,      // its agent is; the entry waits for the next pass
    CONDITION_SHOOTING = 16, // its swing is a shot
};

// The timers of an agent, in seconds left. Only those who have any running have one.
typedef struct condition {
    uint32_t agent; // its index
    uint32_t flags;
    float own_pace; // the game's speed multiplier, in whose place the mind has the one in effect
    float swing_time, cooldown, contact_wait;
    throng_ref victim; // of its swing
    float hit_time, stun_time, safe_time;
    float slow, slow_time;
    float burn, burn_time, burn_due; // the last is in seconds that it has not yet paid for
    blame burner;
    int32_t burn_tag;
} condition;

typedef struct corpse {
    throng_agent_id id;
    uint32_t archetype; // from 0, and declared
    place at;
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
    float wait;
} turret;

typedef struct trigger {
    throng_trigger_def def;
    float angle; // round its carrier
} trigger;

// An agent in a trigger volume.
typedef struct occupant {
    uint64_t user_data;
    throng_trigger_id trigger;
    throng_agent_id agent;
    float wait; // until its next blow
    uint32_t unused;
} occupant;

typedef LIST_OF(occupant) occupant_list;

typedef struct prop {
    throng_prop_def def;
    throng_modifier_id modifier;
    throng_collider_id crate; // null for a breakable one, and while it is open
    float wounds;
    vec2 velocity;
    int32_t pressing;
} prop;

// The mean of what a crowd did to a prop. It follows the pacing of frames, so it is no part of the state.
typedef struct prop_load {
    vec2 force;
    float torque;
} prop_load;

typedef struct director {
    throng_director_def def;
    double owed; // agents
    double age;  // seconds
    int32_t alive, spawned, failures;
    throng_bool finished;
} director;

// The way that a player is going.
typedef struct bearing {
    throng_target_id player;
    vec2 travel; // smoothed
} bearing;

// An agent that crosses a link, or is the next to.
typedef struct transit {
    uint64_t user_data;
    throng_agent_id agent;
    throng_link_id link;
    throng_bool backward, has_entered;
    throng_link_path path;
    float duration, arc_height, elapsed;
    place start, mouth, end; // where it stood, the link's own end there, and where it will stand
    uint32_t unused;
} transit;

typedef struct play {
    LIST_OF(condition) conditions;
    LIST_OF(corpse) corpses;
    roster projectiles, turrets, triggers, props, spawners, directors, links;
    LIST_OF(transit) transits;
    occupant_list occupants; // by trigger, and then by agent
    victim_list victims;     // by projectile, and then sorted
    LIST_OF(throng_view) views;
    LIST_OF(bearing) bearings; // by a target's index
    throng_recycler_counts recycled;
    throng_bool surface_is_bare; // it was loaded without its colliders
    collider_set crates;         // the boxes of the props that are not breakable

    // No part of the state.
    LIST_OF(prop_load) loads; // by a prop's index
    int32_t steps_averaged;
    LIST_OF(throng_hit) hits; // scratch, as are the rest
    LIST_OF(uint64_t) keys;
    occupant_list next_occupants;
    victim_list next_victims;
    LIST_OF(uint32_t) layer_map;
    bool starved; // memory has been refused in this step
} play;

#define ITEM_AT(type, roster, index) (&((type *)(roster)->items)[index]) // NOLINT(bugprone-macro-parentheses): a type

// What the world hands to each pass and call.
typedef struct playing {
    play *play;
    crowd *crowd;
    const crowd_step *step;
    heap *heap;
    event_log *events;
    modifier_set *modifiers;
    modifier_host host;
} playing;

// Walks all the state but `crates`.
void play_archive(archive *self, play *play);
// Checks what was read from a file, against the rest of it.
bool play_is_sound(const play *play, const crowd *crowd, const modifier_set *modifiers);
uint64_t play_hash(uint64_t hash, const play *play);
void play_destroy(play *play, heap *heap);

// Despawns an agent, and forgets it.
void play_remove_agent(play *play, crowd *crowd, int32_t slot);

// Notes a refusal of memory. Returns `granted`.
static inline bool note_memory(const playing *game, bool granted)
{
    game->play->starved |= !granted;
    return granted;
}

static inline void raise_event(const playing *game, event_kind kind, const void *event)
{
    note_memory(
        game, events_add(game->events, game->heap, &game->step->settings->events, kind, game->step->number + 1, event));
}

static inline throng_ref ref_in(const roster *roster, throng_kind kind, uint32_t index)
{
    return (throng_ref){kind, index, roster->ids.generations[index]};
}
static inline bool same_ref(throng_ref a, throng_ref b)
{
    return a.kind == b.kind && a.index == b.index && a.generation == b.generation;
}

// Counts a timer down by a step. One that would end nearer to this step than to the next ends now.
static inline float count_down(float left, float timestep) { return left < 1.5f * timestep ? 0 : left - timestep; }

// The feet of an agent or a target, and the origin for none. False when it is gone.
bool find_carrier(const crowd *crowd, throng_ref carrier, vec3 *feet);

// A point moved to within the world.
static inline vec3 kept_within_world(vec3 v)
{
    const float limit = THRONG_MAX_COORDINATE;
    return (vec3){clamp_float(v.x, -limit, limit), clamp_float(v.y, -limit, limit), clamp_float(v.z, -limit, limit)};
}

// The passes, in their order. The first three run before the sort, and the rest after the move.
void run_directors(const playing *game);
void run_recycler(const playing *game);
// Has those who are knocked back shove the bodies that they are about to meet.
void run_shoves(const playing *game);
void push_props(const playing *game);
// Runs the timers: lands swings, burns, fades knockback, and ages corpses.
void run_conditions(const playing *game);
// The largest aggro radius of an archetype that has hostiles, or -1. With any, a step needs the agents' extras.
float longest_aggro(const crowd *crowd);
// Has agents pick hostiles, follow them, and strike at those in reach.
void run_fights(const playing *game);
void start_attacks(const playing *game);
void run_turrets(const playing *game);
void fly_projectiles(const playing *game);
void run_triggers(const playing *game);
// Reports who has acquired or lost prey or a hostile.
void watch_attention(const playing *game);

#endif
