// Adds, moves and removes flow modifiers, and keeps their footprints and blockers in step with them.
#include "nav/modifiers/modifiers.h"

#include "base/error.h"
#include "base/hash.h"
#include "collision/collider_params.h"
#include "nav/navigator.h"
#include "nav/tables.h"

static const modifier_footprint no_footprint = {.route = THRONG_ROUTE_FREE};

modifier_footprint thg_footprint_of_modifier(const throng_modifier_def *def, const rigid_transform *carrier)
{
    bool is_disc = def->shape == THRONG_MODIFIER_DISC;
    modifier_footprint found = {def->position,
                                thg_direction_of_yaw(def->yaw),
                                is_disc ? (vec3){0, def->half_extents.y, 0} : def->half_extents,
                                is_disc ? def->radius : 0,
                                def->route,
                                def->cost,
                                ~def->mask};
    if (!carrier) return found;
    found.centre = vec3_add(carrier->position, transform_rotate(carrier, def->position));
    vec2 forward = vec2_normalize(vec3_xz(transform_rotate(carrier, (vec3){found.forward.x, 0, found.forward.z})));
    if (forward.x != 0 || forward.z != 0) found.forward = forward;
    return found;
}

static collider_placement placement_of(const modifier_footprint *shape)
{
    // A quaternion holds half the yaw, whose direction lies midway between +Z and `forward`.
    throng_quat turn = {0, shape->forward.x, 0, 1 + shape->forward.z};
    return (collider_placement){shape->centre, turn.w < 1e-6f ? (throng_quat){0, 1, 0, 0} : turn};
}

static throng_status add_blocker(modifier_set *set, heap *heap, const modifier_footprint *shape, throng_collider_id *id,
                                 throng_error *error)
{
    throng_collider_def def;
    thg_params_init(&thg_collider_def_table, &def, sizeof def);
    def.shape = shape->radius > 0 ? THRONG_SHAPE_CAPSULE : THRONG_SHAPE_BOX;
    def.position = shape->centre;
    def.rotation = placement_of(shape).rotation;
    if (shape->radius > 0) {
        def.radius = shape->radius;
        def.length = 2 * shape->half_extents.y;
    } else {
        def.half_extents = shape->half_extents;
    }
    TRY(thg_colliders_add(&set->blockers, heap, &def, id, error));
    set->blockers.colliders[id->index].flat_ends = true;
    return THRONG_OK;
}

static bool have_same_size(const modifier_footprint *a, const modifier_footprint *b)
{
    return a->half_extents.x == b->half_extents.x && a->half_extents.y == b->half_extents.y &&
           a->half_extents.z == b->half_extents.z && a->radius == b->radius;
}

// Whether a footprint differs from the applied one in size or effect, or has moved by more than `threshold` metres.
static bool needs_reapplying(const modifier_footprint *applied, const modifier_footprint *now, float threshold)
{
    float swing = vec2_length(vec2_sub(now->forward, applied->forward)) * vec2_length(vec3_xz(now->half_extents));
    return !have_same_size(applied, now) || applied->route != now->route || applied->cost != now->cost ||
           applied->exempt_layers != now->exempt_layers ||
           vec3_length(vec3_sub(now->centre, applied->centre)) + swing > threshold;
}

// Replaces a modifier's applied footprint, and has the fields rebuilt. The new footprint's layers must have been
// reserved.
static void reapply_footprint(modifier_set *set, navigator *navigator, uint32_t index, modifier_footprint now)
{
    modifier_footprint before = set->applied[index];
    set->applied[index] = now;
    if (!navigator || (before.route == THRONG_ROUTE_FREE && now.route == THRONG_ROUTE_FREE)) return;
    thg_footprints_remove(navigator->surface, &before);
    thg_footprints_add(navigator->surface, &now);
    thg_footprints_settle(navigator->surface, &before);
    thg_footprints_settle(navigator->surface, &now);
    thg_navigator_invalidate_footprint(navigator, &before);
    thg_navigator_invalidate_footprint(navigator, &now);
}

