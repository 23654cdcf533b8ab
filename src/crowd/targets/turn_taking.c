// Turn-taking: of the agents that wait in a ring round their prey, a few at a time may go in and press.
#include "crowd/crowd.h"

static const throng_approach_behaviour *turn_taker(const crowd *crowd, int32_t archetype)
{
    const throng_approach_behaviour *approach = &crowd->archetypes.items[archetype].def.behaviour.approach;
    return approach->turn_taking.enabled && crowd->archetypes.items[archetype].population ? approach : NULL;
}

// How far from its prey's body an archetype can get or keep a turn; 0 for one that takes none.
static float turn_reach(const crowd *crowd, int32_t archetype)
{
    const throng_approach_behaviour *approach = turn_taker(crowd, archetype);
    if (!approach) return 0;
    return crowd->archetypes.shapes[archetype].radius + approach->standoff + approach->turn_taking.queue_distance +
           TURN_KEEPING_GAP;
}

static void set_turn(crowd *crowd, const crowd_step *step, int32_t slot, bool has_turn)
{
    body *body = &crowd->agents.now.bodies[slot];
    steering_state *mind = &crowd->agents.now.steering_states[slot];
    mind->flags = (mind->flags & ~(uint32_t)STEERING_HAS_TURN) | (has_turn ? STEERING_HAS_TURN : 0);
    crowd->agents.turn_change_steps[body->index] = (uint32_t)step->number;
    agent_restart_travel(body, mind);
}

// Gives out at most one turn, so that attackers set off one after another.
static void take_turns_at(crowd *crowd, const crowd_step *step, int32_t goal_slot, outline part, float reach)
{
    int32_t holders = 0, next = -1, next_limit = 0;
    uint32_t longest_wait = 0;
    for (grid_iterator walk =
             thg_grid_iterator_start(&crowd->grid, part.centre, vec2_length(part.half_extents) + part.radius + reach);
         thg_grid_iterator_next(&walk);) {
        for (int32_t slot = walk.begin; slot < walk.end; slot++) {
            const body *body = &crowd->agents.now.bodies[slot];
            const steering_state *mind = &crowd->agents.now.steering_states[slot];
            const throng_approach_behaviour *approach = turn_taker(crowd, body_archetype(body));
            if (!approach || status_goal_slot(body->status) != goal_slot) continue;
            uint32_t steps = (uint32_t)step->number - crowd->agents.turn_change_steps[body->index];
            if (mind->flags & STEERING_HAS_TURN) {
                if ((float)steps * step->settings->timestep < approach->turn_taking.cycle_time)
                    holders++;
                else
                    set_turn(crowd, step, slot, false);
            } else if (steering_field(mind, STEERING_STATE_SHIFT) == THRONG_STATE_PRESSING && steps > longest_wait) {
                // A waiting agent's standoff point is on the ring, so these are the front rank.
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
    float reach = 0;
    for (int32_t archetype = 0; archetype < crowd->archetypes.count; archetype++)
        reach = max_float(reach, turn_reach(crowd, archetype));
    if (reach == 0) return;
    reach += crowd->grid.drift;
    const targets *targets = &crowd->targets;
    FOR_EACH_INDEX(index, targets) {
        const target *prey = &targets->items[index];
        if (prey->slot >= 0 && !prey->def.destination)
            take_turns_at(crowd, step, prey->slot, outline_of_target(&prey->def, index), reach);
    }
}
