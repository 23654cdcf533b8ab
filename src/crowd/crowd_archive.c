// A crowd's state as bytes, and the checks that bytes from a file must pass.
#include "crowd/crowd.h"

// Far beyond what any speed, time or area comes to, and short of overflowing when squared.
#define LARGEST 1e15f

static void archive_archetypes(archive *self, archetypes *kinds)
{
    int32_t count = thg_archive_count(self, kinds->count, THRONG_MAX_ARCHETYPES, sizeof(archetype));
    thg_archive_array(self, &kinds->items, &kinds->capacity, kinds->count, count, sizeof(archetype));
    if (self->bytes.source)
        archive_check_allocation(
            self, thg_heap_grow(self->heap, &kinds->shapes, &kinds->shape_capacity, count, sizeof(body_shape)));
    int32_t declared = thg_archive_count(self, kinds->declared_count, count, 0);
    if (!archive_reads(self)) return;
    kinds->count = count;
    kinds->declared_count = declared;
}

static void archive_targets(archive *self, targets *targets)
{
    int32_t used = thg_archive_id_pool(self, &targets->ids);
    thg_archive_array(self, &targets->items, &targets->capacity, 0, used, sizeof(target));
    if (self->bytes.source)
        archive_check_allocation(
            self,
            thg_heap_grow(self->heap, &targets->bodies, &targets->body_capacity, used, sizeof(target_body)) &&
                thg_heap_grow(self->heap, &targets->ranking, &targets->ranking_capacity, used, 2 * sizeof(uint64_t)));
    if (self->bytes.source)
        archive_check_allocation(
            self, thg_heap_grow(self->heap, &targets->parts.items, &targets->parts.capacity, used, sizeof(outline)));
    ARCHIVE_LIST(self, &targets->parts);
    thg_archive_slot_map(self, &targets->orders, sizeof(order));
    int32_t goals = thg_archive_count(self, targets->goal_count, THRONG_MAX_ACTIVE_TARGETS, sizeof(goal));
    thg_archive_items(self, targets->goals, targets->goal_count, goals, sizeof(goal));
    ARCHIVE(self, targets->needs_reselection);
    if (archive_reads(self)) targets->goal_count = goals;
}

static void archive_agents(archive *self, crowd *crowd)
{
    agents *agents = &crowd->agents;
    int32_t capacity = thg_archive_count(self, agents->capacity, THRONG_MAX_AGENTS, 0), old_capacity = agents->capacity;
    int32_t count = thg_archive_count(self, agents->count, capacity, sizeof(body)), old_used = agents->ids.used;
    if (self->bytes.source && archive_check(self, capacity > 0))
        archive_check_allocation(self, thg_crowd_reserve(crowd, self->heap, capacity));
    if (self->mode == ARCHIVE_RESERVE && archive_failed(self)) agents->capacity = old_capacity;
    int32_t used = thg_archive_id_pool(self, &agents->ids);
    archive_check(self, used <= capacity);
#define ARCHIVE_SORTED(type, name) thg_archive_items(self, agents->now.name, 0, count, sizeof(type));
#define ARCHIVE_INDEXED(type, name) thg_archive_items(self, agents->name, old_used, used, sizeof(type));
    SORTED_AGENT_ARRAYS(ARCHIVE_SORTED)
    INDEXED_AGENT_ARRAYS(ARCHIVE_INDEXED)
    int32_t extras =
        thg_archive_count(self, self->bytes.source ? 0 : thg_agents_extras_in_use(agents), used, sizeof(agent_extras));
    if (extras && self->bytes.source) archive_check_allocation(self, thg_agents_allocate_extras(agents, self->heap));
    thg_archive_items(self, agents->extras, agents->extras ? old_used : 0, extras, sizeof(agent_extras));
    if (!archive_reads(self)) return;
    agents->count = count;
    // Directors stop at the capacity, so it goes back too, though the room stays.
    agents->capacity = capacity;
}