// Moves, replaces, adds or removes a modifier's blocker.
static throng_status update_blocker(modifier_set *set, heap *heap, modifier *item, bool blocks,
                                    const modifier_footprint *now, throng_error *error)
{
    throng_collider_id last = item->blocker, next = {0};
    if (blocks && last.generation && have_same_size(&item->footprint, now))
        return thg_colliders_move(&set->blockers, last, placement_of(now), error);
    if (blocks) TRY(add_blocker(set, heap, now, &next, error));
    item->blocker = next;
    return last.generation ? thg_colliders_remove(&set->blockers, heap, last, error) : THRONG_OK;
}

// Does the part of a change that can fail, and stores the def in `item`, which need not have an index yet. If it sets
// `must_reapply`, the caller must go on to call reapply_footprint.
static throng_status prepare_change(modifier_set *set, modifier_context context, modifier *item,
                                    const throng_modifier_def *def, const modifier_footprint *applied,
                                    bool *must_reapply, throng_error *error)
{
    const collider *carrier =
        def->collider.generation ? thg_colliders_find(context.colliders, def->collider, error) : NULL;
    if (def->collider.generation && !carrier) return THRONG_ERROR_STALE_ID;
    modifier_footprint now = thg_footprint_of_modifier(def, carrier ? &carrier->transform : NULL);
    *must_reapply = needs_reapplying(applied, &now, def->move_threshold);
    surface *surface = context.navigator && *must_reapply ? context.navigator->surface : NULL;
    throng_status status = surface && !thg_footprints_reserve(surface, &now)
                               ? FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a modifier's cells")
                               : update_blocker(set, context.heap, item, def->blocks_agents, &now, error);
    if (status != THRONG_OK && surface) thg_footprints_settle(surface, &now);
    TRY(status);
    item->def = *def;
    item->footprint = now;
    return THRONG_OK;
}

// Gives a modifier's blocker the modifier's index and mask.
static void label_blocker(modifier_set *set, uint32_t index)
{
    throng_collider_id blocker = set->items[index].blocker;
    if (!blocker.generation) return;
    set->blockers.colliders[blocker.index].def.user_data = index;
    set->blockers.colliders[blocker.index].ignored_layers = set->items[index].footprint.exempt_layers;
}

throng_status thg_modifiers_check_id(const modifier_set *set, uint32_t index, uint32_t generation, throng_error *error)
{
    if (id_pool_is_live(&set->ids, index, generation)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_STALE_ID, "modifier %u:%u is null, or has been removed", index, generation);
}

throng_status thg_modifiers_add(modifier_set *set, modifier_context context, const throng_modifier_def *def,
                                uint32_t *index, throng_error *error)
{
    if (!thg_id_pool_reserve_one(&set->ids, context.heap) ||
        !thg_heap_grow(context.heap, &set->items, &set->capacity, set->ids.capacity, sizeof(modifier)) ||
        !thg_heap_grow(context.heap, &set->applied, &set->applied_capacity, set->ids.capacity,
                       sizeof(modifier_footprint)))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a modifier");
    modifier item = {0};
    bool must_reapply;
    TRY(prepare_change(set, context, &item, def, &no_footprint, &must_reapply, error));
    *index = thg_id_pool_acquire(&set->ids);
    set->items[*index] = item;
    label_blocker(set, *index);
    set->applied[*index] = no_footprint;
    reapply_footprint(set, context.navigator, *index, item.footprint);
    return THRONG_OK;
}

throng_status thg_modifiers_change(modifier_set *set, modifier_context context, uint32_t index,
                                   const throng_modifier_def *def, throng_error *error)
{
    bool must_reapply;
    TRY(prepare_change(set, context, &set->items[index], def, &set->applied[index], &must_reapply, error));
    label_blocker(set, index);
    if (must_reapply) reapply_footprint(set, context.navigator, index, set->items[index].footprint);
    return THRONG_OK;
}

