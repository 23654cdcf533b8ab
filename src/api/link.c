// The public functions of throng/link.h.
#include "base/error.h"
#include "gameplay/links/links.h"
#include "world/commands/entities.h"

void throng_link_def_init(throng_link_def *def, size_t size) { thg_params_init(&thg_link_def_table, def, size); }

throng_status throng_link_create(throng_world *world, const throng_link_def *def, throng_link_id *link)
{
    if (link) *link = (throng_link_id){0};
    return thg_world_create_entity(world, THRONG_KIND_LINK, def, link);
}

throng_status throng_link_set(throng_world *world, throng_link_id link, const throng_link_def *def)
{
    return thg_world_set_entity(world, (throng_ref){THRONG_KIND_LINK, link.index, link.generation}, def);
}

throng_status throng_link_get(const throng_world *world, throng_link_id link, throng_link_def *def, throng_error *error)
{
    REQUIRE(error, world);
    return thg_world_get_entity_def(world, (throng_ref){THRONG_KIND_LINK, link.index, link.generation}, def, error);
}

throng_status throng_link_destroy(throng_world *world, throng_link_id link)
{
    return thg_world_destroy_entity(world, (throng_ref){THRONG_KIND_LINK, link.index, link.generation});
}
