// What the nodes that stand for a thing in a world share: finding the world, and keeping the thing equal to the node.
//
// A node's properties are the fields of its def. Before each step the world adds the node's pose and references to
// that def, and passes it on if it has changed.
#ifndef THRONG_GODOT_NODES_ENTITY_H
#define THRONG_GODOT_NODES_ENTITY_H

#include "world/world.h"

typedef union entity_def {
    throng_target_def target;
    throng_modifier_def modifier;
    throng_prop_def prop;
    throng_trigger_def trigger;
    throng_turret_def turret;
    throng_spawner_def spawner;
    throng_director_def director;
    throng_link_def link;
    throng_settings settings;
} entity_def;

// The start of such a node's struct.
struct entity_node {
    gd_instance instance;
    world_node *world;  // null while it has none
    throng_ref thing;   // none until the world has made it
    throng_ref helper;  // a second thing that it has made, or none: the director of a spawner that has no other
    entity_def def;     // its properties
    entity_def applied; // what the world was last given
    bool is_edited;     // whether a property has changed since then
    bool is_refused;    // whether the world refused that
};

// A node class's data. Any function may be null.
typedef struct entity_kind {
    throng_kind kind;     // THRONG_KIND_NONE for a node that makes no thing
    def_properties shown; // its `table`, `path` and `left_out`
    const char *left_out_2d;
    // Adds what the node gives beside its properties. With false, the node has no thing for now.
    bool (*complete)(entity_node *node, entity_def *def);
    // Passes on a change more cheaply than by setting the whole def, and updates `applied` for it.
    void (*move)(entity_node *node, const entity_def *def);
    // Copies into `def` and `applied` what steps change.
    void (*refresh)(entity_node *node);
    void (*after_step)(entity_node *node);
    // Runs as it leaves its world.
    void (*leave)(entity_node *node);
} entity_kind;

static inline const entity_kind *kind_of(const entity_node *node) { return node->instance.def->data; }

// The functions of such a class.
void entity_bind(gd_class *class);
void entity_init(void *self);
void entity_notify(void *self, int notification);
void entity_warn(void *self, gd_value warnings);
#define ENTITY_FUNCTIONS .init = entity_init, .notify = entity_notify, .warn = entity_warn

// The struct of one of these nodes, or null for any other value.
entity_node *entity_of(gd_value node);

// Marks a node as edited. It is the `changed` of its properties.
void entity_changed(void *self);
// As entity_changed, and has the inspector ask again which properties apply.
void entity_reshaped(void *self);

// Joins the nearest world, or none.
void entity_find_world(entity_node *node);
void entity_sync(entity_node *node);
// Has the world forget a node's thing, and destroy it at its next sync.
void entity_abandon(entity_node *node);
// Makes a thing the node's, as after a restore, and takes the node's properties from it.
void entity_adopt(entity_node *node, throng_ref thing);

// The thing of another node of the same world, which is made now if need be. None for any other value.
throng_ref entity_thing_of(const entity_node *node, gd_value other);

// Guards a method that needs the node's thing.
bool entity_prepare(void *self);
void bind_entity_method(gd_class *class, const char *declaration, gd_function *function, const char *help);

// A node's global position and yaw. In 2D the position is at the height given.
throng_vec3 entity_position(const entity_node *node, float height_2d, float *yaw);

// The properties of a node that can ride on a target or on an agent.
typedef struct carrier_properties {
    gd_value target, agent;
} carrier_properties;
void bind_carrier(gd_class *class, size_t offset);
// Gives a rider's carrier, and its position in the world or on that. Returns false when its carrier is gone.
bool place_rider(const entity_node *node, const carrier_properties *carrier, throng_ref *thing, throng_vec3 *position,
                 float *yaw);

// The calls of the C API for any kind of thing.
throng_status thing_create(throng_world *sim, throng_kind kind, const void *def, throng_ref *thing);
throng_status thing_set(throng_world *sim, throng_ref thing, const void *def);
throng_status thing_get(const throng_world *sim, throng_ref thing, void *def);
void thing_destroy(throng_world *sim, throng_ref thing);

// A reference as the id of its kind.
#define ID_OF(kind, thing) ((throng_##kind##_id){(thing).index, (thing).generation})

extern const gd_class_def target_class, director_class, spawner_class, recycler_class, flow_modifier_class, link_class,
    trigger_class, turret_class, breakable_class, pushable_class;

// Writes the recycler's part of the settings from a world's recycler node, if it has one.
void read_recycler(const world_node *world, throng_recycler_settings *settings);

#endif
