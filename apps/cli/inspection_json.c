// In this JSON, null stands for a zero vector, and for a value that does not apply.
#include "inspection_json.h"

#include <stdlib.h>

static json_t *direction_json(throng_vec2 v)
{
    return v.x == 0 && v.z == 0 ? json_null() : json_pack("[ff]", v.x, v.z);
}
static json_t *point_json(throng_vec3 v) { return json_pack("[fff]", v.x, v.y, v.z); }
static json_t *real_if(bool applies, double value) { return applies ? json_real(value) : json_null(); }
static json_t *index_or_null(int32_t index) { return index < 0 ? json_null() : json_integer(index); }
static json_t *name_or_null(const char *name) { return name && *name ? json_string(name) : json_null(); }

// An agent's spawn number, which is how traces and --agent name it.
static json_t *spawn_number_json(const throng_stage *stage, throng_agent_id id)
{
    int32_t count;
    const throng_agent_id *ids = throng_stage_agents(stage, &count);
    for (int32_t i = 0; id.generation && i < count; i++)
        if (ids[i].index == id.index && ids[i].generation == id.generation) return json_integer(i);
    return json_null();
}

static json_t *target_name_json(const throng_world *world, throng_target_id id)
{
    throng_target_def def = throng_default_target_def();
    return throng_target_get(world, id, &def, NULL) == THRONG_OK ? json_string(def.name) : json_null();
}

// The values of one named group of the world's settings. The group must hold only switches and numbers.
static json_t *settings_group_json(const char *name, const void *group)
{
    const throng_param_table *table = throng_param_find(throng_param_table_find("settings"), name, NULL)->table;
    json_t *object = json_object();
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)) != NULL; i++) {
        const void *field = (const char *)group + row->offset;
        if (row->type == THRONG_PARAM_OPAQUE) continue;
        json_object_set_new(object, row->name,
                            row->type == THRONG_PARAM_FLOAT  ? json_real(*(const float *)field)
                            : row->type == THRONG_PARAM_BOOL ? json_boolean(*(const throng_bool *)field)
                                                             : json_integer(*(const int32_t *)field));
    }
    return object;
}

static json_t *intent_json(const throng_world *world, const throng_stage *stage, const throng_intent_panel *intent)
{
    const throng_param *modes =
        throng_param_find(throng_param_table_find("archetype_def"), "movement.orientation", NULL);
    static const char *const drives[] = {"none", "velocity", "position"};
    json_t *object = json_pack(
        "{so si si si so so so so so so ss ss ss so ss so so so sf so so}", "agent",
        spawn_number_json(stage, intent->agent), "index", (int)intent->agent.index, "generation",
        (int)intent->agent.generation, "storage_slot", intent->storage_slot, "target",
        target_name_json(world, intent->target), "target_slot", index_or_null(intent->target_slot), "archetype",
        name_or_null(intent->archetype), "movement_profile", name_or_null(intent->movement_profile),
        "behaviour_profile", name_or_null(intent->behaviour_profile), "attack_profile",
        name_or_null(intent->attack_profile), "state", throng_agent_state_name(intent->state), "travel",
        throng_travel_name(intent->travel), "tier", throng_lod_tier_name(intent->tier), "facing_source",
        name_or_null(throng_behaviour_name(intent->facing_source)), "orientation", modes->choices[intent->orientation],
        "target_distance", real_if(intent->target_distance >= 0, intent->target_distance), "standoff_distance",
        real_if(intent->has_standoff, intent->standoff_distance), "standoff_point",
        intent->has_standoff ? point_json(intent->standoff_point) : json_null(), "awareness", intent->awareness,
        "position", point_json(intent->position), "velocity", point_json(intent->velocity));
    json_object_update_new(object,
                           json_pack("{so so so ss sf sf si si}", "order",
                                     index_or_null(intent->order.generation ? (int32_t)intent->order.index : -1),
                                     "hostile", spawn_number_json(stage, intent->hostile), "link",
                                     index_or_null(intent->link.generation ? (int32_t)intent->link.index : -1), "drive",
                                     drives[intent->drive], "health", intent->health, "scale", intent->scale, "clip",
                                     intent->clip, "variant", intent->variant));
    json_object_update_new(
        object, json_pack("{ss? ss? so si so}", "order_kind",
                          intent->order.generation ? throng_order_kind_name(intent->order_kind) : NULL, "victim_kind",
                          intent->victim.kind ? throng_kind_name(intent->victim.kind) : NULL, "victim",
                          intent->victim.kind == THRONG_KIND_AGENT
                              ? spawn_number_json(stage, throng_ref_agent(intent->victim))
                              : index_or_null(intent->victim.kind ? (int32_t)intent->victim.index : -1),
                          "queued_orders", intent->queued_orders, "slot",
                          intent->has_slot ? point_json(intent->slot) : json_null()));
    return object;
}

