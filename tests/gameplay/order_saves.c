// Orders of every kind give the same bits at each thread count and vector width, and through snapshots, saves,
// recordings and shifts of the origin.
#include "gameplay/continuity.h"
#include "gameplay/order_support.h"

enum { SQUADS = 8, SQUAD = 40, SINGLES = THRONG_MAX_ORDERS + 10 };

// Gives single agents more orders than a status can tell apart, and then gives each squad another kind of order.
static void give_orders(throng_world *world)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.movement.max_speed = (throng_range){3, 5};
    def.attack.swing.enabled = true;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    add_field(world, AT(0, 0, 0), 130, 70);
    for (int i = 0; i < SQUADS; i++) add_box(world, AT(16 * (float)i, 0, 15), AT(16 * (float)i + 5, 3, 16));
    bake(world);
    throng_agent_id *singles = add_block(world, AT(2, 0, 45), SINGLES, 80, 1.5f);
    for (int i = 0; i < SINGLES; i++)
        order_to(world, singles + i, 1, vec3_add(position_of(world, singles[i]), AT(5, 0, 8)));
    for (int i = 0; i < SQUADS; i++) {
        float x = 2 + 16 * (float)i;
        throng_agent_id *ids = add_block(world, AT(x, 0, 2), SQUAD, 8, 1.2f);
        throng_order_def order = formation_order(AT(x + 4, 0, 22), i <= THRONG_FORMATION_COLUMN ? i : 0);
        if (i == THRONG_FORMATION_KEEP) order.kind = THRONG_ORDER_PATROL;
        if (i == THRONG_FORMATION_LINE) order.formation.columns = 10;
        if (i == 6) order = order_of_kind(THRONG_ORDER_ATTACK, throng_agent_ref(singles[70]));
        if (i == 7) order = order_of_kind(THRONG_ORDER_FOLLOW, throng_agent_ref(singles[79]));
        throng_vec2 offsets[SQUAD];
        for (int k = 0; k < SQUAD; k++) offsets[k] = (throng_vec2){1.2f * (float)(k % 5), 0.3f * (float)k};
        assert_ok(i ? throng_agents_order(world, ids, sizeof *ids, SQUAD, &order, NULL)
                    : throng_agents_order_with_offsets(world, ids, sizeof *ids, SQUAD, offsets, sizeof *offsets, &order,
                                                       NULL));
        order = formation_order(AT(x + 8, 0, 30), i % 2 * THRONG_FORMATION_WEDGE);
        order.queue = order.match_speed = true;
        order.facing_deg = 45;
        give_order(world, ids, SQUAD / (1 + i % 3 / 2), order);
        assert_ok(throng_agent_despawn(world, ids[i]));
        free(ids);
    }
    free(singles);
}

static const repeatable_scene army = {give_orders, SQUADS *SQUAD + SINGLES, 420};

TEST(each_thread_count_and_vector_width_gives_the_same_hash) { assert_same_hash_at_each_width(army); }

TEST(snapshots_saves_and_recordings_continue_bit_for_bit) { assert_continues_bit_for_bit(army); }

TEST(a_patrol_in_column_goes_on_across_a_shift_of_the_origin)
{
    enum { COUNT = 12 };
    throng_world *worlds[2];
    throng_agent_id *ids[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = calm_world(COUNT);
        ids[i] = add_block(worlds[i], AT(0, 0, 0), COUNT, 3, 1.5f);
        throng_order_def def = formation_order(AT(20, 0, 10), THRONG_FORMATION_COLUMN);
        def.kind = THRONG_ORDER_PATROL;
        give_order(worlds[i], ids[i], COUNT, def);
        run_steps(worlds[i], 200);
        if (i) assert_ok(throng_world_shift_origin(worlds[i], (throng_vec2){512, 0}));
        run_steps(worlds[i], 700);
    }
    assert_vec3(middle_of(worlds[1], ids[1], COUNT), vec3_sub(middle_of(worlds[0], ids[0], COUNT), AT(512, 0, 0)), 0.5);
    for (int i = 0; i < 2; i++) {
        free(ids[i]);
        throng_world_destroy(worlds[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_thread_count_and_vector_width_gives_the_same_hash),
        cmocka_unit_test(snapshots_saves_and_recordings_continue_bit_for_bit),
        cmocka_unit_test(a_patrol_in_column_goes_on_across_a_shift_of_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
