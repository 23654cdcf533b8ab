// Reading the timeline's combat actions: blows, blasts, shots and repairs.
#include "scene/entities.h"

typedef struct combat_values {
    const char *group, *prop, *source, *owner;
} combat_values;

#define KEY_STRUCT combat_values
static const key_schema damage_keys[] = {
    {TEXT_KEY(group, "The group whose agents it hits."), .when_absent = "see prop"},
    {TEXT_KEY(prop, "The prop that it hits."), .when_absent = "see group"},
    {TARGET_OR_GROUP_KEY(source, "Who deals it.")},
};
const object_schema thg_io_damage_schema = {"blow", "A blow to chosen victims.", KEYS(damage_keys), .def = "blow_def"};

static const key_schema blast_keys[] = {{TARGET_OR_GROUP_KEY(source, "Who deals it.")}};
static const key_schema shot_keys[] = {{TARGET_OR_GROUP_KEY(owner, "Who fires it.")}};
const object_schema thg_io_blast_schema = {"blast", "Damage over an area.", KEYS(blast_keys), .def = "blast_def"};
const object_schema thg_io_shot_schema = {"shot", "One shot of a weapon.", KEYS(shot_keys), .def = "shot_def"};
#undef KEY_STRUCT

#define KEY_STRUCT repair_keys
static const key_schema repair_key_list[] = {
    {TEXT_KEY(name, "Which prop."), .required = true},
    {FLOAT_KEY(health, "", 1e9, 0, 1e9, "What it gets back."), .when_absent = "all"},
};
#undef KEY_STRUCT
const object_schema thg_io_repair_schema = {"repair", "The repair of a breakable prop.", KEYS(repair_key_list)};

throng_status thg_io_combat_def_read(const throng_scene *scene, const doc_node *node, const object_schema *schema,
                                     void *def, scene_references *references)
{
    const throng_param_table *table = thg_io_schema_param_table(schema);
    throng_params_init(table, def, throng_param_table_size(table));
    *references = NO_REFERENCES;
    TRY(thg_io_read_object(node, schema, &(combat_values){0}, def));
    return thg_io_read_reference(scene, node, schema == &thg_io_shot_schema ? "owner" : "source", true, references);
}

static throng_status find_breakable_prop(const throng_scene *scene, const doc_node *name, int32_t *index)
{
    TRY(thg_io_entity_find(scene, ENTITY_PROP, name, index));
    if (scene->entities[ENTITY_PROP].items[*index].def.prop.kind == THRONG_PROP_BREAKABLE) return THRONG_OK;
    return BAD_NODE(name, " is %s, which is not breakable", thg_io_node_value_text(name).text);
}

static throng_status read_damage(const throng_scene *scene, const doc_node *node, timeline_action *action)
{
    doc_node prop = thg_io_node_member(node, "prop");
    int choice;
    TRY(thg_io_combat_def_read(scene, node, &thg_io_damage_schema, &(throng_blow_def){0}, &(scene_references){0}));
    TRY(thg_io_find_exclusive_key(node, (const char *[]){"group", "prop", NULL}, true, &choice));
    return prop.value ? find_breakable_prop(scene, &prop, &action->subject)
                      : thg_io_names_find_member(&scene->group_names, node, "group", &action->subject);
}

throng_status thg_io_combat_read_action(const throng_scene *scene, const doc_node *node, timeline_action *action)
{
    doc_node name = thg_io_node_member(node, "name");
    switch (action->kind) {
    case ACTION_DAMAGE: return read_damage(scene, node, action);
    case ACTION_BLAST:
        return thg_io_combat_def_read(scene, node, &thg_io_blast_schema, &(throng_blast_def){0},
                                      &(scene_references){0});
    case ACTION_FIRE:
        return thg_io_combat_def_read(scene, node, &thg_io_shot_schema, &(throng_shot_def){0}, &(scene_references){0});
    default:
        TRY(thg_io_read_new_object(node, &thg_io_repair_schema, &action->repair, NULL));
        return find_breakable_prop(scene, &name, &action->subject);
    }
}
