// Keeping bodies out of the level. Moving colliders sweep them first, then flow modifiers and loose colliders block
// them, and last come the walls: the surface's for a body that it holds, and otherwise every collider.
#include "crowd/movement/movement.h"

// A body is crushed when a moving collider overlaps it by this share of its radius.
#define CRUSHING_DEPTH 0.25f
// An open spot holds for feet this many metres higher or lower, and reaches this many times as far as the body is
// going.
#define SPOT_RISE 0.1f
#define SPOT_STRETCH 1.5f
#define LEAST_SPOT_REACH 0.1f
#define MOST_SPOT_REACH 8.0f
#define BOUNDS_SLACK 0.05f

character thg_walker_for(const crowd_step *step, const body_shape *shape, const collider_set *set, int tag)
{
    const throng_obstacle_settings *obstacles = &step->settings->obstacle_blocking;
    const throng_grounding_settings *grounding = &step->settings->grounding;
    uint32_t layers = set == step->level.blockers ? UINT32_MAX : obstacles->enabled ? obstacles->mask : 0;
    bool steps_up = !shape->flying && set != step->level.blockers;
    return (character){set,
                       shape->radius,
                       shape->height,
                       steps_up ? grounding->max_step_height : 0,
                       step->level.min_ground_normal_y,
                       layers,
                       tag,
                       obstacles->triggers,
                       shape->layer_bit};
}

static bounds body_bounds(const move_batch *span, int32_t i)
{
    vec3 rim = {span->radius[i] + BOUNDS_SLACK, BOUNDS_SLACK, span->radius[i] + BOUNDS_SLACK};
    bounds box = bounds_union(bounds_around(world_pos_to_vec3(move_start(span, i)), rim),
                              bounds_around(world_pos_to_vec3(move_end(span, i)), rim));
    box.max.y += span->shapes[i]->height;
    return box;
}

bounds thg_move_batch_bounds(const move_batch *span, vec3 margin)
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
    return (bounds){vec3_sub(world_pos_to_vec3((world_pos){ends.low_x, ends.low_z, low}), margin),
                    vec3_add(world_pos_to_vec3((world_pos){ends.high_x, ends.high_z, high}), margin)};
}

static bool send_to(move_batch *span, int32_t i, world_pos to)
{
    bool differs = span->to_x[i] != to.x || span->to_z[i] != to.z;
    span->to_x[i] = to.x;
    span->to_z[i] = to.z;
    return differs;
}

static bool is_heeded(const character *body, const collider *mover)
{
    return (body->layers >> mover->def.layer & 1) && !(mover->ignored_layers & body->layer_bit) &&
           (body->include_triggers || !mover->def.trigger);
}

// Returns a bit for each body that a mover comes near.
static uint64_t sweep_by_movers(const crowd_step *step, const collider_set *set, move_batch *span)
{
    uint64_t near = 0;
    bounds all = set->mover_count ? thg_move_batch_bounds(span, vec3_splat(0)) : EMPTY_BOUNDS;
    for (int32_t k = 0; k < set->mover_count; k++) {
        const collider *mover = &set->colliders[set->movers[k]];
        bounds swept = thg_collider_swept_bounds(mover);
        for (int32_t i = 0; i < span->count && bounds_overlap(swept, all); i++) {
            character body = thg_walker_for(step, span->shapes[i], set, COLLIDERS_ALL);
            if (!is_heeded(&body, mover) || !bounds_overlap(swept, body_bounds(span, i))) continue;
            near |= (uint64_t)1 << i;
            // A further pass finds the collider where it has already got to.
            collider standing = *mover;
            if (!span->is_whole_step) standing.previous_transform = standing.transform;
            if (send_to(span, i,
                        thg_character_slide_past_mover(&body, &standing, move_start(span, i), move_end(span, i))))
                all = bounds_union(all, body_bounds(span, i));
        }
    }
    return near;
}

static uint16_t spot_key(const body *body, int tag) { return (uint16_t)(body_archetype(body) * 2 + tag); }

static bool stays_in_spot(const crowd_step *step, const move_batch *span, int32_t i, const clearance_cache *spot,
                          int tag)
{
    float reach = (float)spot->radius_cm * 0.01f - BOUNDS_SLACK;
    uint32_t age = (uint32_t)step->number + 1 - spot->found_step;
    return spot->found_step && age < (uint32_t)step->settings->obstacle_blocking.query_interval &&
           spot->key == spot_key(&span->bodies[i], tag) && fabsf(span->y[i] - spot->centre.y) <= SPOT_RISE &&
           vec2_length(world_pos_delta(spot->centre, move_start(span, i))) < reach &&
           vec2_length(world_pos_delta(spot->centre, move_end(span, i))) < reach &&
           !bounds_overlap(step->level.recent_changes, body_bounds(span, i));
}

// Whether a body can go without a check. Once in each interval, one that cannot looks round for an open spot.
static bool is_in_open_spot(crowd *crowd, const crowd_step *step, const move_batch *span, int32_t i, character body)
{
    uint32_t index = span->bodies[i].index, interval = (uint32_t)step->settings->obstacle_blocking.query_interval;
    if (interval == 1 || index >= (uint32_t)crowd->clearance_capacity || body.step_height <= SPOT_RISE ||
        body.height <= body.step_height + SPOT_RISE)
        return false;
    clearance_cache *spot = &crowd->clearances[index];
    if (((uint32_t)step->number + index) % interval == 0) {
        float stride = vec2_length(world_pos_delta(move_start(span, i), move_end(span, i)));
        float reach = min_float(LEAST_SPOT_REACH + stride * (float)interval * SPOT_STRETCH, MOST_SPOT_REACH);
        body.step_height -= SPOT_RISE;
        body.height += SPOT_RISE;
        bool open = thg_character_has_clearance(&body, move_start(span, i), reach);
        *spot = (clearance_cache){move_start(span, i), open ? (uint32_t)step->number + 1 : 0,
                                  spot_key(&span->bodies[i], body.subset), (uint16_t)(reach * 100)};
    }
    return stays_in_spot(step, span, i, spot, body.subset);
}

