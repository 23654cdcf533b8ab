// A surface, and the fields that are kept up on it.
#ifndef THRONG_NAV_NAVIGATOR_H
#define THRONG_NAV_NAVIGATOR_H

#include "base/archive.h"
#include "nav/field.h"
#include "nav/guide.h"

// With more sizes of body than this, the closest share a field.
enum { MAX_FIELD_SIZES = 8 };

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
    cell_id latest_goal_cell; // that a wave has set out from
    field *heir;              // only while the surface is being replaced
} kept_field;

typedef struct goal_slot {
    uint64_t key;
    uint32_t route_version;
    kept_field fields[MAX_FIELD_SIZES];
} goal_slot;

struct navigator {
    heap *heap;
    surface *surface;
    congestion congestion;
    bool holds_bodies;
    float wall_margin;
    int32_t class_count;
    float class_radii[MAX_FIELD_SIZES]; // the largest in each, rising
    goal_slot *slots;
    int32_t slot_count, slot_capacity;
    uint32_t turn; // which field is served first
};

// A copy that shares the surface, and every tile of the fields. Null when out of memory.
navigator *navigator_copy(const navigator *original);

// Writes a navigator, which may be null, with its surface; or reads one, with no stamps, into a null pointer.
void navigator_archive(archive *self, navigator **pointer, const scheduler *scheduler);

#endif
