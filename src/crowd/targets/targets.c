// Registering targets, assigning their goal slots, and turning them into goals for each step.
#include "crowd/targets/targets.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/sort.h"
#include "base/tasks.h"

// A game may move a target less often than it steps, so a derived velocity holds for this many seconds.
#define VELOCITY_HOLD_TIME 0.1f
// A move faster than this, in m/s, is a teleport and gives no velocity.
#define TELEPORT_SPEED 200.0f
// Metres that a target moves before it is flagged GOAL_MOVED, which restarts its sleeping and settled agents.
#define MOVE_THRESHOLD 0.5f
// How many agents are sampled when targets compete for goal slots, and the highest group number.
enum { CROWD_SAMPLE = 64, MAX_GROUP = 255 };

#define OWNER throng_target_def
static const throng_param target_rows[] = {
    OPAQUE_ROW(size),
    NAME_ROW(name, "Shown by the inspector."),
    POSITION_ROW(position, "The position of the target's feet."),
    FLOAT_ROW(yaw, "rad", 0, -1000, 1000, "The direction that the target faces. The readout's sectors count from it."),
    FLOAT_ROW(radius, "m", 0.5, 0, 200, "The radius of the target's body, or of a destination's area."),
    FLOAT_ROW(height, "m", 1.8, 0.01, 1000, "The height of the target's body."),
    FLOAT_ROW(priority, "", 1, 0.001, 1000, "Divides distances when targets are compared: 2 draws from twice as far."),
    INT_ROW(layer, "", 0, 0, 31, "The target's layer, from 0 to 31, for archetypes' target masks."),
    BOOL_ROW(enabled, 1, "Whether the target is chased, and solid."),
    BOOL_ROW(destination, 0, "Whether the target is a place to gather and settle at, instead of prey."),
    FLOAT_ROW(half_width, "m", 0, 0, 200,
              "Half the target's size along its local X. Above 0, the target is a box, which radius rounds off."),
    FLOAT_ROW(half_depth, "m", 0, 0, 200, "Likewise, along its own Z."),
    INT_ROW(group, "", 0, 0, MAX_GROUP, "Above 0, it shares one field with that group, and agents go for the nearest."),
    FLOAT_ROW(health, "", 0, 0, 1e9,
              "The health that the target has left; 0 leaves its health to the game. Damage lowers it. When it runs "
              "out, the target is disabled and raises a death event."),
    OPAQUE_ROW(reserved),
    UINT64_ROW(user_data, 0, "The game's own."),
};
const throng_param_table thg_target_def_table = DEF_TABLE("target_def", target_rows, health, NULL);
#undef OWNER

bool thg_targets_add(targets *targets, heap *heap, const throng_target_def *def, throng_target_id *id)
{
    if (!thg_id_pool_reserve_one(&targets->ids, heap)) return false;
    int32_t needed = targets->ids.capacity;
    if (!thg_heap_grow(heap, &targets->items, &targets->capacity, needed, sizeof(target)) ||
        !thg_heap_grow(heap, &targets->bodies, &targets->body_capacity, needed, sizeof(target_body)) ||
        !thg_heap_grow(heap, &targets->parts.items, &targets->parts.capacity, needed, sizeof(outline)) ||
        !thg_heap_grow(heap, &targets->has_sent_agents, &targets->sent_capacity, needed, sizeof(bool)) ||
        !thg_heap_grow(heap, &targets->ranking, &targets->ranking_capacity, needed, 2 * sizeof(uint64_t)))
        return false;
    uint32_t index = thg_id_pool_acquire(&targets->ids);
    targets->items[index] = (target){.def = *def, .motion.last_position = def->position, .slot = -1};
    *id = (throng_target_id){index, targets->ids.generations[index]};
    return true;
}

// Takes a target out of its goal slot. A slot belongs to the first target of a group, its leader, and the other members
// share it, so they lose it with the leader.
static void release_goal_slot(targets *targets, target *target)
{
    int32_t slot = target->slot;
    if (slot < 0) return;
    target->slot = -1;
    targets->needs_reselection = true;
    if (&targets->items[targets->goals[slot].id.index] != target) return;
    targets->goals[slot] = (goal){0};
    for (int32_t i = 0; target->def.group && i < targets->ids.used; i++)
        if (targets->items[i].slot == slot) targets->items[i].slot = -1;
}

throng_status thg_targets_check_id(const targets *targets, throng_target_id id, throng_error *error)
{
    if (targets_find(targets, id)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_STALE_ID, "target (index %u, generation %u) names no registered target", id.index,
                id.generation);
}

