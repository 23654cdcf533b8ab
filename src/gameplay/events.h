// The log of events. What is raised goes to a second set of arrays until it is published, so the game can make calls
// while it reads the first.
#ifndef THRONG_GAMEPLAY_EVENTS_H
#define THRONG_GAMEPLAY_EVENTS_H

#include "base/params/units.h"
#include "base/serialize/archive.h"
#include "throng/settings.h"
#include "throng/world.h"

// In the order of throng_events and of throng_event_settings.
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
    X(ATTENTION, attention, attention)

#define DECLARE_EVENT_KIND(upper, lower, type) EVENT_##upper,
typedef enum event_kind { EVENT_KINDS(DECLARE_EVENT_KIND) EVENT_KIND_COUNT } event_kind;

typedef LIST_OF(char) event_list; // counted in events

typedef struct event_log {
    throng_events published;
    // By index: whom an agent was last reported to go for.
    LIST_OF(throng_attention_event) last_attention;
    event_list readable[EVENT_KIND_COUNT], pending[EVENT_KIND_COUNT];
} event_log;

// Each does nothing for a kind that is off, and returns false when memory is refused. An event's first field is its
// step, which is filled in.
bool thg_events_reserve(event_log *log, heap *heap, const throng_event_settings *wanted, event_kind kind, int32_t more);
bool thg_events_add(event_log *log, heap *heap, const throng_event_settings *wanted, event_kind kind, uint64_t step,
                    const void *event);

// Shows all that has been raised, in place of what was shown.
void thg_events_publish(event_log *log, game_units game);
// Shows nothing, and keeps what has been raised.
void thg_events_hide(event_log *log);

// Walks what has been raised and not yet shown.
void thg_events_archive(archive *self, event_log *log);
void thg_events_destroy(event_log *log, heap *heap);

#endif
