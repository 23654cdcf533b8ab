// The public calls that bake a world's surface.
#include "base/error.h"
#include "level/facets.h"
#include "nav/bake.h"
#include "nav/navigator.h"
#include "nav/tables.h"
#include "play/links.h"
#include "world/command.h"
#include "world/world.h"

// 0 with no archetypes.
static float smallest_radius(const archetypes *archetypes)
{
    float radius = 0;
    for (int32_t i = 0; i < archetypes->declared; i++)
        if (!i || archetypes->items[i].def.radius < radius) radius = archetypes->items[i].def.radius;
    return radius;
}

throng_status world_replace_surface(throng_world *world, surface *next, vec2 shift)
{
    throng_status status = THRONG_OK;
    next->units = world->units;
    if (!modifiers_restamp(&(modifier_set){0}, &world->modifiers, next))
        status = FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the cells of the flow modifiers");
    else if (!world->navigator)
        status = navigator_create(&world->heap, next, &world->navigator, &world->error);
    else if (!navigator_replace_surface(world->navigator, next, shift))
        status = FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the flow fields of the new surface");
    if (status != THRONG_OK) surface_destroy(next);
    world->trace_valid = false;
    return status;
}

static void mark_baked(throng_world *world, bounds region)
{
    const surface_frame *frame = &world->navigator->surface->frame;
    for (int32_t i = 0; i < world->colliders.ids.used; i++) {
        collider *member = &world->colliders.colliders[i];
        bool waits = false;
        for (int32_t k = 0; member->queued && k < world->rebakes.count; k++)
            waits |= bounds_meet(world->rebakes.items[k], member->box);
        if (!bounds_cover(region, member->box) && (!member->queued || waits)) continue;
        member->queued = false;
        // A surface of tile grids knows other shapes only to the nearest tile, so those go on blocking by themselves.
        bool is_held = !frame->flat || is_ground_grid(member, frame);
        colliders_mark_baked(&world->colliders, member, is_held ? baked_layers(frame) : 0);
    }
}

// Takes the surface over, whether or not it succeeds. With a region, only that has been baked again.
static throng_status adopt_surface(throng_world *world, surface *baked, const bounds *region)
{
    const crowd_step step = world_next_step(world);
    const playing game = world_playing(world, &step);
    bounds changed = region ? *region : EVERYWHERE;
    drop_list drops = {0};
    throng_status status = region ? world_prepare_unloading(world, changed) : THRONG_OK;
    if (status == THRONG_OK && !find_drops(&game, baked, changed, &drops))
        status = FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the drops of the surface");
    if (status == THRONG_OK)
        status = world_replace_surface(world, baked, (vec2){0, 0});
    else
        surface_destroy(baked);
    if (status == THRONG_OK) replace_drops(&world->play, changed, &drops);
    heap_free(&world->heap, drops.items);
    TRY(status);
    if (roster_count(&world->play.links)) navigator_note_links(world->navigator);
    if (!region) world->rebakes.count = 0;
    world->play.surface_is_bare =
        !region && !colliders_may_meet(&world->colliders, EVERYWHERE, baked_layers(&baked->frame), TAG_ALL);
    world->colliders.bakes = baked->frame.version;
    mark_baked(world, changed);
    world_settle_agents(world, changed, region != NULL);
    return THRONG_OK;
}

static bake_request request_for(throng_world *world, const throng_bake_def *def)
{
    return (bake_request){&world->colliders, def, smallest_radius(&world->crowd.archetypes), &world->heap,
                          .scheduler = &world->scheduler};
}

static throng_status apply_bake(throng_world *world, const command *command)
{
    if (!world->colliders.count) {
        if (world->navigator) stamps_clear(world->navigator->surface);
        navigator_destroy(world->navigator);
        world->navigator = NULL;
        world->rebakes.count = 0;
        replace_drops(&world->play, EVERYWHERE, &(drop_list){0});
        world_settle_agents(world, EVERYWHERE, false);
        return THRONG_OK;
    }
    bake_request request = request_for(world, command->arguments);
    surface *baked;
    TRY(bake_surface(&request, &baked, &world->error));
    return adopt_surface(world, baked, NULL);
}

const command_kind bake_command = {OP_BAKE, &bake_def_table, apply_bake};

throng_status throng_world_bake(throng_world *world, const throng_bake_def *def)
{
    return command_run(world, &(command){.kind = &bake_command, .arguments = def});
}

#define OWNER bounds
static const throng_param region_rows[] = {POSITION_ROW(min, "The least corner."), POSITION_ROW(max, "The greatest.")};
static const throng_param_table region_table = GROUP_TABLE("region", region_rows, NULL);
#undef OWNER

throng_status world_rebake(throng_world *world, bounds region)
{
    region = bounds_at_every_height(region);
    bake_request request = request_for(world, NULL);
    surface *baked;
    TRY(rebake_surface(&request, navigator_surface(world->navigator), region, &baked, &world->error));
    return adopt_surface(world, baked, &region);
}

static throng_status apply_rebake(throng_world *world, const command *command)
{
    bounds region = *(const bounds *)command->arguments;
    if (region.min.x > region.max.x || region.min.z > region.max.z)
        return FAIL(&world->error, THRONG_ERROR_ARGUMENT, "max must not lie before min in X or in Z");
    if (!world->navigator)
        return FAIL(&world->error, THRONG_ERROR_STATE, "the world has no surface; call throng_world_bake");
    if (world->play.surface_is_bare)
        return FAIL(&world->error, THRONG_ERROR_STATE,
                    "the surface was loaded without its colliders, so no part of it can be baked again");
    return world_rebake(world, region);
}

const command_kind rebake_command = {OP_REBAKE, &region_table, apply_rebake};

throng_status throng_world_rebake(throng_world *world, throng_vec3 min, throng_vec3 max)
{
    return command_run(world, &(command){.kind = &rebake_command, .arguments = &(bounds){min, max}});
}

static throng_status apply_load_surface(throng_world *world, const command *command)
{
    bake_request request = request_for(world, NULL);
    surface *loaded;
    TRY(load_surface(&request, command->arrays[0].elements.data, (size_t)command->arrays[0].count, &loaded,
                     &world->error));
    return adopt_surface(world, loaded, NULL);
}

const command_kind load_surface_command = {OP_LOAD_SURFACE, NULL, apply_load_surface};

throng_status throng_world_load_surface(throng_world *world, const void *bytes, size_t size)
{
    if (world && size > INT32_MAX)
        return FAIL(&world->error, THRONG_ERROR_LIMIT, "size is %zu; a saved surface has at most 2 GiB", size);
    return command_run(world, &(command){.kind = &load_surface_command,
                                         .arrays = {{"bytes", {bytes, 1}, 1, (int32_t)size, MEASURE_NONE}}});
}
