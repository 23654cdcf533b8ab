// The archetype resources that a world has taken in, and their edits.
#include "resources/archetype.h"
#include "world/world.h"

static bool read_archetype(const world_node *world, gd_value archetype, throng_archetype_def *def)
{
    throng_world_get_defaults(world->sim, "archetype_def", def, sizeof *def, NULL);
    return archetype_read(archetype, world->sim, world->instance.dimensions, def);
}

static void report_refusal(const world_node *world, gd_value archetype)
{
    gd_error("the archetype \"%s\" was refused: %s.", resource_name_of(archetype),
             throng_world_error(world->sim)->message);
}

void world_adopt_archetype(world_node *world, throng_archetype_id id, gd_value archetype)
{
    while (world->archetypes.count < id.index) GD_APPEND(world->archetypes, (world_archetype){0});
    world_archetype *held = &world->archetypes.items[id.index - 1];
    gd_store(&held->resource, archetype);
    held->stamp = archetype_stamp(archetype);
}

// Destroys the archetypes that only the world still holds, and that no agent has, so that their ids can be used again.
static void destroy_unused_archetypes(world_node *world)
{
    for (uint32_t i = 0; i < world->archetypes.count; i++) {
        gd_value *resource = &world->archetypes.items[i].resource;
        if (gd_is_nil(*resource) || gd_to_int(gd_call(*resource, "get_reference_count")) > 1) continue;
        if (throng_archetype_destroy(world->sim, (throng_archetype_id){i + 1}) == THRONG_OK)
            gd_store(resource, gd_nil());
    }
}

throng_archetype_id world_archetype_id(world_node *world, gd_value archetype)
{
    throng_archetype_id id = {0};
    if (!gd_instance_of(archetype, &archetype_class)) {
        gd_error("the archetype must be a ThrongArchetype, not %s.", gd_to_text(archetype));
        return id;
    }
    for (uint32_t i = 0; i < world->archetypes.count; i++)
        if (gd_id_of(world->archetypes.items[i].resource) == gd_id_of(archetype)) return (throng_archetype_id){i + 1};
    throng_archetype_def def;
    if (!read_archetype(world, archetype, &def)) return id;
    throng_status status = throng_archetype_create(world->sim, &def, &id);
    if (status == THRONG_ERROR_LIMIT) {
        destroy_unused_archetypes(world);
        status = throng_archetype_create(world->sim, &def, &id);
    }
    if (status != THRONG_OK) {
        report_refusal(world, archetype);
        return (throng_archetype_id){0};
    }
    world_adopt_archetype(world, id, archetype);
    return id;
}

gd_value world_default_archetype(world_node *world)
{
    if (gd_is_nil(world->default_archetype)) gd_store(&world->default_archetype, gd_new("ThrongArchetype"));
    return world->default_archetype;
}

gd_value world_archetype_of(const world_node *world, throng_archetype_id id)
{
    return id.index >= 1 && id.index <= world->archetypes.count ? world->archetypes.items[id.index - 1].resource
                                                                : gd_nil();
}

void world_sync_archetypes(world_node *world)
{
    for (uint32_t i = 0; i < world->archetypes.count; i++) {
        world_archetype *held = &world->archetypes.items[i];
        uint64_t stamp = gd_id_of(held->resource) ? archetype_stamp(held->resource) : held->stamp;
        if (stamp == held->stamp) continue;
        held->stamp = stamp;
        throng_archetype_def def;
        if (read_archetype(world, held->resource, &def) &&
            throng_archetype_set(world->sim, (throng_archetype_id){i + 1}, &def) != THRONG_OK)
            report_refusal(world, held->resource);
    }
}

void world_forget_archetypes(world_node *world)
{
    for (size_t i = 0; i < world->archetypes.count; i++) gd_store(&world->archetypes.items[i].resource, gd_nil());
    world->archetypes.count = 0;
    gd_store(&world->default_archetype, gd_nil());
}
