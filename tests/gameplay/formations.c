// Formations: their shapes, the march, gaps and obstacles, and the giving of slots.
#include "gameplay/order_support.h"

enum { ARMY = 200, ABREAST = 15 };
// The default spacing for the default body, and the least and greatest speeds of the army.
#define SPACING 1.5f
#define SLOWEST 2.5f
#define FASTEST 4.5f

// An open field, 120 m by 200 m, with an army of mixed speeds that stands round (60, 20).
static throng_world *field_with_army(throng_agent_id **ids)
{
    throng_world *world = small_world(ARMY);
    throng_archetype_def def = throng_default_archetype_def();
    def.movement.max_speed = (throng_range){SLOWEST, FASTEST};
    assert_ok(throng_archetype_set(world, WALKER, &def));
    add_field(world, AT(0, 0, 0), 120, 200);
    *ids = add_block(world, AT(49.5f, 0, 10), ARMY, ABREAST, SPACING);
    return world;
}

typedef struct extent {
    throng_vec3 low, high;
} extent;

static extent extent_of(const throng_world *world, const throng_agent_id *ids, int32_t count)
{
    extent found = {{INFINITY, 0, INFINITY}, {-INFINITY, 0, -INFINITY}};
    for (int32_t i = 0; i < count; i++) {
        throng_vec3 at = position_of(world, ids[i]);
        found.low = AT(fminf(found.low.x, at.x), 0, fminf(found.low.z, at.z));
        found.high = AT(fmaxf(found.high.x, at.x), 0, fmaxf(found.high.z, at.z));
    }
    return found;
}

static int32_t count_in_slots(const throng_world *world, const throng_agent_id *ids, int32_t count)
{
    int32_t in_place = 0;
    for (int32_t i = 0; i < count; i++) {
        throng_intent_panel intent = intent_of(world, ids[i]);
        in_place += intent.has_slot && apart(intent.slot, intent.position) <= 0.5f;
    }
    return in_place;
}

// Checks, without asking where the slots are, that agents stand on a square lattice along the world's axes.
static void assert_on_lattice(const throng_world *world, const throng_agent_id *ids, int32_t count, float spacing)
{
    for (int32_t i = 0; i < count; i++) {
        float nearest = INFINITY;
        for (int32_t k = 0; k < count; k++)
            if (k != i) nearest = fminf(nearest, apart(position_of(world, ids[i]), position_of(world, ids[k])));
        assert_near(nearest, spacing, 0.25 * spacing);
    }
}

TEST(a_box_of_mixed_speeds_marches_100_m_in_its_shape_and_stays_formed)
{
    throng_agent_id *ids;
    throng_world *world = field_with_army(&ids);
    bake(world);
    SET(world, events.arrivals, true);
    give_order(world, ids, ARMY, formation_order(AT(60, 0, 120), THRONG_FORMATION_BOX));
    float deepest = 0;
    int32_t arrivals = 0;
    order_log log = {0};
    while (order_count(world) && log.steps < 3600) {
        run_orders(world, &log, 1);
        arrivals += EVENTS(world, arrivals).count;
        extent now = extent_of(world, ids, ARMY);
        deepest = fmaxf(deepest, now.high.z - now.low.z);
        if (log.steps == 600) assert_why(world, ids[0], "marches in the formation");
    }
    assert_near(deepest, 13 * SPACING, 0.3 * 13 * SPACING);
    assert_true((float)log.steps * STEP < 1.25f * 100 / SLOWEST);
    assert_true(log.count == 1 && log.last.outcome == THRONG_ORDER_DONE && arrivals == ARMY);
    // The archetype would wander, but a formation that has arrived stands.
    run_steps(world, 300);
    assert_vec3(middle_of(world, ids, ARMY), AT(60, 0, 120), 0.2);
    assert_on_lattice(world, ids, ARMY, SPACING);
    free(ids);
    throng_world_destroy(world);
}

// Marches the army past something that ends at a Z, and gives the seconds from when the last is past until 95% are
// within 0.5 m of their slots.
static float time_to_form_again(throng_world *world, throng_agent_id *ids, float end_z)
{
    bake(world);
    give_order(world, ids, ARMY, formation_order(AT(60, 0, 185), THRONG_FORMATION_BOX));
    int32_t steps = 0, since = 0;
    for (; extent_of(world, ids, ARMY).low.z < end_z && steps < 7200; steps += 10) run_steps(world, 10);
    for (; 20 * count_in_slots(world, ids, ARMY) < 19 * ARMY && since < 1200; since += 30) run_steps(world, 30);
    order_log log = finish_orders(world, 70);
    assert_int_equal(log.last.outcome, THRONG_ORDER_DONE);
    free(ids);
    throng_world_destroy(world);
    return (float)since * STEP;
}

