// The scenes of an RTS: a battle, and many move orders at once.
#include "ring.h"
#include "run.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

// An army is a block this many times as wide as it is deep. The rest are in metres.
#define FRONTAGE 4.0f
#define SPACING 1.2f
#define NO_MANS_LAND 6.0f
enum { ORDERS = 200, STEP_OF_ORDERS = 20, SETTLING_STEPS = 10 };

static void muster(stage *stage, int side, int count)
{
    throng_archetype_def soldier = throng_default_archetype_def();
    soldier.radius = RING_RADIUS;
    soldier.movement.max_speed = (throng_range){RING_MAX_SPEED, RING_MAX_SPEED};
    soldier.layer = side;
    soldier.attack.hostile_mask = 1u << !side;
    soldier.attack.swing.enabled = true;
    throng_spawn_def spawn = throng_default_spawn_def((throng_archetype_id){0});
    stage_check(stage, throng_archetype_create(stage->world, &soldier, &spawn.archetype));

    int files = (int)sqrtf(FRONTAGE * (float)count) + 1;
    float forward = side ? -1 : 1;
    throng_vec3 *points = allocate(count + 1, sizeof *points);
    throng_agent_id *ids = allocate(count + 1, sizeof *ids);
    for (int i = 0; i < count; i++) {
        int rank = i / files, file = i % files - files / 2;
        points[i] = (throng_vec3){-forward * (NO_MANS_LAND / 2 + SPACING * (float)rank), 0,
                                  SPACING * ((float)file + 0.5f * (float)(rank % 2))};
    }
    throng_order_def charge = throng_default_order_def((throng_vec3){forward * 5000, 0, 0});
    stage_check(stage,
                throng_agents_spawn(stage->world, &spawn, points, sizeof *points, count, ids, sizeof *ids, NULL));
    stage_check(stage, throng_agents_order(stage->world, ids, sizeof *ids, count, &charge, NULL));
    free(points);
    free(ids);
}

static void disable_target(stage *stage)
{
    throng_target_def target = throng_default_target_def();
    target.enabled = false;
    stage_check(stage, throng_target_set(stage->world, stage->target, &target));
}

void build_battle(stage *stage, const entry *entry, const conditions *conditions)
{
    stage_open(stage, entry, conditions, entry->agents);
    disable_target(stage);
    muster(stage, 0, entry->agents / 2);
    muster(stage, 1, entry->agents - entry->agents / 2);
}

typedef struct campaign {
    int steps, count;
    throng_vec3 places[ORDERS];
    throng_agent_id ids[]; // in the order of the cells that they started in, so a run of them is a neighbourhood
} campaign;

static void give_orders(stage *stage)
{
    campaign *plan = stage->script;
    if (plan->steps++ != STEP_OF_ORDERS) return;
    for (int64_t i = 0; i < ORDERS; i++) {
        int first = (int)(i * plan->count / ORDERS), end = (int)((i + 1) * plan->count / ORDERS);
        throng_order_def order = throng_default_order_def(plan->places[i]);
        stage_check(stage,
                    throng_agents_order(stage->world, plan->ids + first, sizeof *plan->ids, end - first, &order, NULL));
    }
}

static int by_index(const void *first, const void *second)
{
    uint32_t a = ((const throng_agent_id *)first)->index, b = ((const throng_agent_id *)second)->index;
    return (a > b) - (a < b);
}

void build_orders(stage *stage, const entry *entry, const conditions *conditions)
{
    build_city(stage, entry, conditions);
    disable_target(stage);
    campaign *plan = allocate(1, sizeof *plan + (size_t)entry->agents * sizeof *plan->ids);
    plan->count = entry->agents;
    stage_check(stage, throng_agents_read(stage->world, NULL, 0, plan->count, THRONG_AGENT_ID, plan->ids,
                                          sizeof *plan->ids, &stage->error));
    qsort(plan->ids, (size_t)plan->count, sizeof *plan->ids, by_index);
    streets streets = find_streets(stage);
    uint64_t random = 1;
    for (int i = 0; i < ORDERS; i++)
        plan->places[i] = streets.cells[(int)(draw_share(&random) * (float)(streets.count - 1))].centre;
    free(streets.cells);
    free(stage->script);
    stage->script = plan;
    stage->direct = give_orders;
    // The first steps sort a new crowd and allocate, which is not the orders' doing.
    for (int i = 0; i < SETTLING_STEPS; i++) stage_check(stage, throng_world_step(stage->world));
}
