// The navigator, which owns a surface and maintains a flow field on it for each goal and each class of body.
// navigation.h declares the calls that a crowd makes on it.
#ifndef THRONG_NAV_NAVIGATOR_H
#define THRONG_NAV_NAVIGATOR_H

#include "base/serialize/archive.h"
#include "nav/flow/flow_field.h"
#include "nav/navigation.h"

// The limits on the sizes of body in one agent layer, and on classes in all. Beyond them, the closest sizes share a
// field.
enum { MAX_FIELD_SIZES = 8, MAX_FIELD_CLASSES = 32, AGENT_LAYER_COUNT = 32 };

// Whether a field reflects the latest change of the surface.
enum {
    ROUTES_FRESH,
    ROUTES_STALE,      // its far wavefront began before the change
    ROUTES_REBUILDING, // its far wavefront began after the change, and has not finished
};

// A field, and what the navigator needs to schedule its builds.
typedef struct managed_field {
    flow_field *field; // null until needed
    int32_t freshness;
    int32_t congestion_changed;    // the congestion has been measured since the far wavefront began
    int32_t latest_goal_signature; // of the goal that a wavefront last started from
    wavefront_focus demand;        // the bodies that have asked for a route since the focus was last set
    float farthest_distance;       // metres from the goal to the farthest of those bodies
    flow_field *replacement;       // set only while the surface is being replaced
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
    bool link_table_is_current; // `rules.links` matches the world's links
    bool has_links;
    bool enforces_walls;
    float wall_margin;
    int32_t class_count;
    body_class classes[MAX_FIELD_CLASSES]; // the largest body of each; by agent layer, and then by radius
    // By agent layer: the lowest one that heeds the same modifiers and links.
    uint8_t canonical_agent_layer[AGENT_LAYER_COUNT];
    goal_slot *slots;
    managed_field *fields; // by slot, and then by class
    int32_t slot_count, slot_capacity, field_capacity;
    uint32_t round_robin;           // which field is served first
    uint32_t on_demand_round_robin; // which on-demand field is served first
};

static inline int32_t navigator_field_count(const navigator *navigator)
{
    return navigator->slot_count * navigator->class_count;
}

// The field that a body follows to a slot's goal, or null.
managed_field *thg_navigator_find_field(const navigator *navigator, int32_t slot, body_class body);

// Updates the route rules and the classes of body. Fields whose class remains are kept. Returns false when out of
// memory.
bool thg_navigator_update_classes(navigator *navigator, const route_inputs *inputs, throng_flow_quality quality);

// Creates an entry's flow field if it has none, and gives it the settings' distances.
throng_status thg_navigator_ensure_field(navigator *navigator, int32_t field_index,
                                         const throng_navigation_settings *settings, throng_error *error);

// Works on the fields that are built on demand, one after another, within a budget of layers.
throng_status thg_navigator_advance_on_demand_fields(navigator *navigator, const throng_navigation_settings *settings,
                                                     int32_t *budget, const scheduler *scheduler, throng_error *error);

// A copy that shares the surface, and every tile of the fields. Null when out of memory.
navigator *thg_navigator_copy(const navigator *original);

// Writes a navigator, which may be null, with its surface; or reads one, with no footprints, into a null pointer.
void thg_navigator_archive(archive *self, navigator **pointer, const scheduler *scheduler);

#endif
