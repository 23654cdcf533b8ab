// Finds and checks the carriers of entities.
#include "gameplay/carrier.h"

#include "base/error.h"

bool thg_find_carrier(const crowd *crowd, throng_ref carrier, vec3 *feet)
{
    *feet = (vec3){0, 0, 0};
    if (carrier.kind == THRONG_KIND_TARGET) {
        const target *found = targets_find(&crowd->targets, (throng_target_id){carrier.index, carrier.generation});
        if (found) *feet = found->def.position;
        return found != NULL;
    }
    int32_t slot = agents_slot_of(&crowd->agents, throng_ref_agent(carrier));
    if (slot >= 0) *feet = world_pos_to_vec3(body_place(&crowd->agents.now.bodies[slot]));
    return slot >= 0 || carrier.kind == THRONG_KIND_NONE;
}

throng_status thg_check_carrier(const crowd *crowd, throng_ref carrier, throng_error *error)
{
    vec3 feet;
    if (thg_find_carrier(crowd, carrier, &feet)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_STALE_ID, "carrier must be a live agent, a target, or none");
}
