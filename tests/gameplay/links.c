// Links, the drops that a bake finds, and the masks that give layers routes of their own.
#include "gameplay/common.h"
#include "support/allocator.h"
#include "support/dice.h"

enum { ROOF = 3 };

// A house stands on a yard, from X = 0 to 8.
static throng_world *yard(int32_t capacity, float max_drop_height)
{
    throng_world *world = small_world(capacity);
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.idle.enabled = false;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    add_box(world, AT(-16, -1, -10), AT(16, 0, 10));
    add_box(world, AT(0, 0, -4), AT(8, ROOF, 4));
    throng_bake_def bake = throng_default_bake_def();
    bake.max_drop_height = max_drop_height;
    assert_ok(throng_world_bake(world, &bake));
    return world;
}

static throng_link_def ladder_def(void) { return throng_default_link_def(AT(-0.7f, 0, 0), AT(0.7f, ROOF, 0)); }

static throng_link_id add_link(throng_world *world, throng_link_def def)
{
    throng_link_id link;
    assert_ok(throng_link_create(world, &def, &link));
    return link;
}

static void add_goal(throng_world *world, throng_vec3 at)
{
    assert_ok(throng_target_set_position(world, add_destination(world, 0, 0), at));
}

TEST(a_crowd_queues_for_a_ladder_and_each_takes_its_duration)
{
    enum { COUNT = 20 };
    throng_world *world = yard(COUNT, 0);
    throng_link_def def = ladder_def();
    throng_link_id ladder = add_link(world, def);
    throng_agent_id ids[COUNT];
    add_walkers(world, -14, -1, COUNT, ids);
    add_goal(world, AT(5, ROOF, 0));
    uint64_t entered[COUNT] = {0}, last_entry = 0;
    int32_t crossings = 0;
    for (int step = 0; step < 1500; step++) {
        run_steps(world, 1);
        for (int32_t i = 0; i < EVENTS(world, links).count; i++) {
            const throng_link_event *event = EVENT(world, links, link, i);
            assert_true(SAME_ID(event->link, ladder) && !event->backward);
            if (event->entered) {
                assert_true(!entered[event->agent.index] &&
                            (float)(event->step - last_entry) * STEP > def.interval - STEP / 2);
                last_entry = entered[event->agent.index] = event->step;
                assert_why(world, event->agent, "crossing link");
            } else {
                assert_near((float)(event->step - entered[event->agent.index]) * STEP, def.duration, STEP);
                crossings++;
            }
        }
        for (int i = 0; i < COUNT; i++) {
            throng_vec3 at = position_of(world, ids[i]);
            assert_that(at.x < 0 || at.y > ROOF - 0.01f, "an agent is in the house");
        }
    }
    assert_int_equal(crossings, COUNT);
    throng_world_destroy(world);
}

TEST(a_link_serves_only_its_own_ways_and_layers)
{
    for (int variant = 0; variant < 3; variant++) {
        throng_world *world = yard(1, 0);
        throng_link_def def = ladder_def();
        def.both_ways = variant != 1;
        def.mask = variant == 2 ? 2 : 1;
        add_link(world, def);
        throng_agent_id agent = add_agent(world, WALKER, AT(4, ROOF, 0));
        add_goal(world, AT(-6, 0, 0));
        run_steps(world, 480);
        assert_near(position_of(world, agent).y, variant ? ROOF : 0, 0.01);
        assert_int_equal(int_field(world, agent, THRONG_AGENT_TRAVEL),
                         variant ? THRONG_TRAVEL_NO_ROUTE : THRONG_TRAVEL_ARRIVED);
        throng_world_destroy(world);
    }
}

