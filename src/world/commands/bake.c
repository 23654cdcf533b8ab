// The commands that bake, rebake and load a world's surface, and what the world does when it gets a new one.
#include "nav/bake/bake.h"
#include "base/error.h"
#include "collision/facets.h"
#include "gameplay/links/drop_links.h"
#include "nav/navigator.h"
#include "nav/surface/variants.h"
#include "nav/tables.h"
#include "world/command.h"
#include "world/gameplay_contexts.h"
#include "world/world.h"
#include "world/world_navigation.h"

// The least radius and the least height of the archetypes; zero when there are none.
static body_shape smallest_body(const archetypes *archetypes)
{
    body_shape least = {0};
    for (int32_t i = 0; i < archetypes->declared_count; i++) {
        const throng_archetype_def *def = &archetypes->items[i].def;
        if (archetypes->items[i].is_destroyed) continue;
        if (least.radius == 0 || def->radius < least.radius) least.radius = def->radius;
        if (least.height == 0 || def->height < least.height) least.height = def->height;
    }
    return least;
}

// Marks as in use just those variants of a surface that the world's walking bodies need, and builds any that is
// missing.
static throng_status prepare_for_bodies(throng_world *world, surface *base, throng_error *error)
{
    const archetypes *archetypes = &world->crowd.archetypes;
    float usual_radius = (base->max_clearance - RADIUS_MARGIN) * base->frame.cell_size;
    surface_forget_bodies(base);
    for (int32_t index = 0; index < archetypes->count; index++) {
        const body_shape *shape = &archetypes->shapes[index];
        if (archetypes->items[archetypes->items[index].variant.base].is_destroyed) continue;
        if (!shape->flying && (shape->height > base->frame.headroom || shape->radius > usual_radius))
            TRY(thg_surface_prepare_body(base, shape->radius, shape->height, &world->scheduler, error));
    }
    return THRONG_OK;
}

throng_status thg_world_prepare_surface(throng_world *world, throng_error *error)
{
    return world->navigator ? prepare_for_bodies(world, world->navigator->surface, error) : THRONG_OK;
}

bool thg_world_prepare_surface_in_step(throng_world *world)
{
    throng_error cause;
    if (thg_world_prepare_surface(world, &cause) == THRONG_OK) return true;
    thg_error_write(&world->error, THRONG_PARTIAL, "the step ran without routes for its tallest or widest agents: %s",
                    cause.message);
    return false;
}

throng_status thg_world_replace_surface(throng_world *world, surface *next, vec2 shift)
{
    next->units = world->units;
    throng_status status = prepare_for_bodies(world, next, &world->error);
    if (status == THRONG_OK && !thg_modifiers_reapply(&(modifier_set){0}, &world->modifiers, next))
        status = FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the cells of the flow modifiers");
    if (status == THRONG_OK && !world->navigator)
        status = thg_navigator_create(&world->heap, next, &world->navigator, &world->error);
    else if (status == THRONG_OK && !thg_navigator_replace_surface(world->navigator, next, shift))
        status = FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the flow fields of the new surface");
    if (status != THRONG_OK) thg_surface_destroy(next);
    world->trace_valid = false;
    return status;
}

// Tells the colliders in a region, and those whose queued rebakes are all done, that the surface now enforces them.
static void mark_baked(throng_world *world, bounds region)
{
    const surface_frame *frame = &world->navigator->surface->frame;
    for (int32_t i = 0; i < world->colliders.ids.used; i++) {
        collider *member = &world->colliders.colliders[i];
        bool is_waiting = false;
        for (int32_t k = 0; member->rebake_queued && k < world->rebake_queue.count; k++)
            is_waiting |= bounds_overlap(world->rebake_queue.items[k], member->box);
        if (!bounds_contain_xz(region, member->box) && (!member->rebake_queued || is_waiting)) continue;
        member->rebake_queued = false;
        // A surface of tile grids knows other shapes only to the nearest tile, so those go on blocking by themselves.
        bool is_enforced = !frame->is_tile_grid || is_ground_grid(member, frame);
        thg_colliders_mark_baked(&world->colliders, member, is_enforced ? baked_collider_mask(frame) : 0);
    }
}

// Does the parts of taking on a baked surface that can fail, and finds its drop links. `region` is the part that was
// baked again, or null after a whole bake.
static throng_status prepare_adoption(throng_world *world, const surface *baked, const bounds *region,
                                      link_def_list *drops)
{
    const crowd_step step = thg_world_make_crowd_step(world);
    const scenery scenery = world_scenery(world, &step);
    if (region) TRY(thg_world_reserve_unload_events(world, *region));
    if (thg_find_drop_links(&world->gameplay.links, &world->heap, &scenery, baked,
                            region ? *region : WHOLE_WORLD_BOUNDS, drops))
        return THRONG_OK;
    return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the drops of the surface");
}

// Updates the drop links, colliders and agents to match the surface that the world now has.
static void finish_adoption(throng_world *world, const bounds *region, const link_def_list *drops)
{
    const surface_frame *frame = &world->navigator->surface->frame;
    bounds changed = region ? *region : WHOLE_WORLD_BOUNDS;
    thg_replace_drop_links(&world->gameplay.links, changed, drops);
    if (slot_map_count(&world->gameplay.links)) thg_navigator_invalidate_links(world->navigator);
    if (!region) world->rebake_queue.count = 0;
    world->gameplay.surface_is_bare = !region && !thg_colliders_may_overlap(&world->colliders, WHOLE_WORLD_BOUNDS,
                                                                            baked_collider_mask(frame), COLLIDERS_ALL);
    world->colliders.bake_count = frame->version;
    mark_baked(world, changed);
    thg_world_snap_agents_to_surface(world, changed, region != NULL);
}

