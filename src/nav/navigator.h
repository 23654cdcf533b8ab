// The navigator, which owns a surface and maintains a flow field on it for each goal and each class of body.
// navigation.h declares the calls that a crowd makes on it.
//
// Fields are built where bodies need them. Each body asks for its route now and then (route_requests.c). If its cell
// has no route, or one that is too old for its distance from the goal, the cell becomes a *demand* on the field. A few
// shared wavefronts, the *builders*, each serve one kind of demand, field after field (builders.c). A build outlives
// edits and moves of the goal, so every demand is met in bounded time. route_edits.c decides what an edit does to a
// field.
//
// Classes of nearly one size form a *band*. A body that is larger can never have the shorter route, so where the band's
// smallest and largest classes agree, all between agree too. Those between *borrow* the largest class's field, and get
// one of their own only while some body of theirs is where the two disagree.
#ifndef THRONG_NAV_NAVIGATOR_H
#define THRONG_NAV_NAVIGATOR_H

#include "base/serialize/archive.h"
#include "nav/flow/flow_kernels.h"
#include "nav/navigation.h"
#include "nav/surface/variants.h"

enum { AGENT_LAYER_COUNT = 32, NO_FIELD = -1 };

// The builders. A long build holds up only those of its own kind.
typedef enum builder_kind {
    BUILDER_NEAR,       // the goal's surroundings, whenever it moves; and repairs
    BUILDER_MIDDLE,     // a few times as far
    BUILDER_FAR,        // any distance
    BUILDER_FOCUSED,    // from an on-demand goal that has never moved, toward its bodies
    BUILDER_BACKGROUND, // whole fields, with little or leftover budget
    BUILDER_COUNT,
} builder_kind;

// The farthest cells from which bodies want newer routes. The struct has no padding.
enum { MAX_DEMAND_CELLS = 8 };
typedef struct route_demand {
    int32_t count;
    throng_bool is_urgent;
    cell_id cells[MAX_DEMAND_CELLS];
    float distances[MAX_DEMAND_CELLS]; // estimates, in cells
} route_demand;

// A route is refreshed once its goal has moved by this share of its length, so its direction is off by at most about 14
// degrees. No route is refreshed for a move of fewer metres than MIN_LAG, until the goal comes to rest.
#define MAX_LAG_SHARE 0.25f
#define MIN_LAG 1.5f

// The corridor of a focused build doubles in width, this many times at most, whenever bodies stray from the last.
enum { MAX_CORRIDOR_DOUBLINGS = 4 };
// A new field's bodies have mostly asked for their routes after this many steps.
enum { WARM_UP_STEPS = 20 };
// An edit that changes more layers of a field than this has it rebuilt, and not repaired.
enum { MAX_EDITED_LAYERS = 64 };

// What the navigator needs to schedule a field's builds. The struct has no padding, since it is hashed as bytes.
typedef struct field_schedule {
    // Revisions of the field:
    uint64_t valid_from;     // older routes may lead nowhere, after an edit or a jump of the goal
    uint64_t edited_at;      // older routes are from before an edit, or do not exist
    uint64_t refresh_from;   // older routes still lead to the goal, but are to be replaced wherever bodies are
    uint64_t near_revision;  // of the last near build
    uint64_t whole_revision; // of the last build that covered the whole surface, or 0
    goal_checkpoint checkpoints[READ_TIERS];
    int32_t body_class;         // an index of `navigator.classes`
    throng_bool is_whole;       // it is to cover the whole surface, and not only where its bodies are
    throng_bool ground_changed; // the goal's cell must be found again
    int32_t steps_at_rest;      // since the goal last moved to another cell
    int32_t repair_count;       // since the field was last exact
    int32_t steps_since_repair;
    int32_t age;            // in steps, up to WARM_UP_STEPS
    throng_bool is_ready;   // a build has served its bodies, so a class that borrows can change to it
    int32_t steps_unneeded; // for a class that borrows: since a body of it was where its band disagrees
    int32_t focused_builds; // since the last edit
    wavefront_focus focus;  // the box round the bodies of the far demand
    route_demand demands[BUILDER_FAR + 1];
    int32_t anchor_count, edited_count, unused;
    cell_id anchors[THRONG_MAX_GROUP_SIZE];   // the cells of the goal's parts at the last near build
    int32_t edited_layers[MAX_EDITED_LAYERS]; // that await a repair
} field_schedule;

typedef struct managed_field {
    flow_field *field;
    int32_t next; // the next field of the same slot, or NO_FIELD
    field_schedule schedule;
} managed_field;

// What a builder is doing. The struct has no padding, since it is hashed as bytes.
typedef struct builder_task {
    int32_t field;      // an index of `navigator.fields`, or NO_FIELD when the builder is idle
    int32_t next_field; // where its search for a field to serve goes on from
    throng_bool is_urgent;
    throng_bool announces; // its end raises the slot's route version
    float goal_moved;      // of a near build: the cells that the goal has moved since the one before
    int32_t anchor_count;
    cell_id anchors[THRONG_MAX_GROUP_SIZE]; // of a near build: those of the one before, which it must reach
} builder_task;

typedef struct builder {
    builder_task task;
    wavefront front; // has no arrays until the navigator has a field
} builder;

// The struct has no padding, since it is hashed as bytes.
typedef struct goal_slot {
    uint64_t key;
    uint32_t route_version;
    throng_bool on_demand;
    int32_t first_field;
    uint32_t borrowed_requests; // counts the requests of bodies that borrow, of which a few compare their band
} goal_slot;

// Bodies that share a field. The struct has no padding, since it is hashed as bytes.
typedef struct field_class {
    body_class largest;
    int32_t clearance; // that they need, or the least that the surface has anywhere
    throng_bool needs_whole_fields;
    int32_t band_first, band_last; // the smallest and the largest class of its band, if it borrows; otherwise -1
} field_class;

