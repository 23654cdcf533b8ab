// Giving bodies their height: from the baked surface or a ground probe, by falling, in a pile, or in flight.
#include "collision/cast.h"
#include "collision/facets.h"
#include "crowd/movement/climbing.h"
#include "crowd/movement/flight.h"
#include "crowd/movement/movement.h"

// The fastest fall, in m/s.
#define TERMINAL_SPEED 60.0f

// The height of the colliders or the endless floor under a body at `y`, looking `depth` metres down; -INFINITY for
// none.
static float probe_ground(const crowd_step *step, const move_batch *batch, int32_t i, float y, float depth)
{
    const throng_grounding_settings *grounding = &step->settings->grounding;
    float ground = -INFINITY;
    if (batch->may_meet_ground) {
        character body = thg_character_of_body(step, batch->shapes[i], step->level.colliders, COLLIDERS_ALL);
        body.layers = grounding->mask;
        ground = thg_character_probe_ground(&body, (world_pos){batch->to_x[i], batch->to_z[i], y}, depth,
                                            grounding->probe_radius);
    }
    return step->level.has_floor && y >= -grounding->max_step_height ? max_float(ground, 0) : ground;
}

// The height of the ground under a body, from the source that the settings choose.
static float find_ground(const crowd_step *step, const move_batch *batch, int32_t i, float depth)
{
    const throng_grounding_settings *grounding = &step->settings->grounding;
    if (batch->constraints[i] == CONSTRAINT_NONE || grounding->source == THRONG_HEIGHT_PROBE)
        return probe_ground(step, batch, i, batch->y[i], depth);
    float baked = batch->surface_y[i];
    if (grounding->source == THRONG_HEIGHT_SURFACE) return baked;
    float probed = probe_ground(step, batch, i, baked, grounding->max_step_height);
    return probed >= baked - grounding->max_step_height ? probed : baked;
}

// Lets a body fall for one step, no lower than `landing`. Returns whether it has just reached the kill height.
static bool fall(const throng_settings *settings, body *body, vertical_state *state, float landing)
{
    const throng_grounding_settings *grounding = &settings->grounding;
    float before = body->y;
    state->fall_speed = min_float(state->fall_speed + grounding->gravity * settings->timestep, TERMINAL_SPEED);
    body->y = max_float(before - state->fall_speed * settings->timestep,
                        max_float(landing, min_float(before, grounding->kill_height)));
    bool at_kill_height = body->y <= grounding->kill_height && body->y > landing,
         was_aloft = body->status & STATUS_ALOFT;
    if (body->y == landing || at_kill_height) state->fall_speed = 0;
    body->status |= STATUS_ALOFT;
    return at_kill_height && (before > grounding->kill_height || !was_aloft);
}

// Raises a launched body for one step, toward the top of its flight or a ceiling.
static void rise(const crowd_step *step, const move_batch *batch, int32_t i, vertical_state *state, float ground)
{
    const throng_settings *settings = step->settings;
    body *body = &batch->bodies[i];
    float gain = -state->fall_speed * settings->timestep, height = batch->shapes[i]->height;
    vec3 middle = world_pos_to_vec3((world_pos){batch->to_x[i], batch->to_z[i], body->y + height / 2}),
         head = {middle.x, body->y + height + gain, middle.z};
    sweep_hit hit;
    bool is_stopped = thg_colliders_cast(
        step->level.colliders, &(throng_cast_def){0, middle, head, 0, settings->obstacle_blocking.mask, false}, &hit);
    body->y = clamp_float(body->y + (is_stopped ? 0 : gain), ground, THRONG_MAX_COORDINATE);
    state->fall_speed += settings->grounding.gravity * settings->timestep;
    // With a fall speed of exactly 0 the body would count as standing.
    if (is_stopped || state->fall_speed == 0) state->fall_speed = 1e-3f;
}

// Makes one body rise, stand or fall. Returns whether it has just reached the kill height.
static bool ground_body(crowd *crowd, const crowd_step *step, move_batch *batch, int32_t i)
{
    const throng_settings *settings = step->settings;
    body *body = &batch->bodies[i];
    vertical_state *state = &crowd->agents.vertical_states[body->index];
    bool is_falling = state->fall_speed != 0, fell = false;
    float step_height = settings->grounding.max_step_height;
    float drop = (fabsf(state->fall_speed) + settings->grounding.gravity * settings->timestep) * settings->timestep;
    float ground = find_ground(step, batch, i, step_height + drop);
    bool on_surface = batch->constraints[i] != CONSTRAINT_NONE && settings->grounding.source != THRONG_HEIGHT_PROBE;
    if (state->fall_speed < 0) {
        rise(step, batch, i, state, ground);
        return false;
    }
    if (on_surface || ground >= body->y - (is_falling ? 0 : step_height)) {
        body->y = ground;
        state->fall_speed = 0;
    } else {
        fell = fall(settings, body, state, ground);
    }
    if ((is_falling && body->y == ground) ||
        !archetype_climbs(&crowd->archetypes.items[body_archetype(body)], settings))
        state->mode = VERTICAL_NONE;
    // On top of a wall the surface would keep a climber from the edge, so it stays aloft until it has a route.
    if (body->y == ground && state->mode != VERTICAL_OVER_WALL) body->status &= ~(uint32_t)STATUS_ALOFT;
    if (fell) batch->steering_states[i].flags |= STEERING_EVENT_FELL;
    return fell;
}

// Whether any ground collider lies over or under the batch.
static bool may_meet_ground(const crowd_step *step, const move_batch *batch)
{
    const throng_grounding_settings *grounding = &step->settings->grounding;
    vec3 margin = {grounding->probe_radius, 2 * THRONG_MAX_COORDINATE, grounding->probe_radius};
    return step->level.colliders->count &&
           thg_colliders_may_overlap(step->level.colliders, thg_move_batch_bounds(batch, margin), grounding->mask,
                                     COLLIDERS_ALL);
}

bool thg_ground_bodies(crowd *crowd, const crowd_step *step, move_batch *batch)
{
    const throng_settings *settings = step->settings;
    bool probes = settings->grounding.enabled && batch->is_whole_step, events = false;
    bool surface_decides = settings->grounding.source == THRONG_HEIGHT_SURFACE || !settings->grounding.enabled;
    bool has_tested_bounds = false;
    for (int32_t i = 0; i < batch->count; i++) {
        body *body = &batch->bodies[i];
        if (batch->constraints[i] != CONSTRAINT_NONE && surface_decides) {
            body->y = batch->surface_y[i];
        } else if (batch->shapes[i]->flying) {
            if (batch->is_whole_step) thg_fly_to_height(crowd, step, body, move_end(batch, i));
        } else if ((body->status & STATUS_CLIMBING) && is_pile_mode(crowd->agents.vertical_states[body->index].mode)) {
            if (batch->is_whole_step) thg_climb_to_height(crowd, step, body);
        } else if (probes) {
            // A save from before piles had columns can hold a climber that is in none.
            body->status &= ~(uint32_t)STATUS_CLIMBING;
            if (!has_tested_bounds) batch->may_meet_ground = may_meet_ground(step, batch);
            has_tested_bounds = true;
            events |= ground_body(crowd, step, batch, i);
        }
    }
    return events;
}
