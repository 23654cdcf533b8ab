// What the tests of orders and formations share.
#include "gameplay/order_support.h"

throng_world *calm_world(int32_t capacity)
{
    throng_world *world = small_world(capacity);
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.idle.enabled = false;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    return world;
}

throng_order_id give_order(throng_world *world, const throng_agent_id *agents, int32_t count, throng_order_def def)
{
    throng_order_id order;
    assert_ok(throng_agents_order(world, agents, sizeof *agents, count, &def, &order));
    return order;
}

throng_order_id order_to(throng_world *world, const throng_agent_id *agents, int32_t count, throng_vec3 to)
{
    return give_order(world, agents, count, throng_default_order_def(to));
}

throng_order_def order_of_kind(throng_order_kind kind, throng_ref victim)
{
    throng_order_def def = throng_default_order_def(AT(0, 0, 0));
    def.kind = kind;
    def.victim = victim;
    return def;
}

throng_order_def formation_order(throng_vec3 to, throng_formation_shape shape)
{
    throng_order_def def = throng_default_order_def(to);
    def.formation.shape = shape;
    return def;
}

int32_t order_count(const throng_world *world) { return throng_world_list(world, THRONG_KIND_ORDER, NULL, 0); }

throng_order_id order_of(const throng_world *world, throng_agent_id agent)
{
    throng_order_id order;
    assert_ok(throng_agent_get_order(world, agent, &order, NULL));
    return order;
}

throng_intent_panel intent_of(const throng_world *world, throng_agent_id agent)
{
    throng_inspection inspection = {.size = sizeof inspection};
    assert_ok(throng_world_inspect(world, agent, &inspection, NULL));
    return inspection.intent;
}

throng_vec3 middle_of(const throng_world *world, const throng_agent_id *agents, int32_t count)
{
    throng_vec3 sum = {0, 0, 0};
    for (int32_t i = 0; i < count; i++) sum = vec3_add(sum, position_of(world, agents[i]));
    return vec3_scale(sum, 1 / (float)count);
}

void run_orders(throng_world *world, order_log *log, int32_t steps)
{
    for (; steps > 0; steps--, log->steps++) {
        run_steps(world, 1);
        for (int32_t i = 0; i < EVENTS(world, orders).count; i++, log->count++) {
            log->last = *EVENT(world, orders, order, i);
            log->outcomes[log->last.outcome]++;
        }
    }
}

order_log finish_orders(throng_world *world, float seconds)
{
    order_log log = {0};
    while (order_count(world) && (float)log.steps * STEP < seconds) run_orders(world, &log, 1);
    assert_that(!order_count(world), "%d orders are still under way after %g s", order_count(world), (double)seconds);
    return log;
}
