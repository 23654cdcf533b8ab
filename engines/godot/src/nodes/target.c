// ThrongTarget3D and ThrongTarget2D: prey, or a destination.
#include "nodes/entity.h"
#include "world/records.h"

#include <stdio.h>

typedef struct target_node {
    entity_node entity;
    gd_value facing_offset_deg;
    char name[THRONG_NAME_SIZE];
} target_node;

static bool complete_target(entity_node *node, entity_def *def)
{
    const float radians_per_degree = 0.017453292f;
    target_node *target = (target_node *)node;
    if (node->is_edited)
        snprintf(target->name, sizeof target->name, "%s", gd_to_text(gd_call(gd_self(node), "get_name")));
    memcpy(def->target.name, target->name, sizeof target->name);
    def->target.position = entity_position(node, 0, &def->target.yaw);
    def->target.yaw += gd_to_float(target->facing_offset_deg) * radians_per_degree;
    return true;
}

// Setting the def would be a jump, which gives the target no velocity.
static void move_target(entity_node *node, const entity_def *def)
{
    throng_target_def *applied = &node->applied.target;
    throng_target_id id = ID_OF(target, node->thing);
    throng_vec3 from = applied->position, to = def->target.position;
    float rate = 1 / node->world->sync_seconds;
    throng_vec3 velocity = {(to.x - from.x) * rate, (to.y - from.y) * rate, (to.z - from.z) * rate};
    // No call turns a target and derives its velocity too. A turning leap is too fast to be given as one, and is a
    // jump.
    throng_status status = def->target.yaw == applied->yaw
                               ? throng_target_set_position(node->world->sim, id, to)
                               : throng_target_set_motion(node->world->sim, id, to, velocity, def->target.yaw);
    if (status != THRONG_OK) return;
    applied->position = to;
    applied->yaw = def->target.yaw;
}

static void refresh_target(entity_node *node)
{
    throng_target_def now = node->def.target;
    if (now.health == 0 || node->is_refused || thing_get(node->world->sim, node->thing, &now) != THRONG_OK) return;
    node->def.target.health = node->applied.target.health = now.health;
    node->def.target.enabled = node->applied.target.enabled = now.enabled;
}

#define RECORD throng_readout
static const record_member readout_members[] = {
    MEMBER(touching, INT), MEMBER(pressure, FLOAT), MEMBER(push, PLANAR), {0}};
#undef RECORD

static gd_value get_readout(gd_invocation call)
{
    entity_node *node = call.self;
    throng_readout readout = {.size = sizeof readout};
    throng_error error;
    if (!read_succeeded(throng_target_get_readout(node->world->sim, ID_OF(target, node->thing), &readout, &error),
                        &error))
        return gd_nil();
    gd_value result = record_value(node->world, readout_members, &readout),
             blocked = gd_packed(GD_FLOATS, THRONG_READOUT_SECTORS);
    memcpy(gd_write(blocked), readout.blocked, sizeof readout.blocked);
    gd_put(result, "blocked", blocked);
    return result;
}

static throng_target_state read_target_state(const entity_node *node)
{
    throng_target_state state = {.size = sizeof state, .slot = -1};
    throng_target_get_state(node->world->sim, ID_OF(target, node->thing), &state, NULL);
    return state;
}

static gd_value get_slot(gd_invocation call) { return gd_int(read_target_state(call.self).slot); }

static gd_value get_target_velocity(gd_invocation call)
{
    return point_value(((gd_instance *)call.self)->dimensions, read_target_state(call.self).velocity);
}

static void bind_target(gd_class *class)
{
    entity_bind(class);
    gd_bind_property(
        class, (gd_property){
                   "facing_offset_deg: float",
                   gd_class_dimensions(class) == 3
                       ? "Turns its facing and its box from the node's +Z. Use 180 for a character that looks along -Z."
                       : "Turns its facing and its box from the node's +Y. Use 90 for a character that looks along +X.",
                   GD_HINT_RANGE, "-180,180,1,degrees", .offset = offsetof(target_node, facing_offset_deg),
                   .changed = entity_changed});
    bind_entity_method(class, "get_readout() -> Dictionary", get_readout,
                       "How the crowd bore on it in the last step: the agents [code]touching[/code] it, their "
                       "[code]pressure[/code] in "
                       "kilograms, the same as a vector in [code]push[/code], and how [code]blocked[/code] each of "
                       "eight directions is, "
                       "from straight ahead. It needs [member ThrongSettings.readout_enabled].");
    bind_entity_method(class, "get_slot() -> int", get_slot, "The slot that it is chased in, or -1.");
    bind_entity_method(class, "get_velocity() -> Vector#", get_target_velocity, "Its velocity, as the crowd sees it.");
    gd_bind_signal(class, "damaged(amount: float, source: Variant, knockback: Vector#)",
                   "It has been dealt a blow. [param source] is an agent, a node or null, and [param knockback] is an "
                   "impulse for the game to apply.");
    gd_bind_signal(class, "died()", "Its [member health] has run out, and it is no longer [member enabled].");
    gd_bind_signal(class, "agent_arrived(agent: int)",
                   "An agent has come to rest at this [member destination], or behind those who have.");
}

const gd_class_def target_class = {
    .name = "ThrongTarget#D",
    .parent = "Node#D",
    .brief = "What agents chase or go to: the player, a base or an exit.",
    .help = "Make it a child of any node, at that node's feet. It finds the nearest [ThrongWorld#D] by itself. A "
            "static body that is its parent is left out of the level, unless it is a [member destination], so give a "
            "building's size in [member half_width] and [member half_depth].",
    .size = sizeof(target_node),
    .data = &(const entity_kind){THRONG_KIND_TARGET,
                                 {"target_def", .left_out = "position yaw user_data"},
                                 "height",
                                 .complete = complete_target,
                                 .move = move_target,
                                 .refresh = refresh_target},
    .bind = bind_target,
    ENTITY_FUNCTIONS,
};
