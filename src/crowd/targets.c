#include "crowd/targets.h"

#include "base/hash.h"
#include "base/sort.h"
#include "base/tasks.h"

// A game may move a target less often than it steps, so a derived velocity holds for this many seconds.
#define VELOCITY_HOLD 0.1f
// Faster than this, in m/s, a move is taken for a jump.
#define JUMP_SPEED 200.0f
// Metres that a target moves before its sleeping and settled agents hear of it.
#define MOVE_THRESHOLD 0.5f
// How many agents stand for the crowd when targets compete for slots.
enum { CROWD_SAMPLE = 64 };

#define OWNER throng_target_def
static const throng_param target_rows[] = {
    OPAQUE_ROW(size),
    NAME_ROW(name, "Shown by the inspector."),
    POSITION_ROW(position, "Where its feet are."),
    FLOAT_ROW(yaw, "rad", 0, -1000, 1000, "Its facing, from which the readout's sectors count."),
    FLOAT_ROW(radius, "m", 0.5, 0, 200, "The radius of its body, or of a destination's area."),
    FLOAT_ROW(height, "m", 1.8, 0.01, 1000, "The height of its body."),
    FLOAT_ROW(priority, "", 1, 0.001, 1000, "Divides distances when targets are compared: 2 draws from twice as far."),
    INT_ROW(layer, "", 0, 0, 31, "Its layer, for archetypes' target masks."),
    BOOL_ROW(enabled, 1, "Whether it is chased, and solid."),
    BOOL_ROW(destination, 0, "Whether it is a place to gather and settle at, instead of prey."),
};
const throng_param_table target_def_table = DEF_TABLE("target_def", target_rows, destination, NULL);
#undef OWNER

bool targets_add(targets *targets, heap *heap, const throng_target_def *def, throng_target_id *id)
{
    if (!id_pool_reserve_one(&targets->ids, heap)) return false;
    int32_t needed = targets->ids.capacity;
    if (!heap_grow(heap, &targets->items, &targets->capacity, needed, sizeof(target)) ||
        !heap_grow(heap, &targets->solids, &targets->solid_capacity, needed, sizeof(solid)) ||
        !heap_grow(heap, &targets->ranking, &targets->ranking_capacity, needed, 2 * sizeof(uint64_t)))
        return false;
    uint32_t index = id_pool_take(&targets->ids);
    targets->items[index] = (target){.def = *def, .motion.last_position = def->position, .slot = -1};
    *id = (throng_target_id){index, targets->ids.generations[index]};
    return true;
}

static void vacate_slot(targets *targets, target *target)
{
    if (target->slot < 0) return;
    targets->goals[target->slot] = (goal){0};
    target->slot = -1;
    targets->reassigned = true;
}

void targets_remove(targets *targets, uint32_t index)
{
    vacate_slot(targets, &targets->items[index]);
    id_pool_release(&targets->ids, index);
    // Agents that were waiting for it to get a slot are free too.
    targets->reassigned = true;
}

