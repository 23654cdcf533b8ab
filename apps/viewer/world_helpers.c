// Reads entities, settings and drawn positions from a world, for the rest of the viewer.
#include "world_helpers.h"

void list_entities(const throng_world *world, throng_kind kind, ref_list *list)
{
    LIST_RESIZE(*list, (size_t)throng_world_list(world, kind, NULL, 0));
    throng_world_list(world, kind, list->items, (int32_t)list->count);
}

throng_settings world_settings(const throng_world *world)
{
    throng_settings settings = throng_default_settings();
    throng_world_get_settings(world, &settings, NULL);
    return settings;
}

bool modifier_belongs_to_prop(const throng_world *world, throng_ref modifier, const ref_list *props)
{
    throng_modifier_def def = throng_default_modifier_def();
    throng_prop_def prop = throng_default_prop_def(THRONG_PROP_BREAKABLE);
    throng_modifier_get(world, ID_OF(modifier, modifier), &def, NULL);
    for (size_t i = 0; i < props->count; i++)
        if (throng_prop_get(world, ID_OF(prop, props->items[i]), &prop, NULL) == THRONG_OK &&
            vec3_length(sub(prop.position, def.position)) == 0 && prop.yaw == def.yaw)
            return true;
    return false;
}

double world_seconds(const throng_world *world)
{
    return (double)throng_world_step_count(world) * world_settings(world).timestep;
}

vec3 target_velocity(const throng_world *world, throng_target_id target)
{
    throng_target_state state = {.size = sizeof state};
    throng_target_get_state(world, target, &state, NULL);
    return state.velocity;
}

bool get_drawn_target(const throng_world *world, throng_target_id target, float lag, throng_target_def *def)
{
    *def = throng_default_target_def();
    if (throng_target_get(world, target, def, NULL) != THRONG_OK) return false;
    def->position = add_scaled(def->position, target_velocity(world, target), -lag);
    return true;
}

bool get_drawn_agent_position(const throng_world *world, throng_agent_id agent, float lag, vec3 *position)
{
    vec3 velocity = {0, 0, 0};
    if (throng_agent_read(world, agent, THRONG_AGENT_POSITION, position, NULL) != THRONG_OK) return false;
    throng_agent_read(world, agent, THRONG_AGENT_VELOCITY, &velocity, NULL);
    *position = add_scaled(*position, velocity, -lag);
    return true;
}

vec3 carrier_position(const throng_world *world, throng_ref carrier, float lag)
{
    throng_target_def target;
    vec3 at = {0, 0, 0};
    if (carrier.kind == THRONG_KIND_TARGET && get_drawn_target(world, ID_OF(target, carrier), lag, &target))
        return target.position;
    if (carrier.kind == THRONG_KIND_AGENT)
        throng_agent_read(world, throng_ref_agent(carrier), THRONG_AGENT_DRAWN_POSITION, &at, NULL);
    return at;
}

float height_above_ground(const throng_world *world, vec3 point)
{
    enum { MAX_HEIGHT = 100 };
    throng_cast_def down = throng_default_cast_def(point, clamp_to_world(offset_y(point, -MAX_HEIGHT)));
    throng_collider_hit hit = {.size = sizeof hit};
    throng_world_cast_colliders(world, &down, &hit, NULL);
    return hit.collider.generation ? hit.distance : fmaxf(point.y, 1);
}

// Finds the agent in a storage slot or, if `slot` is -1, the agent whose id has an index.
static throng_agent_id find_by_slot_or_index(const throng_world *world, int32_t slot, uint32_t index)
{
    ref_list agents = {0};
    list_entities(world, THRONG_KIND_AGENT, &agents);
    throng_ref found = {0};
    for (size_t i = 0; i < agents.count; i++)
        if (slot < 0 ? agents.items[i].index == index : i == (size_t)slot) found = agents.items[i];
    free(agents.items);
    return throng_ref_agent(found);
}

throng_agent_id agent_with_index(const throng_world *world, uint32_t index)
{
    return find_by_slot_or_index(world, -1, index);
}
throng_agent_id agent_in_slot(const throng_world *world, int32_t slot)
{
    return find_by_slot_or_index(world, slot, UINT32_MAX);
}
