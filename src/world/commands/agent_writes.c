// Writing the fields of agents.
#include "base/error.h"
#include "crowd/orders/orders.h"
#include "gameplay/combat/status_effects.h"
#include "world/agent_fields.h"
#include "world/command.h"
#include "world/world.h"

// The longest external steering vector. The sum of the behaviours is cut to length 1, so this outweighs them all.
#define MAX_EXTERNAL_STEERING 1000.0f
// Metres that an agent is moved to find room, when it is handed back or has grown.
#define ROOM_REACH 4.0f

// Each size is spelt out, so that the copy is a plain load.
static agent_field_value value_at(command_array values, int32_t index)
{
    agent_field_value value = {.vec3 = {0}};
    if (values.element_size == sizeof value.number)
        strided_get(values.elements, index, &value, sizeof value.number);
    else if (values.element_size == sizeof value.bits)
        strided_get(values.elements, index, &value, sizeof value.bits);
    else
        strided_get(values.elements, index, &value, sizeof value.vec3);
    return value;
}

static throng_status check_number(throng_world *world, int32_t index, const char *what, float number, float min,
                                  float max)
{
    if (number >= min && number <= max) return THRONG_OK;
    return FAIL(&world->error, THRONG_ERROR_ARGUMENT, "values[%d] gives %s of %g; it must be from %g to %g", index,
                what, (double)number, (double)min, (double)max);
}

static throng_status check_value(throng_world *world, throng_agent_field field, int32_t index, int32_t slot,
                                 agent_field_value value)
{
    const crowd *crowd = &world->crowd;
    switch (field) {
    case THRONG_AGENT_ARCHETYPE:
        return thg_world_find_archetype(world, (throng_archetype_id){(uint32_t)value.integer}, &world->error)
                   ? THRONG_OK
                   : THRONG_ERROR_STALE_ID;
    case THRONG_AGENT_POSITION:
        if (variant_of(&crowd->archetypes, &crowd->agents.now.bodies[slot]).drive == THRONG_DRIVE_POSITION)
            return thg_check_positions(position_array(&value.vec3, 0, 1), &world->error);
        return FAIL(&world->error, THRONG_ERROR_STATE,
                    "the position of agents[%d] is not driven; relocate it, or write THRONG_AGENT_DRIVE first", index);
    case THRONG_AGENT_AWARENESS: return check_number(world, index, "an awareness", value.number, 0, 1);
    case THRONG_AGENT_SCALE:
        return check_number(world, index, "a scale", value.number, 1 / MAX_AGENT_SCALE, MAX_AGENT_SCALE);
    case THRONG_AGENT_DRIVE:
        return check_number(world, index, "a drive", (float)value.integer, 0, THRONG_DRIVE_POSITION);
    case THRONG_AGENT_ORDER:
        if (!value.bits || id_pool_is_live(&crowd->targets.orders.ids, value.order.index, value.order.generation))
            return THRONG_OK;
        return FAIL(&world->error, THRONG_ERROR_STALE_ID, "values[%d] names no order that is under way", index);
    case THRONG_AGENT_VELOCITY:
        return check_number(world, index, "a speed", vec2_length((vec2){value.vec3.x, value.vec3.z}), 0, SPEED_LIMIT);
    case THRONG_AGENT_YAW: return check_number(world, index, "a yaw", value.number, -YAW_LIMIT, YAW_LIMIT);
    case THRONG_AGENT_TARGET_OVERRIDE: return thg_world_check_target_override(world, value.target, &world->error);
    case THRONG_AGENT_SPEED_MULTIPLIER:
        return check_number(world, index, "a speed multiplier", value.number, 0, MAX_SPEED_MULTIPLIER);
    case THRONG_AGENT_HEALTH: return check_number(world, index, "a health", value.number, MIN_HEALTH, MAX_HEALTH);
    case THRONG_AGENT_INVULNERABLE_TIME:
        return check_number(world, index, "a time", value.number, 0, MAX_EFFECT_DURATION);
    case THRONG_AGENT_HOLD_POSITION: return check_number(world, index, "a hold flag", (float)value.integer, 0, 1);
    case THRONG_AGENT_EXTERNAL_STEERING:
        return check_number(world, index, "a steering length", vec2_length(value.vec2), 0, MAX_EXTERNAL_STEERING);
    default: return THRONG_OK;
    }
}

