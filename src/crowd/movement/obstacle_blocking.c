// Keeping bodies out of the level. Moving colliders push them first, then flow modifiers and unbaked colliders block
// them, and last come the walls. Those are the baked surface's for a body that it constrains, and otherwise every
// collider.
#include "collision/facets.h"
#include "crowd/movement/detours.h"
#include "crowd/movement/flight.h"
#include "crowd/movement/movement.h"

// A body is crushed when a moving collider overlaps it by this share of its radius.
#define CRUSHING_DEPTH 0.25f
// A cached clearance stays valid for feet this many metres higher or lower.
#define CLEARANCE_RISE 0.1f
// Its radius is this many times the distance that the body covers in a query interval, within these limits in metres.
#define CLEARANCE_STRETCH 1.5f
#define MIN_CLEARANCE_RADIUS 0.1f
#define MAX_CLEARANCE_RADIUS 8.0f
// In metres: a body that a wall leaves this near its start has met no blocker but those that were found for its move.
#define SLIDE_REACH 0.25f
// Metres added to bounds, to cover rounding.
#define BOUNDS_SLACK 0.05f

character thg_character_of_body(const crowd_step *step, const body_shape *shape, const collider_set *set, int subset)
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
                       subset,
                       obstacles->triggers,
                       shape->layer_bit};
}

// The bounds of one body over its whole move.
static bounds body_bounds(const move_batch *batch, int32_t i)
{
    vec3 margin = {batch->radius[i] + BOUNDS_SLACK, BOUNDS_SLACK, batch->radius[i] + BOUNDS_SLACK};
    bounds box = bounds_union(bounds_around(world_pos_to_vec3(move_start(batch, i)), margin),
                              bounds_around(world_pos_to_vec3(move_end(batch, i)), margin));
    box.max.y += batch->shapes[i]->height;
    return box;
}

bounds thg_move_batch_bounds(const move_batch *batch, vec3 margin)
{
    fixed_rect ends = {INT32_MAX, INT32_MIN, INT32_MAX, INT32_MIN};
    float low = INFINITY, high = -INFINITY, radius = 0;
    for (int32_t i = 0; i < batch->count; i++)
        ends =
            rect_with_point(rect_with_point(ends, batch->from_x[i], batch->from_z[i]), batch->to_x[i], batch->to_z[i]);
    for (int32_t i = 0; i < batch->count; i++) {
        low = min_float(low, batch->y[i]);
        high = max_float(high, batch->y[i] + batch->shapes[i]->height);
        radius = max_float(radius, batch->radius[i]);
    }
    margin = vec3_add(margin, vec3_add((vec3){radius, 0, radius}, vec3_splat(2 * BOUNDS_SLACK)));
    return (bounds){vec3_sub(world_pos_to_vec3((world_pos){ends.low_x, ends.low_z, low}), margin),
                    vec3_add(world_pos_to_vec3((world_pos){ends.high_x, ends.high_z, high}), margin)};
}

// Changes where a move ends, and returns whether that differs.
static bool set_move_end(move_batch *batch, int32_t i, world_pos to)
{
    bool differs = batch->to_x[i] != to.x || batch->to_z[i] != to.z;
    batch->to_x[i] = to.x;
    batch->to_z[i] = to.z;
    return differs;
}

static bool is_blocked_by(const character *body, const collider *mover)
{
    return (body->layers >> mover->def.layer & 1) && !(mover->ignored_layers & body->layer_bit) &&
           (body->include_triggers || !mover->def.trigger);
}

// Pushes bodies out of the way of the colliders that have moved. Returns a bit for each body that one comes near.
static uint64_t push_by_moving_colliders(const crowd_step *step, const collider_set *set, move_batch *batch)
{
    uint64_t near = 0;
    bounds all = set->mover_count ? thg_move_batch_bounds(batch, vec3_splat(0)) : EMPTY_BOUNDS;
    for (int32_t k = 0; k < set->mover_count; k++) {
        const collider *mover = &set->colliders[set->movers[k]];
        bounds swept = thg_collider_swept_bounds(mover);
        for (int32_t i = 0; i < batch->count && bounds_overlap(swept, all); i++) {
            character body = thg_character_of_body(step, batch->shapes[i], set, COLLIDERS_ALL);
            if (!is_blocked_by(&body, mover) || !bounds_overlap(swept, body_bounds(batch, i))) continue;
            near |= (uint64_t)1 << i;
            // An extra contact pass meets the collider at rest, in its new pose.
            collider posed = *mover;
            if (!batch->is_whole_step) posed.previous_transform = posed.transform;
            if (set_move_end(batch, i,
                             thg_character_slide_past_mover(&body, &posed, move_start(batch, i), move_end(batch, i))))
                all = bounds_union(all, body_bounds(batch, i));
        }
    }
    return near;
}

