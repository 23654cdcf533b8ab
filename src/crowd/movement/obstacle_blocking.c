// Keeping bodies out of the level. Moving colliders sweep them first, then flow modifiers and loose colliders block
// them, and last come the walls: the surface's for a body that it holds, and otherwise every collider.
#include "crowd/motion.h"

// A body is crushed when a moving collider overlaps it by this share of its radius.
#define CRUSHING_DEPTH 0.25f
// An open spot holds for feet this many metres higher or lower, and reaches this many times as far as the body is
// going.
#define SPOT_RISE 0.1f
#define SPOT_STRETCH 1.5f
#define LEAST_SPOT_REACH 0.1f
#define MOST_SPOT_REACH 8.0f
#define BOUNDS_SLACK 0.05f

walker walker_for(const crowd_step *step, const shape *shape, const collider_set *set, int tag)
{
    const throng_obstacle_settings *obstacles = &step->settings->obstacle_blocking;
    const throng_grounding_settings *grounding = &step->settings->grounding;
    uint32_t layers = set == step->level.blockers ? UINT32_MAX : obstacles->enabled ? obstacles->mask : 0;
    bool steps_up = !shape->flying && set != step->level.blockers;
    return (walker){set,
                    shape->radius,
                    shape->height,
                    steps_up ? grounding->max_step_height : 0,
                    step->level.least_flat,
                    layers,
                    tag,
                    obstacles->triggers,
                    shape->layer_bit};
}

static bounds body_bounds(const move_span *span, int32_t i)
{
    vec3 rim = {span->radius[i] + BOUNDS_SLACK, BOUNDS_SLACK, span->radius[i] + BOUNDS_SLACK};
    bounds box = bounds_join(bounds_round(place_to_vec3(span_from(span, i)), rim),
                             bounds_round(place_to_vec3(span_to(span, i)), rim));
    box.max.y += span->shapes[i]->height;
    return box;
}

bounds span_bounds(const move_span *span, vec3 margin)
{
    extent ends = {INT32_MAX, INT32_MIN, INT32_MAX, INT32_MIN};
    float low = INFINITY, high = -INFINITY, radius = 0;
    for (int32_t i = 0; i < span->count; i++)
        ends = extent_with(extent_with(ends, span->from_x[i], span->from_z[i]), span->to_x[i], span->to_z[i]);
    for (int32_t i = 0; i < span->count; i++) {
        low = min_float(low, span->y[i]);
        high = max_float(high, span->y[i] + span->shapes[i]->height);
        radius = max_float(radius, span->radius[i]);
    }
    margin = vec3_add(margin, vec3_add((vec3){radius, 0, radius}, vec3_splat(2 * BOUNDS_SLACK)));
    return (bounds){vec3_sub(place_to_vec3((place){ends.low_x, ends.low_z, low}), margin),
                    vec3_add(place_to_vec3((place){ends.high_x, ends.high_z, high}), margin)};
}

static bool send_to(move_span *span, int32_t i, place to)
{
    bool differs = span->to_x[i] != to.x || span->to_z[i] != to.z;
    span->to_x[i] = to.x;
    span->to_z[i] = to.z;
    return differs;
}

static bool is_heeded(const walker *body, const collider *mover)
{
    return (body->layers >> mover->def.layer & 1) && !(mover->spared & body->own_layer) &&
           (body->triggers || !mover->def.trigger);
}

