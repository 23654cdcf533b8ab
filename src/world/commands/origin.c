// Moving the origin. One walk over every position in a world first checks that each would still lie within it, and then
// moves them.
#include "world/commands/origin.h"
#include "base/error.h"
#include "nav/bake/bake.h"
#include "world/command.h"
#include "world/world.h"
#include "world/world_navigation.h"

typedef struct shifter {
    ground_point fixed;
    vec3 metres;
    bool is_rehearsal, fits;
} shifter;

static void shift_fixed(shifter *self, fixed *x, fixed *z)
{
    int64_t next_x = (int64_t)*x + self->fixed.x, next_z = (int64_t)*z + self->fixed.z;
    self->fits &= next_x >= -FIXED_LIMIT && next_x <= FIXED_LIMIT && next_z >= -FIXED_LIMIT && next_z <= FIXED_LIMIT;
    if (self->is_rehearsal) return;
    *x = clamp_int((fixed)next_x, -FIXED_LIMIT, FIXED_LIMIT);
    *z = clamp_int((fixed)next_z, -FIXED_LIMIT, FIXED_LIMIT);
}

#define SHIFT(self, point) shift_fixed(self, &(point).x, &(point).z)

static void shift_vec3(shifter *self, vec3 *point)
{
    self->fits &= within_world(vec3_add(*point, self->metres));
    if (!self->is_rehearsal) *point = clamp_to_world(vec3_add(*point, self->metres));
}

static void shift_agents(shifter *self, agents *agents)
{
    for (int32_t slot = 0; slot < agents->count; slot++) {
        body *body = &agents->now.bodies[slot];
        uint32_t *anchor = &agents->now.steering_states[slot].rest_anchor;
        SHIFT(self, *body);
        if (self->is_rehearsal) continue;
        *anchor = ((*anchor + ((uint32_t)self->fixed.x >> ANCHOR_SHIFT)) & 0xffff) |
                  ((*anchor >> 16) + ((uint32_t)self->fixed.z >> ANCHOR_SHIFT)) << 16;
        SHIFT(self, agents->homes[body->index]);
        if (agents->target_last_seen[body->index].x != NOWHERE) SHIFT(self, agents->target_last_seen[body->index]);
        if (body->status & STATUS_FIGHTING) SHIFT(self, agents->extras[body->index].hostile_position);
    }
}

static void shift_goal(shifter *self, goal *goal)
{
    if (!goal_is_live(goal)) return;
    SHIFT(self, goal->position);
    SHIFT(self, goal->announced_position);
}

static void shift_crowd(shifter *self, crowd *crowd)
{
    targets *targets = &crowd->targets;
    shift_agents(self, &crowd->agents);
    for (int32_t i = 0; i < crowd->point_of_interest_count; i++) SHIFT(self, crowd->points_of_interest[i]);
    for (int32_t i = 0; i < targets->goal_count; i++) shift_goal(self, &targets->goals[i]);
    for (int32_t i = 0; i < targets->parts.count; i++) SHIFT(self, targets->parts.items[i].centre);
    FOR_EACH_INDEX(index, &targets->orders) shift_goal(self, &order_at(targets, index)->goal);
    FOR_EACH_INDEX(index, targets) {
        shift_vec3(self, &targets->items[index].def.position);
        shift_vec3(self, &targets->items[index].motion.last_position);
    }
}

static void shift_devices(shifter *self, gameplay *play)
{
    FOR_EACH_INDEX(index, &play->projectiles)
        shift_vec3(self, &ITEM_AT(projectile, &play->projectiles, index)->position);
    FOR_EACH_INDEX(index, &play->props) shift_vec3(self, &ITEM_AT(prop, &play->props, index)->def.position);
    FOR_EACH_INDEX(index, &play->turrets) {
        throng_turret_def *def = &ITEM_AT(turret, &play->turrets, index)->def;
        if (!def->carrier.kind) shift_vec3(self, &def->position);
    }
    FOR_EACH_INDEX(index, &play->triggers) {
        throng_trigger_def *def = &ITEM_AT(trigger, &play->triggers, index)->def;
        if (!def->carrier.kind) shift_vec3(self, &def->position);
    }
    FOR_EACH_INDEX(index, &play->spawners) {
        throng_spawner_def *def = ITEM_AT(throng_spawner_def, &play->spawners, index);
        if (!def->follow.generation) shift_vec3(self, &def->position);
    }
    FOR_EACH_INDEX(index, &play->links) {
        shift_vec3(self, &ITEM_AT(nav_link, &play->links, index)->def.from);
        shift_vec3(self, &ITEM_AT(nav_link, &play->links, index)->def.to);
    }
    for (int32_t i = 0; i < play->corpses.count; i++) SHIFT(self, play->corpses.items[i].position);
    for (int32_t i = 0; i < play->traversals.count; i++) {
        SHIFT(self, play->traversals.items[i].start);
        SHIFT(self, play->traversals.items[i].entrance);
        SHIFT(self, play->traversals.items[i].end);
    }
}

