#include "nav/modifiers.h"

#include "base/error.h"
#include "base/hash.h"
#include "nav/navigator.h"
#include "nav/tables.h"

static const stamp no_stamp = {.route = THRONG_ROUTE_FREE};

stamp modifier_stamp(const throng_modifier_def *def, const pose *carrier)
{
    bool is_disc = def->shape == THRONG_MODIFIER_DISC;
    stamp found = {def->position,
                   direction_of_yaw(def->yaw),
                   is_disc ? (vec3){0, def->half_extents.y, 0} : def->half_extents,
                   is_disc ? def->radius : 0,
                   def->route,
                   def->cost,
                   ~def->mask};
    if (!carrier) return found;
    found.centre = vec3_add(carrier->position, pose_turn(carrier, def->position));
    vec2 forward = vec2_unit(vec3_planar(pose_turn(carrier, (vec3){found.forward.x, 0, found.forward.z})));
    if (forward.x != 0 || forward.z != 0) found.forward = forward;
    return found;
}

static placement placement_of(const stamp *shape)
{
    // Half the yaw lies midway between +Z and the way that it faces.
    throng_quat turn = {0, shape->forward.x, 0, 1 + shape->forward.z};
    return (placement){shape->centre, turn.w < 1e-6f ? (throng_quat){0, 1, 0, 0} : turn};
}

static throng_status add_blocker(modifier_set *set, heap *heap, const stamp *shape, throng_collider_id *id,
                                 throng_error *error)
{
    throng_collider_def def = throng_default_collider_def(shape->radius > 0 ? THRONG_SHAPE_CAPSULE : THRONG_SHAPE_BOX);
    def.position = shape->centre;
    def.rotation = placement_of(shape).rotation;
    if (shape->radius > 0) {
        def.radius = shape->radius;
        def.length = 2 * shape->half.y;
    } else {
        def.half_extents = shape->half;
    }
    TRY(colliders_add(&set->blockers, heap, &def, id, error));
    set->blockers.colliders[id->index].flat_ends = true;
    return THRONG_OK;
}

static bool have_one_form(const stamp *a, const stamp *b)
{
    return a->half.x == b->half.x && a->half.y == b->half.y && a->half.z == b->half.z && a->radius == b->radius;
}

static bool needs_restamp(const stamp *stamped, const stamp *now, float threshold)
{
    float swing = vec2_length(vec2_sub(now->forward, stamped->forward)) * vec2_length(vec3_planar(now->half));
    return !have_one_form(stamped, now) || stamped->route != now->route || stamped->cost != now->cost ||
           stamped->spared != now->spared || vec3_length(vec3_sub(now->centre, stamped->centre)) + swing > threshold;
}

static void restamp(modifier_set *set, navigator *navigator, uint32_t index, stamp now)
{
    stamp before = set->stamps[index];
    set->stamps[index] = now;
    if (!navigator || (before.route == THRONG_ROUTE_FREE && now.route == THRONG_ROUTE_FREE)) return;
    stamps_apply(navigator->surface, &before, set->stamps, set->ids.used);
    stamps_apply(navigator->surface, &now, set->stamps, set->ids.used);
    navigator_note_change(navigator);
}

static throng_status update_blocker(modifier_set *set, heap *heap, modifier *item, bool blocks, const stamp *now,
                                    throng_error *error)
{
    throng_collider_id last = item->blocker, next = {0};
    if (blocks && last.generation && have_one_form(&item->now, now))
        return colliders_move(&set->blockers, last, placement_of(now), error);
    if (blocks) TRY(add_blocker(set, heap, now, &next, error));
    item->blocker = next;
    return last.generation ? colliders_remove(&set->blockers, heap, last, error) : THRONG_OK;
}

// `item` need not have an index yet. With `restamps`, the caller must go on to do so.
static throng_status prepare(modifier_set *set, modifier_host host, modifier *item, const throng_modifier_def *def,
                             const stamp *stamped, bool *restamps, throng_error *error)
{
    const collider *carrier = def->collider.generation ? colliders_find(host.colliders, def->collider, error) : NULL;
    if (def->collider.generation && !carrier) return THRONG_ERROR_STALE_ID;
    stamp now = modifier_stamp(def, carrier ? &carrier->pose : NULL);
    *restamps = needs_restamp(stamped, &now, def->move_threshold);
    surface *surface = host.navigator && *restamps ? host.navigator->surface : NULL;
    throng_status status = surface && !stamps_prepare(surface, &now)
                               ? FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a modifier's cells")
                               : update_blocker(set, host.heap, item, def->blocks_agents, &now, error);
    if (status != THRONG_OK && surface) stamps_apply(surface, &now, set->stamps, set->ids.used);
    TRY(status);
    item->def = *def;
    item->now = now;
    return THRONG_OK;
}

static void name_blocker(modifier_set *set, uint32_t index)
{
    throng_collider_id blocker = set->items[index].blocker;
    if (!blocker.generation) return;
    set->blockers.colliders[blocker.index].def.user_data = index;
    set->blockers.colliders[blocker.index].spared = set->items[index].now.spared;
}

