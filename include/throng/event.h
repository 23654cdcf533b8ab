/// Events: what happened in a step, as arrays to read afterwards.
#ifndef THRONG_EVENT_H
#define THRONG_EVENT_H

#include "level.h"
#include "link.h"
#include "order.h"
#include "population.h"
#include "prop.h"
#include "trigger.h"
#include "types.h"

/// An agent has come to rest at its destination, or behind those who have.
typedef struct throng_arrival_event {
    uint64_t step;           ///< The step count after the step in which it arrived.
    uint64_t user_data;      ///< The agent's user data.
    throng_agent_id agent;   ///< The agent that arrived.
    throng_target_id target; ///< The target that the agent reached, or null.
    throng_order_id order;   ///< The order or noise whose point the agent reached, or null.
} throng_arrival_event;

/// A moving collider has pressed an agent against a wall. It is raised again only after the agent has come free.
typedef struct throng_crush_event {
    uint64_t step;         ///< The step count after the step in which it happened.
    uint64_t user_data;    ///< The agent's user data.
    throng_agent_id agent; ///< The agent that is caught.
    /// The collider that presses on it; null for a flow modifier that is attached to no collider.
    throng_collider_id collider;
} throng_crush_event;

/// An agent has fallen to the kill height. It stays there until the game despawns or relocates it.
typedef struct throng_fall_event {
    uint64_t step;         ///< The step count after the step in which it happened.
    uint64_t user_data;    ///< The agent's user data.
    throng_agent_id agent; ///< The agent that fell.
} throng_fall_event;

/// An agent has begun to wind up a swing, or an agent or a turret has fired.
typedef struct throng_attack_event {
    uint64_t step;        ///< The step count after the step that reports it.
    throng_ref attacker;  ///< The agent or turret that attacks.
    throng_ref victim;    ///< What it attacks.
    throng_vec3 from, to; ///< The positions of the attacker and the victim.
} throng_attack_event;

/// An agent, a target or a prop has been hit.
typedef struct throng_damage_event {
    uint64_t step;         ///< The step count after the step that reports it.
    uint64_t user_data;    ///< The victim's user data.
    throng_ref victim;     ///< What was hit.
    throng_ref source;     ///< What hit it: an agent, a projectile, a trigger, a turret, or what the game named.
    throng_ref owner;      ///< Who gets the credit: who fired the projectile or carries the source, or else the source.
    int32_t tag;           ///< The tag of the damage.
    int32_t hitbox;        ///< The tag of the hitbox that was hit, or 0.
    float amount;          ///< The damage after falloff and the hitbox's factor.
    float knockback;       ///< The impulse in kg m/s, for the game to apply to a target.
    throng_vec3 point;     ///< Where the hit landed.
    throng_vec3 direction; ///< The direction of the hit: a unit vector, or zero.
    uint32_t reserved;     ///< Reserved for later versions.
} throng_damage_event;

/// An agent's or a target's health has run out. An agent's id is already stale.
typedef struct throng_death_event {
    uint64_t step;                 ///< The step count after the step that reports it.
    uint64_t user_data;            ///< The user data of the agent or the target.
    throng_agent_id agent;         ///< The agent that died.
    throng_archetype_id archetype; ///< The agent's archetype.
    throng_vec3 position;          ///< Where it died.
    throng_ref source, owner;      ///< The cause of the last hit, as in throng_damage_event.
    int32_t tag;                   ///< The tag of the last hit's damage.
    int32_t hitbox;                ///< The tag of the hitbox that the last hit met, or 0.
    throng_target_id target;       ///< The target that died, or null. When it is set, `agent` and `archetype` are null.
} throng_death_event;

/// A shot has ended: on something, or at the end of its range or lifetime.
typedef struct throng_impact_event {
    uint64_t step;            ///< The step count after the step that reports it.
    throng_ref source, owner; ///< The shot and who fired it, as in throng_damage_event.
    throng_ref what;          ///< What stopped the shot, if anything did.
    int32_t tag;              ///< The tag of the shot's damage.
    throng_vec3 point;        ///< Where the shot ended.
    throng_vec3 normal;       ///< The normal of the surface that stopped the shot, or zero.
} throng_impact_event;

/// An agent has entered or left a trigger volume.
typedef struct throng_trigger_event {
    uint64_t step;             ///< The step count after the step that reports it.
    uint64_t user_data;        ///< The agent's user data.
    throng_agent_id agent;     ///< The agent. Its id is stale if it left by dying.
    throng_trigger_id trigger; ///< The trigger volume.
    throng_bool entered;       ///< 1 if the agent entered, and 0 if it left.
    uint32_t reserved;         ///< Reserved for later versions.
} throng_trigger_event;

