// The parameter tables of orders and noises, and the rules between an order's fields.
#include "crowd/orders/orders.h"

#include "base/error.h"

const char *const thg_order_kind_names[] = {"move", "attack", "patrol", "follow", "hold", "stop", NULL};
const char *const thg_order_outcome_names[] = {"done",     "as_near_as_possible", "unreachable", "victim_gone",
                                               "replaced", "agents_gone",         NULL};
static const char *const shape_names[] = {"none", "keep", "line", "box", "wedge", "column", NULL};

static throng_status check_formation(const void *value, throng_error *error)
{
    const throng_formation *formation = value;
    if (formation->shape > THRONG_FORMATION_KEEP || (formation->spacing == 0 && !formation->columns)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT,
                "%s is only for the shapes line, box, wedge and column, and the shape is %s",
                formation->columns ? "columns" : "spacing", shape_names[formation->shape]);
}

#define OWNER throng_formation
static const throng_param formation_rows[] = {
    ENUM_ROW(shape, THRONG_FORMATION_NONE, shape_names, "How the agents stand, on the march and at the end."),
    FLOAT_ROW(spacing, "m", 0, 0, MAX_FORMATION_SPACING,
              "The distance between the centres of neighbours. With 0, it is chosen to suit the widest agent."),
    INT_ROW(columns, "", 0, 0, THRONG_MAX_AGENTS,
            "The number abreast, or for a wedge the most. 0 leaves it to the shape."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table formation_table = GROUP_TABLE("formation", formation_rows, check_formation);
#undef OWNER

static throng_status check_order(const void *value, throng_error *error)
{
    const throng_order_def *def = value;
    const char *kind = thg_order_kind_names[def->kind];
    if (def->victim.kind && !kind_has_victim(def->kind))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "victim is only for attack and follow, and the kind is %s", kind);
    if (def->formation.shape && !kind_allows_formation(def->kind))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "formation is only for move, patrol and follow, and the kind is %s",
                    kind);
    if (def->match_speed && !kind_has_goal(def->kind))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "match_speed is not for %s, which goes nowhere", kind);
    if (def->facing_deg == THRONG_FACING_OF_TRAVEL) return THRONG_OK;
    if (def->facing_deg > 360)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "facing_deg is %g; it must be from -360 to 360, or %g for the direction of travel",
                    (double)def->facing_deg, (double)THRONG_FACING_OF_TRAVEL);
    if (def->kind == THRONG_ORDER_MOVE) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "facing_deg is only for move, and the kind is %s", kind);
}

#define OWNER throng_order_def
static const throng_param order_rows[] = {
    OPAQUE_ROW(size),
    POSITION_ROW(position, "Where a move or a patrol leads."),
    FLOAT_ROW(radius, "m", 0.5, 0, 200,
              "The distance from position within which an agent has arrived; or the gap that a follower keeps."),
    BOOL_ROW(engage, 1, "Whether the agents stop to fight hostile agents on the way. An attack order ignores this."),
    ENUM_ROW(kind, THRONG_ORDER_MOVE, thg_order_kind_names, "What to do."),
    OPAQUE_ROW(victim),
    BOOL_ROW(queue, 0, "Whether the order runs after the agents' earlier orders, instead of replacing them."),
    GROUP_ROW(formation, formation_table, "The formation of a move, a patrol or a follow."),
    FLOAT_ROW(facing_deg, "deg", THRONG_FACING_OF_TRAVEL, -360, THRONG_FACING_OF_TRAVEL,
              "The yaw of the formation and of the agents at the end of a move, up to 360. 1000 is the way they came."),
    BOOL_ROW(match_speed, 0, "Whether the group goes at the pace of its slowest. A formation always does."),
};
const throng_param_table thg_order_def_table = DEF_TABLE("order_def", order_rows, engage, check_order);
#undef OWNER

#define OWNER throng_noise_def
static const throng_param noise_rows[] = {
    OPAQUE_ROW(size),
    POSITION_ROW(position, "Where the noise is made."),
    FLOAT_ROW(radius, "m", 20, 0, THRONG_UNLIMITED_SIGHT,
              "The distance within which the noise is heard, through walls too."),
    FLOAT_ROW(duration, "s", 10, 0, 3600, "The time for which the noise attracts agents."),
    MASK_ROW(mask, UINT32_MAX, "The layers of the agents that hear the noise."),
    BOOL_ROW(distracts, 0, "Whether the noise attracts even agents that see their prey, as a decoy does."),
};
const throng_param_table thg_noise_def_table = DEF_TABLE("noise_def", noise_rows, distracts, NULL);
#undef OWNER