static json_t *height_json(const throng_height_panel *height)
{
    bool is_in_pile = height->state == THRONG_HEIGHT_STATE_CLIMBING || height->state == THRONG_HEIGHT_STATE_BRACED;
    return json_pack("{ss so so sb}", "state", throng_height_state_name(height->state), "planned_rise",
                     real_if(height->state != THRONG_HEIGHT_STATE_GROUNDED, height->planned_rise), "wall_rise",
                     real_if(is_in_pile, height->wall_rise), "flies_straight", height->flies_straight);
}

// An attacker is an agent's spawn number, or a target's name.
static json_t *stance_json(const throng_world *world, const throng_stage *stage, const throng_stance_panel *stance)
{
    throng_ref attacker = stance->attacker;
    return json_pack("{so so so so so sb sb}", "attacker",
                     attacker.kind == THRONG_KIND_TARGET
                         ? target_name_json(world, (throng_target_id){attacker.index, attacker.generation})
                         : spawn_number_json(stage, throng_ref_agent(attacker)),
                     "retaliation_time", real_if(attacker.kind, stance->retaliation_time), "post",
                     stance->has_post ? point_json(stance->post) : json_null(), "post_distance",
                     real_if(stance->has_post, stance->post_distance), "leash",
                     real_if(stance->has_post, stance->settings.leash), "hold_fire", stance->settings.hold_fire,
                     "hold_ground", stance->settings.hold_ground);
}

static json_t *facing_json(const throng_facing_panel *facing)
{
    return json_pack("{so so so so}", "goal", direction_json(facing->goal), "movement",
                     direction_json(facing->movement), "desired", direction_json(facing->desired), "forward",
                     direction_json(facing->forward));
}

static json_t *contribution_json(throng_contribution contribution)
{
    return json_pack("{sf so so}", "magnitude", contribution.magnitude, "direction",
                     direction_json(contribution.direction), "silence",
                     name_or_null(contribution.silence ? throng_silence_name(contribution.silence) : NULL));
}

static json_t *steering_json(const throng_stage *stage, const throng_steering_panel *steering)
{
    json_t *object = json_object();
    for (throng_behaviour behaviour = 0; throng_behaviour_name(behaviour); behaviour++)
        json_object_set_new(object, throng_behaviour_name(behaviour),
                            contribution_json(steering->behaviours[behaviour]));
    json_object_update_new(object,
                           json_pack("{so so sf sf sf so}", "control", contribution_json(steering->control), "result",
                                     contribution_json(steering->result), "wanted_speed", steering->wanted_speed,
                                     "allowed_speed", steering->allowed_speed, "slide_speed", steering->slide_speed,
                                     "blocker", spawn_number_json(stage, steering->blocker)));
    return object;
}

static json_t *dormancy_json(const throng_dormancy_panel *dormancy)
{
    // In the order of the THRONG_WAKE_ bits.
    static const char *const wake_reasons[] = {"displaced", "cone_clear", "neighbour_moving", "probe"};
    json_t *woken_by = json_array();
    for (size_t bit = 0; bit < COUNT_OF(wake_reasons); bit++)
        if (dormancy->woken_by >> bit & 1) json_array_append_new(woken_by, json_string(wake_reasons[bit]));
    return json_pack("{sb ss si si sf sb sf sf so so so}", "asleep", dormancy->asleep, "candidacy",
                     throng_candidacy_name(dormancy->candidacy), "window_steps", dormancy->window_steps, "steps_needed",
                     dormancy->steps_needed, "smoothed_steering", dormancy->smoothed_steering, "wants_to_move",
                     dormancy->wants_to_move, "movement", dormancy->movement, "anchor_distance",
                     dormancy->anchor_distance, "frozen_direction", direction_json(dormancy->frozen_direction),
                     "woken_by", woken_by, "settings", settings_group_json("dormancy", &dormancy->settings));
}

