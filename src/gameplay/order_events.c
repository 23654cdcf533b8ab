// Turns the orders that have ended into events, in order of index.
#include "gameplay/order_events.h"

#include "crowd/orders/orders.h"

void thg_report_ended_orders(crowd *crowd, const event_writer *events)
{
    FOR_EACH_INDEX(index, &crowd->targets.orders) {
        const order *each = order_at(&crowd->targets, index);
        if (each->has_ended && !each->is_noise)
            raise_event(events, EVENT_ORDERS,
                        &(throng_order_event){0, {index, each->goal.id.generation}, each->kind, each->outcome});
    }
    thg_crowd_remove_ended_orders(crowd);
}
