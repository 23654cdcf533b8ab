// Giving bodies their height: from the surface or the probe, on top of others, or by falling.
#include "collision/cast.h"
#include "collision/facets.h"
#include "crowd/movement/movement.h"

// In m/s.
#define TERMINAL_SPEED 60.0f

static float probe(const crowd_step *step, const move_batch *span, int32_t i, float y, float depth)
{
    const throng_grounding_settings *grounding = &step->settings->grounding;
    float ground = -INFINITY;
    if (span->may_meet_ground) {
        character body = thg_walker_for(step, span->shapes[i], step->level.colliders, COLLIDERS_ALL);
        body.layers = grounding->mask;
        ground = thg_character_probe_ground(&body, (world_pos){span->to_x[i], span->to_z[i], y}, depth,
                                            grounding->probe_radius);
    }
    return step->level.has_floor && y >= -grounding->max_step_height ? max_float(ground, 0) : ground;
}

static float find_ground(const crowd_step *step, const move_batch *span, int32_t i, float depth)
{
    const throng_grounding_settings *grounding = &step->settings->grounding;
    if (span->holds[i] == CONSTRAINT_NONE || grounding->source == THRONG_HEIGHT_PROBE)
        return probe(step, span, i, span->y[i], depth);
    float baked = span->surface_y[i];
    if (grounding->source == THRONG_HEIGHT_SURFACE) return baked;
    float probed = probe(step, span, i, baked, grounding->max_step_height);
    return probed >= baked - grounding->max_step_height ? probed : baked;
}

// Returns whether it has just reached the kill height.
static bool fall(const throng_settings *settings, body *body, vertical_state *state, float landing)
{
    const throng_grounding_settings *grounding = &settings->grounding;
    float before = body->y;
    state->fall_speed = min_float(state->fall_speed + grounding->gravity * settings->timestep, TERMINAL_SPEED);
    body->y = max_float(before - state->fall_speed * settings->timestep,
                        max_float(landing, min_float(before, grounding->kill_height)));
    bool is_lost = body->y <= grounding->kill_height && body->y > landing, was_aloft = body->status & STATUS_ALOFT;
    if (body->y == landing || is_lost) state->fall_speed = 0;
    body->status |= STATUS_ALOFT;
    return is_lost && (before > grounding->kill_height || !was_aloft);
}

// A launched body, on its way up to the top of its flight or to a ceiling.
static void rise(const crowd_step *step, const move_batch *span, int32_t i, vertical_state *state, float ground)
{
    const throng_settings *settings = step->settings;
    body *body = &span->bodies[i];
    float gain = -state->fall_speed * settings->timestep, height = span->shapes[i]->height;
    vec3 middle = world_pos_to_vec3((world_pos){span->to_x[i], span->to_z[i], body->y + height / 2}),
         head = {middle.x, body->y + height + gain, middle.z};
    sweep_hit first;
    bool is_stopped = thg_colliders_cast(
        step->level.colliders, &(throng_cast_def){0, middle, head, 0, settings->obstacle_blocking.mask, false}, &first);
    body->y = clamp_float(body->y + (is_stopped ? 0 : gain), ground, THRONG_MAX_COORDINATE);
    state->fall_speed += settings->grounding.gravity * settings->timestep;
    // At exactly 0 it would be taken for one that stands.
    if (is_stopped || state->fall_speed == 0) state->fall_speed = 1e-3f;
}

static bool ground_body(crowd *crowd, const crowd_step *step, move_batch *span, int32_t i)
{
    const throng_settings *settings = step->settings;
    body *body = &span->bodies[i];
    vertical_state *state = &crowd->agents.vertical_states[body->index];
    bool stacks = settings->stacking.enabled, is_falling = state->fall_speed != 0;
    float reach = settings->grounding.max_step_height, support = stacks ? state->support_y : NO_SUPPORT;
    float depth =
        reach + (support > NO_SUPPORT ? settings->stacking.max_height
                                      : (fabsf(state->fall_speed) + settings->grounding.gravity * settings->timestep) *
                                            settings->timestep);
    float ground = find_ground(step, span, i, depth);
    support = min_float(support, max_float(ground + settings->stacking.max_height, body->y));
    body->status &= ~(uint32_t)STATUS_CLIMBING;

    bool fell = false;
    if (support > ground + reach && support >= body->y) {
        body->y = min_float(support, body->y + settings->stacking.climb_speed * settings->timestep);
        body->status |= STATUS_ALOFT | (body->y < support ? STATUS_CLIMBING : 0);
        state->fall_speed = 0;
        return false;
    }
    bool on_surface = span->holds[i] != CONSTRAINT_NONE && settings->grounding.source != THRONG_HEIGHT_PROBE;
    if (state->fall_speed < 0) {
        rise(step, span, i, state, ground);
        return false;
    }
    if (on_surface || ground >= body->y - (is_falling ? 0 : reach)) {
        body->y = ground;
        state->fall_speed = 0;
    } else {
        fell = fall(settings, body, state, max_float(ground, support));
    }
    // On top of a wall the surface would keep it from the edge, so a climber stays free until it has a route.
    if (body->y == ground && !(stacks && (span->minds[i].flags & STEERING_OFF_ROUTE)))
        body->status &= ~(uint32_t)STATUS_ALOFT;
    if (fell) span->minds[i].flags |= STEERING_EVENT_FELL;
    return fell;
}

static bool may_meet_ground(const crowd_step *step, const move_batch *span)
{
    const throng_grounding_settings *grounding = &step->settings->grounding;
    vec3 margin = {grounding->probe_radius, 2 * THRONG_MAX_COORDINATE, grounding->probe_radius};
    return step->level.colliders->count &&
           thg_colliders_may_overlap(step->level.colliders, thg_move_batch_bounds(span, margin), grounding->mask,
                                     COLLIDERS_ALL);
}

bool thg_ground_bodies(crowd *crowd, const crowd_step *step, move_batch *span)
{
    const throng_settings *settings = step->settings;
    bool probes = settings->grounding.enabled && span->is_whole_step, events = false;
    bool surface_decides = settings->grounding.source == THRONG_HEIGHT_SURFACE || !settings->grounding.enabled;
    bool has_looked = false;
    for (int32_t i = 0; i < span->count; i++) {
        if (span->holds[i] != CONSTRAINT_NONE && surface_decides && !(probes && settings->stacking.enabled)) {
            span->bodies[i].y = span->surface_y[i];
        } else if (probes && !span->shapes[i]->flying) {
            if (!has_looked) span->may_meet_ground = may_meet_ground(step, span);
            has_looked = true;
            events |= ground_body(crowd, step, span, i);
        }
    }
    return events;
}
