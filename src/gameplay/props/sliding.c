// Moves the sliding props, which collide with walls and with each other, and never turn.
#include "collision/facets.h"
#include "crowd/movement/movement.h"
#include "gameplay/props/props.h"

// A sliding prop finds walls with small probe bodies just inside its outline. This is a probe's radius, in metres.
#define PROBE_RADIUS 0.1f
// In m/s. A prop that is slower than the first stops.
#define REST_SPEED 0.001f
#define MAX_SLIDING_SPEED 50.0f
// A move may take one prop this many metres into another, which allows for rounding.
#define PENETRATION_SLOP 1e-4f

// Whether no wall or blocking modifier is anywhere near a box's move, which saves sliding each of its probes.
static bool is_clear_of_walls(const scenery *scenery, character probe, const upright_shape *box, vec2 move)
{
    uint32_t mask = probe.layers;
    if (thg_scenery_bare_surface(scenery, mask)) return false;
    for (scenery_set set = SCENERY_LEVEL; set <= SCENERY_BLOCKERS; set++) {
        scenery_colliders part = thg_scenery_get_colliders(scenery, set, mask);
        probe.colliders = part.colliders;
        probe.layers = part.layers;
        if (part.colliders->count &&
            !thg_character_has_clearance(&probe, box->base, vec2_length(box->half_extents) + vec2_length(move)))
            return false;
    }
    return true;
}

// Returns as much of a move as the walls and the blocking modifiers allow.
static vec2 slide_along_walls(const scenery *scenery, const upright_shape *box, vec2 move)
{
    const body_shape probe = {min_float(PROBE_RADIUS, min_float(box->half_extents.x, box->half_extents.z)), box->height,
                              .inverse_mass = 1};
    character body = thg_character_of_body(scenery->step, &probe, NULL, COLLIDERS_ALL);
    body.step_height = min_float(body.step_height, box->height / 2);
    vec2 inner = {box->half_extents.x - probe.radius, box->half_extents.z - probe.radius},
         right = {box->forward.z, -box->forward.x};
    if (is_clear_of_walls(scenery, body, box, move)) return move;
    // The four sides are visited twice, because sliding along one wall may bring another corner to the next.
    for (int side = 0; side < 8; side++) {
        float half_length = side % 2 ? inner.x : inner.z, sign = side % 4 < 2 ? 1 : -1;
        int32_t count = (int32_t)(half_length / probe.radius) + 1;
        for (int32_t i = 0; i < count; i++) {
            float along = (2 * (float)i / (float)count - 1) * half_length;
            vec2 local = vec2_scale(side % 2 ? (vec2){-along, inner.z} : (vec2){inner.x, along}, sign);
            world_pos from =
                world_pos_moved(box->base, vec2_add(vec2_scale(right, local.x), vec2_scale(box->forward, local.z)));
            move = world_pos_delta(
                from, thg_scenery_slide(scenery, body, SCENERY_BLOCKERS, from, world_pos_moved(from, move)));
        }
    }
    return move;
}

static float half_extent_along(const upright_shape *box, vec2 axis)
{
    return fabsf(vec2_cross(axis, box->forward)) * box->half_extents.x +
           fabsf(vec2_dot(axis, box->forward)) * box->half_extents.z;
}

// The separating axis test. Returns the widest gap between two boxes along the normal of any of their sides, and gives
// that normal, which points toward the second box.
static float find_max_separation(const upright_shape *first, const upright_shape *second, vec2 *normal)
{
    const vec2 axes[] = {first->forward,
                         {first->forward.z, -first->forward.x},
                         second->forward,
                         {second->forward.z, -second->forward.x}};
    vec2 offset = world_pos_delta(first->base, second->base);
    float widest = -INFINITY;
    *normal = axes[0];
    for (int i = 0; i < COUNT_OF(axes); i++) {
        float distance = vec2_dot(offset, axes[i]);
        float gap = fabsf(distance) - half_extent_along(first, axes[i]) - half_extent_along(second, axes[i]);
        if (gap <= widest) continue;
        widest = gap;
        *normal = vec2_scale(axes[i], distance < 0 ? -1 : 1);
    }
    return widest;
}

// Returns how far a move would take a box into another prop's collider, or 0, and gives the normal toward that prop.
static float penetration_after_move(const upright_shape *box, vec2 move, const prop *other, vec2 *normal)
{
    vec3 centre = other->def.position, half = other->def.half_extents;
    vec2 offset = world_pos_delta(box->base, world_pos_from_vec3(centre));
    float range = box->half_extents.x + box->half_extents.z + half.x + half.z + fabsf(move.x) + fabsf(move.z);
    if (!other->collider.generation || vec2_dot(offset, offset) > range * range ||
        centre.y + half.y <= box->base.y + PENETRATION_SLOP ||
        centre.y - half.y >= box->base.y + box->height - PENETRATION_SLOP)
        return 0;
    const upright_shape other_box = prop_upright_shape(&other->def);
    float gap = max_float(find_max_separation(box, &other_box, normal), 0);
    return max_float(vec2_dot(move, *normal) - gap, 0);
}

typedef struct prop_collector {
    collider_search search;
    key_list *indices;
    step_allocator allocator;
    uint32_t mover;
    bool has_memory;
} prop_collector;