static void shift_world(shifter *self, throng_world *world)
{
    shift_crowd(self, &world->crowd);
    shift_devices(self, &world->gameplay);
    collider_set *sets[] = {&world->colliders, &world->modifiers.blockers, &world->gameplay.prop_colliders};
    for (int i = 0; i < COUNT_OF(sets); i++) {
        self->fits &= thg_colliders_can_shift(sets[i], self->metres);
        if (!self->is_rehearsal) thg_colliders_shift(sets[i], self->metres);
    }
    FOR_EACH_INDEX(index, &world->modifiers) {
        modifier *item = &world->modifiers.items[index];
        if (!item->def.collider.generation) shift_vec3(self, &item->def.position);
        shift_vec3(self, &item->footprint.centre);
    }
}

// What has no limit of its own.
static void shift_the_rest(shifter *self, throng_world *world)
{
    for (int32_t i = 0; i < world->rebake_queue.count; i++)
        world->rebake_queue.items[i] = (bounds){vec3_add(world->rebake_queue.items[i].min, self->metres),
                                                vec3_add(world->rebake_queue.items[i].max, self->metres)};
    for (int32_t i = 0; i < world->looks.capacity; i++) SHIFT(self, world->looks.items[i].position);
    for (int32_t i = 0; i < world->gameplay.views.count; i++)
        for (float *row = world->gameplay.views.items[i].matrix; row < world->gameplay.views.items[i].matrix + 4; row++)
            row[12] = clamp_float(row[12] - row[0] * self->metres.x - row[8] * self->metres.z, -MAX_VIEW_MATRIX_ENTRY,
                                  MAX_VIEW_MATRIX_ENTRY);
}

static void shift_stamps(modifier_set *set, modifier_footprint *stamps, vec3 shift)
{
    for (int32_t i = 0; i < set->ids.used; i++) {
        stamps[i] = set->applied[i];
        if (id_pool_in_use(&set->ids, (uint32_t)i)) stamps[i].centre = vec3_add(stamps[i].centre, shift);
    }
}

// All that can fail. The stamps go with the surface that they are pressed on.
static throng_status shift_routes(throng_world *world, vec3 shift)
{
    modifier_set *set = &world->modifiers;
    modifier_footprint *last = set->applied,
                       *next = thg_heap_allocate(&world->heap, (size_t)set->applied_capacity, sizeof *next);
    if (!next) return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the flow modifiers");
    shift_stamps(set, next, shift);
    set->applied = next;
    throng_status status = THRONG_OK;
    if (world->navigator) {
        surface *shifted;
        status =
            thg_shift_surface(&(bake_request){&world->colliders, .heap = &world->heap, .scheduler = &world->scheduler},
                              thg_navigator_surface(world->navigator), vec3_xz(shift), &shifted, &world->error);
        if (status == THRONG_OK) status = thg_world_replace_surface(world, shifted, vec3_xz(shift));
    }
    if (status != THRONG_OK) set->applied = last;
    thg_heap_free(&world->heap, status == THRONG_OK ? last : next);
    return status;
}

#define OWNER origin_arguments
static const throng_param origin_rows[] = {
    FLOAT_ROW(x, "m", 0, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE, "Of the new origin."),
    FLOAT_ROW(z, "m", 0, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE, "Likewise."),
};
static const throng_param_table origin_table = GROUP_TABLE("origin", origin_rows, NULL);
#undef OWNER

static throng_status apply_shift(throng_world *world, const command *command)
{
    const origin_arguments *origin = command->arguments;
    shifter self = {{-to_fixed(origin->x), -to_fixed(origin->z)}, {-origin->x, 0, -origin->z}, true, true};
    shift_world(&self, world);
    if (!self.fits)
        return FAIL(&world->error, THRONG_ERROR_LIMIT,
                    "something would then lie more than %g m from the origin; remove it first",
                    (double)THRONG_MAX_COORDINATE);
    TRY(shift_routes(world, self.metres));
    self.is_rehearsal = false;
    shift_world(&self, world);
    shift_the_rest(&self, world);
    world->trace_valid = false;
    if (world->crowd.clearances)
        memset(world->crowd.clearances, 0, (size_t)world->crowd.clearance_capacity * sizeof(clearance_cache));
    thg_crowd_invalidate_grid(&world->crowd);
    return THRONG_OK;
}

const command_kind thg_shift_origin_command = {OP_SHIFT_ORIGIN, &origin_table, apply_shift};
