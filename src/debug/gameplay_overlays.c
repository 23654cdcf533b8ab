// Draws the `play` and `recycler` overlays. Each kind of entity draws itself.
#include "debug/overlays.h"
#include "gameplay/entities.h"

// Draws a ring at the goal of each move order and each noise.
static void draw_orders(const debug_draw *draw, const targets *targets)
{
    FOR_EACH_INDEX(index, &targets->orders) {
        const order *each = order_in_slot(targets, FIRST_ORDER_SLOT + (int32_t)index);
        thg_debug_draw_ring(draw, world_pos_to_vec3(each->goal.position), max_float(each->goal.radius, MARKER_RADIUS),
                            1, each->is_noise ? WEAPON_COLOUR : LINK_COLOUR);
    }
}

void thg_draw_gameplay_overlays(const debug_draw *draw, const throng_world *world)
{
    const targets *targets = &world->crowd.targets;
    if (draw->play) {
        draw_orders(draw, targets);
        thg_entities_draw(&world->gameplay, &world->crowd, draw);
    }
    if (draw->recycler) thg_draw_recycler(&world->gameplay.player_headings, targets, &world->settings.recycler, draw);
}