// Returns a bit for each body that a mover comes near.
static uint64_t sweep_by_movers(const crowd_step *step, const collider_set *set, move_span *span)
{
    uint64_t near = 0;
    bounds all = set->mover_count ? span_bounds(span, vec3_splat(0)) : EMPTY_BOUNDS;
    for (int32_t k = 0; k < set->mover_count; k++) {
        const collider *mover = &set->colliders[set->movers[k]];
        bounds swept = mover_sweep(mover);
        for (int32_t i = 0; i < span->count && bounds_meet(swept, all); i++) {
            walker body = walker_for(step, span->shapes[i], set, TAG_ALL);
            if (!is_heeded(&body, mover) || !bounds_meet(swept, body_bounds(span, i))) continue;
            near |= (uint64_t)1 << i;
            // A further pass finds the collider where it has already got to.
            collider standing = *mover;
            if (!span->is_whole_step) standing.last_pose = standing.pose;
            if (send_to(span, i, pass_mover(&body, &standing, span_from(span, i), span_to(span, i))))
                all = bounds_join(all, body_bounds(span, i));
        }
    }
    return near;
}

static uint16_t spot_key(const body *body, int tag) { return (uint16_t)(body_archetype(body) * 2 + tag); }

static bool stays_in_spot(const crowd_step *step, const move_span *span, int32_t i, const open_spot *spot, int tag)
{
    float reach = (float)spot->reach * 0.01f - BOUNDS_SLACK;
    uint32_t age = (uint32_t)step->number + 1 - spot->step;
    return spot->step && age < (uint32_t)step->settings->obstacle_blocking.query_interval &&
           spot->key == spot_key(&span->bodies[i], tag) && fabsf(span->y[i] - spot->centre.y) <= SPOT_RISE &&
           vec2_length(place_offset(spot->centre, span_from(span, i))) < reach &&
           vec2_length(place_offset(spot->centre, span_to(span, i))) < reach &&
           !bounds_meet(step->level.recent_changes, body_bounds(span, i));
}

// Whether a body can go without a check. Once in each interval, one that cannot looks round for an open spot.
static bool is_in_open_spot(crowd *crowd, const crowd_step *step, const move_span *span, int32_t i, walker body)
{
    uint32_t index = span->bodies[i].index, interval = (uint32_t)step->settings->obstacle_blocking.query_interval;
    if (interval == 1 || index >= (uint32_t)crowd->open_spot_capacity || body.step <= SPOT_RISE ||
        body.height <= body.step + SPOT_RISE)
        return false;
    open_spot *spot = &crowd->open_spots[index];
    if (((uint32_t)step->number + index) % interval == 0) {
        float stride = vec2_length(place_offset(span_from(span, i), span_to(span, i)));
        float reach = min_float(LEAST_SPOT_REACH + stride * (float)interval * SPOT_STRETCH, MOST_SPOT_REACH);
        body.step -= SPOT_RISE;
        body.height += SPOT_RISE;
        bool open = is_in_the_open(&body, span_from(span, i), reach);
        *spot = (open_spot){span_from(span, i), open ? (uint32_t)step->number + 1 : 0,
                            spot_key(&span->bodies[i], body.tag), (uint16_t)(reach * 100)};
    }
    return stays_in_spot(step, span, i, spot, body.tag);
}

// Blocks the bodies in `chosen`, a bit for each.
static void pass_set(crowd *crowd, const crowd_step *step, const collider_set *set, int tag, move_span *span,
                     uint64_t chosen)
{
    if (!chosen || !set->count ||
        !colliders_may_meet(set, span_bounds(span, vec3_splat(0)), walker_for(step, span->shapes[0], set, tag).layers,
                            tag))
        return;
    for (int32_t i = 0; i < span->count; i++) {
        if (!(chosen >> i & 1)) continue;
        walker body = walker_for(step, span->shapes[i], set, tag);
        if (set == step->level.colliders && is_in_open_spot(crowd, step, span, i, body)) continue;
        send_to(span, i, pass_obstacles(&body, span_from(span, i), span_to(span, i)).end);
    }
}