TEST(a_box_narrows_through_a_4_m_gate_and_forms_again_within_10_s)
{
    throng_agent_id *ids;
    throng_world *world = field_with_army(&ids);
    add_box(world, AT(0, 0, 55), AT(58, 3, 57));
    add_box(world, AT(62, 0, 55), AT(120, 3, 57));
    assert_true(time_to_form_again(world, ids, 57) <= 10);
}

TEST(a_box_flows_through_a_wood_and_forms_again_within_10_s)
{
    throng_agent_id *ids;
    throng_world *world = field_with_army(&ids);
    for (uint32_t tree = 0; tree < 6 * 29; tree++) {
        uint32_t column = tree % 29, row = tree / 29;
        float x = 2 + 4 * (float)column + (float)(tree * 7919 % 11) / 5,
              z = 50 + 4 * (float)row + (float)(tree * 104729 % 13) / 6;
        add_box(world, AT(x, 0, z), AT(x + 1, 3, z + 1));
    }
    assert_true(time_to_form_again(world, ids, 73) <= 10);
}

TEST(a_box_files_along_a_winding_street_without_crawling)
{
    enum { COUNT = 120, LENGTH = 135 };
    throng_world *world = small_world(COUNT);
    add_field(world, AT(0, 0, 0), 90, 70);
    static const float walls[][4] = {{28, 0, 90, 14}, {28, 17, 47, 37}, {0, 28, 28, 37}, {50, 14, 58, 52},
                                     {0, 37, 20, 70}, {23, 40, 50, 52}, {20, 55, 58, 70}};
    for (int i = 0; i < COUNT_OF(walls); i++)
        add_box(world, AT(walls[i][0], 0, walls[i][1]), AT(walls[i][2], 3, walls[i][3]));
    bake(world);
    throng_agent_id *ids = add_block(world, AT(6, 0, 6), COUNT, 11, SPACING);
    give_order(world, ids, COUNT, formation_order(AT(74, 0, 52), THRONG_FORMATION_BOX));
    assert_int_equal(finish_orders(world, 2.2f * LENGTH / 3.5f).last.outcome, THRONG_ORDER_DONE);
    assert_on_lattice(world, ids, COUNT, SPACING);
    free(ids);
    throng_world_destroy(world);
}

TEST(a_formation_keeps_its_pace_and_its_shape_while_the_order_is_given_again_and_again)
{
    enum { COUNT = 36 };
    for (int32_t steps_between = 1; steps_between <= 20; steps_between *= 20) {
        throng_world *world = small_world(COUNT);
        add_field(world, AT(0, 0, 0), 40, 100);
        bake(world);
        throng_agent_id *ids = add_block(world, AT(16.25f, 0, 2), COUNT, 6, SPACING);
        for (int32_t step = 0; step < 600; step += steps_between) {
            give_order(world, ids, COUNT, formation_order(AT(20, 0, 90), THRONG_FORMATION_BOX));
            run_steps(world, steps_between);
            assert_true(order_count(world) == 1);
        }
        assert_near(middle_of(world, ids, COUNT).z, 5.75 + 10 * 3.5, 7);
        assert_on_lattice(world, ids, COUNT, SPACING);
        free(ids);
        throng_world_destroy(world);
    }
}

TEST(a_formation_halts_to_fight_and_then_goes_on)
{
    enum { COUNT = 25, FOES = 6 };
    throng_world *world = small_world(COUNT + FOES);
    throng_archetype_def def = throng_default_archetype_def(), foe = dummy_def();
    def.attack.hostile_mask = 2;
    def.attack.swing.enabled = true;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    foe.layer = 1;
    foe.health = 400;
    throng_archetype_id foes = add_kind(world, &foe);
    throng_agent_id *ids = add_block(world, AT(-3, 0, 0), COUNT, 5, SPACING);
    for (int i = 0; i < FOES; i++) add_agent(world, foes, AT((float)i - 2.5f, 0, 30));
    give_order(world, ids, COUNT, formation_order(AT(0, 0, 70), THRONG_FORMATION_BOX));
    for (int second = 0; throng_agent_count(world) > COUNT; second++) {
        run_steps(world, 60);
        assert_true(second < 60 && extent_of(world, ids, COUNT).high.z < 40);
    }
    assert_int_equal(finish_orders(world, 30).last.outcome, THRONG_ORDER_DONE);
    assert_on_lattice(world, ids, COUNT, SPACING);
    free(ids);
    throng_world_destroy(world);
}

