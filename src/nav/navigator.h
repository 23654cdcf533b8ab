// A surface, and the fields that are kept up on it.
#ifndef THRONG_NAV_NAVIGATOR_H
#define THRONG_NAV_NAVIGATOR_H

#include "base/serialize/archive.h"
#include "nav/flow/flow_field.h"
#include "nav/navigation.h"

// Classes of traveller, by size and by the stamps and links that they heed. With more, the closest sizes share a field.
enum { MAX_FIELD_SIZES = 8, MAX_FIELD_CLASSES = 32, AGENT_LAYER_COUNT = 32 };

// What a field still owes to changes of the surface.
enum {
    ROUTES_FRESH,
    ROUTES_STALE,      // its far wave began before the last change
    ROUTES_REBUILDING, // it began after it
};

typedef struct managed_field {
    flow_field *field; // null until needed
    int32_t freshness;
    int32_t congestion_changed;    // the congestion has been measured since its far wave began
    int32_t latest_goal_signature; // that a wave has set out from
    wavefront_focus demand;        // the bodies that have asked for a route since its wave was last aimed
    float farthest_distance;       // metres to the farthest of those
    flow_field *replacement;       // only while the surface is being replaced
} managed_field;

typedef struct goal_slot {
    uint64_t key;
    uint32_t route_version;
    throng_bool on_demand;
    world_pos goal;
    uint32_t unused;
} goal_slot;

struct navigator {
    heap *heap;
    surface *surface;
    route_rules rules;
    bool link_table_is_current; // `rules` has the table of those that there are now
    bool has_links;
    bool enforces_walls;
    float wall_margin;
    int32_t class_count;
    body_class classes[MAX_FIELD_CLASSES];            // the largest in each; by layer, and then by rising radius
    uint8_t canonical_agent_layer[AGENT_LAYER_COUNT]; // the lowest that heeds the same stamps and links
    goal_slot *slots;
    managed_field *fields; // by slot, and then by class
    int32_t slot_count, slot_capacity, field_capacity;
    uint32_t round_robin;           // which field is served first
    uint32_t on_demand_round_robin; // likewise, of those on demand
};

static inline int32_t navigator_field_count(const navigator *navigator)
{
    return navigator->slot_count * navigator->class_count;
}

// The field that a traveller follows to a slot, or null.
managed_field *thg_navigator_find_field(const navigator *navigator, int32_t slot, body_class who);

// Takes up the stamps and links, and finds the classes. Fields whose class lives on are kept. False when out of memory.
bool thg_navigator_update_classes(navigator *navigator, const route_inputs *inputs, throng_flow_quality quality);

// Gives a kept field its field, if it has none.
throng_status thg_navigator_ensure_field(navigator *navigator, int32_t number,
                                         const throng_navigation_settings *settings, throng_error *error);

// Works on the fields that are built on demand, one after another, within a budget of sheets.
throng_status thg_navigator_advance_on_demand_fields(navigator *navigator, const throng_navigation_settings *settings,
                                                     int32_t *budget, const scheduler *scheduler, throng_error *error);

// A copy that shares the surface, and every tile of the fields. Null when out of memory.
navigator *thg_navigator_copy(const navigator *original);

// Writes a navigator, which may be null, with its surface; or reads one, with no stamps, into a null pointer.
void thg_navigator_archive(archive *self, navigator **pointer, const scheduler *scheduler);

#endif
