// A crowd against the props that have crates: agents are moved out of them, and press on them.
#include "crowd/motion.h"
#include "play/props.h"
#include "play/scenery.h"
#include "play/tables.h"

// A body within this many metres presses.
#define PRESS_GAP 0.05f
// A sliding prop feels for walls with small bodies just inside its outline: their radius in metres, and the most on a
// side.
#define FEELER_RADIUS 0.1f
enum { MOST_FEELERS = 24 };
// In m/s.
#define REST_SPEED 0.001f
#define MOST_SLIDING_SPEED 50.0f

static void move_out(const playing *game, int32_t slot, const stance *stands)
{
    crowd *crowd = game->crowd;
    body *body = &crowd->agents.now.bodies[slot];
    float depth = min_float(-stands->gap, crowd_shape_at(crowd, slot)->radius);
    // It loses only the speed that took it in, so it keeps pace with a prop that is giving way.
    float lost = clamp_float(-vec2_dot(body->velocity, stands->outward), 0, depth / game->step->settings->timestep);
    body->velocity = vec2_add(body->velocity, vec2_scale(stands->outward, lost));
    vec2 shift = vec2_scale(stands->outward, depth);
    move_bodies(crowd, game->step, (slot_range){slot, slot + 1}, &shift);
    strays_add(&crowd->strays, slot, body);
}

static prop_load meet_crowd(const playing *game, prop *own)
{
    const crowd *crowd = game->crowd;
    const upright box = upright_of_prop(&own->def);
    prop_load load = {{0, 0}, 0};
    list_near(game, box.foot, vec2_length(box.half) + PRESS_GAP);
    for (int32_t i = 0; i < game->play->keys.count; i++) {
        int32_t slot = (int32_t)game->play->keys.items[i];
        const body *body = &crowd->agents.now.bodies[slot];
        stance stands;
        if (!agent_stance(crowd, slot, &box, &stands) || stands.gap > PRESS_GAP ||
            crowd_shape_at(crowd, slot)->inverse_mass == 0)
            continue;
        bool presses = heads_into(body, &stands);
        if (stands.gap < 0) move_out(game, slot, &stands);
        // One that a wall keeps in the box pushes back.
        stance after;
        presses |= agent_stance(crowd, slot, &box, &after) && after.gap < -PRESS_GAP;
        if (!presses || own->def.kind == THRONG_PROP_KINEMATIC) continue;
        vec2 force = vec2_scale(stands.outward, -own->def.force_per_agent);
        load.force = vec2_add(load.force, force);
        load.torque += vec2_cross(force, stands.touch);
        own->pressing++;
    }
    // The cap is on the sum of their sizes, so that it bounds the torque too.
    float share =
        min_float(own->def.max_crowd_force / max_float((float)own->pressing * own->def.force_per_agent, 1e-9f), 1);
    return (prop_load){vec2_scale(load.force, share), load.torque * share};
}

// As much of a move as the walls and the blocking modifiers allow.
static vec2 allowed_move(const playing *game, const upright *box, vec2 move)
{
    const shape feeler = {min_float(FEELER_RADIUS, min_float(box->half.x, box->half.z)), box->height,
                          .inverse_mass = 1};
    walker body = walker_for(game->step, &feeler, NULL, TAG_ALL);
    body.step = min_float(body.step, box->height / 2);
    vec2 inner = {box->half.x - feeler.radius, box->half.z - feeler.radius}, right = {box->forward.z, -box->forward.x};
    // Twice round, since sliding along one wall may bring another corner to the next.
    for (int side = 0; side < 8; side++) {
        float length = side % 2 ? inner.x : inner.z, sign = side % 4 < 2 ? 1 : -1;
        int32_t count = clamp_int((int32_t)(length / feeler.radius) + 1, 1, MOST_FEELERS);
        for (int32_t i = 0; i < count; i++) {
            float along = (2 * (float)i / (float)count - 1) * length;
            vec2 own = vec2_scale(side % 2 ? (vec2){-along, inner.z} : (vec2){inner.x, along}, sign);
            place from = place_moved(box->foot, vec2_add(vec2_scale(right, own.x), vec2_scale(box->forward, own.z)));
            move = place_offset(from, scenery_slide(game, body, SCENERY_SETS - 1, from, place_moved(from, move)));
        }
    }
    return move;
}

static void slide(const playing *game, uint32_t index, vec2 force)
{
    const throng_settings *settings = game->step->settings;
    prop next = *ITEM_AT(prop, &game->play->props, index);
    float timestep = settings->timestep;
    vec2 velocity = vec2_scale(vec2_add(next.velocity, vec2_scale(force, timestep / next.def.mass)),
                               1 / (1 + next.def.drag * timestep));
    float speed = vec2_length(velocity);
    ITEM_AT(prop, &game->play->props, index)->velocity = (vec2){0, 0};
    if (speed < REST_SPEED) return;
    upright box = upright_of_prop(&next.def);
    vec2 wanted = vec2_scale(velocity, timestep * min_float(MOST_SLIDING_SPEED / speed, 1)),
         move = allowed_move(game, &box, wanted);
    // Being eased out of a wall gives it no speed.
    next.velocity =
        vec2_scale(move, min_float(vec2_length(wanted) / max_float(vec2_length(move), 1e-9f), 1) / timestep);
    box.foot = place_moved(box.foot, move);
    walker probe = walker_for(game->step, &(shape){FEELER_RADIUS, box.height, .inverse_mass = 1}, NULL, TAG_ALL);
    probe.layers = settings->grounding.mask;
    float ground = settings->grounding.enabled ? scenery_ground(game, probe, box.foot, probe.step) : box.foot.y;
    next.def.position = place_to_vec3(box.foot);
    next.def.position.y = ground + next.def.half_extents.y;
    // It stops at a ledge, and at the edge of the world.
    if (throng_params_validate(&prop_def_table, &next.def, NULL) == THRONG_OK)
        note_memory(game, put_prop(game, index, next, NULL) == THRONG_OK);
}

void push_props(const playing *game)
{
    play *play = game->play;
    if (!note_memory(game, LIST_RESERVE(&play->loads, game->heap, play->props.ids.used))) return;
    float share = 1 / (float)++play->steps_averaged;
    FOR_EACH_INDEX(index, &play->props) {
        prop *own = ITEM_AT(prop, &play->props, index);
        own->pressing = 0;
        prop_load load = own->crate.generation ? meet_crowd(game, own) : (prop_load){{0, 0}, 0},
                  *mean = &play->loads.items[index];
        mean->force = vec2_add(vec2_scale(mean->force, 1 - share), vec2_scale(load.force, share));
        mean->torque = mean->torque * (1 - share) + load.torque * share;
        if (own->def.kind == THRONG_PROP_SLIDING && own->crate.generation) slide(game, index, load.force);
    }
}
