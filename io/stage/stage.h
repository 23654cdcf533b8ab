// A stage: a scene being played in a world.
#ifndef THRONG_IO_STAGE_STAGE_H
#define THRONG_IO_STAGE_STAGE_H

#include "scene/entities.h"
#include "stage/script_state.h"
#include "throng/io/stage.h"

struct throng_stage {
    const throng_scene *scene;
    throng_world *world;
    throng_log_hook log;
    script_state script;
};

// Converts a throng_ref to the id type of its kind.
#define ID_FROM_REF(id_type, ref) ((id_type){(ref).index, (ref).generation})

// Whether an id of any type equals `ref`, and is not null.
#define IS_SAME_ID(id, ref) ((ref).generation && (id).index == (ref).index && (id).generation == (ref).generation)

// Returns the id of one of the scene's archetypes, which are the first in the world.
static inline throng_archetype_id stage_archetype(int32_t index) { return (throng_archetype_id){(uint32_t)index + 1}; }

// Returns `status`, the result of a call on `world`. If the call failed, reports the world's error at a node.
throng_status thg_io_check_world_call(const throng_world *world, const doc_node *node, throng_status status);

// Runs the actions of the timeline that are due.
throng_status thg_io_stage_run_timeline(throng_stage *stage, throng_error *error);

// These add the scene's thing with this index to the world.
throng_status thg_io_stage_add_target(throng_stage *stage, const doc_node *node, int32_t index);
throng_status thg_io_stage_add_collider(throng_stage *stage, int32_t index, throng_error *error);
throng_status thg_io_stage_spawn_group(throng_stage *stage, int32_t index, throng_error *error);

// Adds the modifier with this index, or changes it if it has been added.
throng_status thg_io_stage_add_or_set_modifier(throng_stage *stage, int32_t index, const scene_modifier *modifier,
                                               throng_error *error);

// Runs an ACTION_MOVE_COLLIDER, whose move thg_io_stage_move_colliders then carries out.
throng_status thg_io_start_collider_move(throng_stage *stage, const doc_node *node, const timeline_action *action);

// Advances each collider that is moving by one step.
throng_status thg_io_stage_move_colliders(throng_stage *stage, throng_error *error);

// Adds an entity or, if it has been added, changes the keys that `node` gives. An entity whose carrier is gone is gone
// too, and later actions on it do nothing.
throng_status thg_io_stage_add_or_set_entity(throng_stage *stage, entity_kind kind, int32_t index,
                                             const doc_node *node);

// Removes an entity, unless it is already gone.
throng_status thg_io_stage_remove_entity(throng_stage *stage, entity_kind kind, int32_t index, const doc_node *node);

// Returns the node that added an entity to the scene, or null if the scene did not add it.
const doc_node *thg_io_stage_find_entity_node(const throng_stage *stage, throng_ref entity);

// Returns the first agent of the group, or else the target, that some references name.
throng_ref thg_io_stage_resolve_reference(const throng_stage *stage, scene_references references);

// Runs an ACTION_DAMAGE, ACTION_BLAST, ACTION_FIRE or ACTION_REPAIR_PROP.
throng_status thg_io_stage_run_combat_action(throng_stage *stage, const doc_node *node, const timeline_action *action);

// Reads the blow of an ACTION_DAMAGE, with the id of who deals it.
throng_status thg_io_stage_read_blow(const throng_stage *stage, const doc_node *node, throng_blow_def *def);

// Runs an ACTION_SET_CAMERAS.
throng_status thg_io_stage_set_cameras(throng_stage *stage, const doc_node *node, const camera_list *cameras);

// Gives the world the views of the cameras, from where their targets now are.
throng_status thg_io_update_camera_views(throng_stage *stage, throng_error *error);

// Runs an ACTION_DESPAWN, ACTION_RELOCATE, ACTION_SET_AGENTS, ACTION_ORDER or ACTION_DAMAGE on a group's living agents.
throng_status thg_io_stage_change_group(throng_stage *stage, const timeline_action *action, throng_error *error);

// Finds `count` positions for a group's agents. `moving` is null, or lists `count` agents that are about to leave their
// positions, and so are not obstacles.
throng_status thg_io_place_agents(throng_stage *stage, const agent_group *group, const throng_agent_id *moving,
                                  int32_t count, throng_vec3 *places, throng_error *error);

#endif