static bool same_position(throng_vec3 a, throng_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

void targets_set(targets *targets, target *target, const throng_target_def *def)
{
    if (!def->enabled || def->destination != target->def.destination) vacate_slot(targets, target);
    if (def->layer != target->def.layer) targets->reassigned = true;
    if (!same_position(def->position, target->def.position))
        target->motion = (target_motion){.last_position = def->position};
    target->def = *def;
}

void targets_destroy(targets *targets, heap *heap)
{
    heap_free(heap, targets->items);
    heap_free(heap, targets->solids);
    heap_free(heap, targets->ranking);
    id_pool_destroy(&targets->ids, heap);
}

static void derive_velocity(target_motion *motion, throng_vec3 position, float timestep)
{
    throng_vec3 last = motion->last_position;
    float seconds = (float)(motion->steps_unmoved + 1) * timestep;
    bool resting = motion->steps_unmoved > 0 && seconds > VELOCITY_HOLD + timestep / 2;
    motion->last_position = position;
    if (motion->velocity_given) {
        motion->steps_unmoved = 0;
    } else if (!same_position(position, last)) {
        float rate = 1 / (resting ? timestep : seconds);
        throng_vec3 v = {(position.x - last.x) * rate, (position.y - last.y) * rate, (position.z - last.z) * rate};
        motion->velocity = v.x * v.x + v.y * v.y + v.z * v.z > JUMP_SPEED * JUMP_SPEED ? (throng_vec3){0} : v;
        motion->steps_unmoved = 0;
    } else if (resting) {
        motion->velocity = (throng_vec3){0};
    } else {
        motion->steps_unmoved++;
    }
}

// Lower wins. An agent that has been sent to the target counts as standing on it.
static float slot_cost(const targets *targets, uint32_t index, const agents *agents, float hysteresis)
{
    const target *target = &targets->items[index];
    place at = place_of(target->def.position);
    int32_t samples = min_int(agents->count, CROWD_SAMPLE);
    float nearest_squared = samples ? 1e12f : 0;
    for (int32_t i = 0; i < samples; i++) {
        const body *body = &agents->now.bodies[split_point(agents->count, samples, i)];
        vec2 offset = place_offset(body_place(body), at);
        bool sent = targets_find(targets, agents->overrides[body->index]) == target;
        nearest_squared = min_float(nearest_squared, sent ? 0 : vec2_dot(offset, offset));
    }
    return (sqrtf(nearest_squared) + 1) / (target->def.priority * (target->slot >= 0 ? 1 + hysteresis : 1));
}

static void hand_out_slots(targets *targets, const agents *agents, const throng_targeting_settings *settings)
{
    uint64_t *ranking = targets->ranking;
    int32_t count = 0, slots = settings->max_active_targets;
    for (uint32_t index = 0; index < (uint32_t)targets->ids.used; index++)
        if (id_pool_in_use(&targets->ids, index) && targets->items[index].def.enabled) ranking[count++] = index;
    if (count > slots) {
        // Positive floats sort as their bits do.
        for (int32_t i = 0; i < count; i++)
            ranking[i] |= (uint64_t)float_bits(slot_cost(targets, (uint32_t)ranking[i], agents, settings->hysteresis))
                          << 32;
        sort_keys(ranking, count, ranking + count);
    }
    for (int32_t i = 0; i < count; i++) {
        target *target = &targets->items[(uint32_t)ranking[i]];
        if (i >= slots || target->slot >= slots) vacate_slot(targets, target);
    }
    targets->goal_count = 0;
    for (int32_t i = 0, vacant = 0; i < min_int(count, slots); i++) {
        uint32_t index = (uint32_t)ranking[i];
        target *target = &targets->items[index];
        if (target->slot < 0) {
            while (goal_is_live(&targets->goals[vacant])) vacant++;
            target->slot = vacant;
            targets->goals[vacant] = (goal){.id = {index, targets->ids.generations[index]},
                                            .announced = place_of(target->def.position),
                                            .news = NEWS_NEW};
            targets->reassigned = true;
        }
        targets->goal_count = max_int(targets->goal_count, target->slot + 1);
    }
}

static void fill_goal(goal *goal, const target *target)
{
    const throng_target_def *def = &target->def;
    goal->at = place_of(def->position);
    goal->velocity = (vec2){target->motion.velocity.x, target->motion.velocity.z};
    goal->radius = def->radius;
    goal->height = def->height;
    goal->priority = def->priority;
    goal->layer_bit = 1u << def->layer;
    goal->destination = def->destination;
    if (vec2_length(place_offset(goal->announced, goal->at)) > MOVE_THRESHOLD ||
        fabsf(goal->announced.y - goal->at.y) > MOVE_THRESHOLD) {
        goal->announced = goal->at;
        goal->news |= NEWS_MOVED;
    }
}

void targets_update(targets *targets, const agents *agents, const throng_settings *settings)
{
    hand_out_slots(targets, agents, &settings->targeting);
    targets->solid_count = 0;
    for (uint32_t index = 0; index < (uint32_t)targets->ids.used; index++) {
        if (!id_pool_in_use(&targets->ids, index)) continue;
        target *target = &targets->items[index];
        const throng_target_def *def = &target->def;
        derive_velocity(&target->motion, def->position, settings->timestep);
        if (target->slot >= 0) fill_goal(&targets->goals[target->slot], target);
        if (def->enabled && !def->destination && settings->target_blocking.enabled)
            targets->solids[targets->solid_count++] = (solid){place_of(def->position),
                                                              {target->motion.velocity.x, target->motion.velocity.z},
                                                              def->radius,
                                                              def->height};
    }
}

uint64_t targets_hash(uint64_t hash, const targets *targets)
{
    hash = hash_add(id_pool_hash(hash, &targets->ids), (uint64_t)targets->reassigned);
    for (uint32_t index = 0; index < (uint32_t)targets->ids.used; index++) {
        if (!id_pool_in_use(&targets->ids, index)) continue;
        hash = params_hash(hash, &target_def_table, &targets->items[index].def);
        hash = hash_bytes(hash, &targets->items[index].motion, sizeof(target_motion));
    }
    return hash_bytes(hash, targets->goals, (size_t)targets->goal_count * sizeof(goal));
}