TEST(a_portal_is_taken_while_it_costs_less_than_the_walk)
{
    for (int is_dear = 0; is_dear < 2; is_dear++) {
        throng_world *world = yard(1, 0);
        throng_link_def def = throng_default_link_def(AT(-12, 0, 7), AT(12, 0, 7));
        def.path = THRONG_LINK_PORTAL;
        def.cost = is_dear ? 40 : 10;
        def.duration = 0;
        add_link(world, def);
        throng_agent_id agent = add_walker(world, -14, 7);
        add_goal(world, AT(14, 0, 7));
        run_steps(world, 180);
        assert_int_equal(position_of(world, agent).x < 0, is_dear);
        throng_world_destroy(world);
    }
}

TEST(one_on_a_link_gets_across_though_the_link_is_removed_and_leaves_it_by_dying)
{
    for (int dies = 0; dies < 2; dies++) {
        throng_world *world = yard(1, 0);
        throng_link_id ladder = add_link(world, ladder_def());
        throng_agent_id agent = add_walker(world, -2, 0);
        add_goal(world, AT(5, ROOF, 0));
        for (int step = 0; step < 300 && position_of(world, agent).y < 1; step++) run_steps(world, 1);
        assert_int_equal(int_field(world, agent, THRONG_AGENT_STATE), THRONG_STATE_ON_LINK);
        throng_blow_def blow = throng_default_blow_def(WHOLE);
        assert_ok(dies ? throng_agent_damage(world, agent, &blow) : throng_link_destroy(world, ladder));
        int32_t departures = 0;
        for (int step = 0; step < 200; step++) {
            run_steps(world, 1);
            departures += EVENTS(world, links).count && !EVENT(world, links, link, 0)->entered;
        }
        assert_true(departures == 1 && (dies || apart(position_of(world, agent), AT(5, 0, 0)) < 1));
        throng_world_destroy(world);
    }
}

TEST(the_bake_finds_drops_no_higher_than_it_is_told_and_they_lead_only_down)
{
    for (int height = ROOF - 1; height <= ROOF + 1; height += 2) {
        throng_world *world = yard(2, (float)height);
        int32_t drops = throng_world_list(world, THRONG_KIND_LINK, NULL, 0);
        assert_in_range(drops, height > ROOF ? 8 : 0, height > ROOF ? 20 : 0);
        assert_ok(throng_world_rebake(world, AT(-2, 0, -6), AT(4, 0, 6)));
        assert_near(throng_world_list(world, THRONG_KIND_LINK, NULL, 0), drops, 2);
        throng_agent_id above = add_agent(world, WALKER, AT(4, ROOF, 0)), below = add_walker(world, -4, 0);
        throng_order_def down = throng_default_order_def(AT(14, 0, 0)), up = throng_default_order_def(AT(4, ROOF, 2));
        assert_ok(throng_agents_order(world, &above, 0, 1, &down, NULL));
        assert_ok(throng_agents_order(world, &below, 0, 1, &up, NULL));
        run_steps(world, 400);
        assert_int_equal(apart(position_of(world, above), down.position) < 1, height > ROOF);
        assert_near(position_of(world, below).y, 0, 0.01);
        throng_world_destroy(world);
    }
}

static const char *const two_gaps[] = {"..........#.........", "....................", "....................",
                                       "..........#.........", "..........#.........", "..........#.........",
                                       "..........#.........", "..........#.........", "....................",
                                       "...................."};

static throng_modifier_def gate_def(float z, uint32_t mask)
{
    throng_modifier_def def = throng_default_modifier_def();
    def.position = AT(10.5f, 1, z);
    def.half_extents = AT(0.5f, 1, 1);
    def.mask = mask;
    return def;
}