throng_status thg_targets_check_optional_id(const targets *targets, throng_target_id id, throng_error *error)
{
    bool is_null = id.index == 0 && id.generation == 0;
    return is_null ? THRONG_OK : thg_targets_check_id(targets, id, error);
}

throng_status thg_targets_check_group(const targets *targets, const target *self, const throng_target_def *def,
                                      throng_error *error)
{
    int32_t members = 1;
    for (uint32_t index = 0; def->group && index < (uint32_t)targets->ids.used; index++) {
        const target *other = &targets->items[index];
        if (other == self || !id_pool_in_use(&targets->ids, index) || other->def.group != def->group) continue;
        if (other->def.destination != def->destination)
            return FAIL(error, THRONG_ERROR_ARGUMENT, "group %d must be all prey, or all destinations", def->group);
        members++;
    }
    if (members <= THRONG_MAX_GROUP_SIZE) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_LIMIT, "group %d has its %d targets already", def->group, THRONG_MAX_GROUP_SIZE);
}

throng_target_id thg_agent_target_id(const targets *targets, const body *body)
{
    const goal *goal = status_goal_slot(body->status) < FIRST_ORDER_SLOT ? goal_of(targets, body) : NULL;
    if (!goal || goal->part_count < 2) return goal ? goal->id : (throng_target_id){0};
    uint32_t index = goal_nearest_part(targets, goal, body_place(body)).owner;
    bool is_member =
        id_pool_in_use(&targets->ids, index) && targets->items[index].slot == status_goal_slot(body->status);
    return is_member ? (throng_target_id){index, targets->ids.generations[index]} : goal->id;
}

throng_order_id thg_agent_order_id(const targets *targets, const body *body)
{
    const order *own = agent_order(targets, body);
    return own ? (throng_order_id){own->goal.id.index, own->goal.id.generation} : (throng_order_id){0};
}

void thg_targets_remove(targets *targets, uint32_t index)
{
    release_goal_slot(targets, &targets->items[index]);
    thg_id_pool_release(&targets->ids, index);
    // Agents that were sent to it while it had no slot must choose again too.
    targets->needs_reselection = true;
}