static bool same_vec2(vec2 a, vec2 b) { return a.x == b.x && a.z == b.z; }

static bool already_has(const throng_world *world, int32_t slot, throng_agent_field field, agent_field_value value)
{
    const crowd *crowd = &world->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    const steering_state *mind = &crowd->agents.now.steering_states[slot];
    switch (field) {
    case THRONG_AGENT_VELOCITY:
        return same_vec2(body->velocity, (vec2){value.vec3.x, value.vec3.z}) &&
               !variant_of(&crowd->archetypes, body).drive;
    case THRONG_AGENT_YAW: return thg_yaw_of_direction(unpack_vec2(mind->facing)) == value.number;
    case THRONG_AGENT_TARGET_OVERRIDE:
        return memcmp(&crowd->agents.target_overrides[body->index], &value.target, sizeof value.target) == 0;
    case THRONG_AGENT_HOLD_POSITION: return ((body->status & STATUS_HOLDING) != 0) == value.integer;
    case THRONG_AGENT_EXTERNAL_STEERING: return same_vec2(crowd->agents.external_steering[body->index], value.vec2);
    case THRONG_AGENT_AWARENESS: return steering_awareness(mind) == value.number;
    case THRONG_AGENT_INVULNERABLE_TIME:
        return status_effects_of(&world->gameplay, crowd, slot)->invulnerable_time == value.number;
    case THRONG_AGENT_SCALE: return agent_scale(&crowd->agents, body->index) == value.number;
    case THRONG_AGENT_DRIVE: return variant_of(&crowd->archetypes, body).drive == value.integer;
    case THRONG_AGENT_CLIP: return read_agent_extras(&crowd->agents, body->index)->clip == value.integer;
    case THRONG_AGENT_VARIANT: return read_agent_extras(&crowd->agents, body->index)->variant == value.integer;
    default: return false;
    }
}

static void set_status(body *body, uint32_t bit, bool on) { body->status = (body->status & ~bit) | (on ? bit : 0); }

static bool changes_form(throng_agent_field field)
{
    return field == THRONG_AGENT_ARCHETYPE || field == THRONG_AGENT_SCALE || field == THRONG_AGENT_DRIVE;
}

static archetype_variant form_after(const crowd *crowd, int32_t slot, throng_agent_field field, agent_field_value value)
{
    archetype_variant next = variant_of(&crowd->archetypes, &crowd->agents.now.bodies[slot]);
    if (field == THRONG_AGENT_ARCHETYPE) next.base = value.integer - 1;
    if (field == THRONG_AGENT_SCALE) next.size_step = thg_size_step_of(value.number);
    // Handing back does not take one off a link.
    if (field == THRONG_AGENT_DRIVE && (value.integer || next.drive < DRIVE_LINK)) next.drive = value.integer;
    return next;
}

// One that is in the air stays there, and falls.
static void find_footing_again(const playing *game, int32_t slot)
{
    crowd *crowd = game->crowd;
    body *body = &crowd->agents.now.bodies[slot];
    world_pos at = body_place(body);
    if (!thg_find_standing_place(game->step, crowd_shape_at(crowd, slot), &at, ROOM_REACH)) at = body_place(body);
    bool falls =
        game->step->settings->grounding.enabled && body->y > at.y + game->step->settings->grounding.max_step_height;
    if (falls) at.y = body->y;
    if (at.x != body->x || at.z != body->z || at.y != body->y) thg_crowd_relocate(crowd, slot, at);
    if (falls) body->status |= STATUS_ALOFT;
}

