// Orders and noises.
#include "world/world.h"

#define ORDER_LEFT_OUT "position kind"
#define NOISE_LEFT_OUT "position radius"

// The second argument is a position, or a victim, for the kinds that have one. The options come last.
static gd_value give_order(gd_invocation call)
{
    world_node *world = call.self;
    throng_order_def def;
    WORLD_DEFAULTS(world, "order_def", def);
    def.kind = *(const throng_order_kind *)call.data;
    bool has_position = def.kind == THRONG_ORDER_MOVE || def.kind == THRONG_ORDER_PATROL;
    bool has_victim = def.kind == THRONG_ORDER_ATTACK || def.kind == THRONG_ORDER_FOLLOW;
    if (has_position) def.position = point_of(call.args[1], 0);
    if (has_victim && !world_thing_of(world, call.args[1], &def.victim)) return gd_nil();
    if (!apply_options("order_def", ORDER_LEFT_OUT, &def, call.args[has_position || has_victim ? 2 : 1],
                       world->instance.dimensions))
        return gd_nil();
    throng_order_id order = {0};
    world_succeeded(world, throng_agents_order(world->sim, gd_read(call.args[0]), sizeof(throng_agent_id),
                                               gd_size(call.args[0]), &def, &order));
    return id_value(order.index, order.generation);
}

static gd_value order_with_offsets(gd_invocation call)
{
    world_node *world = call.self;
    throng_order_def def;
    WORLD_DEFAULTS(world, "order_def", def);
    def.position = point_of(call.args[1], 0);
    int32_t count = gd_size(call.args[0]);
    if (gd_size(call.args[2]) != count)
        return gd_error("there are %d offsets for %d agents.", gd_size(call.args[2]), count);
    if (!apply_options("order_def", ORDER_LEFT_OUT, &def, call.args[3], world->instance.dimensions)) return gd_nil();
    throng_order_id order = {0};
    world_succeeded(world,
                    throng_agents_order_with_offsets(world->sim, gd_read(call.args[0]), sizeof(throng_agent_id), count,
                                                     gd_read(call.args[2]), sizeof(throng_vec2), &def, &order));
    return id_value(order.index, order.generation);
}

static gd_value make_noise(gd_invocation call)
{
    world_node *world = call.self;
    throng_noise_def def;
    WORLD_DEFAULTS(world, "noise_def", def);
    def.position = point_of(call.args[0], 0);
    def.radius = gd_to_float(call.args[1]);
    if (apply_options("noise_def", NOISE_LEFT_OUT, &def, call.args[2], world->instance.dimensions))
        world_succeeded(world, throng_world_make_noise(world->sim, &def));
    return gd_nil();
}

void bind_world_orders(gd_class *class)
{
    static const struct {
        throng_order_kind kind;
        const char *parameter, *help;
    } orders[] = {
        {THRONG_ORDER_MOVE, "position: Vector#, ",
         "Sends agents to a point, in place of their targets. It returns the order, which ends in [signal "
         "order_finished]."},
        {THRONG_ORDER_PATROL, "position: Vector#, ",
         "Has agents go to and fro between where they are and a point, or round the points that are queued behind it."},
        {THRONG_ORDER_ATTACK, "victim: Variant, ",
         "Has agents attack an agent, a target or a breakable until it is gone."},
        {THRONG_ORDER_FOLLOW, "leader: Variant, ", "Has agents stay near an agent or a target until it is gone."},
        {THRONG_ORDER_HOLD, "", "Has agents hold their positions until their next order."},
        {THRONG_ORDER_STOP, "", "Has agents drop every order, and choose targets again."},
    };
    for (int i = 0; i < COUNT_OF(orders); i++) {
        const char *options =
            i == 0 ? describe_options("order_def", ORDER_LEFT_OUT) : " The options are those of [method order_move].";
        gd_bind_method(class,
                       (gd_method){gd_format("order_%s(agents: PackedInt64Array, %soptions: Dictionary = {}) -> int",
                                             throng_order_kind_name(orders[i].kind), orders[i].parameter),
                                   give_order, gd_format("%s%s", orders[i].help, options), &orders[i].kind,
                                   world_prepare_level});
    }
    bind_world_method(
        class,
        "order_formation(agents: PackedInt64Array, position: Vector#, offsets: PackedVector2Array, options: Dictionary "
        "= {}) -> int",
        order_with_offsets,
        "As [method order_move], in a formation of your own. There is an offset for each agent, with Y ahead.");
    bind_world_method(
        class, "make_noise(position: Vector#, radius: float, options: Dictionary = {})", make_noise,
        gd_format("Makes all who hear a noise fully aware, and draws them to it until they see their prey.%s",
                  describe_options("noise_def", NOISE_LEFT_OUT)));
    bind_def_constants(class, "order_def", ORDER_LEFT_OUT);
    bind_named_constants(class, "order_outcome", throng_order_outcome_name, "How an order has ended.");
}