void thg_crowd_archive(archive *self, crowd *crowd)
{
    ARCHIVE(self, crowd->salts);
    ARCHIVE(self, crowd->muted_behaviours);
    int32_t interests =
        thg_archive_count(self, crowd->point_of_interest_count, THRONG_MAX_POINTS_OF_INTEREST, sizeof(world_pos));
    thg_archive_items(self, crowd->points_of_interest, 0, interests, sizeof(world_pos));
    if (archive_reads(self)) crowd->point_of_interest_count = interests;
    archive_archetypes(self, &crowd->archetypes);
    archive_targets(self, &crowd->targets);
    archive_agents(self, crowd);
}

void thg_crowd_rebuild_derived(crowd *crowd)
{
    archetypes *kinds = &crowd->archetypes;
    kinds->max_bounding_radius = 0;
    for (int32_t i = 0; i < kinds->count; i++) kinds->shapes[i].size_class = 0;
    for (int32_t i = 0; i < kinds->declared_count; i++) {
        throng_archetype_def def = kinds->items[i].def;
        thg_archetypes_set(kinds, i, &def);
    }
    if (crowd->clearances) memset(crowd->clearances, 0, (size_t)crowd->clearance_capacity * sizeof(clearance_cache));
    crowd->targets.body_count = 0;
    crowd->may_have_events = true;
    thg_crowd_invalidate_grid(crowd);
}

static bool goal_is_in_range(const targets *targets, const goal *own)
{
    const float sizes[] = {own->radius, own->height, own->crowd_area, own->settled_area};
    return place_is_valid(own->position) && place_is_valid(own->announced_position) &&
           IS_WITHIN(own->velocity, SPEED_LIMIT) && IS_WITHIN(sizes, LARGEST) && own->radius >= 0 &&
           own->radius <= 200 && own->settled_area >= 0 && own->priority >= 0 && own->priority <= 1000 &&
           own->first_part >= 0 && own->part_count >= 0 && own->part_count <= THRONG_MAX_GROUP_SIZE &&
           own->first_part <= targets->parts.count - own->part_count;
}

static bool goal_is_sound(const targets *targets, int32_t slot)
{
    const goal *own = &targets->goals[slot];
    const target *holder = targets_find(targets, own->id);
    return goal_is_in_range(targets, own) && (holder ? holder->slot == slot : !own->id.generation && !own->layer_bit);
}

static bool orders_are_sound(const targets *targets)
{
    const id_pool *ids = &targets->orders.ids;
    if (ids->used > THRONG_MAX_ORDERS || !thg_id_pool_validate(ids)) return false;
    for (uint32_t index = 0; index < (uint32_t)ids->used; index++) {
        const order *own = order_in_slot(targets, FIRST_ORDER_SLOT + (int32_t)index);
        if (!goal_is_in_range(targets, &own->goal) || !IS_WITHIN(own->time_left, LARGEST) || own->goal.part_count ||
            (id_pool_in_use(ids, index)
                 ? own->goal.id.index != index || own->goal.id.generation != ids->generations[index]
                 : goal_is_live(&own->goal)))
            return false;
    }
    for (int32_t i = 0; i < targets->parts.count; i++)
        if (!outline_is_valid(&targets->parts.items[i])) return false;
    return true;
}

static bool targets_are_sound(const targets *targets)
{
    if (!thg_id_pool_validate(&targets->ids) || !orders_are_sound(targets)) return false;
    for (int32_t slot = 0; slot < targets->goal_count; slot++)
        if (!goal_is_sound(targets, slot)) return false;
    FOR_EACH_INDEX(index, targets) {
        const target *own = &targets->items[index];
        if (!thg_params_are_valid(&thg_target_def_table, &own->def) || !IS_WITHIN(own->motion.velocity, SPEED_LIMIT) ||
            !within_world(own->motion.last_position) || own->motion.steps_unmoved < 0 ||
            own->motion.steps_unmoved > 1000)
            return false;
        if (own->slot == -1) continue;
        const target *holder = own->slot >= 0 && own->slot < targets->goal_count
                                   ? targets_find(targets, targets->goals[own->slot].id)
                                   : NULL;
        if (!holder || (holder != own && (!own->def.group || holder->def.group != own->def.group))) return false;
    }
    return true;
}

static bool point_is_sound(ground_point point) { return place_is_valid((world_pos){point.x, point.z, 0}); }

