// ThrongWorld3D and ThrongWorld2D: the simulation. Each file of this folder binds one topic of its methods.
#ifndef THRONG_GODOT_WORLD_WORLD_H
#define THRONG_GODOT_WORLD_WORLD_H

#include "level/level.h"
#include "params/properties.h"

// The groups by which worlds and their nodes find each other.
#define WORLD_GROUP "_throng_worlds"
#define ENTITY_GROUP "_throng_nodes"

// One more than the highest throng_kind.
#define KIND_COUNT (THRONG_KIND_ORDER + 1)

typedef struct entity_node entity_node;

// An archetype that a world has taken in.
typedef struct world_archetype {
    gd_value resource; // nil when its id is free
    uint64_t stamp;    // of the resource when it was last applied
} world_archetype;

// The node that made a thing.
typedef struct thing_owner {
    uint64_t node;
    uint32_t generation; // of the thing
} thing_owner;

// A physics body that stands for an agent.
typedef struct pooled_body {
    uint64_t node, shape;
    throng_agent_id agent; // null while it is idle
    int rest;              // frames until an idle one can be used again, or a new one can be found
    float radius, height;
} pooled_body;

typedef struct world_node {
    gd_instance instance;
    // The simulation. It is made at its first use, so that a script can set the seed until then.
    throng_world *sim;
    uint64_t sim_number; // counts the simulations that it has made
    throng_world_def def;
    gd_value pixels_per_metre, settings, auto_step, use_cameras, cameras;
    uint64_t settings_stamp;
    throng_recycler_settings recycler;  // as last applied
    throng_event_settings heard_events; // those that are off by default, and whose signals are connected
    bool times_passes;                  // whether a debugger has asked for that
    float timestep, time_scale;         // as in the settings
    float sync_seconds;                 // simulated between one sync of the nodes and the next

    GD_LIST(world_archetype) archetypes; // by id, less 1
    gd_value default_archetype;
    GD_LIST(entity_node *) entities;         // in the order in which they joined
    GD_LIST(thing_owner) owners[KIND_COUNT]; // the node of each thing, by its kind and its index
    GD_LIST(throng_ref) abandoned;           // the things of nodes that have left
    bool has_edits;                          // whether a node has joined or changed since the last sync
    bool is_baking;                          // while it is, the simulation cannot be called
    world_level level;

    gd_value body_count, body_distance, body_layer, body_focus;
    GD_LIST(pooled_body) bodies;
    bool has_views; // whether cameras have given the simulation any

    gd_value findings, finding_subjects; // of the editor's last check: its sentences, and the node of each

    gd_value recording; // the FileAccess that a recording goes to
} world_node;

extern const gd_class_def world_class, snapshot_class;

// Makes the simulation if there is none, and applies the edits of nodes and resources. Returns false after an error.
bool world_prepare(void *self);
// As world_prepare, and brings the level up to date too. It guards most methods.
bool world_prepare_level(void *self);
// Applies every node's pose, and the cameras.
void world_sync(world_node *world);

// Returns whether a call on the simulation did its work, and otherwise reports why not.
bool world_succeeded(const world_node *world, throng_status status);
bool read_succeeded(throng_status status, const throng_error *error);

// Fills a def with the defaults in the world's units.
#define WORLD_DEFAULTS(world, name, def) throng_world_get_defaults((world)->sim, name, &(def), sizeof(def), NULL)

// The units in a metre, and the height at which 2D rays, blasts and volumes lie: half way up a person.
float world_scale(const world_node *world);
static inline float world_chest_height(const world_node *world) { return 0.9f * world_scale(world); }

// The id of an archetype, which the world takes in at its first use. Null after an error.
throng_archetype_id world_archetype_id(world_node *world, gd_value archetype);
// What spawners and directors spawn when they name none.
gd_value world_default_archetype(world_node *world);
// The archetype with an id, or nil.
gd_value world_archetype_of(const world_node *world, throng_archetype_id id);
void world_sync_archetypes(world_node *world);
// Makes a resource the archetype of an id that the simulation already has.
void world_adopt_archetype(world_node *world, throng_archetype_id id, gd_value archetype);
void world_forget_archetypes(world_node *world);

// A thing as a script sees it: an agent or an order is an int, a thing that a node made is that node, and any other is
// nil.
gd_value world_thing_value(const world_node *world, throng_ref thing);
// The reverse, for an agent, a node of this world, or nil. Returns false after an error.
bool world_thing_of(world_node *world, gd_value value, throng_ref *thing);
// As world_thing_of, for a target or nil.
bool world_target_of(world_node *world, gd_value value, throng_target_id *target);
void world_set_owner(world_node *world, throng_ref thing, uint64_t node);

// Has each node take its state from its thing again, after the simulation has changed that.
void world_adopt_nodes(world_node *world);

// The world of a node: the one with which it shares the deepest ancestor. Null when there is none.
world_node *find_world(gd_value node);

// The cameras that give the views: those that are named, or else the viewport's.
gd_value world_cameras(const world_node *world);
// What a camera sees. A 2D world may also pass its viewport.
throng_view view_of_camera(const world_node *world, gd_value camera);
// Where a camera is, or in 2D the point in the middle of its screen.
throng_vec3 eye_of_camera(const world_node *world, gd_value camera);
void world_sync_cameras(world_node *world);

// Turns on the kinds of event that are off by default, as soon as something connects to their signals.
void world_listen(world_node *world);
// Queues the signals of the last step's events.
void world_emit_events(world_node *world);

void world_stop_recording(world_node *world);

// The configuration warnings of a world, and those of the last check that are about one of its nodes.
void world_warn(void *self, gd_value warnings);
void world_warn_of_node(const world_node *world, uint64_t node, gd_value warnings);
void world_forget_warnings(world_node *world);

// Adds the game's end of the editor's debugger, when a debugger is attached.
void world_add_probe(world_node *world);

// The pooled physics bodies.
void world_update_bodies(world_node *world);
void world_release_bodies(world_node *world);
bool is_pooled_body(gd_value node);

// Binds a method that runs once the simulation and its level are ready.
void bind_world_method(gd_class *class, const char *declaration, gd_function *function, const char *help);

// Declares a constant for each value that a function of the C API names, from 0.
void bind_named_constants(gd_class *class, const char *prefix, const char *(*name_of)(int32_t), const char *help);

void bind_world_agents(gd_class *class);
void bind_world_agent_fields(gd_class *class);
void bind_world_cameras(gd_class *class);
void bind_world_combat(gd_class *class);
void bind_world_events(gd_class *class);
void bind_world_inspection(gd_class *class);
void bind_world_navigation(gd_class *class);
void bind_world_orders(gd_class *class);
void bind_world_overlays(gd_class *class);
void bind_world_persistence(gd_class *class);
void bind_world_physics(gd_class *class);
void bind_world_queries(gd_class *class);
void bind_world_warnings(gd_class *class);

#endif
