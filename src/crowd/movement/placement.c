// Finding room for a body in the level, outside a step.
#include "crowd/movement/movement.h"
#include "crowd/storage/lifecycle.h"
#include "nav/surface/surface.h"

// A body that overlaps obstacles is eased out of them at most this many times, until this share of its radius is left.
enum { MOST_EASINGS = 64, EXIT_DIRECTIONS = 16 };
#define FITTING_DEPTH 0.05f

static bool stand_on_colliders(const crowd_step *step, const body_shape *shape, world_pos *at, float reach)
{
    const throng_grounding_settings *grounding = &step->settings->grounding;
    if (shape->flying || !grounding->enabled) return true;
    character body = thg_walker_for(step, shape, step->level.colliders, COLLIDERS_ALL);
    body.layers = grounding->mask;
    // Ground below is taken however far down, and ground above only when there is none.
    for (int attempt = 0; attempt < 2; attempt++) {
        world_pos from = {at->x, at->z, at->y + (float)attempt * reach};
        float ground = body.colliders->count
                           ? thg_character_probe_ground(&body, from, 2 * THRONG_MAX_COORDINATE, grounding->probe_radius)
                           : -INFINITY;
        if (step->level.has_floor && (from.y >= -body.step_height || attempt)) ground = max_float(ground, 0);
        if (ground == -INFINITY) continue;
        at->y = ground;
        return true;
    }
    return false;
}

static bool ease_out_of(const crowd_step *step, const collider_set *set, int tag, const body_shape *shape,
                        world_pos *at)
{
    character body = thg_walker_for(step, shape, set, tag);
    for (int easing = 0; set->count && easing < MOST_EASINGS; easing++) {
        character_move eased = thg_character_slide(&body, *at, *at);
        *at = eased.end;
        if (eased.penetration <= FITTING_DEPTH * shape->radius) return true;
    }
    return !set->count;
}

// Whether there is ground at a place that a bake has left out, by its bounds or by trimming a plain.
static bool stands_beyond(const crowd_step *step, const surface *baked, const body_shape *shape, world_pos at,
                          float reach)
{
    const surface_frame *frame = &baked->frame;
    vec2 point = {to_metres(at.x), to_metres(at.z)};
    rect_margins margins = margins_in_rect(frame_bounds(frame), point, point);
    // A point on a high side is in the column beyond.
    bool is_within = margins.from_min >= 0 && margins.to_max > 0;
    return !is_within && !frame->is_tile_grid && !frame->can_grow && stand_on_colliders(step, shape, &at, reach);
}

bool thg_find_standing_place(const crowd_step *step, const body_shape *shape, world_pos *at, float reach)
{
    world_pos wanted = *at;
    const surface *baked = step->navigator && !shape->flying ? thg_navigator_surface(step->navigator) : NULL;
    bool on_surface = baked && !stands_beyond(step, baked, shape, *at, reach) &&
                      thg_navigator_snap_to_walkable(step->navigator, at, shape->radius, reach);
    // Beyond its bounds, a surface of meshes leaves the level to the colliders.
    if (baked && !on_surface &&
        (baked->frame.is_tile_grid || thg_surface_covers(baked, surface_grid_point(baked, at->x, at->z))))
        return false;
    if (!on_surface && !stand_on_colliders(step, shape, at, reach)) return false;
    world_pos grounded = *at;
    if (!ease_out_of(step, step->level.blockers, COLLIDERS_ALL, shape, at)) return false;
    if ((!on_surface || step->level.has_unbaked_obstacles) &&
        !ease_out_of(step, step->level.colliders, on_surface ? COLLIDERS_UNBAKED : COLLIDERS_ALL, shape, at))
        return false;
    if (at->x == grounded.x && at->z == grounded.z) return true;
    bool stands = on_surface ? thg_navigator_snap_to_walkable(step->navigator, at, shape->radius, reach)
                             : stand_on_colliders(step, shape, at, reach);
    return stands && vec2_length(world_pos_delta(wanted, *at)) <= reach;
}

// Where a body gets to, going one way until it is clear of a stamp. False when walls are in the way.
static bool leave_by(const crowd_step *step, const body_shape *shape, const modifier_footprint *under, vec2 way,
                     world_pos *at)
{
    vec2 offset = world_pos_delta(world_pos_from_vec3(under->centre), *at);
    float near = 0,
          far = vec2_length(offset) + under->half_extents.x + under->half_extents.z + under->radius + shape->radius;
    while (far - near > 0.01f * shape->radius) {
        float middle = (near + far) / 2;
        *(footprint_distance(under, vec2_add(offset, vec2_scale(way, middle))) < shape->radius ? &near : &far) = middle;
    }
    world_pos to = world_pos_moved(*at, vec2_scale(way, far));
    if (step->navigator && !thg_navigator_line_is_clear(step->navigator, *at, to, shape->radius * (1 - FITTING_DEPTH)))
        return false;
    character body =
        thg_walker_for(step, shape, step->level.colliders, step->navigator ? COLLIDERS_UNBAKED : COLLIDERS_ALL);
    // It may be inside the collider that the modifier stands for, which it is leaving too.
    bool is_inside = thg_character_slide(&body, *at, *at).penetration > FITTING_DEPTH * shape->radius;
    world_pos passed = thg_character_slide(&body, is_inside ? to : *at, to).end;
    *at = to;
    return vec2_length(world_pos_delta(passed, to)) < FITTING_DEPTH * shape->radius;
}

void thg_crowd_evict_from_footprint(crowd *crowd, const crowd_step *step, const modifier_footprint *under)
{
    agents *agents = &crowd->agents;
    for (int32_t slot = 0; slot < agents->count; slot++) {
        body *body = &agents->now.bodies[slot];
        const body_shape *shape = &crowd->archetypes.shapes[body_archetype(body)];
        world_pos from = body_place(body);
        if (footprint_distance(under, world_pos_delta(world_pos_from_vec3(under->centre), from)) >= shape->radius ||
            shape->inverse_mass == 0 || (under->exempt_layers & shape->layer_bit) ||
            from.y >= under->centre.y + under->half_extents.y ||
            from.y + shape->height <= under->centre.y - under->half_extents.y)
            continue;
        float least = INFINITY;
        for (int i = 0; i < EXIT_DIRECTIONS; i++) {
            vec2 turn = thg_direction_of_yaw(2 * PI * (float)i / EXIT_DIRECTIONS), forward = under->forward;
            world_pos to = from;
            if (!leave_by(step, shape, under,
                          (vec2){forward.x * turn.z + forward.z * turn.x, forward.z * turn.z - forward.x * turn.x},
                          &to) ||
                vec2_length(world_pos_delta(from, to)) >= least)
                continue;
            least = vec2_length(world_pos_delta(from, to));
            body->x = to.x;
            body->z = to.z;
        }
        agent_wake(body, &agents->now.steering_states[slot]);
        thg_unsorted_agents_add(&crowd->unsorted, slot, body);
    }
}
