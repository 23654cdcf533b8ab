// Reading a scene's entities, and the timeline's actions on entities and combat.
#ifndef THRONG_IO_SCENE_ENTITIES_H
#define THRONG_IO_SCENE_ENTITIES_H

#include "scene/scene.h"

// The indices of the things that an object's keys name. Each is NO_INDEX if its key is absent or its name is empty.
typedef struct scene_references {
    int32_t target, group, director;
} scene_references;

#define NO_REFERENCES ((scene_references){NO_INDEX, NO_INDEX, NO_INDEX})

// Resolves the name under a key to a target or, with `allows_group` and no target of that name, to a group.
throng_status thg_io_read_reference(const throng_scene *scene, const doc_node *parent, const char *key,
                                    bool allows_group, scene_references *references);

// Fills a def with its kind's defaults.
void thg_io_entity_def_init(entity_kind kind, entity_def *def);

// Reads an entity's keys into `def`, whose other fields keep their values. Ids exist only once a stage runs, so what
// the keys name is returned in `references`.
throng_status thg_io_entity_read(const throng_scene *scene, entity_kind kind, const doc_node *node, entity_def *def,
                                 scene_references *references);

// Reads a new entity into the scene, and gives its index among those of its kind.
throng_status thg_io_entity_add(throng_scene *scene, entity_kind kind, const doc_node *node, int32_t *index);

// Finds the entity that a string names. It must not have been removed.
throng_status thg_io_entity_find(const throng_scene *scene, entity_kind kind, const doc_node *node, int32_t *index);

// Reads an action that adds, changes or removes an entity. `target` receives the target that it names, or NO_INDEX.
throng_status thg_io_entity_read_action(throng_scene *scene, const doc_node *node, timeline_action *action,
                                        int32_t *target);

extern const object_schema thg_io_damage_schema, thg_io_blast_schema, thg_io_shot_schema, thg_io_repair_schema;

// Reads a new def of a blow, a blast or a shot, whichever the schema is for. `references` receives who deals it.
throng_status thg_io_combat_def_read(const throng_scene *scene, const doc_node *node, const object_schema *schema,
                                     void *def, scene_references *references);

// Reads an action of the kind ACTION_DAMAGE, ACTION_BLAST, ACTION_FIRE or ACTION_REPAIR_PROP.
throng_status thg_io_combat_read_action(const throng_scene *scene, const doc_node *node, timeline_action *action);

#endif