static uint16_t clearance_key(const body *body, int subset) { return (uint16_t)(body_archetype(body) * 2 + subset); }

// Whether a move lies within a cached clearance that is still valid.
static bool stays_in_clearance(const crowd_step *step, const move_batch *batch, int32_t i,
                               const clearance_cache *clearance, int subset)
{
    float radius = (float)clearance->radius_cm * 0.01f - BOUNDS_SLACK;
    uint32_t age = (uint32_t)step->number + 1 - clearance->found_step;
    return clearance->found_step && age < (uint32_t)step->settings->obstacle_blocking.query_interval &&
           clearance->key == clearance_key(&batch->bodies[i], subset) &&
           fabsf(batch->y[i] - clearance->centre.y) <= CLEARANCE_RISE &&
           vec2_length(world_pos_delta(clearance->centre, move_start(batch, i))) < radius &&
           vec2_length(world_pos_delta(clearance->centre, move_end(batch, i))) < radius &&
           !bounds_overlap(step->level.recent_changes, body_bounds(batch, i));
}

// Whether a body is known to be clear of obstacles. Each body refreshes its cached clearance once in a query interval.
static bool can_skip_query(crowd *crowd, const crowd_step *step, const move_batch *batch, int32_t i, character body)
{
    uint32_t index = batch->bodies[i].index, interval = (uint32_t)step->settings->obstacle_blocking.query_interval;
    if (interval == 1 || index >= (uint32_t)crowd->clearance_capacity || body.step_height <= CLEARANCE_RISE ||
        body.height <= body.step_height + CLEARANCE_RISE)
        return false;
    clearance_cache *clearance = &crowd->clearances[index];
    if (((uint32_t)step->number + index) % interval == 0) {
        float stride = vec2_length(world_pos_delta(move_start(batch, i), move_end(batch, i)));
        float radius =
            min_float(MIN_CLEARANCE_RADIUS + stride * (float)interval * CLEARANCE_STRETCH, MAX_CLEARANCE_RADIUS);
        body.step_height -= CLEARANCE_RISE;
        body.height += CLEARANCE_RISE;
        bool open = thg_character_has_clearance(&body, move_start(batch, i), radius);
        *clearance = (clearance_cache){move_start(batch, i), open ? (uint32_t)step->number + 1 : 0,
                                       clearance_key(&batch->bodies[i], body.subset), (uint16_t)(radius * 100)};
    }
    return stays_in_clearance(step, batch, i, clearance, body.subset);
}

// Finds which of a batch's bodies come near any collider of a set, with one search for them all.
typedef struct nearness_search {
    collider_search search;
    int32_t count;
    float min_x[MOVE_BATCH_SIZE], max_x[MOVE_BATCH_SIZE], min_z[MOVE_BATCH_SIZE], max_z[MOVE_BATCH_SIZE];
    int32_t is_near[MOVE_BATCH_SIZE];
} nearness_search;

static bool flag_bodies_near(collider_search *search, const collider *found)
{
    nearness_search *self = (nearness_search *)search;
    bounds box = found->box;
    for (int32_t i = 0, count = self->count; i < count; i++)
        self->is_near[i] |= (self->min_x[i] <= box.max.x) & (self->max_x[i] >= box.min.x) &
                            (self->min_z[i] <= box.max.z) & (self->max_z[i] >= box.min.z);
    return false;
}

// A bit for each body whose move comes within SLIDE_REACH of a modifier's blocker, seen from above.
static uint64_t bodies_near_blockers(const collider_set *blockers, const move_batch *batch)
{
    if (!blockers->count) return 0;
    bounds all = thg_move_batch_bounds(batch, (vec3){SLIDE_REACH, 0, SLIDE_REACH});
    nearness_search self = {
        {.sweep = {.start = bounds_centre(all), .half_extents = bounds_half_extents(all), .max_fraction = 1},
         .layers = UINT32_MAX,
         .subset = COLLIDERS_ALL,
         .filter = flag_bodies_near},
        .count = batch->count};
    for (int32_t i = 0; i < batch->count; i++) {
        float reach = batch->radius[i] + SLIDE_REACH + BOUNDS_SLACK;
        self.min_x[i] = to_metres(min_int(batch->from_x[i], batch->to_x[i])) - reach;
        self.max_x[i] = to_metres(max_int(batch->from_x[i], batch->to_x[i])) + reach;
        self.min_z[i] = to_metres(min_int(batch->from_z[i], batch->to_z[i])) - reach;
        self.max_z[i] = to_metres(max_int(batch->from_z[i], batch->to_z[i])) + reach;
    }
    thg_search_colliders(blockers, &self.search);
    uint64_t near = 0;
    for (int32_t i = 0; i < batch->count; i++) near |= (uint64_t)self.is_near[i] << i;
    return near;
}