TEST(from_box_to_line_all_are_in_place_within_twice_the_longest_walk)
{
    for (int32_t columns = 50; columns <= ARMY; columns *= 4) {
        throng_agent_id *ids;
        throng_world *world = small_world(ARMY);
        ids = add_block(world, AT(-10.5f, 0, -10), ARMY, ABREAST, SPACING);
        throng_vec3 starts[ARMY];
        for (int i = 0; i < ARMY; i++) starts[i] = position_of(world, ids[i]);
        throng_order_def def = formation_order(AT(0, 0, 0), THRONG_FORMATION_LINE);
        def.formation.columns = columns == ARMY ? 0 : columns;
        def.facing_deg = 0;
        give_order(world, ids, ARMY, def);
        order_log log = finish_orders(world, 120);
        float longest = 0;
        for (int i = 0; i < ARMY; i++) longest = fmaxf(longest, apart(starts[i], position_of(world, ids[i])));
        assert_int_equal(log.last.outcome, THRONG_ORDER_DONE);
        assert_true((float)log.steps * STEP <= 2 * longest / 3.5f);
        extent line = extent_of(world, ids, ARMY);
        assert_near(line.high.x - line.low.x, (float)(columns - 1) * SPACING, 0.5);
        assert_on_lattice(world, ids, ARMY, SPACING);
        free(ids);
        throng_world_destroy(world);
    }
}

TEST(a_wide_line_shifts_a_short_way_without_wheeling)
{
    throng_agent_id *ids;
    throng_world *world = field_with_army(&ids);
    throng_order_def def = formation_order(AT(60, 0, 20), THRONG_FORMATION_LINE);
    def.formation.columns = 40;
    def.facing_deg = 0;
    give_order(world, ids, ARMY, def);
    finish_orders(world, 60);
    def.position = AT(70, 0, 30);
    give_order(world, ids, ARMY, def);
    order_log log = finish_orders(world, 60);
    assert_int_equal(log.last.outcome, THRONG_ORDER_DONE);
    assert_true((float)log.steps * STEP <= 2 * hypotf(10, 10) / SLOWEST);
    extent line = extent_of(world, ids, ARMY);
    assert_near(line.low.x, 70 - 19.5f * SPACING, 0.5);
    assert_near(line.low.z, 30 - 2 * SPACING, 0.5);
    assert_on_lattice(world, ids, ARMY, SPACING);
    free(ids);
    throng_world_destroy(world);
}

