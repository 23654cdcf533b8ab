// Finding room for a body in the level, outside a step.
#include "crowd/grid/proximity_query.h"
#include "crowd/movement/movement.h"
#include "crowd/storage/lifecycle.h"
#include "nav/query/walls.h"
#include "nav/surface/variants.h"

// A body that overlaps obstacles is pushed out at most this many times, until the overlap is FITTING_DEPTH of its
// radius. An evicted agent tries EXIT_DIRECTIONS ways out.
enum { MAX_DEPENETRATIONS = 64, EXIT_DIRECTIONS = 16 };
#define FITTING_DEPTH 0.05f
// A flyer that has no room where it is put tries this many greater heights, from half its radius up, each twice the
// last.
enum { FLYER_LIFTS = 4 };
// With more agents than this round a footprint, an eviction goes through the whole crowd instead of listing them.
enum { MAX_LISTED_AGENTS = 256 };

static const surface *surface_of_body(const crowd_step *step, const body_shape *shape)
{
    return thg_surface_for_body(thg_navigator_surface(step->navigator), shape->radius, shape->height);
}

// Sets a position's height to that of the colliders or the endless floor. False when there is no ground.
static bool stand_on_colliders(const crowd_step *step, const body_shape *shape, world_pos *at, float max_distance)
{
    const throng_grounding_settings *grounding = &step->settings->grounding;
    if (shape->flying || !grounding->enabled) return true;
    character body = thg_character_of_body(step, shape, step->level.colliders, COLLIDERS_ALL);
    body.layers = grounding->mask;
    // Ground below is taken however far down, and ground above only when there is none.
    for (int attempt = 0; attempt < 2; attempt++) {
        world_pos from = {at->x, at->z, at->y + (float)attempt * max_distance};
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

// Pushes a position out of a subset of a collider set. False when the body still does not fit.
static bool depenetrate(const crowd_step *step, const collider_set *set, int subset, const body_shape *shape,
                        world_pos *at)
{
    character body = thg_character_of_body(step, shape, set, subset);
    for (int attempt = 0; set->count && attempt < MAX_DEPENETRATIONS; attempt++) {
        character_move moved = thg_character_slide(&body, *at, *at);
        *at = moved.end;
        if (moved.penetration <= FITTING_DEPTH * shape->radius) return true;
    }
    return !set->count;
}

// Whether there is ground at a position that the bake left out, by its bounds or by trimming a plain.
static bool has_ground_outside_surface(const crowd_step *step, const surface *baked, const body_shape *shape,
                                       world_pos at, float max_distance)
{
    const surface_frame *frame = &baked->frame;
    vec2 point = {to_metres(at.x), to_metres(at.z)};
    rect_margins margins = margins_in_rect(frame_bounds(frame), point, point);
    // A point on a high side is in the column beyond.
    bool is_within = margins.from_min >= 0 && margins.to_max > 0;
    return !is_within && !frame->is_tile_grid && !frame->can_grow && stand_on_colliders(step, shape, &at, max_distance);
}

static bool find_room(const crowd_step *step, const body_shape *shape, world_pos *at, float max_distance)
{
    world_pos wanted = *at;
    const surface *baked = step->navigator && !shape->flying ? surface_of_body(step, shape) : NULL;
    bool on_surface = baked && !has_ground_outside_surface(step, baked, shape, *at, max_distance) &&
                      thg_surface_snap_to_walkable(baked, at, shape->radius, max_distance);
    // Outside its bounds, a surface that was baked from meshes leaves the level to the colliders.
    if (baked && !on_surface &&
        (baked->frame.is_tile_grid || thg_surface_covers(baked, surface_grid_point(baked, at->x, at->z))))
        return false;
    if (!on_surface && !stand_on_colliders(step, shape, at, max_distance)) return false;
    world_pos grounded = *at;
    if (!depenetrate(step, step->level.blockers, COLLIDERS_ALL, shape, at)) return false;
    if ((!on_surface || step->level.has_unbaked_obstacles) &&
        !depenetrate(step, step->level.colliders, on_surface ? COLLIDERS_UNBAKED : COLLIDERS_ALL, shape, at))
        return false;
    if (at->x == grounded.x && at->z == grounded.z) return true;
    bool stands = on_surface ? thg_surface_snap_to_walkable(baked, at, shape->radius, max_distance)
                             : stand_on_colliders(step, shape, at, max_distance);
    return stands && vec2_length(world_pos_delta(wanted, *at)) <= max_distance;
}

bool thg_find_standing_place(const crowd_step *step, const body_shape *shape, world_pos *at, float max_distance)
{
    world_pos wanted = *at;
    if (find_room(step, shape, at, max_distance)) return true;
    // A flyer does not step up, so on a slope or a stair it has room only some way above the ground.
    for (int i = 0; shape->flying && i < FLYER_LIFTS; i++) {
        float lift = shape->radius * (float)(1 << i) / 2;
        *at = (world_pos){wanted.x, wanted.z, wanted.y + lift};
        if (lift <= max_distance && find_room(step, shape, at, max_distance)) return true;
    }
    return false;
}

// Moves a position in one direction until the body is clear of a footprint. False when walls are in the way.
static bool find_exit(const crowd_step *step, const body_shape *shape, const modifier_footprint *footprint, vec2 way,
                      world_pos *at)
{
    vec2 offset = world_pos_delta(world_pos_from_vec3(footprint->centre), *at);
    float near = 0, far = vec2_length(offset) + footprint->half_extents.x + footprint->half_extents.z +
                          footprint->radius + shape->radius;
    // Bisect for the distance at which the body is just clear.
    while (far - near > 0.01f * shape->radius) {
        float middle = (near + far) / 2;
        *(footprint_distance(footprint, vec2_add(offset, vec2_scale(way, middle))) < shape->radius ? &near : &far) =
            middle;
    }
    world_pos to = world_pos_moved(*at, vec2_scale(way, far));
    if (step->navigator &&
        !thg_surface_line_is_clear(surface_of_body(step, shape),
                                   (line_query){*at, to, .radius = shape->radius * (1 - FITTING_DEPTH)}))
        return false;
    character body =
        thg_character_of_body(step, shape, step->level.colliders, step->navigator ? COLLIDERS_UNBAKED : COLLIDERS_ALL);
    // The body may be inside the collider that the modifier stands for, which it is leaving too.
    bool is_inside = thg_character_slide(&body, *at, *at).penetration > FITTING_DEPTH * shape->radius;
    world_pos passed = thg_character_slide(&body, is_inside ? to : *at, to).end;
    *at = to;
    // A way out that ends inside another modifier is none.
    character among_blockers = thg_character_of_body(step, shape, step->level.blockers, COLLIDERS_ALL);
    if (thg_character_slide(&among_blockers, to, to).penetration > FITTING_DEPTH * shape->radius) return false;
    return vec2_length(world_pos_delta(passed, to)) < FITTING_DEPTH * shape->radius;
}

// Moves one agent out of a footprint, by the shortest way, if it is in it.
static void evict_agent(crowd *crowd, const crowd_step *step, const modifier_footprint *footprint, int32_t slot)
{
    agents *agents = &crowd->agents;
    body *body = &agents->now.bodies[slot];
    const body_shape *shape = &crowd->archetypes.shapes[body_archetype(body)];
    world_pos from = body_place(body);
    if (footprint_distance(footprint, world_pos_delta(world_pos_from_vec3(footprint->centre), from)) >= shape->radius ||
        shape->inverse_mass == 0 || (footprint->exempt_layers & shape->layer_bit) ||
        from.y >= footprint->centre.y + footprint->half_extents.y ||
        from.y + shape->height <= footprint->centre.y - footprint->half_extents.y)
        return;
    float shortest = INFINITY;
    for (int i = 0; i < EXIT_DIRECTIONS; i++) {
        vec2 turn = thg_direction_of_yaw(2 * PI * (float)i / EXIT_DIRECTIONS), forward = footprint->forward;
        world_pos to = from;
        if (!find_exit(step, shape, footprint,
                       (vec2){forward.x * turn.z + forward.z * turn.x, forward.z * turn.z - forward.x * turn.x}, &to) ||
            vec2_length(world_pos_delta(from, to)) >= shortest)
            continue;
        shortest = vec2_length(world_pos_delta(from, to));
        body->x = to.x;
        body->z = to.z;
    }
    agent_wake(body, &agents->now.steering_states[slot]);
    thg_unsorted_agents_add(&crowd->unsorted, slot, body);
}

// The agents round a footprint, in order of slot. The count goes on rising when there is no room for more.
typedef struct nearby_agents {
    proximity_query query;
    int32_t count, slots[MAX_LISTED_AGENTS];
} nearby_agents;

static void list_agent(proximity_query *query, int32_t slot)
{
    nearby_agents *found = (nearby_agents *)query;
    int32_t at = found->count++;
    if (at >= MAX_LISTED_AGENTS) return;
    for (; at && found->slots[at - 1] > slot; at--) found->slots[at] = found->slots[at - 1];
    found->slots[at] = slot;
}

void thg_crowd_evict_from_footprint(crowd *crowd, const crowd_step *step, const modifier_footprint *footprint)
{
    vec3 centre = clamp_to_world(footprint->centre);
    float reach = vec2_length(vec3_xz(footprint->half_extents)) + footprint->radius +
                  vec3_length(vec3_sub(centre, footprint->centre));
    nearby_agents found = {.query = {world_pos_from_vec3(centre), {0, 0}, reach, UINT32_MAX, list_agent}};
    thg_crowd_query_proximity(crowd, &found.query);
    bool is_listed = found.count <= MAX_LISTED_AGENTS;
    for (int32_t i = 0; i < (is_listed ? found.count : crowd->agents.count); i++)
        evict_agent(crowd, step, footprint, is_listed ? found.slots[i] : i);
}