// A body that has slid along a wall of the surface may have slid through something else.
static void check_slide(const crowd_step *step, const collider_set *set, move_span *span, int32_t i)
{
    walker body = walker_for(step, span->shapes[i], set, TAG_LOOSE);
    place to = span_to(span, i), passed = pass_obstacles(&body, span_from(span, i), to).end;
    if (vec2_length(place_offset(to, passed)) <= body.radius * 0.6f) return;
    // One that was in that deep already is on its way out.
    if (pass_obstacles(&body, span_from(span, i), span_from(span, i)).depth > 0) return;
    send_to(span, i, span_from(span, i));
    span->surface_y[i] = span->y[i];
}

// Returns those that the surface does not keep out of walls.
static uint64_t hold_at_surface(crowd *crowd, const crowd_step *step, move_span *span, uint64_t all)
{
    const level_view *level = &step->level;
    uint64_t free = 0;
    for (int32_t i = 0; i < span->count; i++)
        free |= (uint64_t)(span->shapes[i]->flying || (span->bodies[i].status & STATUS_ALOFT)) << i;
    if (level->has_loose && step->settings->navigation.enforce_cell_boundaries)
        pass_set(crowd, step, level->colliders, TAG_LOOSE, span, all & ~free);

    fixed held_x[SPAN], held_z[SPAN];
    memcpy(held_x, span->to_x, sizeof held_x);
    memcpy(held_z, span->to_z, sizeof held_z);
    navigator_hold(step->navigator, (body_span){span->count, span->from_x, span->from_z, span->y, span->radius}, held_x,
                   held_z, span->surface_y, span->holds);
    for (int32_t i = 0; i < span->count; i++) {
        if (free >> i & 1) {
            span->holds[i] = HOLD_NONE;
            continue;
        }
        free |= (uint64_t)(span->holds[i] != HOLD_FULL) << i;
        if (!send_to(span, i, (place){held_x[i], held_z[i], 0})) continue;
        if (level->has_loose) check_slide(step, level->colliders, span, i);
        if (level->blockers->count) check_slide(step, level->blockers, span, i);
    }
    return free;
}

const collider *find_crusher(const crowd_step *step, const collider_set *set, const shape *shape, place at)
{
    walker body = walker_for(step, shape, set, TAG_ALL);
    const collider *crusher = NULL;
    float deepest = CRUSHING_DEPTH * body.radius;
    for (int32_t k = 0; k < set->mover_count; k++) {
        const collider *mover = &set->colliders[set->movers[k]];
        float depth = is_heeded(&body, mover) ? overlap_with(&body, mover, at) : 0;
        if (depth <= deepest) continue;
        deepest = depth;
        crusher = mover;
    }
    return crusher;
}

static bool note_crushes(const crowd_step *step, move_span *span, uint64_t near_movers)
{
    bool events = false;
    for (int32_t i = 0; i < span->count; i++) {
        if (!(near_movers >> i & 1)) continue;
        uint32_t *flags = &span->minds[i].flags;
        bool caught = find_crusher(step, step->level.colliders, span->shapes[i], span_to(span, i)) ||
                      find_crusher(step, step->level.blockers, span->shapes[i], span_to(span, i));
        if (caught && !(*flags & MIND_CAUGHT)) *flags |= MIND_CRUSHED;
        *flags = (*flags & ~(uint32_t)MIND_CAUGHT) | (caught ? MIND_CAUGHT : 0);
        events |= caught;
    }
    return events;
}

bool block_bodies(crowd *crowd, const crowd_step *step, move_span *span)
{
    const level_view *level = &step->level;
    uint64_t all = UINT64_MAX >> (SPAN - span->count), free = all;
    uint64_t near_movers = sweep_by_movers(step, level->blockers, span);
    near_movers |= sweep_by_movers(step, level->colliders, span);
    pass_set(crowd, step, level->blockers, TAG_ALL, span, all);
    if (step->navigator)
        free = hold_at_surface(crowd, step, span, all);
    else
        memset(span->holds, HOLD_NONE, sizeof span->holds);
    pass_set(crowd, step, level->colliders, TAG_ALL, span, free);
    return near_movers && span->is_whole_step && note_crushes(step, span, near_movers);
}
