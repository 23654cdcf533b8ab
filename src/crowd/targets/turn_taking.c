// Turn-taking: of the agents that wait in a ring round their prey, a few at a time may go in and press.
#include "crowd/crowd.h"

// An archetype's approach behaviour, if it takes turns and has live agents; otherwise null.
static const throng_approach_behaviour *turn_taking_approach(const crowd *crowd, int32_t archetype)
{
    const throng_approach_behaviour *approach = &crowd->archetypes.items[archetype].def.behaviour.approach;
    return approach->turn_taking.enabled && crowd->archetypes.items[archetype].population ? approach : NULL;
}

// How far from its prey's body an agent can get or keep a turn; 0 for an archetype that takes no turns.
static float turn_distance(const crowd *crowd, int32_t archetype)
{
    const throng_approach_behaviour *approach = turn_taking_approach(crowd, archetype);
    if (!approach) return 0;
    return crowd->archetypes.shapes[archetype].radius + approach->standoff + approach->turn_taking.queue_distance +
           TURN_KEEPING_GAP;
}

static void set_turn(crowd *crowd, const crowd_step *step, int32_t slot, bool has_turn)
{
    body *body = &crowd->agents.now.bodies[slot];
    steering_state *steering = &crowd->agents.now.steering_states[slot];
    steering->flags = (steering->flags & ~(uint32_t)STEERING_HAS_TURN) | (has_turn ? STEERING_HAS_TURN : 0);
    crowd->agents.turn_change_steps[body->index] = (uint32_t)step->number;
    agent_restart_travel(body, steering);
}

// Ends the turns at one target that have run out. It gives out at most one turn, so that attackers set off one after
// another.
static void update_turns_at_target(crowd *crowd, const crowd_step *step, int32_t goal_slot, outline part,
                                   float distance)
{
    int32_t holders = 0, next = -1, next_limit = 0;
    uint32_t longest_wait = 0;
    for (grid_iterator runs = thg_grid_iterator_start(&crowd->grid, part.centre,
                                                      vec2_length(part.half_extents) + part.radius + distance);
         thg_grid_iterator_next(&runs);) {
        for (int32_t slot = runs.begin; slot < runs.end; slot++) {
            const body *body = &crowd->agents.now.bodies[slot];
            const steering_state *steering = &crowd->agents.now.steering_states[slot];
            const throng_approach_behaviour *approach = turn_taking_approach(crowd, body_archetype(body));
            if (!approach || status_goal_slot(body->status) != goal_slot) continue;
            uint32_t steps = (uint32_t)step->number - crowd->agents.turn_change_steps[body->index];
            if (steering->flags & STEERING_HAS_TURN) {
                if ((float)steps * step->settings->timestep < approach->turn_taking.cycle_time)
                    holders++;
                else
                    set_turn(crowd, step, slot, false);
            } else if (steering_field(steering, STEERING_STATE_SHIFT) == THRONG_STATE_PRESSING &&
                       steps > longest_wait) {
                // A waiting agent's standoff point is on the ring, so the agents that press are the front rank.
                next = slot;
                next_limit = approach->turn_taking.max_attackers;
                longest_wait = steps;
            }
        }
    }
    if (holders < next_limit) set_turn(crowd, step, next, true);
}

void thg_crowd_update_turn_taking(crowd *crowd, const crowd_step *step)
{
    float distance = 0;
    for (int32_t archetype = 0; archetype < crowd->archetypes.count; archetype++)
        distance = max_float(distance, turn_distance(crowd, archetype));
    if (distance == 0) return;
    distance += crowd->grid.drift;
    const targets *targets = &crowd->targets;
    FOR_EACH_INDEX(index, targets) {
        const target *prey = &targets->items[index];
        if (prey->slot >= 0 && !prey->def.destination)
            update_turns_at_target(crowd, step, prey->slot, outline_of_target(&prey->def, index), distance);
    }
}