// Blocks the bodies in `chosen`, a bit for each.
static void pass_set(crowd *crowd, const crowd_step *step, const collider_set *set, int tag, move_batch *span,
                     uint64_t chosen)
{
    if (!chosen || !set->count ||
        !thg_colliders_may_overlap(set, thg_move_batch_bounds(span, vec3_splat(0)),
                                   thg_walker_for(step, span->shapes[0], set, tag).layers, tag))
        return;
    for (int32_t i = 0; i < span->count; i++) {
        if (!(chosen >> i & 1)) continue;
        character body = thg_walker_for(step, span->shapes[i], set, tag);
        if (set == step->level.colliders && is_in_open_spot(crowd, step, span, i, body)) continue;
        send_to(span, i, thg_character_slide(&body, move_start(span, i), move_end(span, i)).end);
    }
}

// A body that has slid along a wall of the surface may have slid through something else.
static void check_slide(const crowd_step *step, const collider_set *set, move_batch *span, int32_t i)
{
    character body = thg_walker_for(step, span->shapes[i], set, COLLIDERS_UNBAKED);
    world_pos to = move_end(span, i), passed = thg_character_slide(&body, move_start(span, i), to).end;
    if (vec2_length(world_pos_delta(to, passed)) <= body.radius * 0.6f) return;
    // One that was in that deep already is on its way out.
    if (thg_character_slide(&body, move_start(span, i), move_start(span, i)).penetration > 0) return;
    send_to(span, i, move_start(span, i));
    span->surface_y[i] = span->y[i];
}

// Returns those that the surface does not keep out of walls.
static uint64_t hold_at_surface(crowd *crowd, const crowd_step *step, move_batch *span, uint64_t all)
{
    const level_view *level = &step->level;
    uint64_t free = 0;
    for (int32_t i = 0; i < span->count; i++)
        free |= (uint64_t)(span->shapes[i]->flying || (span->bodies[i].status & STATUS_ALOFT)) << i;
    if (level->has_unbaked_obstacles && step->settings->navigation.enforce_cell_boundaries)
        pass_set(crowd, step, level->colliders, COLLIDERS_UNBAKED, span, all & ~free);

    fixed held_x[MOVE_BATCH_SIZE], held_z[MOVE_BATCH_SIZE];
    memcpy(held_x, span->to_x, sizeof held_x);
    memcpy(held_z, span->to_z, sizeof held_z);
    thg_navigator_constrain_moves(step->navigator,
                                  (body_span){span->count, span->from_x, span->from_z, span->y, span->radius}, held_x,
                                  held_z, span->surface_y, span->holds);
    for (int32_t i = 0; i < span->count; i++) {
        if (free >> i & 1) {
            span->holds[i] = CONSTRAINT_NONE;
            continue;
        }
        free |= (uint64_t)(span->holds[i] != CONSTRAINT_FULL) << i;
        if (!send_to(span, i, (world_pos){held_x[i], held_z[i], 0})) continue;
        if (level->has_unbaked_obstacles) check_slide(step, level->colliders, span, i);
        if (level->blockers->count) check_slide(step, level->blockers, span, i);
    }
    return free;
}

const collider *thg_find_crushing_collider(const crowd_step *step, const collider_set *set, const body_shape *shape,
                                           world_pos at)
{
    character body = thg_walker_for(step, shape, set, COLLIDERS_ALL);
    const collider *crusher = NULL;
    float deepest = CRUSHING_DEPTH * body.radius;
    for (int32_t k = 0; k < set->mover_count; k++) {
        const collider *mover = &set->colliders[set->movers[k]];
        float depth = is_heeded(&body, mover) ? thg_character_penetration(&body, mover, at) : 0;
        if (depth <= deepest) continue;
        deepest = depth;
        crusher = mover;
    }
    return crusher;
}

static bool note_crushes(const crowd_step *step, move_batch *span, uint64_t near_movers)
{
    bool events = false;
    for (int32_t i = 0; i < span->count; i++) {
        if (!(near_movers >> i & 1)) continue;
        uint32_t *flags = &span->minds[i].flags;
        bool caught = thg_find_crushing_collider(step, step->level.colliders, span->shapes[i], move_end(span, i)) ||
                      thg_find_crushing_collider(step, step->level.blockers, span->shapes[i], move_end(span, i));
        if (caught && !(*flags & STEERING_STILL_CRUSHED)) *flags |= STEERING_EVENT_CRUSHED;
        *flags = (*flags & ~(uint32_t)STEERING_STILL_CRUSHED) | (caught ? STEERING_STILL_CRUSHED : 0);
        events |= caught;
    }
    return events;
}

bool thg_block_bodies(crowd *crowd, const crowd_step *step, move_batch *span)
{
    const level_view *level = &step->level;
    uint64_t all = UINT64_MAX >> (MOVE_BATCH_SIZE - span->count), free = all;
    uint64_t near_movers = sweep_by_movers(step, level->blockers, span);
    near_movers |= sweep_by_movers(step, level->colliders, span);
    pass_set(crowd, step, level->blockers, COLLIDERS_ALL, span, all);
    if (step->navigator)
        free = hold_at_surface(crowd, step, span, all);
    else
        memset(span->holds, CONSTRAINT_NONE, sizeof span->holds);
    pass_set(crowd, step, level->colliders, COLLIDERS_ALL, span, free);
    return near_movers && span->is_whole_step && note_crushes(step, span, near_movers);
}
