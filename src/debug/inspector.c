// The inspector's panels.
#include "debug/inspector.h"
#include "debug/heights.h"
#include "debug/stances.h"
#include "world/agent_fields.h"

#include "base/error.h"
#include "base/platform/float_mode.h"
#include "crowd/orders/orders.h"
#include "world/command_array.h"
#include "world/commands/targets.h"
#include "world/settings.h"
#include "world/step.h"

#define SAME_VALUE(name) ((int)THRONG_##name == (int)(name))
_Static_assert(SAME_VALUE(WAKE_DISPLACED) && SAME_VALUE(WAKE_CONE_CLEAR) && SAME_VALUE(WAKE_NEIGHBOUR_MOVING) &&
                   SAME_VALUE(WAKE_PROBE),
               "the trace's wake reasons are shown as they are");

// Whether an id's index names the same agent as in the last step. Only a spawn sets the step of an agent's last turn
// change to one that has yet to run.
static bool took_last_step(const throng_world *world, uint32_t index)
{
    const agents *agents = &world->crowd.agents;
    return id_pool_in_use(&agents->ids, index) && agents->turn_change_steps[index] != (uint32_t)world->step_count;
}

inspected_agent thg_inspected_agent_at(const throng_world *world, int32_t slot, bool with_trace)
{
    const crowd *crowd = &world->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    const goal *goal = goal_of(&crowd->targets, body);
    inspected_agent agent = {
        .world = world,
        .id = agents_id_at(&crowd->agents, slot),
        .slot = slot,
        .body = body,
        .steering = &crowd->agents.now.steering_states[slot],
        .def = &crowd->archetypes.items[body_archetype(body)].def,
        .goal = goal && goal_is_live(goal) ? goal : NULL,
        .target = targets_find(&crowd->targets, thg_agent_target_id(&crowd->targets, body)),
        .trace = {.zone = ZONE_NO_FIELD, .blocker_index = -1, .facing_source = THRONG_BEHAVIOUR_NONE}};
    agent.traced = with_trace && world->trace_valid && took_last_step(world, body->index) &&
                   thg_crowd_trace(crowd, &world->last_step, body->index, &agent.trace);
    return agent;
}

const flow_field *thg_inspected_flow_field(const inspected_agent *agent)
{
    const crowd_step step = thg_world_make_crowd_step(agent->world);
    return agent->goal
               ? thg_crowd_flow_field(&step, agent_goal_slot(&agent->world->crowd.targets, agent->body), agent->def)
               : NULL;
}

const link_traversal *thg_inspected_traversal(const inspected_agent *agent)
{
    const gameplay *play = &agent->world->gameplay;
    for (int32_t i = 0; i < play->traversals.count; i++)
        if (refs_equal(throng_agent_ref(play->traversals.items[i].agent), throng_agent_ref(agent->id)))
            return &play->traversals.items[i];
    return NULL;
}

bool thg_inspected_standoff(const inspected_agent *agent, throng_vec3 *point)
{
    const agent_trace *trace = &agent->trace;
    if (!trace->has_goal || trace->was_asleep || agent->def->immovable || (trace->body_before.status & STATUS_FIGHTING))
        return false;
    *point = world_pos_to_vec3(body_place(&trace->body_before));
    point->x += trace->to_standoff.x;
    point->y = goal_of(&agent->world->crowd.targets, &trace->body_before)->position.y;
    point->z += trace->to_standoff.z;
    return true;
}

