// Checks on callers' arrays.
#include "world/command_array.h"

#include "base/error.h"

throng_status thg_check_array(command_array array, bool is_input, throng_error *error)
{
    size_t stride = array.elements.stride;
    if (array.count < 0) return FAIL(error, THRONG_ERROR_ARGUMENT, "count is %d; it must be 0 or more", array.count);
    if (array.count > 0 && !array.elements.data)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "%s must not be null", array.name);
    if (array.count > 1 && stride < array.element_size && !(is_input && stride == 0))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "the stride of %s is %u; it must be at least %u bytes%s", array.name,
                    (unsigned)stride, (unsigned)array.element_size, is_input ? ", or 0 to repeat one value" : "");
    return THRONG_OK;
}

throng_status thg_check_positions(command_array positions, throng_error *error)
{
    for (int32_t i = 0; i < positions.count; i++) {
        throng_vec3 at = position_at(positions, i);
        if (!within_world(at))
            return FAIL(error, THRONG_ERROR_ARGUMENT, "%s[%d] is (%g, %g, %g); each part must be from %g to %g m",
                        positions.name, i, (double)at.x, (double)at.y, (double)at.z, (double)-THRONG_MAX_COORDINATE,
                        (double)THRONG_MAX_COORDINATE);
    }
    return THRONG_OK;
}

throng_status thg_check_agents(command_array ids, const agents *agents, throng_error *error)
{
    for (int32_t i = 0; i < ids.count; i++) {
        throng_agent_id id = agent_at(ids, i);
        if (!id_pool_is_live(&agents->ids, id.index, id.generation))
            return FAIL(error, THRONG_ERROR_STALE_ID, "%s[%d] (index %u, generation %u) names no live agent", ids.name,
                        i, id.index, id.generation);
    }
    return THRONG_OK;
}
