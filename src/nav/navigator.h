// A surface, and the fields that are kept up on it.
#ifndef THRONG_NAV_NAVIGATOR_H
#define THRONG_NAV_NAVIGATOR_H

#include "base/archive.h"
#include "nav/field.h"
#include "nav/guide.h"

// Classes of traveller, by size and by the stamps and links that they heed. With more, the closest sizes share a field.
enum { MAX_FIELD_SIZES = 8, MAX_FIELD_CLASSES = 32, LAYERS = 32 };

// What a field still owes to changes of the surface.
enum {
    ROUTES_FRESH,
    ROUTES_STALE,    // its far wave began before the last change
    ROUTES_RENEWING, // it began after it
};

typedef struct kept_field {
    field *field; // null until needed
    int32_t routes;
    int32_t recosted;         // the congestion has been measured since its far wave began
    int32_t latest_goal_mark; // that a wave has set out from
    wave_aim demand;          // the bodies that have asked for a route since its wave was last aimed
    float farthest;           // metres to the farthest of those
    field *heir;              // only while the surface is being replaced
} kept_field;

typedef struct goal_slot {
    uint64_t key;
    uint32_t route_version;
    throng_bool on_demand;
    place goal;
    uint32_t unused;
} goal_slot;

struct navigator {
    heap *heap;
    surface *surface;
    route_rules rules;
    bool knows_links; // `rules` has the table of those that there are now
    bool has_links;
    bool holds_bodies;
    float wall_margin;
    int32_t class_count;
    traveller classes[MAX_FIELD_CLASSES]; // the largest in each; by layer, and then by rising radius
    uint8_t layer_of[LAYERS];             // the lowest that heeds the same stamps and links
    goal_slot *slots;
    kept_field *fields; // by slot, and then by class
    int32_t slot_count, slot_capacity, field_capacity;
    uint32_t turn;       // which field is served first
    uint32_t order_turn; // likewise, of those on demand
};

static inline int32_t field_count(const navigator *navigator) { return navigator->slot_count * navigator->class_count; }

// The field that a traveller follows to a slot, or null.
kept_field *find_kept_field(const navigator *navigator, int32_t slot, traveller who);

// Takes up the stamps and links, and finds the classes. Fields whose class lives on are kept. False when out of memory.
bool sort_into_classes(navigator *navigator, const route_inputs *inputs, throng_flow_quality quality);

// Gives a kept field its field, if it has none.
throng_status open_field(navigator *navigator, int32_t number, const throng_navigation_settings *settings,
                         throng_error *error);

// Works on the fields that are built on demand, one after another, within a budget of sheets.
throng_status serve_demands(navigator *navigator, const throng_navigation_settings *settings, int32_t *budget,
                            const scheduler *scheduler, throng_error *error);

// A copy that shares the surface, and every tile of the fields. Null when out of memory.
navigator *navigator_copy(const navigator *original);

// Writes a navigator, which may be null, with its surface; or reads one, with no stamps, into a null pointer.
void navigator_archive(archive *self, navigator **pointer, const scheduler *scheduler);

#endif