TEST(each_shape_has_its_size_and_ends_facing_as_told)
{
    enum { COUNT = 36 };
    // Facing +X, the ranks run along Z. A column's head is at the point, and any other shape's middle.
    static const struct {
        throng_formation_shape shape;
        int32_t columns;
        float ranks, files, middle_x;
    } cases[] = {{THRONG_FORMATION_LINE, 0, 1, 36, 0},     {THRONG_FORMATION_BOX, 0, 6, 6, 0},
                 {THRONG_FORMATION_BOX, 9, 4, 9, 0},       {THRONG_FORMATION_WEDGE, 0, 8, 8, 0},
                 {THRONG_FORMATION_COLUMN, 0, 12, 3, -11}, {THRONG_FORMATION_KEEP, 0, 3, 12, 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        throng_world *world = small_world(COUNT);
        throng_agent_id *ids = add_block(world, AT(-11, 0, -32), COUNT, 12, 2);
        throng_order_def def = formation_order(AT(0, 0, 0), cases[i].shape);
        def.formation.columns = cases[i].columns;
        def.formation.spacing = cases[i].shape == THRONG_FORMATION_KEEP ? 0 : 2;
        def.facing_deg = 90;
        give_order(world, ids, COUNT, def);
        assert_int_equal(finish_orders(world, 60).last.outcome, THRONG_ORDER_DONE);
        extent found = extent_of(world, ids, COUNT);
        assert_vec3(vec3_sub(found.high, found.low), AT(2 * (cases[i].ranks - 1), 0, 2 * (cases[i].files - 1)), 0.6);
        assert_vec3(middle_of(world, ids, COUNT), AT(cases[i].middle_x, 0, 0), 0.3);
        for (int k = 0; k < COUNT; k++) assert_near(float_field(world, ids[k], THRONG_AGENT_YAW), PI / 2, 0.1);
        free(ids);
        throng_world_destroy(world);
    }
}

TEST(melee_ranks_stand_in_front_of_ranged_ones_and_the_gaps_of_the_dead_close_up)
{
    enum { COUNT = 64, KILLED = 15 };
    throng_world *world = small_world(COUNT);
    throng_archetype_def def = throng_default_archetype_def();
    def.attack.ranged.enabled = true;
    throng_archetype_id archer = add_kind(world, &def);
    throng_agent_id ids[COUNT];
    // The archers, who have the odd numbers, start in front.
    for (int i = 0; i < COUNT; i++) {
        int rank = i / 16 + i % 2 * 4, file = i / 2 % 8;
        ids[i] = add_agent(world, i % 2 ? archer : WALKER, AT(SPACING * (float)file, 0, SPACING * (float)rank));
    }
    give_order(world, ids, COUNT, formation_order(AT(5, 0, 80), THRONG_FORMATION_BOX));
    run_steps(world, 900);
    assert_ok(throng_agents_despawn(world, ids + COUNT - KILLED, sizeof *ids, KILLED));
    assert_int_equal(finish_orders(world, 40).last.outcome, THRONG_ORDER_DONE);
    float rearmost_melee = INFINITY, foremost_archer = 0;
    for (int i = 0; i < COUNT - KILLED; i++) {
        if (i % 2) foremost_archer = fmaxf(foremost_archer, position_of(world, ids[i]).z);
        if (i % 2 == 0) rearmost_melee = fminf(rearmost_melee, position_of(world, ids[i]).z);
    }
    // One rank has both.
    assert_true(foremost_archer < rearmost_melee + 0.5f);
    extent found = extent_of(world, ids, COUNT - KILLED);
    assert_vec3(vec3_sub(found.high, found.low), AT(6 * SPACING, 0, 6 * SPACING), 0.6);
    throng_world_destroy(world);
}

TEST(paths_to_the_slots_do_not_cross)
{
    enum { COUNT = 60 };
    for (uint32_t seed = 1; seed <= 10; seed++) {
        throng_world *world = small_world(COUNT);
        throng_agent_id ids[COUNT];
        for (uint32_t i = 0; i < COUNT; i++)
            ids[i] = add_walker(world, (float)((i + seed) * 7919 * seed % 401) / 10,
                                (float)((i * i + seed) * 104729 % 307) / 10);
        throng_order_def def =
            formation_order(middle_of(world, ids, COUNT), THRONG_FORMATION_LINE + (int32_t)(seed % 3));
        def.facing_deg = 37 * (float)(seed - 1);
        give_order(world, ids, COUNT, def);
        run_steps(world, 1);
        throng_intent_panel intents[COUNT];
        for (int i = 0; i < COUNT; i++) intents[i] = intent_of(world, ids[i]);
        // Two that walk straight and arrive together never meet, unless they would do better to swap.
        for (int i = 0; i < COUNT; i++)
            for (int k = 0; k < i; k++)
                assert_true(intents[i].has_slot && vec3_dot(vec3_sub(intents[i].position, intents[k].position),
                                                            vec3_sub(intents[i].slot, intents[k].slot)) > -0.5f);
        throng_world_destroy(world);
    }
}

TEST(a_formation_wheels_through_its_waypoints_in_good_order)
{
    enum { COUNT = 49 };
    static const throng_vec3 points[] = {{4.5f, 0, 40}, {45, 0, 40}, {45, 0, 0}};
    for (throng_formation_shape shape = THRONG_FORMATION_KEEP; shape <= THRONG_FORMATION_COLUMN; shape++) {
        throng_world *world = small_world(COUNT);
        throng_agent_id *ids = add_block(world, AT(0, 0, 0), COUNT, 7, SPACING);
        for (int i = 0; i < COUNT_OF(points); i++) {
            throng_order_def def = formation_order(points[i], shape);
            def.formation.columns = shape == THRONG_FORMATION_LINE ? 17 : 0;
            def.queue = true;
            give_order(world, ids, COUNT, def);
        }
        order_log log = {0};
        int32_t fewest = COUNT;
        for (run_orders(world, &log, 600); log.count < 2 || middle_of(world, ids, COUNT).z > 15;
             run_orders(world, &log, 30)) {
            fewest = min_int(fewest, count_in_slots(world, ids, COUNT));
            assert_true(log.steps < 4200);
        }
        order_log rest = finish_orders(world, 20);
        assert_true(fewest >= COUNT * 3 / 4);
        assert_int_equal(log.outcomes[THRONG_ORDER_DONE] + rest.outcomes[THRONG_ORDER_DONE], 3);
        free(ids);
        throng_world_destroy(world);
    }
}

TEST(the_games_own_offsets_turn_with_the_facing)
{
    enum { COUNT = 4 };
    static const throng_vec2 offsets[COUNT] = {{0, 6}, {3, 0}, {-2, 0}, {0, -1}};
    throng_world *world = small_world(COUNT);
    throng_agent_id *ids = add_block(world, AT(0, 0, 0), COUNT, 2, 1);
    throng_order_def def = throng_default_order_def(AT(20, 0, 20));
    def.facing_deg = 90;
    assert_ok(throng_agents_order_with_offsets(world, ids, sizeof *ids, COUNT, offsets, sizeof *offsets, &def, NULL));
    finish_orders(world, 30);
    for (int i = 0; i < COUNT; i++) {
        float nearest = INFINITY;
        for (int k = 0; k < COUNT; k++)
            nearest = fminf(nearest, apart(position_of(world, ids[k]), AT(20 + offsets[i].z, 0, 20 - offsets[i].x)));
        assert_near(nearest, 0, 0.25);
    }
    free(ids);
    throng_world_destroy(world);
}

TEST(slots_that_lie_in_a_wall_or_beyond_it_move_to_free_ground)
{
    enum { COUNT = 64 };
    throng_world *world = small_world(COUNT);
    add_field(world, AT(0, 0, 0), 60, 60);
    add_box(world, AT(5, 0, 41), AT(55, 3, 43));
    bake(world);
    throng_agent_id *ids = add_block(world, AT(25, 0, 5), COUNT, 8, SPACING);
    give_order(world, ids, COUNT, formation_order(AT(30, 0, 40), THRONG_FORMATION_BOX));
    assert_int_equal(finish_orders(world, 40).last.outcome, THRONG_ORDER_DONE);
    assert_true(extent_of(world, ids, COUNT).high.z < 41);
    assert_on_lattice(world, ids, COUNT, SPACING);
    free(ids);
    throng_world_destroy(world);
}

TEST(a_formation_crosses_a_link_and_climbs_a_ramp)
{
    enum { COUNT = 16 };
    for (int has_link = 0; has_link < 2; has_link++) {
        throng_world *world = small_world(COUNT);
        add_box(world, AT(-15, -1, -10), AT(15, 0, 20));
        add_box(world, AT(-15, 2, 20), AT(15, 3, 60));
        if (has_link) {
            throng_link_def link = throng_default_link_def(AT(0, 0, 19), AT(0, 3, 21));
            assert_ok(throng_link_create(world, &link, NULL));
        } else {
            for (int stair = 0; stair < 14; stair++)
                add_box(world, AT(-4, 0, 13 + 0.5f * (float)stair), AT(4, 0.2f * (float)(stair + 1), 20));
        }
        bake(world);
        throng_agent_id *ids = add_block(world, AT(-2, 0, -5), COUNT, 4, SPACING);
        give_order(world, ids, COUNT, formation_order(AT(0, 3, 45), THRONG_FORMATION_BOX));
        assert_int_equal(finish_orders(world, 70).last.outcome, THRONG_ORDER_DONE);
        assert_vec3(middle_of(world, ids, COUNT), AT(0, 3, 45), 0.3);
        free(ids);
        throng_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_of_mixed_speeds_marches_100_m_in_its_shape_and_stays_formed),
        cmocka_unit_test(a_box_narrows_through_a_4_m_gate_and_forms_again_within_10_s),
        cmocka_unit_test(a_box_flows_through_a_wood_and_forms_again_within_10_s),
        cmocka_unit_test(a_box_files_along_a_winding_street_without_crawling),
        cmocka_unit_test(a_formation_keeps_its_pace_and_its_shape_while_the_order_is_given_again_and_again),
        cmocka_unit_test(a_formation_halts_to_fight_and_then_goes_on),
        cmocka_unit_test(from_box_to_line_all_are_in_place_within_twice_the_longest_walk),
        cmocka_unit_test(a_wide_line_shifts_a_short_way_without_wheeling),
        cmocka_unit_test(each_shape_has_its_size_and_ends_facing_as_told),
        cmocka_unit_test(melee_ranks_stand_in_front_of_ranged_ones_and_the_gaps_of_the_dead_close_up),
        cmocka_unit_test(paths_to_the_slots_do_not_cross),
        cmocka_unit_test(a_formation_wheels_through_its_waypoints_in_good_order),
        cmocka_unit_test(the_games_own_offsets_turn_with_the_facing),
        cmocka_unit_test(slots_that_lie_in_a_wall_or_beyond_it_move_to_free_ground),
        cmocka_unit_test(a_formation_crosses_a_link_and_climbs_a_ramp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
