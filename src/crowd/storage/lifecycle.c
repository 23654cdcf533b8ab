#include "crowd/storage/lifecycle.h"

// Stands an agent at a place, which becomes its home.
static void put_agent(crowd *crowd, int32_t slot, world_pos at)
{
    agents *agents = &crowd->agents;
    body *body = &agents->now.bodies[slot];
    body->x = at.x;
    body->z = at.z;
    body->y = at.y;
    body->velocity = (vec2){0, 0};
    body->status &= ~(uint32_t)(STATUS_ALOFT | STATUS_CLIMBING);
    agents->vertical_states[body->index] = (vertical_state){0, NO_SUPPORT};
    agents->homes[body->index] = (ground_point){at.x, at.z};
    thg_unsorted_agents_add(&crowd->unsorted, slot, body);
}

throng_agent_id thg_crowd_spawn(crowd *crowd, const crowd_step *step, const throng_spawn_def *def, uint32_t facing,
                                world_pos at)
{
    agents *agents = &crowd->agents;
    int32_t slot = thg_agents_add(agents);
    throng_agent_id id = agents_id_at(agents, slot);
    put_agent(crowd, slot, at);
    agents->now.bodies[slot].status = (def->archetype.index - 1) | (def->hold_position ? STATUS_HOLDING : 0);
    steering_state *mind = &agents->now.steering_states[slot];
    mind->facing = facing;
    mind->speed_multiplier = def->speed_multiplier;
    // It has nowhere to go until it has a goal.
    steering_set_field(mind, STEERING_TRAVEL_SHIFT, THRONG_TRAVEL_ARRIVED);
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
    agent_extras *own = &crowd->agents.extras[body->index];
    own->hostile = (throng_agent_id){0};
    own->hostile_position = (ground_point){0};
    own->hostile_stop_distance = 0;
    body->status &= ~(uint32_t)STATUS_FIGHTING;
    agent_restart_travel(body, &crowd->agents.now.steering_states[slot]);
}

void thg_crowd_set_variant(crowd *crowd, int32_t slot, archetype_variant next)
{
    archetypes *kinds = &crowd->archetypes;
    body *body = &crowd->agents.now.bodies[slot];
    int32_t index = thg_archetypes_add_variant(kinds, next), last = body_archetype(body);
    if (index == last) return;
    kinds->items[last].population--;
    kinds->items[index].population++;
    body->status = (body->status & ~(uint32_t)STATUS_ARCHETYPE) | (uint32_t)index;
    if (next.drive != kinds->items[last].variant.drive) body->velocity = (vec2){0, 0};
    thg_crowd_clear_hostile(crowd, slot);
    agent_restart_travel(body, &crowd->agents.now.steering_states[slot]);
    // The grid knows it by its old size.
    if (kinds->shapes[index].bounding_radius > kinds->shapes[last].bounding_radius)
        thg_unsorted_agents_add(&crowd->unsorted, slot, body);
}

void thg_crowd_set_drive(crowd *crowd, int32_t slot, int32_t drive)
{
    archetype_variant next = variant_of(&crowd->archetypes, &crowd->agents.now.bodies[slot]);
    next.drive = drive;
    thg_crowd_set_variant(crowd, slot, next);
}

void thg_crowd_relocate(crowd *crowd, int32_t slot, world_pos at)
{
    if (variant_of(&crowd->archetypes, &crowd->agents.now.bodies[slot]).drive >= DRIVE_LINK)
        thg_crowd_set_drive(crowd, slot, THRONG_DRIVE_NONE);
    put_agent(crowd, slot, at);
    agent_restart_travel(&crowd->agents.now.bodies[slot], &crowd->agents.now.steering_states[slot]);
}

void thg_crowd_despawn(crowd *crowd, int32_t slot)
{
    agents *agents = &crowd->agents;
    crowd->archetypes.items[body_archetype(&agents->now.bodies[slot])].population--;
    thg_agents_remove(agents, slot);
    thg_unsorted_agents_remove(&crowd->unsorted, agents->count);
    if (slot < agents->count) thg_unsorted_agents_add(&crowd->unsorted, slot, &agents->now.bodies[slot]);
}