static throng_intent_panel intent_panel(const inspected_agent *agent)
{
    const throng_archetype_def *def = agent->def;
    throng_intent_panel panel = {.agent = agent->id,
                                 .storage_slot = agent->slot,
                                 .target_slot = agent->target ? agent->target->slot : -1,
                                 .facing_source = agent->trace.facing_source,
                                 .orientation = def->movement.orientation,
                                 .target_distance = -1};
    const struct {
        throng_agent_field field;
        void *value;
    } reads[] = {{THRONG_AGENT_TARGET, &panel.target},       {THRONG_AGENT_STATE, &panel.state},
                 {THRONG_AGENT_TRAVEL, &panel.travel},       {THRONG_AGENT_LOD_TIER, &panel.tier},
                 {THRONG_AGENT_AWARENESS, &panel.awareness}, {THRONG_AGENT_POSITION, &panel.position},
                 {THRONG_AGENT_VELOCITY, &panel.velocity},   {THRONG_AGENT_ORDER, &panel.order},
                 {THRONG_AGENT_HOSTILE, &panel.hostile},     {THRONG_AGENT_SCALE, &panel.scale},
                 {THRONG_AGENT_HEALTH, &panel.health},       {THRONG_AGENT_DRIVE, &panel.drive},
                 {THRONG_AGENT_CLIP, &panel.clip},           {THRONG_AGENT_VARIANT, &panel.variant}};
    for (int i = 0; i < COUNT_OF(reads); i++)
        thg_read_agent_field(agent->world, agent->slot, reads[i].field, reads[i].value);
    const link_traversal *traversal = thg_inspected_traversal(agent);
    if (traversal) panel.link = traversal->link;
    const crowd *crowd = &agent->world->crowd;
    const order *followed = agent_order(&crowd->targets, agent->body);
    if (followed) {
        panel.order_kind = followed->kind;
        panel.victim = followed->victim;
        panel.queued_orders = thg_count_queued_orders(crowd, agent->id.index);
        panel.has_slot = thg_find_slot(crowd, agent->body, &panel.slot);
    }
    memcpy(panel.archetype, def->name, THRONG_NAME_SIZE);
    memcpy(panel.attack_profile, def->attack.name, THRONG_NAME_SIZE);
    memcpy(panel.movement_profile, def->movement.name, THRONG_NAME_SIZE);
    memcpy(panel.behaviour_profile, def->behaviour.name, THRONG_NAME_SIZE);
    world_pos at = body_place(agent->body);
    if (agent->goal)
        panel.target_distance = vec2_length(world_pos_delta(
            at, agent->target ? world_pos_from_vec3(agent->target->def.position) : agent->goal->position));
    panel.has_standoff = thg_inspected_standoff(agent, &panel.standoff_point);
    if (panel.has_standoff) panel.standoff_distance = agent->trace.remaining;
    return panel;
}

// One row of the steering panel. `cause` is why the steering had to be zero, if it had to be.
static throng_contribution contribution(const inspected_agent *agent, vec2 steering, throng_silence cause)
{
    float magnitude = vec2_length(steering);
    if (magnitude > 0)
        return (throng_contribution){magnitude, vec2_scale(steering, 1 / magnitude), THRONG_SILENCE_NONE};
    if (cause != THRONG_SILENCE_NONE) return (throng_contribution){.silence = cause};
    if (!agent->traced) return (throng_contribution){.silence = THRONG_SILENCE_UNTRACED};
    return (throng_contribution){.silence =
                                     agent->trace.was_asleep ? THRONG_SILENCE_ASLEEP : THRONG_SILENCE_CONDITION_UNMET};
}

// Why a behaviour did not run for an agent, or THRONG_SILENCE_NONE if it ran.
static throng_silence behaviour_silence(const inspected_agent *agent, throng_behaviour behaviour)
{
    if (!(crowd_shape_at(&agent->world->crowd, agent->slot)->enabled_behaviours >> behaviour & 1))
        return THRONG_SILENCE_OFF;
    if (agent->world->crowd.muted_behaviours >> behaviour & 1) return THRONG_SILENCE_ISOLATED;
    return agent->trace.skipped_by_lod >> behaviour & 1 ? THRONG_SILENCE_SKIPPED_BY_LOD : THRONG_SILENCE_NONE;
}

static throng_steering_panel steering_panel(const inspected_agent *agent)
{
    const agent_trace *trace = &agent->trace;
    bool controlled = agent->body->status & (STATUS_HOLDING | STATUS_EXTERNAL_STEERING);
    throng_steering_panel panel = {
        .control = contribution(agent, trace->control, controlled ? THRONG_SILENCE_NONE : THRONG_SILENCE_OFF),
        .result = contribution(agent, trace->steering, THRONG_SILENCE_NONE),
        .wanted_speed = trace->wanted_speed,
        .allowed_speed = trace->allowed_speed,
        .slide_speed = trace->slide_speed};
    for (int i = 0; i < THRONG_MAX_BEHAVIOURS; i++)
        panel.behaviours[i] = i < BEHAVIOUR_COUNT
                                  ? contribution(agent, trace->contributions[i], behaviour_silence(agent, i))
                                  : (throng_contribution){.silence = THRONG_SILENCE_OFF};
    uint32_t blocker = (uint32_t)trace->blocker_index;
    if (took_last_step(agent->world, blocker))
        panel.blocker = (throng_agent_id){blocker, agent->world->crowd.agents.ids.generations[blocker]};
    return panel;
}