static bool collect_prop(collider_search *search, const collider *found)
{
    prop_collector *self = (prop_collector *)search;
    if (found->def.user_data == self->mover) return false;
    self->has_memory = self->has_memory && STEP_RESERVE(self->indices, self->allocator, 1);
    if (self->has_memory) self->indices->items[self->indices->count++] = found->def.user_data;
    return false;
}

// Lists the rising indices of the other props whose colliders may be within `reach` metres of a prop's. False when out
// of memory.
static bool list_neighbours(const prop_context *context, uint32_t index, float reach, key_list *indices,
                            step_allocator allocator)
{
    bounds box = context->colliders->colliders[ITEM_AT(prop, context->props, index)->collider.index].box;
    swept_box sweep = {.half_extents = vec3_add(bounds_half_extents(box), (vec3){reach, 0, reach}), .max_fraction = 1};
    prop_collector collector = {{bounds_centre(box), sweep, UINT32_MAX, COLLIDERS_ALL, .filter = collect_prop},
                                indices,
                                allocator,
                                index,
                                true};
    indices->count = 0;
    thg_search_colliders(context->colliders, &collector.search);
    return collector.has_memory && thg_sort_key_list(indices, allocator);
}

// Deflects a move along the props that it meets. A prop that slides takes the lost momentum, but never ends up faster
// than the one that hit it.
static vec2 collide_with_props(slot_map *props, const key_list *neighbours, const prop *mover, const upright_shape *box,
                               vec2 move, float timestep)
{
    for (int32_t i = 0; i < neighbours->count; i++) {
        prop *other = ITEM_AT(prop, props, neighbours->items[i]);
        vec2 normal = {0, 0};
        float depth = penetration_after_move(box, move, other, &normal);
        if (depth == 0) continue;
        float speed = vec2_dot(move, normal) / timestep;
        float gain =
            min_float(depth / timestep * mover->def.mass / other->def.mass, speed - vec2_dot(other->velocity, normal));
        move = vec2_sub(move, vec2_scale(normal, depth));
        if (other->def.kind == THRONG_PROP_SLIDING && gain > 0)
            other->velocity = vec2_clamp_length(vec2_add(other->velocity, vec2_scale(normal, gain)), MAX_SLIDING_SPEED);
    }
    return move;
}

static bool would_enter_another_prop(const slot_map *props, const key_list *neighbours, const upright_shape *box,
                                     vec2 move)
{
    for (int32_t i = 0; i < neighbours->count; i++) {
        const prop *other = ITEM_AT(const prop, props, neighbours->items[i]);
        vec2 normal;
        if (penetration_after_move(box, move, other, &normal) > PENETRATION_SLOP) return true;
    }
    return false;
}

// The height of the ground under a box's centre. -INFINITY when there is none within a step's height.
static float ground_under_box(const scenery *scenery, const upright_shape *box)
{
    const throng_grounding_settings *grounding = &scenery->step->settings->grounding;
    if (!grounding->enabled) return box->base.y;
    character probe = thg_character_of_body(scenery->step, &(body_shape){PROBE_RADIUS, box->height, .inverse_mass = 1},
                                            NULL, COLLIDERS_ALL);
    probe.layers = grounding->mask;
    return thg_scenery_ground_height(scenery, probe, box->base, probe.step_height);
}

bool thg_slide_prop(const prop_context *context, const scenery *scenery, uint32_t index, vec2 force,
                    key_list *neighbours, step_allocator allocator)
{
    float timestep = scenery->step->settings->timestep;
    prop *mover = ITEM_AT(prop, context->props, index), next = *mover;
    vec2 velocity = vec2_scale(vec2_add(next.velocity, vec2_scale(force, timestep / next.def.mass)),
                               1 / (1 + next.def.drag * timestep));
    // The prop is left at rest by each early return.
    mover->velocity = (vec2){0, 0};
    if (vec2_length(velocity) < REST_SPEED) return true;
    upright_shape box = prop_upright_shape(&next.def);
    vec2 wanted = vec2_scale(vec2_clamp_length(velocity, MAX_SLIDING_SPEED), timestep);
    if (!list_neighbours(context, index, vec2_length(wanted), neighbours, allocator)) return false;
    vec2 move =
        slide_along_walls(scenery, &box, collide_with_props(context->props, neighbours, mover, &box, wanted, timestep));
    // Being pushed out of a wall may take the prop further than it was going.
    if (vec2_length(move) > vec2_length(wanted) &&
        !list_neighbours(context, index, vec2_length(move), neighbours, allocator))
        return false;
    // Sliding along a wall, or along one prop, may lead into another.
    if (would_enter_another_prop(context->props, neighbours, &box, move)) return true;
    // Being pushed out of a wall gives the prop no speed.
    next.velocity =
        vec2_scale(move, min_float(vec2_length(wanted) / max_float(vec2_length(move), 1e-9f), 1) / timestep);
    box.base = world_pos_moved(box.base, move);
    next.def.position = world_pos_to_vec3(box.base);
    next.def.position.y = ground_under_box(scenery, &box) + next.def.half_extents.y;
    // Over a ledge, or past the edge of the world, the position is out of range, and the prop stops.
    if (thg_params_validate(&thg_prop_def_table, &next.def, NULL) != THRONG_OK) return true;
    return thg_store_prop_state(context, index, next, NULL) == THRONG_OK;
}