TEST(a_gate_turns_one_layer_aside_and_lets_another_through)
{
    throng_world *world = small_world(2);
    throng_archetype_def def = throng_default_archetype_def();
    def.layer = 1;
    add_rows(world, AT(0, 0, 0), two_gaps, COUNT_OF(two_gaps));
    bake(world);
    const throng_agent_id agents[] = {add_walker(world, 4, 2), add_agent(world, add_kind(world, &def), AT(2, 0, 2))};
    throng_modifier_def gate = gate_def(2, 1);
    assert_ok(throng_modifier_create(world, &gate, NULL));
    add_destination(world, 18, 2);
    float crossed_at[2] = {0};
    for (int step = 0; step < 600; step++) {
        run_steps(world, 1);
        for (int i = 0; i < 2; i++)
            if (position_of(world, agents[i]).x < 10.5f) crossed_at[i] = position_of(world, agents[i]).z;
    }
    assert_near(crossed_at[0], 9, 1);
    assert_near(crossed_at[1], 2, 1);
    for (int i = 0; i < 2; i++) assert_true(position_of(world, agents[i]).x > 16);
    throng_world_destroy(world);
}

TEST(only_the_modifier_that_closes_the_last_gap_would_cut_and_asking_changes_nothing)
{
    throng_world *world = small_world(1);
    add_rows(world, AT(0, 0, 0), two_gaps, COUNT_OF(two_gaps));
    bake(world);
    throng_target_id exit = add_destination(world, 18, 2);
    const throng_vec3 points[] = {{14, 0, 5}, {2, 0, 2}};
    const struct {
        throng_modifier_def def;
        int32_t cut_off;
    } tries[] = {{gate_def(2, 1), -1}, {gate_def(9, 2), -1}, {gate_def(9, 1), 1}, {gate_def(5, 1), -1}};
    for (int i = 0; i < COUNT_OF(tries); i++) {
        uint64_t hash = throng_world_hash(world);
        int32_t cut_off;
        assert_ok(
            throng_modifier_would_cut(world, &tries[i].def, exit, WALKER, points, sizeof *points, 2, &cut_off, NULL));
        assert_true(cut_off == tries[i].cut_off && throng_world_hash(world) == hash);
        assert_ok(throng_modifier_create(world, &tries[i].def, NULL));
    }
    throng_world_destroy(world);
}

TEST(a_route_goes_on_beyond_each_link)
{
    throng_world *world = yard(1, 0);
    add_link(world, ladder_def());
    throng_link_def portal = throng_default_link_def(AT(-12, 0, 0), AT(-4, 0, 0));
    portal.cost = 0.5f;
    add_link(world, portal);
    throng_target_id goal = add_destination(world, 0, 0);
    assert_ok(throng_target_set_position(world, goal, AT(6, ROOF, 2)));
    add_walker(world, -14, 8);
    run_steps(world, 10);
    const throng_field *field;
    assert_ok(throng_target_get_field(world, goal, BODY, &field, NULL));
    throng_vec3 points[32];
    throng_route route = {.size = sizeof route};
    assert_ok(throng_field_route(field, AT(-15, 0, 0), points, COUNT_OF(points), &route, NULL));
    assert_int_equal(route.link_count, 2);
    assert_vec3(points[route.point_count - 1], AT(6, ROOF, 2), 0.01);
    assert_near(route.length, 21.4, 0.7);
    throng_world_destroy(world);
}

TEST(asking_whether_a_modifier_would_cut_may_be_refused_any_allocation)
{
    ledger ledger = {0};
    throng_world_def def = small_world_def(1);
    def.allocator = ledger_allocator(&ledger);
    throng_world *world = world_from(def);
    add_field(world, AT(0, 0, 0), 20, 4);
    bake(world);
    add_link(world, throng_default_link_def(AT(1, 0, 1), AT(5, 0, 1)));
    throng_target_id exit = add_destination(world, 18, 2);
    throng_modifier_def wall = throng_default_modifier_def();
    wall.position = AT(10, 1, 2);
    wall.half_extents.z = 2;
    int64_t held = ledger.bytes_held, nth = 0;
    int32_t cut_off = -1;
    for (throng_status status = THRONG_ERROR_MEMORY; status != THRONG_OK;) {
        ledger.refused_request = ledger.requests + ++nth;
        status = throng_modifier_would_cut(world, &wall, exit, WALKER, &AT(1, 0, 3), 0, 1, &cut_off, NULL);
        assert_int_equal(status, ledger.requests < ledger.refused_request ? THRONG_OK : THRONG_ERROR_MEMORY);
        assert_int_equal(ledger.bytes_held, held);
    }
    assert_true(cut_off == 0 && nth > 5);
    throng_world_destroy(world);
}

