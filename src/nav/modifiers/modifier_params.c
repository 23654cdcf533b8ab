// The parameter table of throng_modifier_def.
#include "nav/tables.h"
#include "throng/modifier.h"

static const char *const modifier_shape_names[] = {"box", "disc", NULL};
static const char *const route_names[] = {"blocked", "costly", "free", NULL};

#define OWNER throng_modifier_def
static const throng_param modifier_rows[] = {
    OPAQUE_ROW(size),
    ENUM_ROW(shape, THRONG_MODIFIER_BOX, modifier_shape_names, "The modifier's outline."),
    POSITION_ROW(position, "The centre. With a collider, it is in that collider's frame."),
    FLOAT_ROW(yaw, "rad", 0, -1000, 1000, "The yaw of a box. With a collider, it is in that collider's frame."),
    VEC3_ROW(half_extents, "m", 1, 0.001, 1000,
             "Half the size. The modifier acts on the floors that it stands on or reaches."),
    FLOAT_ROW(radius, "m", 1, 0.001, 1000, "The radius of a disc."),
    BOOL_ROW(blocks_agents, 1, "Whether the modifier keeps agents out. Agents under a new one are moved out."),
    ENUM_ROW(route, THRONG_ROUTE_BLOCKED, route_names,
             "Whether routes go round the modifier, give it a higher cost, or ignore it."),
    FLOAT_ROW(cost, "", 4, 1, 255, "How many times a costly one's ground counts."),
    OPAQUE_ROW(collider),
    FLOAT_ROW(move_threshold, "m", 0.25, 0, 100,
              "How far any part of the modifier may move before routes are updated."),
    MASK_ROW(mask, UINT32_MAX,
             "The layers of the agents that the modifier affects. The rest pass, on routes of their own."),
    OPAQUE_ROW(reserved),
    UINT64_ROW(user_data, 0, "The game's own."),
};
const throng_param_table thg_modifier_def_table = DEF_TABLE("modifier_def", modifier_rows, mask, NULL);
#undef OWNER
