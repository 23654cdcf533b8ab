// Move orders and noises: goals that last only while agents are on their way to them.
#ifndef THRONG_CROWD_ORDERS_ORDERS_H
#define THRONG_CROWD_ORDERS_ORDERS_H

#include "crowd/crowd.h"

extern const throng_param_table thg_order_def_table, thg_noise_def_table;

// Finds an equal order that is under way, or adds one, and gives its goal slot. On failure nothing changes.
throng_status thg_orders_find_or_add(targets *targets, heap *heap, const throng_order_def *def, int32_t *slot,
                                     throng_error *error);

// Has an agent follow the order in a goal slot, unless it is immovable or passive. With -1 it follows none.
void thg_crowd_set_order(crowd *crowd, const crowd_step *step, int32_t slot, int32_t order_slot);

// Alerts the agents that hear a noise, and draws those that are free to come. On failure nothing changes.
throng_status thg_crowd_make_noise(crowd *crowd, const crowd_step *step, heap *heap, const throng_noise_def *def,
                                   throng_error *error);

// Ends the orders that are done, and asks the navigator, unless that is null, for the routes that the others need.
void thg_crowd_update_orders(crowd *crowd, const crowd_step *step, navigator *navigator);

#endif