struct navigator {
    heap *heap;
    surface *surface;
    tile_store *store;
    const flow_kernels *kernels;
    route_rules rules;
    bool link_table_is_current; // `rules.links` matches the world's links
    bool has_links;
    bool enforces_walls;
    float wall_margin;
    throng_flow_quality quality;
    LIST_OF(field_class) classes, next_classes; // by agent layer, and then by clearance; the second is scratch
    // By agent layer: the lowest one that heeds the same modifiers and links.
    uint8_t canonical_agent_layer[AGENT_LAYER_COUNT];
    LIST_OF(goal_slot) slots;
    LIST_OF(managed_field) fields;
    builder builders[BUILDER_COUNT];
    // Counts the edits, and is copied at each update, which applies some of them late. Only the read caches use these.
    uint64_t edit_count, edits_at_update;
};

// The surface on which a class of body finds its routes.
static inline const surface *surface_of_class(const navigator *navigator, body_class body)
{
    const surface *base = navigator->surface;
    return base->next_variant ? thg_surface_for_body(base, body.radius, body.height) : base;
}

// The index of the class that a body is in, or -1 when its agent layer has none.
int32_t thg_navigator_find_class(const navigator *navigator, body_class body);

// The field of a class in a slot, or null.
static inline managed_field *navigator_field_of_class(const navigator *navigator, int32_t slot, int32_t body_class)
{
    int32_t index = slot >= 0 && slot < navigator->slots.count ? navigator->slots.items[slot].first_field : NO_FIELD;
    while (index != NO_FIELD && navigator->fields.items[index].schedule.body_class != body_class)
        index = navigator->fields.items[index].next;
    return index == NO_FIELD ? NULL : &navigator->fields.items[index];
}

// Whether a class borrows another's field in a slot, unless it has been given its own.
static inline bool class_borrows(const navigator *navigator, int32_t slot, int32_t body_class)
{
    return navigator->classes.items[body_class].band_last >= 0 && !navigator->slots.items[slot].on_demand;
}

// The field that a class of body follows in a slot, its own or a borrowed one; or null.
static inline const managed_field *navigator_followed_field(const navigator *navigator, int32_t slot,
                                                            int32_t body_class)
{
    if (body_class < 0 || slot < 0 || slot >= navigator->slots.count) return NULL;
    if (!class_borrows(navigator, slot, body_class)) return navigator_field_of_class(navigator, slot, body_class);
    const managed_field *own = navigator_field_of_class(navigator, slot, body_class);
    if (own && own->schedule.is_ready) return own;
    return navigator_field_of_class(navigator, slot, navigator->classes.items[body_class].band_last);
}

// Updates the route rules and the classes of body. Fields whose class remains are kept. Returns false when out of
// memory.
bool thg_navigator_update_classes(navigator *navigator, const route_inputs *inputs);

// Adds a field with no goal yet. Returns null when out of memory.
managed_field *thg_navigator_add_field(navigator *navigator, int32_t slot, int32_t class_index);

// Frees the fields whose `body_class` has been set to -1, and links the rest to their slots.
void thg_navigator_remove_marked_fields(navigator *navigator);

// Gives the builders their arrays, unless they have them. Returns false when out of memory.
bool thg_navigator_allocate_builders(navigator *navigator);

// Drops a builder's build, if it has one.
void thg_builder_stop(navigator *navigator, builder *builder);

// Spends a step's budget, in layers, on the builders. Returns false when out of memory.
bool thg_navigator_run_builders(navigator *navigator, int32_t budget, const scheduler *scheduler);

// The greatest distance, in cells, that a near or a middle build goes.
float thg_builder_limit(const flow_field *field, builder_kind kind);

// Whether a field's builds head for its bodies, instead of spreading evenly.
static inline bool field_is_focused(const navigator *navigator, const flow_field *field)
{
    return navigator->slots.items[field->state.goal_slot].on_demand && !field->state.goal_has_moved;
}

// Whether a field's goal has never moved, or has come to rest.
static inline bool goal_is_at_rest(const managed_field *managed)
{
    return !managed->field->state.goal_has_moved || managed->schedule.refresh_from == managed->field->state.revision;
}

// Whether the background builder is building the whole of a field's present revision.
static inline bool field_is_being_completed(const navigator *navigator, const managed_field *managed)
{
    const builder *background = &navigator->builders[BUILDER_BACKGROUND];
    return background->task.field == managed - navigator->fields.items &&
           background->front.state.revision == managed->field->state.revision;
}

// How much a body needs a newer route.
typedef enum route_need { NEED_NONE, NEED_ROUTINE, NEED_URGENT } route_need;
route_need thg_route_need(const managed_field *managed, flow_cell flow, world_pos at);

// Adds a cell to a demand, in place of the nearest if the demand is full.
void thg_demand_add(route_demand *demand, cell_id cell, float distance, bool is_urgent);

// Has a field rebuilt wherever its bodies are, because its routes may no longer lead to the goal.
void thg_invalidate_field(navigator *navigator, managed_field *managed);

// Replaces the obstacles that have come, gone or moved, and has the fields repaired round them. Returns false when out
// of memory.
bool thg_navigator_update_obstacles(navigator *navigator, const route_inputs *inputs);

// A copy that shares the surface, and every tile of the fields. Null when out of memory.
navigator *thg_navigator_copy(const navigator *original);

// Writes a navigator, which may be null, with its surface; or reads one, with no footprints, into a null pointer.
void thg_navigator_archive(archive *self, navigator **pointer, const scheduler *scheduler);

#endif
