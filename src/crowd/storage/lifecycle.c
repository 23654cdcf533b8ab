#include "crowd/life.h"

// Stands an agent at a place, which becomes its home.
static void put_agent(crowd *crowd, int32_t slot, place at)
{
    agents *agents = &crowd->agents;
    body *body = &agents->now.bodies[slot];
    body->x = at.x;
    body->z = at.z;
    body->y = at.y;
    body->velocity = (vec2){0, 0};
    body->status &= ~(uint32_t)(STATUS_ALOFT | STATUS_CLIMBING);
    agents->verticals[body->index] = (vertical){0, NO_SUPPORT};
    agents->homes[body->index] = (ground_point){at.x, at.z};
    strays_add(&crowd->strays, slot, body);
}

throng_agent_id crowd_spawn(crowd *crowd, const crowd_step *step, const throng_spawn_def *def, uint32_t facing,
                            place at)
{
    agents *agents = &crowd->agents;
    int32_t slot = agents_add(agents);
    throng_agent_id id = agents_id_at(agents, slot);
    put_agent(crowd, slot, at);
    agents->now.bodies[slot].status = (def->archetype.index - 1) | (def->hold_position ? STATUS_HOLDING : 0);
    mind *mind = &agents->now.minds[slot];
    mind->facing = facing;
    mind->speed_multiplier = def->speed_multiplier;
    // It has nowhere to go until it has a goal.
    mind_set_field(mind, MIND_TRAVEL_SHIFT, THRONG_TRAVEL_ARRIVED);
    agents->user_data[id.index] = def->user_data;
    agents->overrides[id.index] = def->target;
    agents->last_seen[id.index] = (ground_point){NOWHERE, NOWHERE};
    agents->turn_steps[id.index] = (uint32_t)step->number;
    crowd->archetypes.items[def->archetype.index - 1].population++;
    crowd_choose_goal(crowd, step, slot);
    return id;
}

void crowd_drop_foe(crowd *crowd, int32_t slot)
{
    body *body = &crowd->agents.now.bodies[slot];
    if (!(body->status & STATUS_FIGHTING)) return;
    extra *own = &crowd->agents.extras[body->index];
    own->foe = (throng_agent_id){0};
    own->foe_at = (ground_point){0};
    own->foe_distance = 0;
    body->status &= ~(uint32_t)STATUS_FIGHTING;
    agent_restart(body, &crowd->agents.now.minds[slot]);
}

void crowd_reform(crowd *crowd, int32_t slot, form next)
{
    archetypes *kinds = &crowd->archetypes;
    body *body = &crowd->agents.now.bodies[slot];
    int32_t index = archetypes_derive(kinds, next), last = body_archetype(body);
    if (index == last) return;
    kinds->items[last].population--;
    kinds->items[index].population++;
    body->status = (body->status & ~(uint32_t)STATUS_ARCHETYPE) | (uint32_t)index;
    if (next.drive != kinds->items[last].form.drive) body->velocity = (vec2){0, 0};
    crowd_drop_foe(crowd, slot);
    agent_restart(body, &crowd->agents.now.minds[slot]);
    // The grid knows it by its old size.
    if (kinds->shapes[index].reach > kinds->shapes[last].reach) strays_add(&crowd->strays, slot, body);
}

void crowd_drive(crowd *crowd, int32_t slot, int32_t drive)
{
    form next = form_of(&crowd->archetypes, &crowd->agents.now.bodies[slot]);
    next.drive = drive;
    crowd_reform(crowd, slot, next);
}

void crowd_relocate(crowd *crowd, int32_t slot, place at)
{
    if (form_of(&crowd->archetypes, &crowd->agents.now.bodies[slot]).drive >= DRIVE_LINK)
        crowd_drive(crowd, slot, THRONG_DRIVE_NONE);
    put_agent(crowd, slot, at);
    agent_restart(&crowd->agents.now.bodies[slot], &crowd->agents.now.minds[slot]);
}

void crowd_despawn(crowd *crowd, int32_t slot)
{
    agents *agents = &crowd->agents;
    crowd->archetypes.items[body_archetype(&agents->now.bodies[slot])].population--;
    agents_remove(agents, slot);
    strays_drop(&crowd->strays, agents->count);
    if (slot < agents->count) strays_add(&crowd->strays, slot, &agents->now.bodies[slot]);
}
