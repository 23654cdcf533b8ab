// Contact between the crowd and the props that have colliders: agents are moved out of a prop, and press on it.
#include "crowd/movement/detours.h"
#include "crowd/movement/movement.h"
#include "gameplay/props/props.h"

// An agent within this many metres of a prop can press on it.
#define PRESS_GAP 0.05f
// A sliding prop that is pressed, and is slower than this in m/s, is stuck.
#define STUCK_SPEED 0.01f

// Whether pressing on a prop gets an agent nowhere. A pushable prop is for the game to move, so it never counts.
static bool is_unyielding(const prop *prop)
{
    return prop->def.kind == THRONG_PROP_KINEMATIC ||
           (prop->def.kind == THRONG_PROP_SLIDING && prop->pressing_count > 0 &&
            vec2_length(prop->velocity) < STUCK_SPEED);
}

// Moves an agent out of a prop, by no more than the agent's radius.
static void depenetrate_agent(crowd *crowd, const crowd_step *step, int32_t slot, const proximity *contact)
{
    body *body = &crowd->agents.now.bodies[slot];
    float depth = min_float(-contact->gap, crowd_shape_at(crowd, slot)->radius);
    // The agent loses only the speed that took it in, so it keeps pace with a prop that is giving way.
    float speed_lost = clamp_float(-vec2_dot(body->velocity, contact->outward), 0, depth / step->settings->timestep);
    body->velocity = vec2_add(body->velocity, vec2_scale(contact->outward, speed_lost));
    vec2 shift = vec2_scale(contact->outward, depth);
    thg_shift_bodies(crowd, step, (slot_range){slot, slot + 1}, &shift);
    thg_unsorted_agents_add(&crowd->unsorted, slot, body);
}

// Moves the agents out of a prop, counts those that press on it, and returns their force and torque.
static prop_load collide_with_crowd(crowd *crowd, const crowd_step *step, prop *prop, key_list *slots,
                                    step_allocator allocator)
{
    const upright_shape box = prop_upright_shape(&prop->def);
    prop_load load = {{0, 0}, 0};
    bool is_obstacle = is_unyielding(prop);
    prop->pressing_count = 0;
    thg_list_nearby_agents(crowd, box.base, vec2_length(box.half_extents) + PRESS_GAP, slots, allocator);
    for (int32_t i = 0; i < slots->count; i++) {
        int32_t slot = (int32_t)slots->items[i];
        proximity contact;
        if (!measure_agent_proximity(crowd, slot, &box, &contact) || contact.gap > PRESS_GAP ||
            crowd_shape_at(crowd, slot)->inverse_mass == 0)
            continue;
        bool presses = is_heading_into(&crowd->agents.now.bodies[slot], &contact);
        if (is_obstacle)
            thg_meet_obstacle(crowd, step, &crowd->agents.now.bodies[slot], &crowd->agents.now.steering_states[slot],
                              contact.outward);
        if (contact.gap < 0) depenetrate_agent(crowd, step, slot, &contact);
        // An agent that a wall keeps inside the box pushes back.
        proximity after;
        presses |= measure_agent_proximity(crowd, slot, &box, &after) && after.gap < -PRESS_GAP;
        if (!presses || prop->def.kind == THRONG_PROP_KINEMATIC) continue;
        vec2 force = vec2_scale(contact.outward, -prop->def.force_per_agent);
        load.force = vec2_add(load.force, force);
        load.torque += vec2_cross(force, contact.closest_point);
        prop->pressing_count++;
    }
    // max_crowd_force caps the sum of the forces' magnitudes, so that it bounds the torque too.
    float scale = min_float(
        prop->def.max_crowd_force / max_float((float)prop->pressing_count * prop->def.force_per_agent, 1e-9f), 1);
    return (prop_load){vec2_scale(load.force, scale), load.torque * scale};
}

void thg_update_props(const prop_context *context, const scenery *scenery, prop_load_list *loads,
                      int32_t *steps_averaged, key_list *slots, step_allocator allocator)
{
    if (!STEP_RESERVE(loads, allocator, context->props->ids.used)) return;
    float weight = 1 / (float)++*steps_averaged;
    FOR_EACH_INDEX(index, context->props) {
        prop *each = ITEM_AT(prop, context->props, index);
        prop_load load = {{0, 0}, 0}, *mean = &loads->items[index];
        if (each->collider.generation)
            load = collide_with_crowd(context->host.crowd, context->host.step, each, slots, allocator);
        else
            each->pressing_count = 0;
        mean->force = vec2_add(vec2_scale(mean->force, 1 - weight), vec2_scale(load.force, weight));
        mean->torque = mean->torque * (1 - weight) + load.torque * weight;
        if (each->def.kind == THRONG_PROP_SLIDING && each->collider.generation)
            note_allocation(allocator, thg_slide_prop(context, scenery, index, load.force, slots, allocator));
    }
}