// Installs a new surface. It takes ownership of the surface, even when it fails.
static throng_status adopt_surface(throng_world *world, surface *baked, const bounds *region)
{
    link_def_list drops = {0};
    throng_status status = prepare_adoption(world, baked, region, &drops);
    if (status == THRONG_OK)
        status = thg_world_replace_surface(world, baked, (vec2){0, 0});
    else
        thg_surface_destroy(baked);
    // The navigator finds what has changed by comparing the two bases, which do not show a ceiling's walls.
    if (status == THRONG_OK && region && baked->next_variant)
        thg_navigator_invalidate_region(
            world->navigator, bounds_of_tiles(baked, tile_range_widened(tiles_to_rebake(&baked->frame, *region),
                                                                        1 + baked->fit.tile_rings)));
    if (status == THRONG_OK) finish_adoption(world, region, &drops);
    thg_heap_free(&world->heap, drops.items);
    return status;
}

// Keeps an edit of the world's own surface, or undoes it on failure.
static throng_status adopt_edit(throng_world *world, surface_edit *edit, bounds region)
{
    link_def_list drops = {0};
    throng_status status = prepare_adoption(world, edit->surface, &region, &drops);
    thg_finish_surface_edit(edit, status == THRONG_OK);
    if (status == THRONG_OK) {
        // A new ceiling may call for a new variant. If there is no memory for it, the next command reports that.
        prepare_for_bodies(world, edit->surface, NULL);
        thg_navigator_rebind_surface(world->navigator, edit->surface);
        if (!tile_range_is_empty(edit->changed))
            thg_navigator_invalidate_region(world->navigator, bounds_of_tiles(edit->surface, edit->changed));
        finish_adoption(world, &region, &drops);
    }
    thg_heap_free(&world->heap, drops.items);
    return status;
}

// Gives the world a surface of its own, if a snapshot shares the one that it has.
static throng_status unshare_surface(throng_world *world)
{
    surface *shared = world->navigator->surface, *clone;
    if (!shared->extra_references) return THRONG_OK;
    TRY(thg_clone_surface(shared, &clone, &world->error));
    thg_navigator_rebind_surface(world->navigator, clone);
    thg_surface_destroy(shared);
    world->trace_valid = false;
    return THRONG_OK;
}

static bake_request bake_request_for(throng_world *world, const throng_bake_def *def)
{
    body_shape least = smallest_body(&world->crowd.archetypes);
    return (bake_request){&world->colliders,  def,          least.radius,
                          least.height,       &world->heap, .scheduler = &world->scheduler,
                          .simd = world->simd};
}

static throng_status apply_bake(throng_world *world, const command *command)
{
    if (!world->colliders.count) {
        if (world->navigator) thg_footprints_clear(world->navigator->surface);
        thg_navigator_destroy(world->navigator);
        world->navigator = NULL;
        world->rebake_queue.count = 0;
        thg_replace_drop_links(&world->gameplay.links, WHOLE_WORLD_BOUNDS, &(link_def_list){0});
        thg_world_snap_agents_to_surface(world, WHOLE_WORLD_BOUNDS, false);
        return THRONG_OK;
    }
    bake_request request = bake_request_for(world, command->arguments);
    surface *baked;
    TRY(thg_bake_surface(&request, &baked, &world->error));
    return adopt_surface(world, baked, NULL);
}

const command_kind thg_bake_command = {OP_BAKE, &thg_bake_def_table, apply_bake};

#define OWNER bounds
static const throng_param region_rows[] = {POSITION_ROW(min, "The least corner."), POSITION_ROW(max, "The greatest.")};
static const throng_param_table region_table = GROUP_TABLE("region", region_rows, NULL);
#undef OWNER

throng_status thg_world_rebake(throng_world *world, bounds region)
{
    region = bounds_with_full_height(region);
    bake_request request = bake_request_for(world, NULL);
    surface_edit edit;
    TRY(unshare_surface(world));
    TRY(thg_begin_surface_edit(&request, world->navigator->surface, region, &edit, &world->error));
    if (edit.is_possible) return adopt_edit(world, &edit, region);
    surface *baked;
    TRY(thg_rebake_surface(&request, thg_navigator_surface(world->navigator), region, &baked, &world->error));
    return adopt_surface(world, baked, &region);
}

static throng_status apply_rebake(throng_world *world, const command *command)
{
    bounds region = *(const bounds *)command->arguments;
    if (region.min.x > region.max.x || region.min.z > region.max.z)
        return FAIL(&world->error, THRONG_ERROR_ARGUMENT, "max must not lie before min in X or in Z");
    if (!world->navigator)
        return FAIL(&world->error, THRONG_ERROR_STATE, "the world has no surface; call throng_world_bake");
    if (world->gameplay.surface_is_bare)
        return FAIL(&world->error, THRONG_ERROR_STATE,
                    "the surface was loaded without its colliders, so no part of it can be baked again");
    return thg_world_rebake(world, region);
}

const command_kind thg_rebake_command = {OP_REBAKE, &region_table, apply_rebake};

static throng_status apply_load_surface(throng_world *world, const command *command)
{
    bake_request request = bake_request_for(world, NULL);
    surface *loaded;
    TRY(thg_load_surface(&request, command->arrays[0].elements.data, (size_t)command->arrays[0].count, &loaded,
                         &world->error));
    return adopt_surface(world, loaded, NULL);
}

const command_kind thg_load_surface_command = {OP_LOAD_SURFACE, NULL, apply_load_surface};
