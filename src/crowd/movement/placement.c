// Finding room for a body in the level, outside a step.
#include "crowd/life.h"
#include "crowd/motion.h"
#include "nav/surface.h"

// A body that overlaps obstacles is eased out of them at most this many times, until this share of its radius is left.
enum { MOST_EASINGS = 64, EXIT_DIRECTIONS = 16 };
#define FITTING_DEPTH 0.05f

static bool stand_on_colliders(const crowd_step *step, const shape *shape, place *at, float reach)
{
    const throng_grounding_settings *grounding = &step->settings->grounding;
    if (shape->flying || !grounding->enabled) return true;
    walker body = walker_for(step, shape, step->level.colliders, TAG_ALL);
    body.layers = grounding->mask;
    // Ground below is taken however far down, and ground above only when there is none.
    for (int attempt = 0; attempt < 2; attempt++) {
        place from = {at->x, at->z, at->y + (float)attempt * reach};
        float ground = body.colliders->count
                           ? probe_ground(&body, from, 2 * THRONG_MAX_COORDINATE, grounding->probe_radius)
                           : -INFINITY;
        if (step->level.has_floor && (from.y >= -body.step || attempt)) ground = max_float(ground, 0);
        if (ground == -INFINITY) continue;
        at->y = ground;
        return true;
    }
    return false;
}

static bool ease_out_of(const crowd_step *step, const collider_set *set, int tag, const shape *shape, place *at)
{
    walker body = walker_for(step, shape, set, tag);
    for (int easing = 0; set->count && easing < MOST_EASINGS; easing++) {
        passage eased = pass_obstacles(&body, *at, *at);
        *at = eased.end;
        if (eased.depth <= FITTING_DEPTH * shape->radius) return true;
    }
    return !set->count;
}

// Whether there is ground at a place that a bake has left out, by its bounds or by trimming a plain.
static bool stands_beyond(const crowd_step *step, const surface *baked, const shape *shape, place at, float reach)
{
    const surface_frame *frame = &baked->frame;
    double column = (to_metres(at.x) - frame->origin_x) / frame->cell_size,
           row = (to_metres(at.z) - frame->origin_z) / frame->cell_size;
    bool is_within = column >= 0 && column < frame->columns && row >= 0 && row < frame->rows;
    return !is_within && !frame->flat && !frame->grows && stand_on_colliders(step, shape, &at, reach);
}

bool find_room(const crowd_step *step, const shape *shape, place *at, float reach)
{
    place wanted = *at;
    const surface *baked = step->navigator && !shape->flying ? navigator_surface(step->navigator) : NULL;
    bool on_surface = baked && !stands_beyond(step, baked, shape, *at, reach) &&
                      navigator_settle(step->navigator, at, shape->radius, reach);
    // Beyond its bounds, a surface of meshes leaves the level to the colliders.
    if (baked && !on_surface && (baked->frame.flat || surface_covers(baked, surface_spot(baked, at->x, at->z))))
        return false;
    if (!on_surface && !stand_on_colliders(step, shape, at, reach)) return false;
    place grounded = *at;
    if (!ease_out_of(step, step->level.blockers, TAG_ALL, shape, at)) return false;
    if ((!on_surface || step->level.has_loose) &&
        !ease_out_of(step, step->level.colliders, on_surface ? TAG_LOOSE : TAG_ALL, shape, at))
        return false;
    if (at->x == grounded.x && at->z == grounded.z) return true;
    bool stands = on_surface ? navigator_settle(step->navigator, at, shape->radius, reach)
                             : stand_on_colliders(step, shape, at, reach);
    return stands && vec2_length(place_offset(wanted, *at)) <= reach;
}

// Where a body gets to, going one way until it is clear of a stamp. False when walls are in the way.
static bool leave_by(const crowd_step *step, const shape *shape, const stamp *under, vec2 way, place *at)
{
    vec2 offset = place_offset(place_of(under->centre), *at);
    float near = 0, far = vec2_length(offset) + under->half.x + under->half.z + under->radius + shape->radius;
    while (far - near > 0.01f * shape->radius) {
        float middle = (near + far) / 2;
        *(stamp_distance(under, vec2_add(offset, vec2_scale(way, middle))) < shape->radius ? &near : &far) = middle;
    }
    place to = place_moved(*at, vec2_scale(way, far));
    if (step->navigator && !navigator_line_is_clear(step->navigator, *at, to, shape->radius * (1 - FITTING_DEPTH)))
        return false;
    walker body = walker_for(step, shape, step->level.colliders, step->navigator ? TAG_LOOSE : TAG_ALL);
    // It may be inside the collider that the modifier stands for, which it is leaving too.
    bool is_inside = pass_obstacles(&body, *at, *at).depth > FITTING_DEPTH * shape->radius;
    place passed = pass_obstacles(&body, is_inside ? to : *at, to).end;
    *at = to;
    return vec2_length(place_offset(passed, to)) < FITTING_DEPTH * shape->radius;
}

void crowd_evict(crowd *crowd, const crowd_step *step, const stamp *under)
{
    agents *agents = &crowd->agents;
    for (int32_t slot = 0; slot < agents->count; slot++) {
        body *body = &agents->now.bodies[slot];
        const shape *shape = &crowd->archetypes.shapes[body_archetype(body)];
        place from = body_place(body);
        if (stamp_distance(under, place_offset(place_of(under->centre), from)) >= shape->radius ||
            shape->inverse_mass == 0 || (under->spared & shape->layer_bit) ||
            from.y >= under->centre.y + under->half.y || from.y + shape->height <= under->centre.y - under->half.y)
            continue;
        float least = INFINITY;
        for (int i = 0; i < EXIT_DIRECTIONS; i++) {
            vec2 turn = direction_of_yaw(2 * PI * (float)i / EXIT_DIRECTIONS), forward = under->forward;
            place to = from;
            if (!leave_by(step, shape, under,
                          (vec2){forward.x * turn.z + forward.z * turn.x, forward.z * turn.z - forward.x * turn.x},
                          &to) ||
                vec2_length(place_offset(from, to)) >= least)
                continue;
            least = vec2_length(place_offset(from, to));
            body->x = to.x;
            body->z = to.z;
        }
        agent_rouse(body, &agents->now.minds[slot]);
        strays_add(&crowd->strays, slot, body);
    }
}