void thg_modifiers_remove(modifier_set *set, modifier_context context, uint32_t index)
{
    if (set->items[index].blocker.generation)
        thg_colliders_remove(&set->blockers, context.heap, set->items[index].blocker, NULL);
    set->items[index] = (modifier){0};
    reapply_footprint(set, context.navigator, index, no_footprint);
    thg_id_pool_release(&set->ids, index);
}

static bool rides_on(const throng_modifier_def *def, throng_collider_id carrier)
{
    return def->collider.index == carrier.index && def->collider.generation == carrier.generation;
}

bool thg_modifiers_reserve_for_move(modifier_set *set, modifier_context context, throng_collider_id carrier,
                                    const rigid_transform *next)
{
    bool reserved = true;
    // After a failure, a second pass gives back what the first took.
    for (int pass = 0; context.navigator && pass < 1 + !reserved; pass++)
        for (int32_t index = 0; index < set->ids.used; index++) {
            const throng_modifier_def *def = &set->items[index].def;
            if (!rides_on(def, carrier)) continue;
            modifier_footprint now = thg_footprint_of_modifier(def, next);
            if (!needs_reapplying(&set->applied[index], &now, def->move_threshold)) continue;
            if (pass)
                thg_footprints_settle(context.navigator->surface, &now);
            else
                reserved = reserved && thg_footprints_reserve(context.navigator->surface, &now);
        }
    return reserved;
}

throng_status thg_modifiers_follow_collider(modifier_set *set, modifier_context context, throng_collider_id carrier,
                                            throng_error *error)
{
    for (uint32_t index = 0; index < (uint32_t)set->ids.used; index++) {
        throng_modifier_def def = set->items[index].def;
        if (!rides_on(&def, carrier)) continue;
        if (thg_colliders_find(context.colliders, carrier, NULL))
            TRY(thg_modifiers_change(set, context, index, &def, error));
        else
            thg_modifiers_remove(set, context, index);
    }
    return THRONG_OK;
}

static const modifier_footprint *applied_footprint(const modifier_set *set, int32_t index)
{
    return index < set->ids.used ? &set->applied[index] : &no_footprint;
}

bool thg_modifiers_reapply(const modifier_set *before, const modifier_set *after, surface *surface)
{
    enum { RESERVE, REMOVE, ADD, SETTLE };
    bool reserved = true;
    for (int step = RESERVE; step <= SETTLE; step++)
        for (int32_t i = 0; i < max_int(before->ids.used, after->ids.used); i++) {
            const modifier_footprint *old = applied_footprint(before, i), *now = applied_footprint(after, i);
            if (footprints_are_equal(old, now)) continue;
            if (step == RESERVE) reserved = reserved && thg_footprints_reserve(surface, now);
            if (step == REMOVE && reserved) thg_footprints_remove(surface, old);
            if (step == ADD && reserved) thg_footprints_add(surface, now);
            if (step != SETTLE) continue;
            thg_footprints_settle(surface, old);
            thg_footprints_settle(surface, now);
        }
    return reserved;
}

void thg_modifiers_destroy(modifier_set *set, heap *heap)
{
    thg_heap_free(heap, set->items);
    thg_heap_free(heap, set->applied);
    thg_id_pool_destroy(&set->ids, heap);
    thg_colliders_destroy(&set->blockers, heap);
}

uint64_t thg_modifiers_hash(uint64_t hash, const modifier_set *set)
{
    hash = thg_colliders_hash(thg_id_pool_hash(hash, &set->ids), &set->blockers);
    for (uint32_t index = 0; index < (uint32_t)set->ids.used; index++) {
        if (!id_pool_in_use(&set->ids, index)) continue;
        const throng_modifier_def *def = &set->items[index].def;
        hash = hash_bytes(thg_params_hash(hash, &thg_modifier_def_table, def), &def->collider, sizeof def->collider);
        hash = hash_bytes(hash, &set->applied[index], sizeof(modifier_footprint));
    }
    return hash;
}