static void write_form(const playing *game, int32_t slot, throng_agent_field field, agent_field_value value)
{
    crowd *crowd = game->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    archetype_variant last = variant_of(&crowd->archetypes, body), next = form_after(crowd, slot, field, value);
    float health = crowd_def_at(crowd, slot)->health;
    if (field == THRONG_AGENT_SCALE) crowd->agents.extras[body->index].scale = value.number == 1 ? 0 : value.number;
    if (memcmp(&last, &next, sizeof last) == 0) return;
    if (field == THRONG_AGENT_DRIVE) crowd->agents.extras[body->index].driven_velocity = (vec2){0, 0};
    thg_crowd_set_variant(crowd, slot, next);
    crowd->agents.gameplay_states[body->index].damage_taken =
        min_float(crowd->agents.gameplay_states[body->index].damage_taken / health, 1) *
        crowd_def_at(crowd, slot)->health;
    if (!next.drive) find_footing_again(game, slot);
    thg_crowd_select_goal(crowd, game->step, slot);
}

static void write_field(const playing *game, int32_t slot, throng_agent_field field, agent_field_value value)
{
    crowd *crowd = game->crowd;
    const crowd_step *step = game->step;
    agents *agents = &crowd->agents;
    body *body = &agents->now.bodies[slot];
    steering_state *mind = &agents->now.steering_states[slot];
    switch (field) {
    case THRONG_AGENT_POSITION:
        body->x = to_fixed(value.vec3.x);
        body->z = to_fixed(value.vec3.z);
        body->y = value.vec3.y;
        thg_unsorted_agents_add(&crowd->unsorted, slot, body);
        break;
    case THRONG_AGENT_AWARENESS: steering_set_awareness(mind, value.number); break;
    case THRONG_AGENT_CLIP: agents->extras[body->index].clip = value.integer; return;
    case THRONG_AGENT_VARIANT: agents->extras[body->index].variant = value.integer; return;
    case THRONG_AGENT_ORDER:
        thg_crowd_set_order(crowd, step, slot, value.bits ? FIRST_ORDER_SLOT + (int32_t)value.order.index : -1);
        return;
    case THRONG_AGENT_VELOCITY:
        if (variant_of(&crowd->archetypes, body).drive >= DRIVE_LINK) return;
        body->velocity = (vec2){value.vec3.x, value.vec3.z};
        if (variant_of(&crowd->archetypes, body).drive == THRONG_DRIVE_VELOCITY)
            agents->extras[body->index].driven_velocity = body->velocity;
        if (body->status & STATUS_SETTLED) agent_restart_travel(body, mind);
        break;
    case THRONG_AGENT_YAW:
        mind->facing = pack_vec2(thg_direction_of_yaw(value.number));
        mind->turn_rate = 0;
        break;
    case THRONG_AGENT_TARGET_OVERRIDE:
        agents->target_overrides[body->index] = value.target;
        thg_crowd_select_goal(crowd, step, slot);
        break;
    case THRONG_AGENT_SPEED_MULTIPLIER: thg_set_base_speed_multiplier(game, slot, value.number); return;
    case THRONG_AGENT_HEALTH:
        agents->gameplay_states[body->index].damage_taken =
            max_float(crowd_def_at(crowd, slot)->health - value.number, 0);
        return;
    case THRONG_AGENT_INVULNERABLE_TIME:
        thg_get_or_add_status_effects(game, slot)->invulnerable_time = value.number;
        return;
    case THRONG_AGENT_HOLD_POSITION:
        set_status(body, STATUS_HOLDING, value.integer);
        agents->homes[body->index] = (ground_point){body->x, body->z};
        mind->flags &= ~(uint32_t)STEERING_WANDERING;
        agent_restart_travel(body, mind);
        thg_crowd_select_goal(crowd, step, slot);
        break;
    case THRONG_AGENT_EXTERNAL_STEERING:
        agents->external_steering[body->index] = value.vec2;
        set_status(body, STATUS_EXTERNAL_STEERING, !same_vec2(value.vec2, (vec2){0, 0}));
        if (body->status & STATUS_SETTLED) agent_restart_travel(body, mind);
        break;
    default: agents->user_data[body->index] = value.bits; return;
    }
    agent_wake(body, mind);
}

