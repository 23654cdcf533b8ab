// Running the timeline's combat actions: blows, blasts, shots and repairs.
#include "stage/stage.h"

// Reads the def of a blow, a blast or a shot, and gives the id of who deals it. `instigator` may point into the def.
static throng_status read_def(const throng_stage *stage, const doc_node *node, const object_schema *schema, void *def,
                              throng_ref *instigator)
{
    scene_references references;
    TRY(thg_io_combat_def_read(stage->scene, node, schema, def, &references));
    *instigator = thg_io_stage_resolve_reference(stage, references);
    return THRONG_OK;
}

throng_status thg_io_stage_read_blow(const throng_stage *stage, const doc_node *node, throng_blow_def *def)
{
    return read_def(stage, node, &thg_io_damage_schema, def, &def->source);
}

static throng_prop_id prop_id(const script_state *script, int32_t index)
{
    return ID_FROM_REF(throng_prop_id, script->entities[ENTITY_PROP][index]);
}

throng_status thg_io_stage_run_combat_action(throng_stage *stage, const doc_node *node, const timeline_action *action)
{
    throng_world *world = stage->world;
    throng_blow_def blow;
    throng_blast_def blast;
    throng_shot_def shot;
    switch (action->kind) {
    case ACTION_DAMAGE:
        if (node_has(node, "group")) return thg_io_stage_change_group(stage, action, node->error);
        TRY(thg_io_stage_read_blow(stage, node, &blow));
        return thg_io_check_world_call(world, node,
                                       throng_prop_damage(world, prop_id(&stage->script, action->subject), &blow));
    case ACTION_BLAST:
        TRY(read_def(stage, node, &thg_io_blast_schema, &blast, &blast.source));
        return thg_io_check_world_call(world, node, throng_world_blast(world, &blast));
    case ACTION_FIRE:
        TRY(read_def(stage, node, &thg_io_shot_schema, &shot, &shot.owner));
        return thg_io_check_world_call(world, node, throng_world_fire(world, &shot, NULL));
    default:
        return thg_io_check_world_call(
            world, node, throng_prop_repair(world, prop_id(&stage->script, action->subject), action->repair.health));
    }
}
