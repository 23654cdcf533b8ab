// Reading a scene's flow modifiers.
#include "scene/scene.h"

typedef struct modifier_keys {
    const char *name, *collider;
} modifier_keys;

#define KEY_STRUCT modifier_keys
static const key_schema modifier_key_list[] = {
    {TEXT_KEY(name, "What the timeline knows it by.")},
    {TEXT_KEY(collider, "The name of a collider that it rides on.")},
};
#undef KEY_STRUCT
const object_schema thg_io_modifier_schema = {"modifier",
                                              "A box or a disc that blocks agents, changes routes, or both.",
                                              KEYS(modifier_key_list), .def = "modifier_def"};

throng_status thg_io_modifier_find(const throng_scene *scene, const doc_node *node, int32_t *index)
{
    TRY(thg_io_names_find(&scene->modifier_names, node, json_string_value(node->value), index));
    const scene_modifier *found = &scene->latest_modifiers[*index];
    bool is_gone = found->removed || (found->collider != NO_INDEX && scene->colliders[found->collider].removed);
    return is_gone ? ALREADY_REMOVED(node) : THRONG_OK;
}

throng_status thg_io_modifier_read(throng_scene *scene, const doc_node *node, scene_modifier *modifier)
{
    TRY(thg_io_read_object(node, &thg_io_modifier_schema, &(modifier_keys){0}, &modifier->def));
    if (modifier->def.shape != THRONG_MODIFIER_DISC)
        TRY(thg_io_forbid_key(node, "radius", "it is for the \"shape\" disc"));
    if (modifier->def.route != THRONG_ROUTE_COSTLY)
        TRY(thg_io_forbid_key(node, "cost", "it is for the \"route\" costly"));
    doc_node carrier = thg_io_node_member(node, "collider");
    if (carrier.value) TRY(thg_io_collider_find(scene, &carrier, &modifier->collider));
    modifier->node = thg_io_keep_node(&scene->arena, node);
    return modifier->node ? THRONG_OK : NO_MEMORY(node->error);
}

throng_status thg_io_modifier_add(throng_scene *scene, const doc_node *node, int32_t *index)
{
    scene_modifier *added = &scene->modifiers[scene->modifier_names.count];
    *added = (scene_modifier){.def = throng_default_modifier_def(), .collider = NO_INDEX};
    TRY(thg_io_modifier_read(scene, node, added));
    TRY(thg_io_names_add(&scene->modifier_names, node, node_string(node, "name"), index));
    scene->latest_modifiers[*index] = *added;
    return THRONG_OK;
}
