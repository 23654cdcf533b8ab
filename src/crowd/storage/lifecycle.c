// Spawning, changing, relocating and despawning agents.
#include "crowd/storage/lifecycle.h"

#include "crowd/orders/orders.h"

// Metres that an agent is moved to find room, when it is handed back or has grown.
#define REGROUND_DISTANCE 4.0f

// Stands an agent at rest at a position, which becomes its home.
static void put_agent(crowd *crowd, int32_t slot, world_pos position)
{
    agents *agents = &crowd->agents;
    body *body = &agents->now.bodies[slot];
    body->x = position.x;
    body->z = position.z;
    body->y = position.y;
    body->velocity = (vec2){0, 0};
    body->status &= ~(uint32_t)(STATUS_ALOFT | STATUS_CLIMBING);
    agents->vertical_states[body->index] = (vertical_state){0};
    if (agents->aerial_states) agents->aerial_states[body->index] = (aerial_state){0};
    agents->homes[body->index] = (ground_point){position.x, position.z};
    thg_unsorted_agents_add(&crowd->unsorted, slot, body);
}

throng_agent_id thg_crowd_spawn(crowd *crowd, const crowd_step *step, const throng_spawn_def *def, uint32_t facing,
                                world_pos position)
{
    agents *agents = &crowd->agents;
    int32_t slot = thg_agents_add(agents);
    throng_agent_id id = agents_id_at(agents, slot);
    put_agent(crowd, slot, position);
    agents->now.bodies[slot].status = (def->archetype.index - 1) | (def->hold_position ? STATUS_HOLDING : 0);
    steering_state *steering = &agents->now.steering_states[slot];
    steering->facing = facing;
    steering->speed_multiplier = def->speed_multiplier;
    // An agent with no goal counts as arrived.
    steering_set_field(steering, STEERING_TRAVEL_SHIFT, THRONG_TRAVEL_ARRIVED);
    agents->user_data[id.index] = def->user_data;
    agents->target_overrides[id.index] = def->target;
    agents->target_last_seen[id.index] = (ground_point){NOWHERE, NOWHERE};
    agents->turn_change_steps[id.index] = (uint32_t)step->number;
    crowd->archetypes.items[def->archetype.index - 1].population++;
    thg_crowd_select_goal(crowd, step, slot);
    return id;
}

void thg_crowd_clear_hostile(crowd *crowd, int32_t slot)
{
    body *body = &crowd->agents.now.bodies[slot];
    if (!(body->status & STATUS_FIGHTING)) return;
    agent_extras *extras = &crowd->agents.extras[body->index];
    extras->hostile = (throng_agent_id){0};
    extras->hostile_position = (ground_point){0};
    extras->hostile_stop_distance = extras->flanking_time = 0;
    extras->flanking_side = 0;
    body->status &= ~(uint32_t)STATUS_SHOOTER;
    agent_restart_travel(body, &crowd->agents.now.steering_states[slot]);
}

void thg_crowd_set_variant(crowd *crowd, int32_t slot, archetype_variant next)
{
    archetypes *archetypes = &crowd->archetypes;
    body *body = &crowd->agents.now.bodies[slot];
    int32_t index = thg_archetypes_add_variant(archetypes, next), previous = body_archetype(body);
    if (index == previous) return;
    archetypes->items[previous].population--;
    archetypes->items[index].population++;
    body->status = (body->status & ~(uint32_t)STATUS_ARCHETYPE) | (uint32_t)index;
    if (next.drive != archetypes->items[previous].variant.drive) body->velocity = (vec2){0, 0};
    thg_crowd_clear_hostile(crowd, slot);
    agent_restart_travel(body, &crowd->agents.now.steering_states[slot]);
    // The grid sorted the agent by its old size.
    if (archetypes->shapes[index].bounding_radius > archetypes->shapes[previous].bounding_radius)
        thg_unsorted_agents_add(&crowd->unsorted, slot, body);
}

// Moves an agent to where its body fits. An agent that is high above that ground stays in the air, and falls.
static void reground_agent(crowd *crowd, const crowd_step *step, int32_t slot)
{
    const throng_grounding_settings *grounding = &step->settings->grounding;
    body *body = &crowd->agents.now.bodies[slot];
    world_pos position = body_place(body);
    if (!thg_find_standing_place(step, crowd_shape_at(crowd, slot), &position, REGROUND_DISTANCE))
        position = body_place(body);
    bool falls = grounding->enabled && body->y > position.y + grounding->max_step_height;
    if (falls) position.y = body->y;
    if (position.x != body->x || position.z != body->z || position.y != body->y)
        thg_crowd_relocate(crowd, slot, position);
    if (falls) body->status |= STATUS_ALOFT;
}

void thg_crowd_transform_agent(crowd *crowd, const crowd_step *step, int32_t slot, archetype_variant next)
{
    const body *body = &crowd->agents.now.bodies[slot];
    if (same_variant(variant_of(&crowd->archetypes, body), next)) return;
    float *damage_taken = &crowd->agents.gameplay_states[body->index].damage_taken;
    float share_lost = min_float(*damage_taken / crowd_def_at(crowd, slot)->health, 1);
    thg_crowd_set_variant(crowd, slot, next);
    *damage_taken = share_lost * crowd_def_at(crowd, slot)->health;
    if (!next.drive) reground_agent(crowd, step, slot);
    thg_crowd_select_goal(crowd, step, slot);
}

void thg_crowd_set_drive(crowd *crowd, int32_t slot, int32_t drive)
{
    archetype_variant next = variant_of(&crowd->archetypes, &crowd->agents.now.bodies[slot]);
    next.drive = drive;
    thg_crowd_set_variant(crowd, slot, next);
}

void thg_crowd_relocate(crowd *crowd, int32_t slot, world_pos position)
{
    const body *body = &crowd->agents.now.bodies[slot];
    if (variant_of(&crowd->archetypes, body).drive >= DRIVE_LINK)
        thg_crowd_set_drive(crowd, slot, THRONG_DRIVE_NONE);
    else
        forget_post(&crowd->leashes, body->index);
    put_agent(crowd, slot, position);
    agent_restart_travel(&crowd->agents.now.bodies[slot], &crowd->agents.now.steering_states[slot]);
}

void thg_crowd_despawn(crowd *crowd, int32_t slot)
{
    agents *agents = &crowd->agents;
    crowd->archetypes.items[body_archetype(&agents->now.bodies[slot])].population--;
    thg_crowd_forget_orders(crowd, slot);
    thg_agents_remove(agents, slot);
    thg_unsorted_agents_remove(&crowd->unsorted, agents->count);
    if (slot < agents->count) thg_unsorted_agents_add(&crowd->unsorted, slot, &agents->now.bodies[slot]);
}
