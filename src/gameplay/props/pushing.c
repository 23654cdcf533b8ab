// A crowd against the props that have crates: agents are moved out of them, and press on them.
#include "crowd/movement/movement.h"
#include "gameplay/props/props.h"

// A body within this many metres presses.
#define PRESS_GAP 0.05f

static void move_out(const playing *game, int32_t slot, const proximity *stands)
{
    crowd *crowd = game->crowd;
    body *body = &crowd->agents.now.bodies[slot];
    float depth = min_float(-stands->gap, crowd_shape_at(crowd, slot)->radius);
    // It loses only the speed that took it in, so it keeps pace with a prop that is giving way.
    float lost = clamp_float(-vec2_dot(body->velocity, stands->outward), 0, depth / game->step->settings->timestep);
    body->velocity = vec2_add(body->velocity, vec2_scale(stands->outward, lost));
    vec2 shift = vec2_scale(stands->outward, depth);
    thg_shift_bodies(crowd, game->step, (slot_range){slot, slot + 1}, &shift);
    thg_unsorted_agents_add(&crowd->unsorted, slot, body);
}

static prop_load meet_crowd(const playing *game, prop *own)
{
    const crowd *crowd = game->crowd;
    const upright_shape box = prop_upright_shape(&own->def);
    prop_load load = {{0, 0}, 0};
    thg_list_nearby_agents(game, box.base, vec2_length(box.half_extents) + PRESS_GAP);
    for (int32_t i = 0; i < game->play->keys.count; i++) {
        int32_t slot = (int32_t)game->play->keys.items[i];
        const body *body = &crowd->agents.now.bodies[slot];
        proximity stands;
        if (!measure_agent_proximity(crowd, slot, &box, &stands) || stands.gap > PRESS_GAP ||
            crowd_shape_at(crowd, slot)->inverse_mass == 0)
            continue;
        bool presses = is_heading_into(body, &stands);
        if (stands.gap < 0) move_out(game, slot, &stands);
        // One that a wall keeps in the box pushes back.
        proximity after;
        presses |= measure_agent_proximity(crowd, slot, &box, &after) && after.gap < -PRESS_GAP;
        if (!presses || own->def.kind == THRONG_PROP_KINEMATIC) continue;
        vec2 force = vec2_scale(stands.outward, -own->def.force_per_agent);
        load.force = vec2_add(load.force, force);
        load.torque += vec2_cross(force, stands.closest_point);
        own->pressing_count++;
    }
    // The cap is on the sum of their sizes, so that it bounds the torque too.
    float share = min_float(
        own->def.max_crowd_force / max_float((float)own->pressing_count * own->def.force_per_agent, 1e-9f), 1);
    return (prop_load){vec2_scale(load.force, share), load.torque * share};
}

void thg_update_props(const playing *game)
{
    gameplay *play = game->play;
    if (!note_memory(game, LIST_RESERVE(&play->prop_loads, game->heap, play->props.ids.used))) return;
    float share = 1 / (float)++play->steps_averaged;
    FOR_EACH_INDEX(index, &play->props) {
        prop *own = ITEM_AT(prop, &play->props, index);
        own->pressing_count = 0;
        prop_load load = own->collider.generation ? meet_crowd(game, own) : (prop_load){{0, 0}, 0},
                  *mean = &play->prop_loads.items[index];
        mean->force = vec2_add(vec2_scale(mean->force, 1 - share), vec2_scale(load.force, share));
        mean->torque = mean->torque * (1 - share) + load.torque * share;
        if (own->def.kind == THRONG_PROP_SLIDING && own->collider.generation) thg_slide_prop(game, index, load.force);
    }
}
