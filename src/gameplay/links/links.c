// A link's parameters, and its row as an entity.
#include "gameplay/links/links.h"

#include "gameplay/gameplay.h"

static const char *const path_names[] = {"ladder", "jump", "portal", NULL};

#define OWNER throng_link_def
static const throng_param link_rows[] = {
    OPAQUE_ROW(size),
    ENUM_ROW(path, THRONG_LINK_LADDER, path_names, "How a body crosses."),
    POSITION_ROW(from, "One end, on the ground."),
    POSITION_ROW(to, "The other."),
    BOOL_ROW(both_ways, 1, "Whether the link also leads from to to from."),
    FLOAT_ROW(radius, "m", 0.75, 0, 25,
              "Agents enter within this of an end. One that fits nowhere there does not use it."),
    FLOAT_ROW(cost, "m", 5, 0, 10000, "The link's cost to a route, as a length of open ground."),
    FLOAT_ROW(duration, "s", 1.5, 0, MAX_EFFECT_DURATION, "How long a crossing takes."),
    FLOAT_ROW(interval, "s", 0.5, 0, MAX_EFFECT_DURATION, "The time between two agents entering. The others queue."),
    FLOAT_ROW(arc_height, "m", 1, 0, 1000, "The height of a jump. With 0, the link is a drop."),
    MASK_ROW(mask, UINT32_MAX, "The layers of the agents that use the link."),
    BOOL_ROW(baked, 0, "Whether the link is a drop that the bake found. The next bake of its region removes it."),
    UINT64_ROW(user_data, 0, "The game's own."),
};
const throng_param_table thg_link_def_table = DEF_TABLE("link_def", link_rows, user_data, NULL);
#undef OWNER

#define OWNER throng_link_def
static const record_type link_def_record = TABLE_RECORD_TYPE(thg_link_def_table);
#undef OWNER

#define OWNER nav_link
static const record_field link_fields[] = {
    NESTED_FIELD("def", def, link_def_record),
    NUMBER_FIELD("next_entry_step", next_entry_step),
};
static const record_type link_record = RECORD_TYPE(link_fields);
#undef OWNER

static void invalidate_link_routes(gameplay *gameplay, const entity_host *host, uint32_t index)
{
    (void)gameplay;
    (void)index;
    if (host->modifier_context.navigator) thg_navigator_invalidate_links(host->modifier_context.navigator);
}

static throng_status set_link_def(gameplay *gameplay, const entity_host *host, uint32_t index, const void *def,
                                  throng_error *error)
{
    (void)error;
    ITEM_AT(nav_link, &gameplay->links, index)->def = *(const throng_link_def *)def;
    invalidate_link_routes(gameplay, host, index);
    return THRONG_OK;
}

static void shift_link(void *item, origin_shift *shift)
{
    throng_link_def *def = &((nav_link *)item)->def;
    shift_vec3(shift, &def->from);
    shift_vec3(shift, &def->to);
}

// Draws a link's line, and a ring at each end that agents can enter.
static void draw_link(const void *item, const crowd *crowd, const debug_draw *draw)
{
    (void)crowd;
    const throng_link_def *def = &((const nav_link *)item)->def;
    thg_debug_draw_line(draw, def->from, def->to, LINK_COLOUR);
    thg_debug_draw_ring(draw, def->from, def->radius, 1, LINK_COLOUR);
    if (def->both_ways) thg_debug_draw_ring(draw, def->to, def->radius, 1, LINK_COLOUR);
}

const entity_kind thg_link_kind = {
    .id = THRONG_KIND_LINK,
    .name = "link",
    .stored_name = "links",
    .record = &link_record,
    .def_table = &thg_link_def_table,
    .first_opcode = 132,
    .set_def = set_link_def,
    .on_destroy = invalidate_link_routes,
    .shift_origin = shift_link,
    .draw = draw_link,
};