// Slides the moves of some bodies along a subset of a collider set. `chosen` has a bit for each body.
static void slide_along_colliders(crowd *crowd, const crowd_step *step, const collider_set *set, int subset,
                                  move_batch *batch, uint64_t chosen)
{
    if (!chosen || !set->count ||
        (set != step->level.blockers &&
         !thg_colliders_may_overlap(set, thg_move_batch_bounds(batch, vec3_splat(0)),
                                    thg_character_of_body(step, batch->shapes[0], set, subset).layers, subset)))
        return;
    for (int32_t i = 0; i < batch->count; i++) {
        if (!(chosen >> i & 1)) continue;
        character body = thg_character_of_body(step, batch->shapes[i], set, subset);
        if (set == step->level.colliders && can_skip_query(crowd, step, batch, i, body)) continue;
        world_pos wanted = move_end(batch, i), end = thg_character_slide(&body, move_start(batch, i), wanted).end;
        if (!set_move_end(batch, i, end) || !batch->is_whole_step || !step->settings->navigation.enabled) continue;
        if (subset == COLLIDERS_UNBAKED ||
            (set == step->level.colliders &&
             thg_flyer_needs_detour(crowd, step, &batch->bodies[i], &batch->steering_states[i])))
            thg_meet_obstacle(crowd, step, &batch->bodies[i], &batch->steering_states[i],
                              vec2_normalize(world_pos_delta(wanted, end)));
    }
}

// Cancels a move that the surface has slid along a wall, if that took the body through an unbaked collider.
static void undo_tunnelling(const crowd_step *step, const collider_set *set, move_batch *batch, int32_t i)
{
    character body = thg_character_of_body(step, batch->shapes[i], set, COLLIDERS_UNBAKED);
    world_pos to = move_end(batch, i), passed = thg_character_slide(&body, move_start(batch, i), to).end;
    if (vec2_length(world_pos_delta(to, passed)) <= body.radius * 0.6f) return;
    // A body that overlapped it from the start is on its way out.
    if (thg_character_slide(&body, move_start(batch, i), move_start(batch, i)).penetration > 0) return;
    set_move_end(batch, i, move_start(batch, i));
    batch->surface_y[i] = batch->y[i];
}

// Has the surface constrain the moves of the bodies that are not in `skipped`, which has a bit for each. It is slow to
// find that a body is on none of its floors. The results are stored by the bodies' places in the batch.
static void constrain_some_moves(const crowd_step *step, move_batch *batch, uint64_t skipped, const float *heights,
                                 fixed *to_x, fixed *to_z)
{
    fixed from_x[MOVE_BATCH_SIZE], from_z[MOVE_BATCH_SIZE];
    float y[MOVE_BATCH_SIZE], radius[MOVE_BATCH_SIZE], kept_heights[MOVE_BATCH_SIZE];
    int32_t count = 0;
    for (int32_t i = 0; i < batch->count; i++) {
        from_x[count] = batch->from_x[i];
        from_z[count] = batch->from_z[i];
        to_x[count] = to_x[i];
        to_z[count] = to_z[i];
        y[count] = batch->y[i];
        radius[count] = batch->radius[i];
        kept_heights[count] = heights[i];
        count += !(skipped >> i & 1);
    }
    if (!count) return;
    thg_navigator_constrain_moves(step->navigator, (body_span){count, from_x, from_z, y, radius}, kept_heights, to_x,
                                  to_z, batch->surface_y, batch->constraints);
    for (int32_t i = batch->count - 1; i >= 0; i--) {
        if (skipped >> i & 1) continue;
        count--;
        to_x[i] = to_x[count];
        to_z[i] = to_z[count];
        batch->surface_y[i] = batch->surface_y[count];
        batch->constraints[i] = batch->constraints[count];
    }
}