TEST(two_crowds_take_turns_on_a_two_way_link_and_nobody_is_left)
{
    enum { MOST = 30 };
    dice dice = 1;
    for (int trial = 0; trial < 6; trial++) {
        int32_t count = 10 + roll_below(&dice, MOST - 9), crossed[2] = {0, 0};
        throng_world *world = yard(2 * count, 0);
        throng_link_def def = ladder_def();
        def.path = (throng_link_path)(trial % 3);
        def.duration = roll_between(&dice, 0.2f, 2);
        add_link(world, def);
        const throng_vec3 ends[] = {{5, ROOF, 0}, {-10, 0, 0}}, corners[] = {{-9, 0, -2.5f}, {2.5f, ROOF, -2.5f}};
        for (int side = 0; side < 2; side++) {
            throng_agent_id *ids = add_block(world, corners[side], count, 5, 1);
            throng_order_def order = throng_default_order_def(ends[side]);
            assert_ok(throng_agents_order(world, ids, sizeof *ids, count, &order, NULL));
            free(ids);
        }
        // Both crowds need `count` intervals of half a second.
        for (int32_t step = 0; crossed[0] < count || crossed[1] < count; step++) {
            assert_that(step < 60 * (12 + count * 3 / 2) && abs(crossed[0] - crossed[1]) <= 6,
                        "trial %d: %d and %d of %d have crossed", trial, crossed[0], crossed[1], count);
            run_steps(world, 1);
            for (int32_t i = 0; i < EVENTS(world, links).count; i++)
                crossed[EVENT(world, links, link, i)->backward] += !EVENT(world, links, link, i)->entered;
        }
        throng_world_destroy(world);
    }
}

TEST(an_agent_lands_beside_one_that_stands_at_the_end_of_a_link)
{
    throng_world *world = yard(2, 0);
    add_link(world, ladder_def());
    throng_archetype_def post = dummy_def();
    post.immovable = true;
    const throng_vec3 taken = {0.7f, ROOF, 0.1f};
    add_agent(world, add_kind(world, &post), taken);
    throng_agent_id climber = add_walker(world, -3, 0);
    add_goal(world, AT(5, ROOF, 0));
    for (int step = 0; !EVENTS(world, links).count || EVENT(world, links, link, 0)->entered; step++) {
        assert_true(step < 300);
        run_steps(world, 1);
    }
    assert_near(position_of(world, climber).y, ROOF, 0.01);
    assert_near(apart(position_of(world, climber), taken), 2 * BODY, 0.02);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_queues_for_a_ladder_and_each_takes_its_duration),
        cmocka_unit_test(a_link_serves_only_its_own_ways_and_layers),
        cmocka_unit_test(a_portal_is_taken_while_it_costs_less_than_the_walk),
        cmocka_unit_test(one_on_a_link_gets_across_though_the_link_is_removed_and_leaves_it_by_dying),
        cmocka_unit_test(the_bake_finds_drops_no_higher_than_it_is_told_and_they_lead_only_down),
        cmocka_unit_test(a_gate_turns_one_layer_aside_and_lets_another_through),
        cmocka_unit_test(only_the_modifier_that_closes_the_last_gap_would_cut_and_asking_changes_nothing),
        cmocka_unit_test(a_route_goes_on_beyond_each_link),
        cmocka_unit_test(asking_whether_a_modifier_would_cut_may_be_refused_any_allocation),
        cmocka_unit_test(two_crowds_take_turns_on_a_two_way_link_and_nobody_is_left),
        cmocka_unit_test(an_agent_lands_beside_one_that_stands_at_the_end_of_a_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