// Why an agent is, or is not, on its way to falling asleep.
static throng_candidacy candidacy(const inspected_agent *agent, const throng_dormancy_panel *panel)
{
    if (!panel->settings.enabled) return THRONG_CANDIDACY_OFF;
    if (panel->asleep) return THRONG_CANDIDACY_ASLEEP;
    if (agent->trace.was_asleep) return THRONG_CANDIDACY_JUST_WOKEN;
    if (!panel->wants_to_move) return THRONG_CANDIDACY_NOT_STEERING;
    if (agent->steering->rest_time == 0) return THRONG_CANDIDACY_MOVING;
    return agent->body->status & STATUS_SURRENDERED ? THRONG_CANDIDACY_SURRENDERED : THRONG_CANDIDACY_BLOCKED;
}

static throng_dormancy_panel dormancy_panel(const inspected_agent *agent)
{
    const throng_settings *settings = &agent->world->settings;
    const agent_trace *trace = &agent->trace;
    const body *body = agent->body;
    throng_dormancy_panel panel = {
        .asleep = (body->status & STATUS_ASLEEP) != 0,
        .window_steps = (int32_t)min_float(agent->steering->rest_time / settings->timestep + 0.5f, 1e9f),
        .steps_needed = (int32_t)ceilf(settings->dormancy.window / settings->timestep - 1e-3f),
        .smoothed_steering = low_half(agent->steering->strength_and_awareness) / PACKED_ONE,
        .anchor_distance = trace->anchor_distance,
        .woken_by = trace->due ? trace->wake_reasons : 0,
        .settings = settings->dormancy};
    panel.wants_to_move = panel.smoothed_steering > WANTING_THRESHOLD || (body->status & STATUS_SURRENDERED);
    panel.candidacy = candidacy(agent, &panel);
    if (agent->traced) panel.movement = vec2_length(world_pos_delta(body_place(&trace->body_before), body_place(body)));
    if (panel.asleep) panel.frozen_direction = vec2_normalize(unpack_vec2(body->heading));
    return panel;
}

// Fills the part of the flow panel that describes the surface under a point.
static void describe_ground(const throng_surface *surface, throng_vec3 at, throng_flow_panel *panel)
{
    throng_surface_info info = thg_describe_surface(surface);
    panel->bake_version = info.version;
    panel->columns = info.columns;
    panel->rows = info.rows;
    panel->cell_size = info.cell_size;
    panel->column = (int32_t)floorf((at.x - info.min.x) / info.cell_size);
    panel->row = (int32_t)floorf((at.z - info.min.z) / info.cell_size);
    throng_cell cell;
    if (!thg_describe_cell_under(surface, at, &cell)) return;
    panel->column = cell.column;
    panel->row = cell.row;
    panel->cell = cell.index;
    panel->surface_height = cell.centre.y;
    panel->height_above = at.y - cell.centre.y;
    panel->links = cell.links;
}

static throng_flow_panel flow_panel(const inspected_agent *agent, throng_vec3 at)
{
    throng_flow_panel panel = {.status = THRONG_FLOW_STATUS_INVALID, .field_slot = -1, .goal_cell = -1, .cell = -1};
    const navigator *navigator = agent->world->navigator;
    if (!navigator) return panel;
    describe_ground(thg_navigator_surface(navigator), at, &panel);
    if (!agent->goal || !agent->world->settings.navigation.enabled) return panel;

    flow_report report = thg_navigator_report(navigator, agent_goal_slot(&agent->world->crowd.targets, agent->body),
                                              (body_class){agent->def->radius, agent->def->layer, agent->def->height});
    panel.field_slot = agent_goal_slot(&agent->world->crowd.targets, agent->body);
    panel.goal_cell = report.goal_cell;
    panel.reachable_cells = report.reachable_cells;
    panel.unreachable_cells = report.unreachable_cells;
    panel.building = report.building;
    const flow_field *flow = thg_inspected_flow_field(agent);
    if (!flow) return panel;
    throng_flow_sample sample = thg_describe_flow(flow, at);
    panel.status = sample.status;
    panel.distance = sample.distance;
    panel.length = sample.length;
    panel.direction = sample.direction;
    return panel;
}