static bool agent_is_sound(const crowd *crowd, int32_t slot)
{
    const agents *agents = &crowd->agents;
    const body *body = &agents->now.bodies[slot];
    const steering_state *mind = &agents->now.steering_states[slot];
    if (!id_pool_in_use(&agents->ids, body->index) || agents->ids.links[body->index] != (uint32_t)slot) return false;
    return body_archetype(body) < crowd->archetypes.count &&
           (status_goal_slot(body->status) < FIRST_ORDER_SLOT ||
            id_pool_in_use(&crowd->targets.orders.ids,
                           (uint32_t)(status_goal_slot(body->status) - FIRST_ORDER_SLOT))) &&
           (!(body->status & STATUS_FIGHTING) || read_agent_extras(agents, body->index)->hostile.generation) &&
           place_is_valid(body_place(body)) && IS_WITHIN(body->velocity, 8 * SPEED_LIMIT) &&
           IS_WITHIN(mind->turn_rate, 1e6f) && mind->speed_multiplier >= 0 && mind->speed_multiplier <= 100 &&
           IS_WITHIN(mind->rest_time, LARGEST) && steering_field(mind, STEERING_TIER_SHIFT) <= THRONG_LOD_CHEAP;
}

// A free index is checked too, since the next agent starts from it.
static bool index_is_sound(const agents *agents, uint32_t index)
{
    ground_point seen = agents->target_last_seen[index];
    const agent_gameplay_state *own = &agents->gameplay_states[index];
    const agent_extras *more = read_agent_extras(agents, index);
    return point_is_sound(more->hostile_position) && IS_WITHIN(more->hostile_stop_distance, LARGEST) &&
           IS_WITHIN(more->driven_velocity, SPEED_LIMIT) && more->scale >= 0 && more->scale <= MAX_AGENT_SCALE &&
           point_is_sound(agents->homes[index]) && (seen.x == NOWHERE || point_is_sound(seen)) &&
           IS_WITHIN(agents->external_steering[index], 1000) &&
           IS_WITHIN(agents->vertical_states[index].fall_speed, SPEED_LIMIT) &&
           IS_WITHIN(agents->vertical_states[index].support_y, -NO_SUPPORT) && IS_WITHIN(own->damage_taken, LARGEST) &&
           IS_WITHIN(own->unseen_time, LARGEST) &&
           (id_pool_in_use(&agents->ids, index) || (!own->status_effects && !own->director));
}

// A derived one's def is derived again.
static bool archetype_is_sound(const archetypes *kinds, int32_t index)
{
    const archetype *own = &kinds->items[index];
    archetype_variant made = own->variant;
    if (index < kinds->declared_count)
        return made.base == index && !made.size_step && !made.drive &&
               thg_params_are_valid(&thg_archetype_def_table, &own->def);
    return made.base >= 0 && made.base < kinds->declared_count && made.size_step >= -MAX_SIZE_STEP &&
           made.size_step <= MAX_SIZE_STEP && made.drive >= 0 && made.drive <= DRIVE_UNLOADED &&
           (!own->population ||
            thg_archetypes_find_variant(kinds, (archetype_variant){made.base, made.size_step, 0}) >= 0);
}

bool thg_crowd_validate(const crowd *crowd)
{
    const agents *agents = &crowd->agents;
    int32_t populations[THRONG_MAX_ARCHETYPES] = {0};
    if (!targets_are_sound(&crowd->targets) || !thg_id_pool_validate(&agents->ids) ||
        agents->count != agents->ids.used - agents->ids.free_count)
        return false;
    for (int32_t i = 0; i < crowd->point_of_interest_count; i++)
        if (!place_is_valid(crowd->points_of_interest[i])) return false;
    for (int32_t slot = 0; slot < agents->count; slot++) {
        if (!agent_is_sound(crowd, slot)) return false;
        populations[body_archetype(&agents->now.bodies[slot])]++;
    }
    for (uint32_t index = 0; index < (uint32_t)agents->ids.used; index++)
        if (!index_is_sound(agents, index)) return false;
    for (int32_t i = 0; i < crowd->archetypes.count; i++)
        if (populations[i] != crowd->archetypes.items[i].population || !archetype_is_sound(&crowd->archetypes, i))
            return false;
    return true;
}
