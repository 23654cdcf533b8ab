// Draws the `play`, `heights` and `recycler` overlays. Each kind of entity draws itself.
#include "crowd/orders/orders.h"
#include "debug/heights.h"
#include "debug/overlays.h"
#include "gameplay/entities.h"

void thg_draw_gameplay_overlays(const debug_draw *draw, const throng_world *world)
{
    const targets *targets = &world->crowd.targets;
    if (draw->play) {
        thg_draw_orders(&world->crowd, draw);
        thg_entities_draw(&world->gameplay, &world->crowd, draw);
    }
    if (draw->heights) thg_draw_piles(draw, &world->crowd.piles);
    if (draw->recycler) thg_draw_recycler(&world->gameplay.player_headings, targets, &world->settings.recycler, draw);
}