/// A prop has broken.
typedef struct throng_break_event {
    uint64_t step;            ///< The step count after the step that reports it.
    uint64_t user_data;       ///< The prop's user data.
    throng_prop_id prop;      ///< The prop that broke.
    throng_ref source, owner; ///< The cause of the last hit, as in throng_damage_event.
} throng_break_event;

/// A director or the recycler has spawned, despawned or relocated an agent, or its ground has been unloaded.
typedef struct throng_population_event {
    uint64_t step;                 ///< The step count after the step that reports it.
    uint64_t user_data;            ///< The agent's user data.
    throng_agent_id agent;         ///< The agent.
    throng_archetype_id archetype; ///< The agent's archetype.
    throng_vec3 position;          ///< Where the agent is, or last was.
    throng_director_id director;   ///< The director that the agent belongs to, or null.
} throng_population_event;

/// The last agent of a director's encounter is gone.
typedef struct throng_encounter_event {
    uint64_t step;               ///< The step count after the step that reports it.
    throng_director_id director; ///< The director whose encounter has ended.
} throng_encounter_event;

/// An agent has entered a link, or has left it at the other end.
typedef struct throng_link_event {
    uint64_t step;         ///< The step count after the step that reports it.
    uint64_t user_data;    ///< The agent's user data.
    throng_agent_id agent; ///< The agent. Its id is stale if it left by dying.
    throng_link_id link;   ///< The link.
    throng_bool entered;   ///< 1 if the agent entered, and 0 if it left.
    throng_bool backward;  ///< Whether the agent goes from the link's `to` to its `from`.
} throng_link_event;

/// An agent has noticed or lost its prey, or has picked or lost a hostile agent.
typedef struct throng_attention_event {
    uint64_t step;         ///< The step count after the step that reports it.
    uint64_t user_data;    ///< The agent's user data.
    throng_agent_id agent; ///< The agent.
    throng_ref quarry;     ///< The target or hostile agent, which may be gone by now.
    throng_bool acquired;  ///< 1 if the agent gained its quarry, and 0 if it lost it.
} throng_attention_event;

/// An order has ended. Its id is stale by now.
typedef struct throng_order_event {
    uint64_t step;                ///< The step count after the step in which it ended.
    throng_order_id order;        ///< The order that ended.
    throng_order_kind kind;       ///< The kind of order.
    throng_order_outcome outcome; ///< How the order ended.
} throng_order_event;

/// Events of one kind, in the order of their steps, and within a step in an order that every run repeats.
typedef struct throng_event_array {
    const void *data; ///< The first event.
    int32_t count;    ///< How many events there are.
    uint32_t stride;  ///< Bytes from one to the next; later versions may lengthen events.
} throng_event_array;

/// Gives one event of an array. Cast the result to the array's type of event.
static inline const void *throng_event_at(throng_event_array events, int32_t index)
{
    return (const char *)events.data + (size_t)index * events.stride;
}

/// What happened in all the steps of the last throng_world_step or throng_world_advance, and in the calls before it.
/// Each kind is turned on or off in the settings. Later versions add kinds at the end.
typedef struct throng_events {
    throng_event_array arrivals;    ///< An array of throng_arrival_event.
    throng_event_array crushed;     ///< An array of throng_crush_event.
    throng_event_array falls;       ///< An array of throng_fall_event.
    throng_event_array attacks;     ///< An array of throng_attack_event.
    throng_event_array damage;      ///< An array of throng_damage_event.
    throng_event_array deaths;      ///< An array of throng_death_event.
    throng_event_array impacts;     ///< An array of throng_impact_event.
    throng_event_array triggers;    ///< An array of throng_trigger_event.
    throng_event_array breaks;      ///< An array of throng_break_event.
    throng_event_array spawns;      ///< An array of throng_population_event: by directors and the recycler.
    throng_event_array despawns;    ///< An array of throng_population_event: by the recycler, and with unloaded ground.
    throng_event_array relocations; ///< An array of throng_population_event: by the recycler.
    throng_event_array encounters;  ///< An array of throng_encounter_event.
    throng_event_array links;       ///< An array of throng_link_event.
    throng_event_array attention;   ///< An array of throng_attention_event.
    throng_event_array orders;      ///< An array of throng_order_event.
} throng_events;

/// Gives the events. They stay valid until the next step or advance, whatever else is called meanwhile.
THRONG_API const throng_events *throng_world_events(const throng_world *world);

#endif
