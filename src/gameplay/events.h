// The log of events. A raised event is pending until the end of the next step or advance, which publishes it. The two
// sets are kept apart, so that the game can make calls while it reads events.
#ifndef THRONG_GAMEPLAY_EVENTS_H
#define THRONG_GAMEPLAY_EVENTS_H

#include "base/params/units.h"
#include "base/serialize/archive.h"
#include "gameplay/step_allocator.h"
#include "throng/settings.h"
#include "throng/world.h"

// The kinds of event: the constant, the member of throng_events, and the struct. They are in the order of throng_events
// and of throng_event_settings.
#define EVENT_KINDS(X)                      \
    X(ARRIVALS, arrivals, arrival)          \
    X(CRUSHED, crushed, crush)              \
    X(FALLS, falls, fall)                   \
    X(ATTACKS, attacks, attack)             \
    X(DAMAGE, damage, damage)               \
    X(DEATHS, deaths, death)                \
    X(IMPACTS, impacts, impact)             \
    X(TRIGGERS, triggers, trigger)          \
    X(BREAKS, breaks, break)                \
    X(SPAWNS, spawns, population)           \
    X(DESPAWNS, despawns, population)       \
    X(RELOCATIONS, relocations, population) \
    X(ENCOUNTERS, encounters, encounter)    \
    X(LINKS, links, link)                   \
    X(ATTENTION, attention, attention)      \
    X(ORDERS, orders, order)

#define DECLARE_EVENT_KIND(upper, lower, type) EVENT_##upper,
typedef enum event_kind { EVENT_KINDS(DECLARE_EVENT_KIND) EVENT_KIND_COUNT } event_kind;

// The events of one kind. Its count and its capacity are in events, and not in bytes.
typedef LIST_OF(char) event_list;

typedef LIST_OF(throng_attention_event) attention_list;

typedef struct event_log {
    throng_events published;       // What the game reads. Its arrays point into `readable`.
    attention_list last_attention; // What each agent was last reported to go for, by the agent's index.
    event_list readable[EVENT_KIND_COUNT], pending[EVENT_KIND_COUNT];
} event_log;

// Each does nothing for a kind that is not enabled, and returns false when out of memory. An event's first field is its
// step, which is filled in.
bool thg_events_reserve(event_log *log, heap *heap, const throng_event_settings *enabled, event_kind kind,
                        int32_t more);
bool thg_events_add(event_log *log, heap *heap, const throng_event_settings *enabled, event_kind kind, uint64_t step,
                    const void *event);

// Makes the pending events the readable ones, in the game's units. Those that were readable are dropped.
void thg_events_publish(event_log *log, game_units units);
// Drops the readable events, and keeps the pending ones.
void thg_events_hide(event_log *log);

// Writes or reads the pending events, and `last_attention`.
void thg_events_archive(archive *self, event_log *log);
void thg_events_destroy(event_log *log, heap *heap);

// What a pass or a call needs in order to raise events.
typedef struct event_writer {
    event_log *log;
    const throng_event_settings *enabled;
    uint64_t step; // The step that the events are stamped with.
    step_allocator allocator;
} event_writer;

// Makes room for so many more events of a kind. False when out of memory.
static inline bool reserve_events(const event_writer *events, event_kind kind, int32_t more)
{
    return note_allocation(events->allocator,
                           thg_events_reserve(events->log, events->allocator.heap, events->enabled, kind, more));
}

// Adds a pending event. If there is no memory for it, it is lost, and the allocator's flag says so.
static inline void raise_event(const event_writer *events, event_kind kind, const void *event)
{
    note_allocation(events->allocator,
                    thg_events_add(events->log, events->allocator.heap, events->enabled, kind, events->step, event));
}

#endif
