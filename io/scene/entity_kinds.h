// The kinds of entity that a scene can have. To add one, give it a line in FOR_EACH_ENTITY_KIND, and a schema and a row
// in entity_kinds.c. Its list in a scene, its timeline actions, its creation and its saving all follow from those.
#ifndef THRONG_IO_SCENE_ENTITY_KINDS_H
#define THRONG_IO_SCENE_ENTITY_KINDS_H

#include "scene/name_index.h"
#include "throng/throng.h"
#include "json/object_schema.h"

// X(enumerator, name, def type, schema, the key of its list in a scene, the help of that key)
//
// A stage creates the kinds in this order, so a kind must come after those that it refers to.
// clang-format off
#define FOR_EACH_ENTITY_KIND(X) \
    X(ENTITY_PROP, prop, throng_prop_def, thg_io_prop_schema, "props", "Things to break and to push.") \
    X(ENTITY_TRIGGER, trigger, throng_trigger_def, thg_io_trigger_schema, "triggers", "Trigger volumes.") \
    X(ENTITY_TURRET, turret, throng_turret_def, thg_io_turret_schema, "turrets", "Weapons that fire by themselves.") \
    X(ENTITY_DIRECTOR, director, throng_director_def, thg_io_director_schema, "directors", \
      "What is spawned, and when.") \
    X(ENTITY_SPAWNER, spawner, throng_spawner_def, thg_io_spawner_schema, "spawners", "Where.") \
    X(ENTITY_LINK, link, throng_link_def, thg_io_link_schema, "links", \
      "Ways between places that the ground does not join.")
// clang-format on

#define ENTITY_ENUMERATOR(enumerator, ...) enumerator,
typedef enum entity_kind { FOR_EACH_ENTITY_KIND(ENTITY_ENUMERATOR) ENTITY_KIND_COUNT } entity_kind;

// The def of an entity of any kind.
#define ENTITY_DEF_MEMBER(enumerator, name, def_type, ...) def_type name;
typedef union entity_def {
    FOR_EACH_ENTITY_KIND(ENTITY_DEF_MEMBER)
} entity_def;

#define DECLARE_ENTITY_SCHEMA(enumerator, name, def_type, schema, ...) extern const object_schema schema;
FOR_EACH_ENTITY_KIND(DECLARE_ENTITY_SCHEMA)

// Returns the key of a kind's list in a scene, such as "props".
static inline const char *entity_list_key(entity_kind kind)
{
#define ENTITY_LIST_KEY(enumerator, name, def_type, schema, list_key, ...) list_key,
    static const char *const keys[] = {FOR_EACH_ENTITY_KIND(ENTITY_LIST_KEY)};
    return keys[kind];
}

// Receives the keys of an entity that are not fields of its def.
typedef struct entity_keys {
    const char *name, *carrier, *target, *follow, *marker, *director;
} entity_keys;

// A key that names a target, or else a group, for its first agent.
#define TARGET_OR_GROUP_KEY(field, text) \
    TEXT_KEY(field, text " The name of a target, or else of a group, for its first agent."), .when_absent = "none"

// A key that applies only to some variants of a kind, such as the radius of a spherical trigger.
typedef struct variant_key {
    const char *name;
    int variants; // A bit for each variant that uses the key.
} variant_key;

// The core's four public calls for one kind, behind signatures that all kinds share.
typedef struct entity_calls {
    // Sets the index and the generation of `created`.
    throng_status (*create)(throng_world *world, const entity_def *def, throng_ref *created);
    throng_status (*get)(const throng_world *world, throng_ref entity, entity_def *def);
    throng_status (*set)(throng_world *world, throng_ref entity, const entity_def *def);
    throng_status (*destroy)(throng_world *world, throng_ref entity);
} entity_calls;

// Describes one kind of entity. Every member after the first three is optional.
typedef struct entity_type {
    throng_kind kind;
    const object_schema *schema;
    const entity_calls *calls;
    const char *required_keys[2]; // The keys that a new entity must have.

    // The enum of the def that chooses among variants of the kind, such as a trigger's shape.
    struct {
        const char *key;
        size_t offset;
        const variant_key *dependent_keys; // Ended by a null name.
        bool is_fixed;                     // Whether the timeline is forbidden to change the variant.
    } variant;

    // The key that names what the entity rides on, follows or aims at.
    struct {
        const char *key;
        size_t offset;
        // A carrier is a throng_ref to a target or to a group's first agent, and the entity goes when it does. Any
        // other reference is a throng_target_id.
        bool is_carrier;
    } reference;

    // The offset in the def of the id of the director that the entity serves, or 0 if it serves none.
    size_t director_offset;

    // These read the keys that the schema cannot store, before and after the def is validated.
    throng_status (*read_before_validation)(const doc_node *node, entity_def *def);
    throng_status (*read_after_validation)(const name_index *archetypes, const doc_node *node, entity_def *def);

    // Estimates how many agents of the world's capacity the entity can use at once.
    int32_t (*agent_capacity)(const entity_def *def);
} entity_type;

extern const entity_type thg_io_entity_types[ENTITY_KIND_COUNT];

#endif
