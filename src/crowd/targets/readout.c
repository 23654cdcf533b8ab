// The crowd readout: how many agents touch each target, how hard they press, and which directions they block.
#include "crowd/crowd.h"

// Bodies within this many metres count as touching.
#define TOUCH_GAP 0.1f

// Adds one agent's contact and blocking to the readout of a target with an outline and a height.
static void add_agent(throng_readout *readout, const crowd *crowd, const body *body, const outline *shape, float height,
                      float radius)
{
    const throng_archetype_def *def = &crowd->archetypes.items[body_archetype(body)].def;
    vec2 facing = shape->forward, offset = vec2_scale(outline_offset(shape, body_place(body)), -1),
         outward = vec2_normalize(offset);
    float gap = vec2_length(offset) - shape->radius - def->radius;
    if (body->y >= shape->centre.y + height || shape->centre.y >= body->y + def->height) return;
    if (gap <= TOUCH_GAP) {
        float press = def->mass * max_float(-vec2_dot(vec2_normalize(unpack_vec2(body->heading)), outward), 0);
        readout->touching++;
        readout->pressure += press;
        readout->push = vec2_sub(readout->push, vec2_scale(outward, press));
    }
    if (gap >= radius) return;
    // A body blocks each direction in which the target would walk into it.
    float nearness = min_float(1 - gap / radius, 1), width = shape->radius + def->radius;
    vec2 local = {vec2_cross(offset, facing), vec2_dot(offset, facing)};
    for (int sector = 0; sector < THRONG_READOUT_SECTORS; sector++) {
        vec2 way = thg_direction_of_yaw((float)sector * (2 * PI / THRONG_READOUT_SECTORS));
        float aside = vec2_cross(way, local) / width;
        if (vec2_dot(way, local) > 0 && fabsf(aside) < 1)
            readout->blocked[sector] = max_float(readout->blocked[sector], nearness * (1 - aside * aside));
    }
}

void thg_crowd_update_readouts(crowd *crowd, const crowd_step *step)
{
    float radius = step->settings->readout.radius;
    float search = max_float(radius, TOUCH_GAP) + crowd->grid.largest_radius + crowd->grid.drift;
    FOR_EACH_INDEX(index, &crowd->targets) {
        target *target = &crowd->targets.items[index];
        target->readout = (throng_readout){0};
        if (!target->def.enabled) continue;
        outline shape = outline_of_target(&target->def, index);
        for (grid_iterator runs = thg_grid_iterator_start(&crowd->grid, shape.centre,
                                                          vec2_length(shape.half_extents) + shape.radius + search);
             thg_grid_iterator_next(&runs);)
            for (int32_t slot = runs.begin; slot < runs.end; slot++)
                add_agent(&target->readout, crowd, &crowd->agents.now.bodies[slot], &shape, target->def.height, radius);
    }
}
