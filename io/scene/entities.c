// Reading a scene's entities, and the timeline's actions on them, as the table in entity_kinds.c describes.
#include "scene/entities.h"

#include <string.h>

throng_status thg_io_read_reference(const throng_scene *scene, const doc_node *parent, const char *key,
                                    bool allows_group, scene_references *references)
{
    doc_node node = thg_io_node_member(parent, key);
    const char *name = json_string_value(node.value);
    if (!name || !*name) return THRONG_OK;
    if (allows_group && !json_object_get(scene->target_names.indices, name) &&
        json_object_get(scene->group_names.indices, name))
        return thg_io_names_find(&scene->group_names, &node, name, &references->group);
    return thg_io_names_find(&scene->target_names, &node, name, &references->target);
}

static int32_t variant_of(const entity_type *type, const entity_def *def)
{
    int32_t variant;
    memcpy(&variant, (const char *)def + type->variant.offset, sizeof variant);
    return variant;
}

// Refuses the keys that belong to other variants of the entity's kind.
static throng_status check_variant_keys(const doc_node *node, const entity_type *type, const entity_def *def)
{
    if (!type->variant.key) return THRONG_OK;
    short_text reason = {0};
    thg_io_text_append(&reason, "it is for another \"%s\"", type->variant.key);
    for (const variant_key *key = type->variant.dependent_keys; key->name; key++)
        if (!(key->variants & 1 << variant_of(type, def))) TRY(thg_io_forbid_key(node, key->name, reason.text));
    return THRONG_OK;
}

static throng_status check_required_keys(const doc_node *node, const entity_type *type)
{
    const char *first = type->required_keys[0], *second = type->required_keys[1];
    if ((!first || node_has(node, first)) && (!second || node_has(node, second))) return THRONG_OK;
    return second ? BAD_NODE(node, " needs the keys \"%s\" and \"%s\"", first, second)
                  : BAD_NODE(node, " needs the key \"%s\"", first);
}

// Whether an entity serves a director that is missing or has been removed.
static bool lacks_director(const throng_scene *scene, const entity_type *type, const scene_entity *entity)
{
    const entity_list *directors = &scene->entities[ENTITY_DIRECTOR];
    return type->director_offset && (!directors->names.count || directors->items[entity->director].removed);
}

void thg_io_entity_def_init(entity_kind kind, entity_def *def)
{
    const throng_param_table *table = thg_io_schema_param_table(thg_io_entity_types[kind].schema);
    memset(def, 0, sizeof *def);
    throng_params_init(table, def, throng_param_table_size(table));
}

throng_status thg_io_entity_read(const throng_scene *scene, entity_kind kind, const doc_node *node, entity_def *def,
                                 scene_references *references)
{
    const entity_type *type = &thg_io_entity_types[kind];
    *references = NO_REFERENCES;
    if (type->read_before_validation) TRY(type->read_before_validation(node, def));
    TRY(thg_io_read_object(node, type->schema, &(entity_keys){0}, def));
    TRY(check_variant_keys(node, type, def));
    if (type->read_after_validation) TRY(type->read_after_validation(&scene->archetype_names, node, def));
    if (node_has(node, "director"))
        TRY(thg_io_names_find_member(&scene->entities[ENTITY_DIRECTOR].names, node, "director", &references->director));
    if (!type->reference.key) return THRONG_OK;
    return thg_io_read_reference(scene, node, type->reference.key, type->reference.is_carrier, references);
}

throng_status thg_io_entity_add(throng_scene *scene, entity_kind kind, const doc_node *node, int32_t *index)
{
    const entity_type *type = &thg_io_entity_types[kind];
    entity_list *list = &scene->entities[kind];
    scene_entity *added = &list->items[list->names.count];
    scene_references references;
    thg_io_entity_def_init(kind, &added->def);
    TRY(thg_io_entity_read(scene, kind, node, &added->def, &references));
    TRY(check_required_keys(node, type));
    added->director = references.director == NO_INDEX ? 0 : references.director;
    if (lacks_director(scene, type, added)) return BAD_NODE(node, " has no director to serve");
    if (type->agent_capacity) scene->thg_io_director_capacity += type->agent_capacity(&added->def);
    added->node = thg_io_keep_node(&scene->arena, node);
    return added->node ? thg_io_names_add(&list->names, node, node_string(node, "name"), index)
                       : NO_MEMORY(node->error);
}

throng_status thg_io_entity_find(const throng_scene *scene, entity_kind kind, const doc_node *node, int32_t *index)
{
    const entity_list *list = &scene->entities[kind];
    if (!json_is_string(node->value))
        return BAD_NODE(node, " is %s; it must name a %s", thg_io_node_value_text(node).text, list->names.kind);
    TRY(thg_io_names_find(&list->names, node, json_string_value(node->value), index));
    const scene_entity *found = &list->items[*index];
    return found->removed || lacks_director(scene, &thg_io_entity_types[kind], found) ? ALREADY_REMOVED(node)
                                                                                      : THRONG_OK;
}

throng_status thg_io_entity_read_action(throng_scene *scene, const doc_node *node, timeline_action *action,
                                        int32_t *target)
{
    entity_kind kind = action->entity;
    const entity_type *type = &thg_io_entity_types[kind];
    *target = NO_INDEX;
    doc_node name = action->kind == ACTION_REMOVE_ENTITY ? *node : thg_io_node_member(node, "name");
    TRY(action->kind == ACTION_ADD_ENTITY ? thg_io_entity_add(scene, kind, node, &action->subject)
                                          : thg_io_entity_find(scene, kind, &name, &action->subject));
    scene_entity *entity = &scene->entities[kind].items[action->subject];
    entity->removed = action->kind == ACTION_REMOVE_ENTITY;
    if (entity->removed) return THRONG_OK;
    scene_references references;
    int32_t old_variant = variant_of(type, &entity->def);
    TRY(thg_io_entity_read(scene, kind, node, &entity->def, &references));
    if (type->variant.is_fixed && variant_of(type, &entity->def) != old_variant)
        return BAD_NODE(node, ": a %s's %s cannot change; remove it, and add another", type->schema->name,
                        type->variant.key);
    if (type->agent_capacity && action->kind == ACTION_SET_ENTITY)
        scene->thg_io_director_capacity += type->agent_capacity(&entity->def);
    if (references.director != NO_INDEX) entity->director = references.director;
    *target = references.target;
    return THRONG_OK;
}
