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
    uint64_t user_data;      ///< The agent's.
    throng_agent_id agent;   ///< Who arrived.
    throng_target_id target; ///< The target that it came to, or null.
    throng_order_id order;   ///< The order or noise that it came to, or null.
} throng_arrival_event;

/// A moving collider has pressed an agent against a wall. It is raised again only after the agent has come free.
typedef struct throng_crush_event {
    uint64_t step;               ///< The step count after the step in which it happened.
    uint64_t user_data;          ///< The agent's.
    throng_agent_id agent;       ///< Who is caught.
    throng_collider_id collider; ///< By what; null for a flow modifier that rides on none.
} throng_crush_event;

/// An agent has fallen to the kill height. It stays there until the game despawns or relocates it.
typedef struct throng_fall_event {
    uint64_t step;         ///< The step count after the step in which it happened.
    uint64_t user_data;    ///< The agent's.
    throng_agent_id agent; ///< Who fell.
} throng_fall_event;

/// An agent has begun to wind up a swing, or an agent or a turret has fired.
typedef struct throng_attack_event {
    uint64_t step;        ///< The step count after the step that reports it.
    throng_ref attacker;  ///< Who.
    throng_ref victim;    ///< At whom.
    throng_vec3 from, to; ///< Where each is.
} throng_attack_event;

/// An agent, a target or a prop has been dealt a blow.
typedef struct throng_damage_event {
    uint64_t step;         ///< The step count after the step that reports it.
    uint64_t user_data;    ///< The victim's.
    throng_ref victim;     ///< Who was hit.
    throng_ref source;     ///< By what: an agent, a projectile, a trigger, a turret, or what the game named.
    throng_ref owner;      ///< Who gets the credit: who fired the projectile or carries the source, or else the source.
    int32_t tag;           ///< Of the damage.
    int32_t hitbox;        ///< The tag of the hitbox that was hit, or 0.
    float amount;          ///< After falloff, and the hitbox's factor.
    float knockback;       ///< The impulse in kg m/s, for the game to apply to a target.
    throng_vec3 point;     ///< Where it landed.
    throng_vec3 direction; ///< A unit vector, or zero.
    uint32_t reserved;     ///< Room to grow.
} throng_damage_event;

/// An agent's health has run out. Its id is stale by now.
typedef struct throng_death_event {
    uint64_t step;                 ///< The step count after the step that reports it.
    uint64_t user_data;            ///< The agent's, or the target's.
    throng_agent_id agent;         ///< Who died.
    throng_archetype_id archetype; ///< Its kind.
    throng_vec3 position;          ///< Its last.
    throng_ref source, owner;      ///< As in throng_damage_event, of the last blow.
    int32_t tag;                   ///< Of the last blow.
    int32_t hitbox;                ///< The tag of the hitbox that the last blow hit, or 0.
    throng_target_id target;       ///< A target whose health has run out, in place of the agent and its kind; or null.
} throng_death_event;

/// A shot has ended: on something, or at the end of its range or lifetime.
typedef struct throng_impact_event {
    uint64_t step;            ///< The step count after the step that reports it.
    throng_ref source, owner; ///< As in throng_damage_event.
    throng_ref what;          ///< What stopped it, if anything did.
    int32_t tag;              ///< Of its damage.
    throng_vec3 point;        ///< Where it ended.
    throng_vec3 normal;       ///< Of what stopped it, or zero.
} throng_impact_event;

/// An agent has entered or left a trigger volume.
typedef struct throng_trigger_event {
    uint64_t step;             ///< The step count after the step that reports it.
    uint64_t user_data;        ///< The agent's.
    throng_agent_id agent;     ///< Who. It is stale for one that left by dying.
    throng_trigger_id trigger; ///< The volume.
    throng_bool entered;       ///< Whether it entered; otherwise it left.
    uint32_t reserved;         ///< Room to grow.
} throng_trigger_event;

/// A prop has broken.
typedef struct throng_break_event {
    uint64_t step;            ///< The step count after the step that reports it.
    uint64_t user_data;       ///< The prop's.
    throng_prop_id prop;      ///< The one that broke.
    throng_ref source, owner; ///< As in throng_damage_event, of the last blow.
} throng_break_event;