// Counts the forms that a write would bring into use. One that is there but unused counts, since it could be given away
// first.
static int32_t count_new_forms(const crowd *crowd, const command *command, throng_agent_field field)
{
    archetype_variant seen[THRONG_MAX_ARCHETYPES], last = {-1, 0, 0};
    int32_t count = 0, needed = 0;
    for (int32_t i = 0; i < command->arrays[0].count && count < THRONG_MAX_ARCHETYPES; i++) {
        archetype_variant next = form_after(crowd, agents_slot_of(&crowd->agents, agent_at(command->arrays[0], i)),
                                            field, value_at(command->arrays[1], i));
        bool is_seen = (!next.size_step && !next.drive) || memcmp(&next, &last, sizeof next) == 0;
        for (int32_t k = 0; !is_seen && k < count; k++) is_seen = memcmp(&next, &seen[k], sizeof next) == 0;
        last = next;
        if (is_seen) continue;
        seen[count++] = next;
        needed += 1 + (next.drive && next.size_step);
    }
    return needed;
}

static throng_status make_room_for_write(throng_world *world, const command *command, throng_agent_field field)
{
    crowd *crowd = &world->crowd;
    int32_t count = command->arrays[0].count;
    bool needs_extras = field == THRONG_AGENT_SCALE || field == THRONG_AGENT_DRIVE || field == THRONG_AGENT_CLIP ||
                        field == THRONG_AGENT_VARIANT ||
                        (field == THRONG_AGENT_VELOCITY && crowd->archetypes.count > crowd->archetypes.declared_count);
    if ((needs_extras && !thg_agents_allocate_extras(&crowd->agents, &world->heap)) ||
        (field == THRONG_AGENT_INVULNERABLE_TIME &&
         !LIST_RESERVE(&world->gameplay.status_effects, &world->heap, count)))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for that field of %d agents", count);
    return changes_form(field) ? thg_archetypes_reserve_variants(&crowd->archetypes, &world->heap,
                                                                 count_new_forms(crowd, command, field), &world->error)
                               : THRONG_OK;
}

static throng_status apply_write(throng_world *world, const command *command)
{
    throng_agent_field field = ((const agent_field_arguments *)command->arguments)->field;
    command_array ids = command->arrays[0], values = command->arrays[1];
    crowd *crowd = &world->crowd;
    if (thg_read_only_name(field))
        return FAIL(&world->error, THRONG_ERROR_ARGUMENT, "field is %s, which can only be read",
                    thg_read_only_name(field));
    TRY(thg_check_agents(ids, &crowd->agents, &world->error));
    bool has_news = false;
    for (int32_t i = 0; i < values.count; i++) {
        int32_t slot = agents_slot_of(&crowd->agents, agent_at(ids, i));
        TRY(check_value(world, field, i, slot, value_at(values, i)));
        has_news = has_news || !already_has(world, slot, field, value_at(values, i));
    }
    if (!has_news) return THRONG_OK;
    TRY(make_room_for_write(world, command, field));

    const crowd_step step = thg_world_make_crowd_step(world);
    const playing game = thg_world_playing(world, &step);
    for (int32_t i = 0; i < ids.count; i++) {
        int32_t slot = agents_slot_of(&crowd->agents, agent_at(ids, i));
        agent_field_value value = value_at(values, i);
        if (already_has(world, slot, field, value)) continue;
        if (changes_form(field))
            write_form(&game, slot, field, value);
        else
            write_field(&game, slot, field, value);
    }
    if (changes_form(field)) world->trace_valid = false;
    return THRONG_OK;
}

const command_kind thg_write_agents_command = {OP_WRITE_AGENTS, &thg_agent_field_arguments_table, apply_write};

throng_status throng_agents_write(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                  int32_t count, throng_agent_field field, const void *values, size_t value_stride)
{
    command_array value_array = {
        "values", {values, value_stride}, thg_agent_field_size(field), count, thg_agent_field_measure(field)};
    return thg_command_run(world, &(command){.kind = &thg_write_agents_command,
                                             .arguments = &(agent_field_arguments){field},
                                             .arrays = {agent_array(agents, agent_stride, count), value_array}});
}

throng_status throng_agent_write(throng_world *world, throng_agent_id agent, throng_agent_field field,
                                 const void *value)
{
    return throng_agents_write(world, &agent, 0, 1, field, value, 0);
}
