// Reads and writes the def of each kind of editable object.
#include "session/editable.h"

// Whether a prop or the bake made an entity, which is then edited only through its maker.
static bool is_generated(const throng_world *world, throng_ref entity, const ref_list *props)
{
    any_def def;
    if (entity.kind == THRONG_KIND_LINK) return editable_get(world, NULL, entity, &def) && def.link.baked;
    return entity.kind == THRONG_KIND_MODIFIER && modifier_belongs_to_prop(world, entity, props);
}

void editables_list(const throng_world *world, ref_list *objects)
{
#define KIND_OF(name, KIND) THRONG_KIND_##KIND,
    static const throng_kind kinds[] = {EDITABLE_ENTITY_KINDS(KIND_OF)};
    objects->count = 0;
    LIST_ADD(*objects, (throng_ref){KIND_SETTINGS, 0, 0});
    if (throng_world_surface(world)) LIST_ADD(*objects, (throng_ref){KIND_BAKE, 0, 0});
    for (int32_t i = 1; i <= throng_archetype_count(world); i++)
        LIST_ADD(*objects, (throng_ref){KIND_ARCHETYPE, (uint32_t)i, 0});
    ref_list entities = {0}, props = {0};
    list_entities(world, THRONG_KIND_PROP, &props);
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        list_entities(world, kinds[kind], &entities);
        for (size_t i = 0; i < entities.count; i++)
            if (!is_generated(world, entities.items[i], &props)) LIST_ADD(*objects, entities.items[i]);
    }
    free(entities.items);
    free(props.items);
}

const throng_param_table *editable_table(throng_ref object)
{
#define TABLE_OF(name, KIND) \
    case THRONG_KIND_##KIND: return throng_param_table_find(#name "_def");
    switch (object.kind) {
        EDITABLE_ENTITY_KINDS(TABLE_OF)
    case KIND_ARCHETYPE: return throng_param_table_find("archetype_def");
    case KIND_BAKE: return throng_param_table_find("bake_def");
    default: return throng_param_table_find("settings");
    }
}

bool editable_get(const throng_world *world, const throng_bake_def *bake, throng_ref object, any_def *def)
{
#define GET(name, KIND) \
    case THRONG_KIND_##KIND: return throng_##name##_get(world, ID_OF(name, object), &def->name, NULL) == THRONG_OK;
    const throng_param_table *table = editable_table(object);
    throng_params_init(table, def, throng_param_table_size(table));
    switch (object.kind) {
        EDITABLE_ENTITY_KINDS(GET)
    case KIND_ARCHETYPE:
        return throng_archetype_get(world, (throng_archetype_id){object.index}, &def->archetype, NULL) == THRONG_OK;
    case KIND_BAKE:
        if (bake) def->bake = *bake;
        return bake != NULL;
    default: return throng_world_get_settings(world, &def->settings, NULL) == THRONG_OK;
    }
}

throng_status editable_set(throng_world *world, throng_bake_def *bake, throng_ref object, const any_def *def)
{
#define SET(name, KIND) \
    case THRONG_KIND_##KIND: return throng_##name##_set(world, ID_OF(name, object), &def->name);
    switch (object.kind) {
        EDITABLE_ENTITY_KINDS(SET)
    case KIND_ARCHETYPE: return throng_archetype_set(world, (throng_archetype_id){object.index}, &def->archetype);
    case KIND_BAKE:
        TRY(throng_world_bake(world, &def->bake));
        *bake = def->bake;
        return THRONG_OK;
    default: return throng_world_set_settings(world, &def->settings);
    }
}

throng_scene_place editable_title(const throng_world *world, const throng_stage *stage, throng_ref object)
{
    throng_scene_place title = {.size = sizeof title};
    any_def def;
    const char *kind = object.kind == KIND_SETTINGS    ? "settings"
                       : object.kind == KIND_BAKE      ? "bake"
                       : object.kind == KIND_ARCHETYPE ? "archetype"
                                                       : throng_kind_name(object.kind);
    if (stage) throng_stage_locate(stage, object, &title, NULL);
    if ((object.kind == KIND_ARCHETYPE || object.kind == THRONG_KIND_TARGET) && editable_get(world, NULL, object, &def))
        memcpy(title.name, object.kind == KIND_ARCHETYPE ? def.archetype.name : def.target.name, sizeof title.name);
    if (!*title.name && object.kind != KIND_SETTINGS && object.kind != KIND_BAKE)
        (void)snprintf(title.name, sizeof title.name, "%u", object.index);
    (void)snprintf(title.key, sizeof title.key, "%s", kind);
    return title;
}

bool param_is_editable(const throng_param *row)
{
    if (row->offset == offsetof(throng_link_def, baked) && strcmp(row->name, "baked") == 0) return false;
    if (row->type != THRONG_PARAM_GROUP) return row->type != THRONG_PARAM_OPAQUE && row->type != THRONG_PARAM_NAME;
    const throng_param *inner;
    for (int32_t i = 0; (inner = throng_param_at(row->table, i)) != NULL; i++)
        if (param_is_editable(inner)) return true;
    return false;
}