static bool same_position(throng_vec3 a, throng_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

void thg_targets_set(targets *targets, target *target, const throng_target_def *def)
{
    if (!def->enabled || def->destination != target->def.destination || def->group != target->def.group)
        release_goal_slot(targets, target);
    if (def->layer != target->def.layer) targets->needs_reselection = true;
    if (!same_position(def->position, target->def.position))
        target->motion = (target_motion){.last_position = def->position};
    target->def = *def;
}

void thg_targets_destroy(targets *targets, heap *heap)
{
    thg_heap_free(heap, targets->items);
    thg_heap_free(heap, targets->bodies);
    thg_heap_free(heap, targets->ranking);
    thg_heap_free(heap, targets->has_sent_agents);
    thg_heap_free(heap, targets->parts.items);
    thg_heap_free(heap, targets->followers.items);
    thg_slot_map_destroy(&targets->orders, heap);
    thg_id_pool_destroy(&targets->ids, heap);
}

// Works out a target's velocity from how it has moved, unless the game gave one.
static void derive_velocity(target_motion *motion, throng_vec3 position, float timestep)
{
    throng_vec3 last = motion->last_position;
    float seconds = (float)(motion->steps_unmoved + 1) * timestep;
    bool resting = motion->steps_unmoved > 0 && seconds > VELOCITY_HOLD_TIME + timestep / 2;
    motion->last_position = position;
    if (motion->velocity_given) {
        motion->steps_unmoved = 0;
    } else if (!same_position(position, last)) {
        float rate = 1 / (resting ? timestep : seconds);
        throng_vec3 v = {(position.x - last.x) * rate, (position.y - last.y) * rate, (position.z - last.z) * rate};
        motion->velocity = v.x * v.x + v.y * v.y + v.z * v.z > TELEPORT_SPEED * TELEPORT_SPEED ? (throng_vec3){0} : v;
        motion->steps_unmoved = 0;
    } else if (resting) {
        motion->velocity = (throng_vec3){0};
    } else {
        motion->steps_unmoved++;
    }
}

// How a target ranks for a goal slot; lower wins. It is the distance to the nearest sampled agent over the priority.
static float goal_slot_cost(const targets *targets, uint32_t index, const agents *agents, float hysteresis)
{
    const target *target = &targets->items[index];
    world_pos at = world_pos_from_vec3(target->def.position);
    int32_t samples = min_int(agents->count, CROWD_SAMPLE);
    float nearest_squared = samples ? 1e12f : 0;
    for (int32_t i = 0; i < samples; i++) {
        const body *body = &agents->now.bodies[split_point(agents->count, samples, i)];
        vec2 offset = world_pos_delta(body_place(body), at);
        nearest_squared = min_float(nearest_squared, vec2_dot(offset, offset));
    }
    bool is_ranked = target->slot >= 0 && goal_is_open_to_all(&targets->goals[target->slot]);
    return (sqrtf(nearest_squared) + 1) / (target->def.priority * (is_ranked ? 1 + hysteresis : 1));
}

// Keeps, of the `count` ranked targets after the first `slots`, those that agents are sent to, as far as there are goal
// slots. It releases the slots of the others, and returns the new count.
static int32_t keep_targets_with_sent_agents(targets *targets, const agents *agents, int32_t slots, int32_t count)
{
    FOR_EACH_INDEX(index, agents)
        targets_note_sent_agents(targets, targets_find(targets, agents->target_overrides[index]));
    bool group_has_sent_agents[MAX_GROUP + 1] = {false};
    FOR_EACH_INDEX(index, targets)
        if (targets->items[index].def.group)
            group_has_sent_agents[targets->items[index].def.group] |= targets->has_sent_agents[index];
    // Those that hold a slot already keep it, so that a target past the limit cannot take one from a crowd on its way.
    int32_t kept = slots, vacancies = THRONG_MAX_ACTIVE_TARGETS - slots;
    for (int32_t i = slots; i < count; i++) {
        uint32_t index = (uint32_t)targets->ranking[i];
        target *target = &targets->items[index];
        targets->has_sent_agents[index] |= group_has_sent_agents[target->def.group];
        if (!targets->has_sent_agents[index] || !vacancies) release_goal_slot(targets, target);
        vacancies -= target->slot >= 0;
    }
    for (int32_t i = slots; i < count; i++) {
        uint32_t index = (uint32_t)targets->ranking[i];
        if (targets->items[index].slot >= 0 || (targets->has_sent_agents[index] && vacancies-- > 0))
            targets->ranking[kept++] = index;
    }
    return kept;
}

// Gives goal slots to the best-ranked targets and group leaders, and to those that agents are sent to. One that keeps a
// slot keeps the same one. `is_open_to_all` gets the slots of the first kind.
static void assign_goal_slots(targets *targets, const agents *agents, const throng_targeting_settings *settings,
                              bool is_open_to_all[THRONG_MAX_ACTIVE_TARGETS])
{
    uint64_t *ranking = targets->ranking;
    int32_t count = 0, slots = settings->max_active_targets;
    bool has_leader[MAX_GROUP + 1] = {false};
    FOR_EACH_INDEX(index, targets) {
        target *target = &targets->items[index];
        if (!target->def.enabled) {
            // A target that has died keeps its slot until now.
            release_goal_slot(targets, target);
            continue;
        }
        bool owns_slot = target->slot >= 0 && targets->goals[target->slot].id.index == index;
        if (!has_leader[target->def.group]) ranking[count++] = index;
        // Release a leader that has only shared a slot, and a member that owns one but is not the leader.
        if (has_leader[target->def.group] == owns_slot) release_goal_slot(targets, target);
        has_leader[target->def.group] = target->def.group != 0;
    }
    if (count > slots) {
        // Positive floats sort as their bits do.
        for (int32_t i = 0; i < count; i++)
            ranking[i] |=
                (uint64_t)float_bits(goal_slot_cost(targets, (uint32_t)ranking[i], agents, settings->hysteresis)) << 32;
        thg_sort_keys(ranking, count, ranking + count);
        count = keep_targets_with_sent_agents(targets, agents, slots, count);
    }
    FOR_EACH_INDEX(index, targets) targets->has_sent_agents[index] = false;
    targets->goal_count = 0;
    for (int32_t i = 0, vacant = 0; i < count; i++) {
        uint32_t index = (uint32_t)ranking[i];
        target *target = &targets->items[index];
        if (target->slot < 0) {
            while (goal_is_live(&targets->goals[vacant])) vacant++;
            target->slot = vacant;
            targets->goals[vacant] = (goal){.id = {index, targets->ids.generations[index]},
                                            .announced_position = world_pos_from_vec3(target->def.position),
                                            .changes = GOAL_NEW};
            targets->needs_reselection = true;
        }
        is_open_to_all[target->slot] = i < slots;
        targets->needs_reselection |=
            is_open_to_all[target->slot] != goal_is_open_to_all(&targets->goals[target->slot]);
        targets->goal_count = max_int(targets->goal_count, target->slot + 1);
    }
}

// Gives the members of a group their leader's slot, and makes their outlines the goal's parts. Returns a position that
// moves when any of them does.
static world_pos gather_group(targets *targets, goal *goal, const target *leader)
{
    vec2 sum = {0, 0};
    goal->first_part = targets->parts.count;
    for (uint32_t index = goal->id.index;
         index < (uint32_t)targets->ids.used && goal->part_count < (leader->def.group ? THRONG_MAX_GROUP_SIZE : 1);
         index++) {
        target *member = &targets->items[index];
        if (!id_pool_in_use(&targets->ids, index) || !member->def.enabled || member->def.group != leader->def.group)
            continue;
        if (member->slot != leader->slot) targets->needs_reselection = true;
        member->slot = leader->slot;
        targets->parts.items[targets->parts.count++] = outline_of_target(&member->def, index);
        goal->part_count++;
        goal->layer_bit |= 1u << member->def.layer;
        goal->priority = max_float(goal->priority, member->def.priority);
        sum = vec2_add(sum, world_pos_delta(goal->position, world_pos_from_vec3(member->def.position)));
    }
    if (goal->part_count > 1) goal->velocity = (vec2){0, 0};
    return world_pos_moved(goal->position, vec2_scale(sum, 0.5f / (float)goal->part_count));
}

// Copies a target into its goal, and flags the goal when it has moved far enough.
static void fill_goal(targets *targets, goal *goal, const target *target)
{
    const throng_target_def *def = &target->def;
    world_pos middle = goal->position = world_pos_from_vec3(def->position);
    goal->velocity = (vec2){target->motion.velocity.x, target->motion.velocity.z};
    goal->radius = def->radius;
    goal->height = def->height;
    goal->priority = def->priority;
    goal->layer_bit = 1u << def->layer;
    goal->destination = def->destination;
    goal->first_part = goal->part_count = 0;
    if (def->group || def->half_width > 0 || def->half_depth > 0) middle = gather_group(targets, goal, target);
    if (vec2_length(world_pos_delta(goal->announced_position, middle)) > MOVE_THRESHOLD ||
        fabsf(goal->announced_position.y - middle.y) > MOVE_THRESHOLD) {
        goal->announced_position = middle;
        goal->changes |= GOAL_MOVED;
    }
}

void thg_targets_update(targets *targets, const agents *agents, const throng_settings *settings)
{
    bool is_open_to_all[THRONG_MAX_ACTIVE_TARGETS] = {false};
    assign_goal_slots(targets, agents, &settings->targeting, is_open_to_all);
    targets->body_count = targets->parts.count = 0;
    for (uint32_t index = 0; index < (uint32_t)targets->ids.used; index++) {
        if (!id_pool_in_use(&targets->ids, index)) continue;
        target *target = &targets->items[index];
        const throng_target_def *def = &target->def;
        derive_velocity(&target->motion, def->position, settings->timestep);
        if (target->slot >= 0 && targets->goals[target->slot].id.index == index) {
            fill_goal(targets, &targets->goals[target->slot], target);
            if (!is_open_to_all[target->slot]) targets->goals[target->slot].layer_bit = 0;
        }
        if (def->enabled && !def->destination && settings->target_blocking.enabled)
            targets->bodies[targets->body_count++] =
                (target_body){world_pos_from_vec3(def->position),
                              {target->motion.velocity.x, target->motion.velocity.z},
                              def->radius,
                              def->height,
                              thg_direction_of_yaw(def->yaw),
                              {def->half_width, def->half_depth},
                              target->slot};
    }
}

uint64_t thg_targets_hash(uint64_t hash, const targets *targets)
{
    hash = hash_add(thg_id_pool_hash(hash, &targets->ids), (uint64_t)targets->needs_reselection);
    for (uint32_t index = 0; index < (uint32_t)targets->ids.used; index++) {
        if (!id_pool_in_use(&targets->ids, index)) continue;
        hash = thg_params_hash(hash, &thg_target_def_table, &targets->items[index].def);
        hash = hash_bytes(hash, &targets->items[index].motion, sizeof(target_motion));
    }
    hash = hash_bytes(hash, targets->parts.items, (size_t)targets->parts.count * sizeof(outline));
    hash = hash_bytes(thg_id_pool_hash(hash, &targets->orders.ids), targets->orders.items,
                      (size_t)targets->orders.ids.used * sizeof(order));
    return hash_bytes(hash, targets->goals, (size_t)targets->goal_count * sizeof(goal));
}
