// Runs the scalar kernels again for one agent, with tracing on, and changes nothing.
#define TRACING
#include "crowd/grid/neighbour_search.h"
#include "crowd/steering/update.h"

// The slot that an agent had in the last sweep, or -1. Only a despawn can have moved it since.
static int32_t swept_slot(const crowd *crowd, uint32_t agent_index)
{
    const body *bodies = crowd->agents.before.bodies;
    const grid *grid = &crowd->grid;
    int32_t slot = (int32_t)crowd->agents.ids.links[agent_index];
    if (slot < grid->count && bodies[grid->order[slot]].index == agent_index) return slot;
    for (slot = grid->count - 1; slot >= 0 && bodies[grid->order[slot]].index != agent_index;) slot--;
    return slot;
}

bool thg_crowd_trace(const crowd *crowd, const crowd_step *step, uint32_t agent_index, agent_trace *trace)
{
    int32_t slot = swept_slot(crowd, agent_index);
    if (slot < 0) return false;
    const body *body = &crowd->agents.before.bodies[crowd->grid.order[slot]];
    const steering_state *state = &crowd->agents.before.steering_states[crowd->grid.order[slot]];
    *trace = (agent_trace){.body_before = *body,
                           .body_after = *body,
                           .steering_before = *state,
                           .steering_after = *state,
                           .due = !(state->flags & STEERING_WAIT_STEPS),
                           .was_asleep = body->status & STATUS_ASLEEP,
                           .has_goal = body->status & STATUS_GOAL,
                           .zone = ZONE_NO_FIELD,
                           .blocker_index = -1,
                           .facing_source = -1};

    neighbour_search search = {0};
    int32_t list[MAX_LIST_WRITE], start = 0, length = 0, mixed = 0;
    neighbour_search_init(&search, &crowd->grid);
    list_neighbours(&search, &slot, 1, &(neighbour_lists){list, 1, 0, &start, &length, &mixed});
    simd_batch batch = {.crowd = crowd,
                        .step = step,
                        .settings = step->settings,
                        .others = crowd->agents.before.bodies,
                        .trace = trace,
                        .count = 1,
                        .bodies = {(char *)&trace->body_after},
                        .states = {(char *)&trace->steering_after},
                        .lists = {list},
                        .list_lengths = {length},
                        .mixed = {mixed}};
    batch_set_key(&batch, body);
    update_batch(&batch);
    return true;
}
