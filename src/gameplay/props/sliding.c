// Props that slide by themselves, against walls and one another.
#include "crowd/movement/movement.h"
#include "gameplay/props/props.h"
#include "gameplay/query/scenery.h"
#include "gameplay/tables.h"

// A sliding prop feels for walls with small bodies just inside its outline: their radius in metres, and the most on a
// side.
#define FEELER_RADIUS 0.1f
enum { MOST_FEELERS = 24 };
// In m/s.
#define REST_SPEED 0.001f
#define MOST_SLIDING_SPEED 50.0f
// Metres by which a move may take one crate into another, which allows for rounding.
#define CRATE_SLOP 1e-4f

// As much of a move as the walls and the blocking modifiers allow.
static vec2 allowed_move(const playing *game, const upright_shape *box, vec2 move)
{
    const body_shape feeler = {min_float(FEELER_RADIUS, min_float(box->half_extents.x, box->half_extents.z)),
                               box->height, .inverse_mass = 1};
    character body = thg_character_of_body(game->step, &feeler, NULL, COLLIDERS_ALL);
    body.step_height = min_float(body.step_height, box->height / 2);
    vec2 inner = {box->half_extents.x - feeler.radius, box->half_extents.z - feeler.radius},
         right = {box->forward.z, -box->forward.x};
    // Twice round, since sliding along one wall may bring another corner to the next.
    for (int side = 0; side < 8; side++) {
        float length = side % 2 ? inner.x : inner.z, sign = side % 4 < 2 ? 1 : -1;
        int32_t count = clamp_int((int32_t)(length / feeler.radius) + 1, 1, MOST_FEELERS);
        for (int32_t i = 0; i < count; i++) {
            float along = (2 * (float)i / (float)count - 1) * length;
            vec2 own = vec2_scale(side % 2 ? (vec2){-along, inner.z} : (vec2){inner.x, along}, sign);
            world_pos from =
                world_pos_moved(box->base, vec2_add(vec2_scale(right, own.x), vec2_scale(box->forward, own.z)));
            move = world_pos_delta(
                from, thg_scenery_slide(game, body, SCENERY_SET_COUNT - 1, from, world_pos_moved(from, move)));
        }
    }
    return move;
}

static vec2 capped_velocity(vec2 velocity)
{
    return vec2_scale(velocity, min_float(MOST_SLIDING_SPEED / max_float(vec2_length(velocity), 1e-9f), 1));
}

static float half_extent_along(const upright_shape *box, vec2 axis)
{
    return fabsf(vec2_cross(axis, box->forward)) * box->half_extents.x +
           fabsf(vec2_dot(axis, box->forward)) * box->half_extents.z;
}

// The widest gap between two boxes along the normal of any of their sides, and that normal, toward the second.
static float gap_between(const upright_shape *first, const upright_shape *second, vec2 *toward)
{
    const vec2 axes[] = {first->forward,
                         {first->forward.z, -first->forward.x},
                         second->forward,
                         {second->forward.z, -second->forward.x}};
    vec2 offset = world_pos_delta(first->base, second->base);
    float widest = -INFINITY;
    *toward = axes[0];
    for (int i = 0; i < COUNT_OF(axes); i++) {
        float apart = vec2_dot(offset, axes[i]);
        float gap = fabsf(apart) - half_extent_along(first, axes[i]) - half_extent_along(second, axes[i]);
        if (gap <= widest) continue;
        widest = gap;
        *toward = vec2_scale(axes[i], apart < 0 ? -1 : 1);
    }
    return widest;
}

// How far a move would take a box into another prop's crate, and which way; 0 when it would not.
static float intrusion(const upright_shape *box, vec2 move, const prop *other, vec2 *toward)
{
    vec3 centre = other->def.position, half = other->def.half_extents;
    vec2 offset = world_pos_delta(box->base, world_pos_from_vec3(centre));
    float reach = box->half_extents.x + box->half_extents.z + half.x + half.z + fabsf(move.x) + fabsf(move.z);
    if (!other->collider.generation || vec2_dot(offset, offset) > reach * reach ||
        centre.y + half.y <= box->base.y + CRATE_SLOP || centre.y - half.y >= box->base.y + box->height - CRATE_SLOP)
        return 0;
    const upright_shape second = prop_upright_shape(&other->def);
    float gap = max_float(gap_between(box, &second, toward), 0);
    return max_float(vec2_dot(move, *toward) - gap, 0);
}

// Bends a move along the crates that it meets. One that slides takes the momentum that is lost, but no more speed.
static vec2 shunt_crates(const playing *game, const prop *own, const upright_shape *box, vec2 move)
{
    FOR_EACH_INDEX(index, &game->play->props) {
        prop *other = ITEM_AT(prop, &game->play->props, index);
        vec2 toward = {0, 0};
        float depth = other == own ? 0 : intrusion(box, move, other, &toward);
        if (depth == 0) continue;
        float speed = vec2_dot(move, toward) / game->step->settings->timestep;
        float gain = min_float(depth / game->step->settings->timestep * own->def.mass / other->def.mass,
                               speed - vec2_dot(other->velocity, toward));
        move = vec2_sub(move, vec2_scale(toward, depth));
        if (other->def.kind == THRONG_PROP_SLIDING && gain > 0)
            other->velocity = capped_velocity(vec2_add(other->velocity, vec2_scale(toward, gain)));
    }
    return move;
}

static bool enters_a_crate(const playing *game, const prop *own, const upright_shape *box, vec2 move)
{
    FOR_EACH_INDEX(index, &game->play->props) {
        const prop *other = ITEM_AT(prop, &game->play->props, index);
        vec2 toward;
        if (other != own && intrusion(box, move, other, &toward) > CRATE_SLOP) return true;
    }
    return false;
}

void thg_slide_prop(const playing *game, uint32_t index, vec2 force)
{
    const throng_settings *settings = game->step->settings;
    prop *own = ITEM_AT(prop, &game->play->props, index), next = *own;
    float timestep = settings->timestep;
    vec2 velocity = vec2_scale(vec2_add(next.velocity, vec2_scale(force, timestep / next.def.mass)),
                               1 / (1 + next.def.drag * timestep));
    own->velocity = (vec2){0, 0};
    if (vec2_length(velocity) < REST_SPEED) return;
    upright_shape box = prop_upright_shape(&next.def);
    vec2 wanted = vec2_scale(capped_velocity(velocity), timestep),
         move = allowed_move(game, &box, shunt_crates(game, own, &box, wanted));
    // Sliding along a wall, or along one crate, may lead into another.
    if (enters_a_crate(game, own, &box, move)) return;
    // Being eased out of a wall gives it no speed.
    next.velocity =
        vec2_scale(move, min_float(vec2_length(wanted) / max_float(vec2_length(move), 1e-9f), 1) / timestep);
    box.base = world_pos_moved(box.base, move);
    character probe = thg_character_of_body(game->step, &(body_shape){FEELER_RADIUS, box.height, .inverse_mass = 1},
                                            NULL, COLLIDERS_ALL);
    probe.layers = settings->grounding.mask;
    float ground =
        settings->grounding.enabled ? thg_scenery_ground_height(game, probe, box.base, probe.step_height) : box.base.y;
    next.def.position = world_pos_to_vec3(box.base);
    next.def.position.y = ground + next.def.half_extents.y;
    // It stops at a ledge, and at the edge of the world.
    if (throng_params_validate(&thg_prop_def_table, &next.def, NULL) == THRONG_OK)
        note_memory(game, thg_store_prop_state(game, index, next, NULL) == THRONG_OK);
}