static json_t *surrender_json(const throng_surrender_panel *surrender)
{
    return json_pack("{sb sf so}", "surrendered", surrender->surrendered, "neighbours", surrender->neighbours,
                     "settings", settings_group_json("surrender", &surrender->settings));
}

// A cell's links as three rows of three characters, with -Z at the top: '@' for the cell, '.' for an open neighbour and
// '#' for a closed one.
static json_t *cell_links_json(uint32_t links)
{
    static const int bits[3][3] = {{5, 6, 7}, {4, -1, 0}, {3, 2, 1}};
    json_t *rows = json_array();
    for (int z = 0; z < 3; z++) {
        char row[4] = "";
        for (int x = 0; x < 3; x++) row[x] = (char)(bits[z][x] < 0 ? '@' : links >> bits[z][x] & 1 ? '.' : '#');
        json_array_append_new(rows, json_string(row));
    }
    return rows;
}

static json_t *flow_json(const throng_flow_panel *flow)
{
    if (!flow->bake_version) return json_null();
    bool on_cell = flow->cell >= 0, has_field = flow->field_slot >= 0;
    return json_pack(
        "{ss so so so so sb so so so sI si si sf si si so so so so}", "status", throng_flow_status_name(flow->status),
        "field_slot", index_or_null(flow->field_slot), "goal_cell", index_or_null(flow->goal_cell), "reachable_cells",
        index_or_null(has_field ? flow->reachable_cells : -1), "unreachable_cells",
        index_or_null(has_field ? flow->unreachable_cells : -1), "building", flow->building, "distance",
        real_if(has_field, flow->distance), "length", real_if(has_field, flow->length), "direction",
        direction_json(flow->direction), "bake_version", (json_int_t)flow->bake_version, "columns", flow->columns,
        "rows", flow->rows, "cell_size", flow->cell_size, "column", flow->column, "row", flow->row, "cell",
        index_or_null(flow->cell), "surface_height", real_if(on_cell, flow->surface_height), "height_above",
        real_if(on_cell, flow->height_above), "links", on_cell ? cell_links_json(flow->links) : json_null());
}

static json_t *targets_json(const throng_world *world, const throng_targets_panel *targets)
{
    throng_target_id *ids = calloc((size_t)targets->registered + 1, sizeof *ids);
    if (!ids) return NULL;
    throng_targets_list(world, ids, targets->registered);
    json_t *list = json_array();
    for (int32_t i = 0; i < targets->registered; i++) {
        throng_target_def def = throng_default_target_def();
        throng_target_state state = {.size = sizeof state};
        if (throng_target_get(world, ids[i], &def, NULL) || throng_target_get_state(world, ids[i], &state, NULL))
            continue;
        json_array_append_new(list,
                              json_pack("{ss so sb sb sf so}", "name", def.name, "slot", index_or_null(state.slot),
                                        "enabled", def.enabled, "destination", def.destination, "priority",
                                        def.priority, "position", point_json(def.position)));
    }
    free(ids);
    return json_pack("{si si si so}", "registered", targets->registered, "active", targets->active, "max_active",
                     targets->max_active, "list", list);
}

json_t *inspection_to_json(const throng_world *world, const throng_stage *stage, const throng_inspection *inspection)
{
    json_t *object = json_pack("{sI ss}", "step", (json_int_t)throng_world_step_count(world), "isolation",
                               throng_isolation_name(inspection->isolation));
    int failed = 0;
    if (inspection->has_agent)
        failed = json_object_update_new(
            object,
            json_pack("{ss sb sb so so so so so so so so}", "why", inspection->why, "traced", inspection->traced,
                      "coasted", inspection->coasted, "intent", intent_json(world, stage, &inspection->intent),
                      "facing", facing_json(&inspection->facing), "steering",
                      steering_json(stage, &inspection->steering), "dormancy", dormancy_json(&inspection->dormancy),
                      "surrender", surrender_json(&inspection->surrender), "stance",
                      stance_json(world, stage, &inspection->stance), "height", height_json(&inspection->height),
                      "flow", flow_json(&inspection->flow)));
    if (!failed && !json_object_set_new(object, "targets", targets_json(world, &inspection->targets))) return object;
    json_decref(object);
    return NULL;
}
