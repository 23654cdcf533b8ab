// The command that moves the origin. A dry run checks that every position would still lie within the world. The
// navigation surface is shifted next, because that can fail, and then all the positions are.
#include "world/commands/origin.h"

#include "base/error.h"
#include "crowd/origin_shift.h"
#include "nav/bake/bake.h"
#include "world/command.h"
#include "world/world_navigation.h"

// Shifts all the positions that must stay within the world.
static void shift_positions(throng_world *world, origin_shift *shift)
{
    thg_crowd_shift_origin(&world->crowd, shift);
    thg_gameplay_shift_origin(&world->gameplay, shift);
    collider_set *sets[] = {&world->colliders, &world->modifiers.blockers, &world->gameplay.prop_colliders};
    for (int i = 0; i < COUNT_OF(sets); i++) {
        shift->fits &= thg_colliders_can_shift(sets[i], shift->metres);
        if (!shift->is_dry_run) thg_colliders_shift(sets[i], shift->metres);
    }
    FOR_EACH_INDEX(index, &world->modifiers) {
        modifier *each = &world->modifiers.items[index];
        // A modifier that is attached to a collider has its position relative to that.
        if (!each->def.collider.generation) shift_vec3(shift, &each->def.position);
        shift_vec3(shift, &each->footprint.centre);
    }
}

// Shifts the queued rebakes and the drawn positions, which never prevent a shift.
static void shift_unchecked_positions(throng_world *world, origin_shift *shift)
{
    for (int32_t i = 0; i < world->rebake_queue.count; i++) {
        bounds *region = &world->rebake_queue.items[i];
        *region = (bounds){vec3_add(region->min, shift->metres), vec3_add(region->max, shift->metres)};
    }
    for (int32_t i = 0; i < world->drawn_positions.capacity; i++)
        SHIFT_FIXED(shift, world->drawn_positions.items[i].position);
}

// Shifts the navigation surface, together with the modifier footprints that are applied to it. On failure nothing
// changes.
static throng_status shift_navigation(throng_world *world, vec3 offset)
{
    modifier_set *modifiers = &world->modifiers;
    modifier_footprint *previous = modifiers->applied,
                       *next = thg_heap_allocate(&world->heap, (size_t)modifiers->applied_capacity, sizeof *next);
    if (!next) return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the flow modifiers");
    for (int32_t i = 0; i < modifiers->ids.used; i++) {
        next[i] = previous[i];
        if (id_pool_in_use(&modifiers->ids, (uint32_t)i)) next[i].centre = vec3_add(next[i].centre, offset);
    }
    modifiers->applied = next;
    throng_status status = THRONG_OK;
    if (world->navigator) {
        surface *shifted;
        status =
            thg_shift_surface(&(bake_request){&world->colliders, .heap = &world->heap, .scheduler = &world->scheduler},
                              thg_navigator_surface(world->navigator), vec3_xz(offset), &shifted, &world->error);
        if (status == THRONG_OK) status = thg_world_replace_surface(world, shifted, vec3_xz(offset));
    }
    if (status != THRONG_OK) modifiers->applied = previous;
    thg_heap_free(&world->heap, status == THRONG_OK ? previous : next);
    return status;
}

#define OWNER origin_arguments
static const throng_param origin_rows[] = {
    FLOAT_ROW(x, "m", 0, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE, "The position of the new origin."),
    FLOAT_ROW(z, "m", 0, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE, "Likewise."),
};
static const throng_param_table origin_table = GROUP_TABLE("origin", origin_rows, NULL);
#undef OWNER

static throng_status apply_shift_origin(throng_world *world, const command *command)
{
    const origin_arguments *origin = command->arguments;
    origin_shift shift = {
        -to_fixed(origin->x), -to_fixed(origin->z), {-origin->x, 0, -origin->z}, .is_dry_run = true, .fits = true};
    shift_positions(world, &shift);
    if (!shift.fits)
        return FAIL(&world->error, THRONG_ERROR_LIMIT,
                    "something would then lie more than %g m from the origin; remove it first",
                    (double)THRONG_MAX_COORDINATE);
    TRY(shift_navigation(world, shift.metres));
    shift.is_dry_run = false;
    shift_positions(world, &shift);
    shift_unchecked_positions(world, &shift);
    world->trace_valid = false;
    return THRONG_OK;
}

const command_kind thg_shift_origin_command = {OP_SHIFT_ORIGIN, &origin_table, apply_shift_origin};
