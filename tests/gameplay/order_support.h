// What the tests of orders and formations share. Each fails the running test unless its calls succeed.
#ifndef THRONG_TESTS_GAMEPLAY_ORDER_SUPPORT_H
#define THRONG_TESTS_GAMEPLAY_ORDER_SUPPORT_H

#include "gameplay/common.h"

// A world whose first archetype does not wander.
throng_world *calm_world(int32_t capacity);

throng_order_id give_order(throng_world *world, const throng_agent_id *agents, int32_t count, throng_order_def def);
throng_order_id order_to(throng_world *world, const throng_agent_id *agents, int32_t count, throng_vec3 to);
// The def of an order that needs no point. `victim` may be null.
throng_order_def order_of_kind(throng_order_kind kind, throng_ref victim);
throng_order_def formation_order(throng_vec3 to, throng_formation_shape shape);

int32_t order_count(const throng_world *world);
throng_order_id order_of(const throng_world *world, throng_agent_id agent);
throng_intent_panel intent_of(const throng_world *world, throng_agent_id agent);
throng_vec3 middle_of(const throng_world *world, const throng_agent_id *agents, int32_t count);

// The orders that have ended in some steps.
typedef struct order_log {
    int32_t steps, count;
    int32_t outcomes[THRONG_ORDER_AGENTS_GONE + 1];
    throng_order_event last;
} order_log;

void run_orders(throng_world *world, order_log *log, int32_t steps);
// Steps until no order is under way, and fails if that takes more than some seconds.
order_log finish_orders(throng_world *world, float seconds);

#endif