static void inspect_agent(const throng_world *world, int32_t slot, throng_inspection *inspection)
{
    const inspected_agent agent = thg_inspected_agent_at(world, slot, true);
    const agent_trace *trace = &agent.trace;
    inspection->has_agent = true;
    inspection->traced = agent.traced;
    inspection->coasted = agent.traced && !trace->due;
    inspection->intent = intent_panel(&agent);
    inspection->facing = (throng_facing_panel){.goal = trace->goal_facing,
                                               .movement = trace->movement_direction,
                                               .desired = trace->desired_facing,
                                               .forward = vec2_normalize(unpack_vec2(agent.steering->facing))};
    inspection->steering = steering_panel(&agent);
    inspection->dormancy = dormancy_panel(&agent);
    inspection->surrender = (throng_surrender_panel){.surrendered = (agent.body->status & STATUS_SURRENDERED) != 0,
                                                     .neighbours = trace->crowding,
                                                     .settings = world->settings.surrender};
    inspection->flow = flow_panel(&agent, inspection->intent.position);
    inspection->height = thg_height_panel(&agent);
    inspection->stance = thg_stance_panel(&agent);
    thg_explain(&agent, inspection);
}

// Converts the panels' lengths and points from metres to the game's units.
static void convert_panels(game_units game, throng_inspection *panels)
{
#define PANEL(member, kind) UNIT_FIELD(throng_inspection, member, kind)
    static const unit_field members[] = {PANEL(intent.standoff_distance, LENGTH),
                                         PANEL(intent.standoff_point, POINT),
                                         PANEL(intent.position, POINT),
                                         PANEL(intent.slot, POINT),
                                         PANEL(intent.velocity, POINT),
                                         PANEL(steering.wanted_speed, LENGTH),
                                         PANEL(steering.allowed_speed, LENGTH),
                                         PANEL(steering.slide_speed, LENGTH),
                                         PANEL(dormancy.movement, LENGTH),
                                         PANEL(dormancy.anchor_distance, LENGTH),
                                         PANEL(flow.distance, LENGTH),
                                         PANEL(flow.length, LENGTH),
                                         PANEL(flow.cell_size, LENGTH),
                                         PANEL(flow.surface_height, LENGTH),
                                         PANEL(flow.height_above, LENGTH),
                                         PANEL(height.planned_rise, LENGTH),
                                         PANEL(height.wall_rise, LENGTH),
                                         PANEL(stance.post, POINT),
                                         PANEL(stance.post_distance, LENGTH),
                                         PANEL(stance.settings.call_radius, LENGTH),
                                         PANEL(stance.settings.leash, LENGTH),
                                         {0}};
    thg_fields_to_game(game, members, panels);
    thg_def_to_game(game, thg_param_find(&thg_settings_table, "dormancy", NULL)->table, &panels->dormancy.settings,
                    sizeof panels->dormancy.settings);
    if (panels->intent.target_distance > 0)
        panels->intent.target_distance = length_to_game(game, panels->intent.target_distance);
}

throng_status thg_inspect(const throng_world *world, throng_agent_id agent, throng_inspection *inspection,
                          throng_error *error)
{
    throng_inspection full = {
        .isolation = thg_isolation_of(world->crowd.muted_behaviours),
        .targets = {.registered = world->crowd.targets.ids.used - world->crowd.targets.ids.free_count,
                    .active = thg_world_count_active_targets(world),
                    .max_active = world->settings.targeting.max_active_targets}};
    if (agent.index || agent.generation) {
        TRY(thg_check_agents(agent_array(&agent, 0, 1), &world->crowd.agents, error));
        float_mode caller = thg_float_mode_enter();
        inspect_agent(world, agents_slot_of(&world->crowd.agents, agent), &full);
        convert_panels(world->units, &full);
        thg_float_mode_leave(caller);
    }
    return thg_params_export(&full, sizeof full, END_OF_FIELD(throng_inspection, why), inspection, error);
}