// Applies the baked surface's walls. Returns a bit for each body that the surface does not keep out of walls.
static uint64_t constrain_to_surface(crowd *crowd, const crowd_step *step, move_batch *batch, uint64_t all,
                                     uint64_t near_blockers)
{
    const level_view *level = &step->level;
    uint64_t unconstrained = 0;
    float heights[MOVE_BATCH_SIZE];
    for (int32_t i = 0; i < batch->count; i++) {
        unconstrained |= (uint64_t)(batch->shapes[i]->flying || (batch->bodies[i].status & STATUS_ALOFT)) << i;
        heights[i] = batch->shapes[i]->height;
    }
    if (level->has_unbaked_obstacles && step->settings->navigation.enforce_cell_boundaries)
        slide_along_colliders(crowd, step, level->colliders, COLLIDERS_UNBAKED, batch, all & ~unconstrained);

    fixed constrained_x[MOVE_BATCH_SIZE], constrained_z[MOVE_BATCH_SIZE];
    memcpy(constrained_x, batch->to_x, sizeof constrained_x);
    memcpy(constrained_z, batch->to_z, sizeof constrained_z);
    if (unconstrained)
        constrain_some_moves(step, batch, unconstrained, heights, constrained_x, constrained_z);
    else
        thg_navigator_constrain_moves(step->navigator,
                                      (body_span){batch->count, batch->from_x, batch->from_z, batch->y, batch->radius},
                                      heights, constrained_x, constrained_z, batch->surface_y, batch->constraints);
    for (int32_t i = 0; i < batch->count; i++) {
        if (UNLIKELY(batch->steering_states[i].flags & STEERING_KNOCKED_BACK) && !(unconstrained >> i & 1) &&
            thg_is_knocked_over_edge(step, batch, i, (world_pos){constrained_x[i], constrained_z[i], 0})) {
            batch->bodies[i].status |= STATUS_ALOFT;
            unconstrained |= (uint64_t)1 << i;
        }
        if (unconstrained >> i & 1) {
            batch->constraints[i] = CONSTRAINT_NONE;
            continue;
        }
        unconstrained |= (uint64_t)(batch->constraints[i] != CONSTRAINT_FULL) << i;
        if (!set_move_end(batch, i, (world_pos){constrained_x[i], constrained_z[i], 0})) continue;
        if (level->has_unbaked_obstacles) undo_tunnelling(step, level->colliders, batch, i);
        if (level->blockers->count &&
            ((near_blockers >> i & 1) ||
             vec2_length(world_pos_delta(move_start(batch, i), move_end(batch, i))) > SLIDE_REACH))
            undo_tunnelling(step, level->blockers, batch, i);
    }
    return unconstrained;
}

const collider *thg_find_crushing_collider(const crowd_step *step, const collider_set *set, const body_shape *shape,
                                           world_pos at)
{
    character body = thg_character_of_body(step, shape, set, COLLIDERS_ALL);
    const collider *crusher = NULL;
    float deepest = CRUSHING_DEPTH * body.radius;
    for (int32_t k = 0; k < set->mover_count; k++) {
        const collider *mover = &set->colliders[set->movers[k]];
        float depth = is_blocked_by(&body, mover) ? thg_character_penetration(&body, mover, at) : 0;
        if (depth <= deepest) continue;
        deepest = depth;
        crusher = mover;
    }
    return crusher;
}

// Flags an event on each body that has just been crushed. Returns whether any body is being crushed.
static bool flag_crushed_bodies(const crowd_step *step, move_batch *batch, uint64_t near_movers)
{
    bool events = false;
    for (int32_t i = 0; i < batch->count; i++) {
        if (!(near_movers >> i & 1)) continue;
        uint32_t *flags = &batch->steering_states[i].flags;
        bool is_crushed =
            thg_find_crushing_collider(step, step->level.colliders, batch->shapes[i], move_end(batch, i)) ||
            thg_find_crushing_collider(step, step->level.blockers, batch->shapes[i], move_end(batch, i));
        if (is_crushed && !(*flags & STEERING_STILL_CRUSHED)) *flags |= STEERING_EVENT_CRUSHED;
        *flags = (*flags & ~(uint32_t)STEERING_STILL_CRUSHED) | (is_crushed ? STEERING_STILL_CRUSHED : 0);
        events |= is_crushed;
    }
    return events;
}

bool thg_block_bodies(crowd *crowd, const crowd_step *step, move_batch *batch)
{
    const level_view *level = &step->level;
    uint64_t all = UINT64_MAX >> (MOVE_BATCH_SIZE - batch->count), unconstrained = all;
    uint64_t near_movers = push_by_moving_colliders(step, level->blockers, batch);
    near_movers |= push_by_moving_colliders(step, level->colliders, batch);
    uint64_t near_blockers = bodies_near_blockers(level->blockers, batch);
    slide_along_colliders(crowd, step, level->blockers, COLLIDERS_ALL, batch, near_blockers);
    if (step->navigator)
        unconstrained = constrain_to_surface(crowd, step, batch, all, near_blockers);
    else
        memset(batch->constraints, CONSTRAINT_NONE, sizeof batch->constraints);
    // The way of a body in a pile was found clear when it set out.
    for (int32_t i = 0; crowd->piles.columns.count && i < batch->count; i++)
        if (batch->bodies[i].status & STATUS_CLIMBING) unconstrained &= ~((uint64_t)1 << i);
    slide_along_colliders(crowd, step, level->colliders, COLLIDERS_ALL, batch, unconstrained);
    return near_movers && batch->is_whole_step && flag_crushed_bodies(step, batch, near_movers);
}