/// A director or the recycler has spawned, despawned or relocated an agent, or its ground has been unloaded.
typedef struct throng_population_event {
    uint64_t step;                 ///< The step count after the step that reports it.
    uint64_t user_data;            ///< The agent's.
    throng_agent_id agent;         ///< Who.
    throng_archetype_id archetype; ///< Its kind.
    throng_vec3 position;          ///< Where it is, or last was.
    throng_director_id director;   ///< Whose it is, or null.
} throng_population_event;

/// The last agent of a director's encounter is gone.
typedef struct throng_encounter_event {
    uint64_t step;               ///< The step count after the step that reports it.
    throng_director_id director; ///< Whose.
} throng_encounter_event;

/// An agent has entered a link, or has left it at the other end.
typedef struct throng_link_event {
    uint64_t step;         ///< The step count after the step that reports it.
    uint64_t user_data;    ///< The agent's.
    throng_agent_id agent; ///< Who. It is stale for one that left by dying.
    throng_link_id link;   ///< The link.
    throng_bool entered;   ///< Whether it entered; otherwise it left.
    throng_bool backward;  ///< Whether it goes from `to` to `from`.
} throng_link_event;

/// An agent has become aware of prey or has picked a hostile, or has lost it.
typedef struct throng_attention_event {
    uint64_t step;         ///< The step count after the step that reports it.
    uint64_t user_data;    ///< The agent's.
    throng_agent_id agent; ///< Who.
    throng_ref quarry;     ///< A target or an agent, which may be gone by now.
    throng_bool acquired;  ///< Whether it gained its quarry; otherwise it lost it.
} throng_attention_event;

/// An order has ended. Its id is stale by now.
typedef struct throng_order_event {
    uint64_t step;                ///< The step count after the step in which it ended.
    throng_order_id order;        ///< Which.
    throng_order_kind kind;       ///< What it asked for.
    throng_order_outcome outcome; ///< How it ended.
} throng_order_event;

/// Events of one kind, in the order of their steps, and within a step in an order that every run repeats.
typedef struct throng_event_array {
    const void *data; ///< The first event.
    int32_t count;    ///< How many there are.
    uint32_t stride;  ///< Bytes from one to the next; later versions may lengthen events.
} throng_event_array;

/// One event of an array, to be cast to its kind.
static inline const void *throng_event_at(throng_event_array events, int32_t index)
{
    return (const char *)events.data + (size_t)index * events.stride;
}

/// What happened in all the steps of the last throng_world_step or throng_world_advance, and in the calls before it.
/// Each kind is turned on or off in the settings. Later versions add kinds at the end.
typedef struct throng_events {
    throng_event_array arrivals;    ///< Of throng_arrival_event.
    throng_event_array crushed;     ///< Of throng_crush_event.
    throng_event_array falls;       ///< Of throng_fall_event.
    throng_event_array attacks;     ///< Of throng_attack_event.
    throng_event_array damage;      ///< Of throng_damage_event.
    throng_event_array deaths;      ///< Of throng_death_event.
    throng_event_array impacts;     ///< Of throng_impact_event.
    throng_event_array triggers;    ///< Of throng_trigger_event.
    throng_event_array breaks;      ///< Of throng_break_event.
    throng_event_array spawns;      ///< Of throng_population_event: by directors and the recycler.
    throng_event_array despawns;    ///< Of throng_population_event: by the recycler, and with unloaded ground.
    throng_event_array relocations; ///< Of throng_population_event: by the recycler.
    throng_event_array encounters;  ///< Of throng_encounter_event.
    throng_event_array links;       ///< Of throng_link_event.
    throng_event_array attention;   ///< Of throng_attention_event.
    throng_event_array orders;      ///< Of throng_order_event.
} throng_events;

/// The events, which stay valid until the next step or advance, whatever else is called meanwhile.
THRONG_API const throng_events *throng_world_events(const throng_world *world);

#endif
