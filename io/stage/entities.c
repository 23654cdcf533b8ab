// Adding, changing, removing and finding a stage's entities, as the table in scene/entity_kinds.c describes.
#include "stage/stage.h"

#include <string.h>

throng_ref thg_io_stage_resolve_reference(const throng_stage *stage, scene_references references)
{
    if (references.group != NO_INDEX && stage->scene->groups[references.group].count)
        return throng_agent_ref(stage->script.agents[stage->script.group_starts[references.group]]);
    return references.target == NO_INDEX ? (throng_ref){0}
                                         : throng_target_ref(stage->script.targets[references.target].id);
}

// Writes the id of what an entity rides on, follows or aims at into its def.
static void set_reference(const throng_stage *stage, const entity_type *type, scene_references references,
                          entity_def *def)
{
    char *field = (char *)def + type->reference.offset;
    if (type->reference.is_carrier) {
        throng_ref carrier = thg_io_stage_resolve_reference(stage, references);
        memcpy(field, &carrier, sizeof carrier);
    } else {
        throng_target_id target = throng_stage_target(stage, references.target);
        memcpy(field, &target, sizeof target);
    }
}

// Writes the id of a director into an entity's def. An `index` of NO_INDEX means the scene's first director.
static void set_director(const script_state *script, const entity_type *type, int32_t index, entity_def *def)
{
    throng_director_id id =
        ID_FROM_REF(throng_director_id, script->entities[ENTITY_DIRECTOR][index == NO_INDEX ? 0 : index]);
    memcpy((char *)def + type->director_offset, &id, sizeof id);
}

static bool has_lost_carrier(const throng_world *world, const entity_type *type, const entity_def *def)
{
    if (!type->reference.is_carrier) return false;
    throng_ref carrier;
    memcpy(&carrier, (const char *)def + type->reference.offset, sizeof carrier);
    if (carrier.kind == THRONG_KIND_AGENT) return !throng_agent_alive(world, throng_ref_agent(carrier));
    throng_target_def target = throng_default_target_def();
    return carrier.kind && throng_target_get(world, ID_FROM_REF(throng_target_id, carrier), &target, NULL) != THRONG_OK;
}

throng_status thg_io_stage_add_or_set_entity(throng_stage *stage, entity_kind kind, int32_t index, const doc_node *node)
{
    const entity_type *type = &thg_io_entity_types[kind];
    throng_world *world = stage->world;
    throng_ref *entity = &stage->script.entities[kind][index];
    bool is_new = entity->kind == THRONG_KIND_NONE;
    entity_def def;
    scene_references references;
    thg_io_entity_def_init(kind, &def);
    if (!is_new && type->calls->get(world, *entity, &def) != THRONG_OK) return THRONG_OK;
    TRY(thg_io_entity_read(stage->scene, kind, node, &def, &references));
    if (type->reference.key && node_has(node, type->reference.key)) set_reference(stage, type, references, &def);
    if (type->director_offset && (is_new || references.director != NO_INDEX))
        set_director(&stage->script, type, references.director, &def);
    if (has_lost_carrier(world, type, &def)) {
        if (!is_new) (void)type->calls->destroy(world, *entity);
        *entity = (throng_ref){type->kind};
        return THRONG_OK;
    }
    if (!is_new) return thg_io_check_world_call(world, node, type->calls->set(world, *entity, &def));
    throng_ref created = {type->kind};
    TRY(thg_io_check_world_call(world, node, type->calls->create(world, &def, &created)));
    *entity = created;
    return THRONG_OK;
}

throng_status thg_io_stage_remove_entity(throng_stage *stage, entity_kind kind, int32_t index, const doc_node *node)
{
    throng_ref entity = stage->script.entities[kind][index];
    throng_status status =
        entity.generation ? thg_io_entity_types[kind].calls->destroy(stage->world, entity) : THRONG_OK;
    return status == THRONG_ERROR_STALE_ID ? THRONG_OK : thg_io_check_world_call(stage->world, node, status);
}

const doc_node *thg_io_stage_find_entity_node(const throng_stage *stage, throng_ref entity)
{
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        const entity_list *list = &stage->scene->entities[kind];
        for (int32_t i = 0; thg_io_entity_types[kind].kind == entity.kind && i < list->names.count; i++)
            if (IS_SAME_ID(stage->script.entities[kind][i], entity)) return list->items[i].node;
    }
    return NULL;
}

throng_status throng_stage_find(const throng_stage *stage, throng_kind kind, const char *name, throng_ref *found,
                                throng_error *error)
{
    REQUIRE(error, stage);
    REQUIRE(error, name);
    REQUIRE(error, found);
    *found = (throng_ref){0};
    for (entity_kind list_kind = 0; list_kind < ENTITY_KIND_COUNT; list_kind++) {
        const json_t *index = json_object_get(stage->scene->entities[list_kind].names.indices, name);
        if (index && thg_io_entity_types[list_kind].kind == kind)
            *found = stage->script.entities[list_kind][json_integer_value(index)];
    }
    return found->kind ? THRONG_OK
                       : FAIL(error, THRONG_ERROR_NOT_FOUND, "the scene has added no such thing named \"%.64s\"", name);
}