throng_status modifiers_add(modifier_set *set, modifier_host host, const throng_modifier_def *def, uint32_t *index,
                            throng_error *error)
{
    if (!id_pool_reserve_one(&set->ids, host.heap) ||
        !heap_grow(host.heap, &set->items, &set->capacity, set->ids.capacity, sizeof(modifier)) ||
        !heap_grow(host.heap, &set->stamps, &set->stamp_capacity, set->ids.capacity, sizeof(stamp)))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a modifier");
    modifier item = {0};
    bool restamps;
    TRY(prepare(set, host, &item, def, &no_stamp, &restamps, error));
    *index = id_pool_take(&set->ids);
    set->items[*index] = item;
    name_blocker(set, *index);
    set->stamps[*index] = no_stamp;
    restamp(set, host.navigator, *index, item.now);
    return THRONG_OK;
}

throng_status modifiers_change(modifier_set *set, modifier_host host, uint32_t index, const throng_modifier_def *def,
                               throng_error *error)
{
    bool restamps;
    TRY(prepare(set, host, &set->items[index], def, &set->stamps[index], &restamps, error));
    name_blocker(set, index);
    if (restamps) restamp(set, host.navigator, index, set->items[index].now);
    return THRONG_OK;
}

void modifiers_remove(modifier_set *set, modifier_host host, uint32_t index)
{
    if (set->items[index].blocker.generation)
        colliders_remove(&set->blockers, host.heap, set->items[index].blocker, NULL);
    set->items[index] = (modifier){0};
    restamp(set, host.navigator, index, no_stamp);
    id_pool_release(&set->ids, index);
}

static bool rides_on(const throng_modifier_def *def, throng_collider_id carrier)
{
    return def->collider.index == carrier.index && def->collider.generation == carrier.generation;
}

bool modifiers_make_room(modifier_set *set, modifier_host host, throng_collider_id carrier, const pose *next)
{
    bool made = true;
    // After a failure, a second pass gives back what the first took.
    for (int pass = 0; host.navigator && pass < 1 + !made; pass++)
        for (int32_t index = 0; index < set->ids.used; index++) {
            const throng_modifier_def *def = &set->items[index].def;
            if (!rides_on(def, carrier)) continue;
            stamp now = modifier_stamp(def, next);
            if (!needs_restamp(&set->stamps[index], &now, def->move_threshold)) continue;
            if (pass)
                stamps_apply(host.navigator->surface, &now, set->stamps, set->ids.used);
            else
                made = made && stamps_prepare(host.navigator->surface, &now);
        }
    return made;
}

throng_status modifiers_follow(modifier_set *set, modifier_host host, throng_collider_id carrier, throng_error *error)
{
    for (uint32_t index = 0; index < (uint32_t)set->ids.used; index++) {
        throng_modifier_def def = set->items[index].def;
        if (!rides_on(&def, carrier)) continue;
        if (colliders_find(host.colliders, carrier, NULL))
            TRY(modifiers_change(set, host, index, &def, error));
        else
            modifiers_remove(set, host, index);
    }
    return THRONG_OK;
}

static const stamp *stamp_at(const modifier_set *set, int32_t index)
{
    return index < set->ids.used ? &set->stamps[index] : &no_stamp;
}

static bool stamps_differ(const stamp *a, const stamp *b)
{
    return hash_bytes(0, a, sizeof *a) != hash_bytes(0, b, sizeof *b);
}

bool modifiers_restamp(const modifier_set *before, const modifier_set *after, surface *surface)
{
    int32_t count = max_int(before->ids.used, after->ids.used);
    bool prepared = true;
    for (int32_t i = 0; prepared && i < count; i++)
        if (stamps_differ(stamp_at(before, i), stamp_at(after, i)))
            prepared = stamps_prepare(surface, stamp_at(after, i));
    const modifier_set *result = prepared ? after : before;
    for (int32_t i = 0; i < count; i++) {
        if (!stamps_differ(stamp_at(before, i), stamp_at(after, i))) continue;
        stamps_apply(surface, stamp_at(before, i), result->stamps, result->ids.used);
        stamps_apply(surface, stamp_at(after, i), result->stamps, result->ids.used);
    }
    return prepared;
}

void modifiers_destroy(modifier_set *set, heap *heap)
{
    heap_free(heap, set->items);
    heap_free(heap, set->stamps);
    id_pool_destroy(&set->ids, heap);
    colliders_destroy(&set->blockers, heap);
}

uint64_t modifiers_hash(uint64_t hash, const modifier_set *set)
{
    hash = colliders_hash(id_pool_hash(hash, &set->ids), &set->blockers);
    for (uint32_t index = 0; index < (uint32_t)set->ids.used; index++) {
        if (!id_pool_in_use(&set->ids, index)) continue;
        const throng_modifier_def *def = &set->items[index].def;
        hash = hash_bytes(params_hash(hash, &modifier_def_table, def), &def->collider, sizeof def->collider);
        hash = hash_bytes(hash, &set->stamps[index], sizeof(stamp));
    }
    return hash;
}
