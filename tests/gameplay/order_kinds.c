// The kinds of order, their queues, and the ways in which they end.
#include "gameplay/order_support.h"

#define NO_VICTIM ((throng_ref){0})

static throng_order_id queue_order(throng_world *world, const throng_agent_id *ids, int32_t count, throng_order_def def)
{
    def.queue = true;
    return give_order(world, ids, count, def);
}

static throng_order_def patrol_order(throng_vec3 to, throng_formation_shape shape)
{
    throng_order_def def = formation_order(to, shape);
    def.kind = THRONG_ORDER_PATROL;
    return def;
}

TEST(two_hundred_take_three_waypoints_in_at_most_1_3_times_the_ideal_time)
{
    enum { COUNT = 200 };
    static const throng_vec3 points[] = {{20, 0, 100}, {100, 0, 100}, {100, 0, 30}};
    for (throng_formation_shape shape = 0; shape <= THRONG_FORMATION_BOX; shape += THRONG_FORMATION_BOX) {
        throng_world *world = calm_world(COUNT);
        add_field(world, AT(0, 0, 0), 120, 120);
        bake(world);
        throng_agent_id *ids = add_block(world, AT(9.5f, 0, 10), COUNT, 15, 1.5f);
        for (int i = 0; i < COUNT_OF(points); i++) queue_order(world, ids, COUNT, formation_order(points[i], shape));
        assert_int_equal(intent_of(world, ids[0]).queued_orders, 2);
        float nearest[COUNT_OF(points)] = {INFINITY, INFINITY, INFINITY}, ideal = (80 + 80 + 70) / 3.5f;
        order_log log = {0};
        while (order_count(world) && log.steps < 7200) {
            run_orders(world, &log, 10);
            for (int i = 0; i < COUNT_OF(points); i++)
                nearest[i] = fminf(nearest[i], apart(middle_of(world, ids, COUNT), points[i]));
        }
        assert_true((float)log.steps * STEP <= 1.3f * ideal);
        assert_int_equal(log.outcomes[THRONG_ORDER_DONE], 3);
        for (int i = 0; i < COUNT_OF(points); i++) assert_true(nearest[i] < 12);
        free(ids);
        throng_world_destroy(world);
    }
}

TEST(a_patrol_runs_for_ten_minutes_without_drifting)
{
    enum { COUNT = 9, MINUTE = 3600 };
    static const throng_vec3 points[] = {{30, 0, 1.5f}, {30, 0, 30}, {1.5f, 0, 30}};
    for (int variant = 0; variant < 4; variant++) {
        throng_formation_shape shape = variant % 2 ? THRONG_FORMATION_KEEP : THRONG_FORMATION_NONE;
        int point_count = variant / 2 ? COUNT_OF(points) : 1;
        throng_world *world = calm_world(COUNT);
        throng_agent_id *ids = add_block(world, AT(0, 0, 0), COUNT, 3, 1.5f);
        // With one point, the patrol turns back to where it started.
        throng_vec3 other = point_count == 1 ? middle_of(world, ids, COUNT) : points[2];
        for (int i = 0; i < point_count; i++) queue_order(world, ids, COUNT, patrol_order(points[i], shape));
        order_log log = {0};
        for (int minute = 0; minute < 10; minute++) {
            float nearest_first = INFINITY, nearest_other = INFINITY, widest = 0;
            for (int step = 0; step < MINUTE; step += 10) {
                run_orders(world, &log, 10);
                throng_vec3 middle = middle_of(world, ids, COUNT);
                nearest_first = fminf(nearest_first, apart(middle, points[0]));
                nearest_other = fminf(nearest_other, apart(middle, other));
                for (int i = 0; i < COUNT; i++) widest = fmaxf(widest, apart(middle, position_of(world, ids[i])));
            }
            assert_true(nearest_first < 4 && nearest_other < 4 && widest < (shape ? 3.5f : 8));
        }
        assert_true(log.count == 0 && order_count(world) == point_count);
        give_order(world, ids, COUNT, order_of_kind(THRONG_ORDER_STOP, NO_VICTIM));
        log = finish_orders(world, 0.1f);
        assert_true(log.outcomes[THRONG_ORDER_REPLACED] == point_count && log.outcomes[THRONG_ORDER_DONE] == 1);
        free(ids);
        throng_world_destroy(world);
    }
}

// Swordsmen and archers, who are hostile to layer 1 unless `has_hostiles` is false.
static void add_soldiers(throng_world *world, bool has_hostiles, throng_agent_id *ids, int count)
{
    throng_archetype_def sword = throng_default_archetype_def();
    sword.behaviour.idle.enabled = false;
    sword.target_mask = 0;
    sword.attack.hostile_mask = has_hostiles ? 2 : 0;
    throng_archetype_def bow = sword;
    sword.attack.swing.enabled = bow.attack.ranged.enabled = true;
    bow.attack.ranged.spread_deg = 0;
    const throng_archetype_id kinds[] = {add_kind(world, &sword), add_kind(world, &bow)};
    for (int i = 0; i < count; i++) ids[i] = add_agent(world, kinds[i % 2], AT(5 + 1.2f * (float)i, 0, 5));
}

TEST(an_attack_order_puts_all_its_damage_on_its_victim_round_a_wall_and_past_other_hostiles)
{
    enum { COUNT = 8 };
    for (int variant = 0; variant < 4; variant++) {
        throng_world *world = calm_world(COUNT + 7);
        add_field(world, AT(0, 0, 0), 40, 60);
        add_box(world, AT(0, 0, 20), AT(30, 3, 21));
        bake(world);
        throng_agent_id ids[COUNT];
        add_soldiers(world, variant != 1, ids, COUNT);
        throng_archetype_def foe = dummy_def();
        foe.layer = 1;
        foe.health = 2500;
        throng_archetype_id foes = add_kind(world, &foe);
        for (int i = 0; i < 6; i++) add_agent(world, foes, AT(8 + 4 * (float)i, 0, 9));
        throng_ref victim = throng_agent_ref(add_agent(world, foes, AT(10, 0, 45)));
        if (variant == 2) {
            throng_target_def keep = throng_default_target_def();
            throng_target_id id;
            keep.position = AT(25, 0, 50);
            keep.half_width = keep.half_depth = 2;
            keep.health = 2500;
            assert_ok(throng_target_create(world, &keep, &id));
            victim = throng_target_ref(id);
        } else if (variant == 3) {
            throng_prop_def gate = throng_default_prop_def(THRONG_PROP_BREAKABLE);
            gate.position = AT(25, 1, 50);
            gate.half_extents = AT(3, 1, 0.5f);
            gate.health = 2500;
            throng_prop_id id = add_prop(world, &gate);
            victim = (throng_ref){THRONG_KIND_PROP, id.index, id.generation};
        }
        throng_order_id order = give_order(world, ids, COUNT, order_of_kind(THRONG_ORDER_ATTACK, victim));
        order_log log = {0};
        uint32_t attackers = 0;
        while (!log.count && log.steps < 9000) {
            run_orders(world, &log, 1);
            if (log.steps == 60) assert_why(world, ids[0], "on its way to attack");
            for (int32_t i = 0; i < EVENTS(world, damage).count; i++) {
                const throng_damage_event *blow = EVENT(world, damage, damage, i);
                assert_true(blow->victim.kind == victim.kind && SAME_ID(blow->victim, victim));
                attackers |= 1u << blow->owner.index;
            }
        }
        assert_true(SAME_ID(log.last.order, order) && log.last.kind == THRONG_ORDER_ATTACK);
        assert_int_equal(log.last.outcome, THRONG_ORDER_VICTIM_GONE);
        assert_int_equal(attackers, (1 << COUNT) - 1);
        throng_world_destroy(world);
    }
}

TEST(a_tower_can_be_told_whom_to_shoot)
{
    throng_world *world = dummy_world(3);
    throng_archetype_def def = dummy_def();
    def.layer = 1;
    def.immovable = def.attack.ranged.enabled = true;
    def.attack.hostile_mask = 1;
    def.attack.ranged.spread_deg = 0;
    throng_agent_id tower = add_agent(world, add_kind(world, &def), AT(0, 0, 0));
    throng_agent_id near = add_walker(world, 2, 0), far = add_walker(world, 0, 8);
    give_order(world, &tower, 1, order_of_kind(THRONG_ORDER_ATTACK, throng_agent_ref(far)));
    run_steps(world, 200);
    assert_true(health_of(world, near) == WHOLE && health_of(world, far) < WHOLE);
    assert_ok(throng_agent_relocate(world, far, AT(0, 0, 90), 0));
    assert_int_equal(finish_orders(world, 10).last.outcome, THRONG_ORDER_UNREACHABLE);
    throng_world_destroy(world);
}

TEST(followers_keep_their_gap_behind_a_victim_until_it_is_gone)
{
    enum { COUNT = 7 };
    for (throng_formation_shape shape = 0; shape <= THRONG_FORMATION_WEDGE; shape += THRONG_FORMATION_WEDGE) {
        throng_world *world = calm_world(COUNT);
        add_field(world, AT(-10, 0, -10), 60, 60);
        add_box(world, AT(-10, 0, 15), AT(20, 3, 16));
        bake(world);
        throng_agent_id *ids = add_block(world, AT(0, 0, 0), COUNT, 3, 1.5f);
        WRITE(world, ids[0], SPEED_MULTIPLIER, float, 0.7f);
        order_to(world, ids, 1, AT(0, 0, 35));
        throng_order_def def = order_of_kind(THRONG_ORDER_FOLLOW, throng_agent_ref(ids[0]));
        def.radius = 2;
        def.formation.shape = shape;
        // The victim is one of the group, and keeps its own order.
        give_order(world, ids, COUNT, def);
        queue_order(world, ids + 1, COUNT - 1, throng_default_order_def(AT(40, 0, 40)));
        for (int second = 0; second < 35; second++) {
            run_steps(world, 60);
            assert_true(apart(middle_of(world, ids + 1, COUNT - 1), position_of(world, ids[0])) < 12);
        }
        assert_vec3(position_of(world, ids[0]), AT(0, 0, 35), 0.6);
        for (int i = 1; i < COUNT; i++)
            assert_near(apart(position_of(world, ids[i]), position_of(world, ids[0])), 6.5, 4.2);
        assert_names(intent_of(world, ids[1]).victim, AGENT, ids[0]);
        assert_ok(throng_agent_despawn(world, ids[0]));
        order_log log = finish_orders(world, 25);
        assert_true(log.outcomes[THRONG_ORDER_VICTIM_GONE] == 1 && log.outcomes[THRONG_ORDER_DONE] == 1);
        free(ids);
        throng_world_destroy(world);
    }
}

TEST(a_queued_hold_begins_on_arrival_and_lasts_until_the_next_order)
{
    throng_world *world = calm_world(1);
    throng_agent_id agent = add_walker(world, 0, 0);
    add_prey(world, -20, 0);
    order_to(world, &agent, 1, AT(10, 0, 0));
    throng_order_id hold = queue_order(world, &agent, 1, order_of_kind(THRONG_ORDER_HOLD, NO_VICTIM));
    run_steps(world, 600);
    assert_vec3(position_of(world, agent), AT(10, 0, 0), 0.3);
    assert_true(SAME_ID(order_of(world, agent), hold));
    assert_why(world, agent, "holds its position, by order");
    queue_order(world, &agent, 1, order_of_kind(THRONG_ORDER_STOP, NO_VICTIM));
    assert_int_equal(finish_orders(world, 1).outcomes[THRONG_ORDER_DONE], 2);
    run_steps(world, 120);
    assert_true(position_of(world, agent).x < 6);
    throng_world_destroy(world);
}

TEST(a_group_that_matches_speed_stays_together_and_ends_facing_as_told)
{
    throng_world *world = calm_world(2);
    const throng_agent_id ids[] = {add_walker(world, 0, 0), add_walker(world, 0, 3)};
    WRITE(world, ids[0], SPEED_MULTIPLIER, float, 0.5f);
    throng_order_def def = throng_default_order_def(AT(40, 0, 1.5f));
    def.match_speed = true;
    def.facing_deg = -90;
    give_order(world, ids, 2, def);
    run_steps(world, 600);
    for (int i = 0; i < 2; i++) assert_near(position_of(world, ids[i]).x, 17.5, 0.7);
    assert_int_equal(finish_orders(world, 20).last.outcome, THRONG_ORDER_DONE);
    for (int i = 0; i < 2; i++) assert_near(float_field(world, ids[i], THRONG_AGENT_YAW), -PI / 2, 0.1);
    throng_world_destroy(world);
}

TEST(every_order_ends_with_one_event_that_says_how)
{
    static const char *const rows[] = {"....................", "....................", "..#######...#####...",
                                       "..#######...#...#...", "..#######...#...#...", "..#######...#...#...",
                                       "..#######...#####...", "..#######...........", "..#######..........."};
    enum { ARRIVES, IN_WALL, WALLED_IN, ORDERED_AGAIN, OVERRIDDEN, CANCELLED, DESPAWNED, BARRED, CASES };
    static const throng_order_outcome expected[CASES] = {THRONG_ORDER_DONE,        THRONG_ORDER_AS_NEAR_AS_POSSIBLE,
                                                         THRONG_ORDER_UNREACHABLE, THRONG_ORDER_REPLACED,
                                                         THRONG_ORDER_REPLACED,    THRONG_ORDER_REPLACED,
                                                         THRONG_ORDER_AGENTS_GONE, THRONG_ORDER_AS_NEAR_AS_POSSIBLE};
    for (int variant = 0; variant < 2 * CASES; variant++) {
        int which = variant / 2;
        throng_world *world = calm_world(32);
        add_rows(world, AT(0, 0, 0), rows, COUNT_OF(rows));
        bake(world);
        throng_agent_id agent = add_walker(world, 1, 1);
        throng_archetype_def post = dummy_def();
        post.immovable = true;
        for (int i = 0; which == BARRED && i < 3; i++)
            add_agent(world, add_kind(world, &post), AT(6, 0, 0.3f + 0.7f * (float)i));
        throng_vec3 point = which == IN_WALL     ? AT(5.5f, 0, 5.5f)
                            : which == WALLED_IN ? AT(14.5f, 0, 4.5f)
                                                 : AT(18, 0, 1);
        throng_order_id order =
            give_order(world, &agent, 1, formation_order(point, variant % 2 * THRONG_FORMATION_BOX));
        run_steps(world, 30);
        if (which == ORDERED_AGAIN) give_order(world, &agent, 1, order_of_kind(THRONG_ORDER_HOLD, NO_VICTIM));
        if (which == OVERRIDDEN) assert_ok(throng_agent_set_target_override(world, agent, add_prey(world, 1, 5)));
        if (which == CANCELLED) assert_ok(throng_agent_set_order(world, agent, (throng_order_id){0}));
        if (which == DESPAWNED) assert_ok(throng_agent_despawn(world, agent));
        order_log log = {0};
        run_orders(world, &log, which == BARRED ? 3600 : 900);
        assert_that(log.count == 1 && SAME_ID(log.last.order, order) && log.last.outcome == expected[which],
                    "variant %d: %d events, the last %s", variant, log.count,
                    throng_order_outcome_name(log.last.outcome));
        throng_world_destroy(world);
    }
}

TEST(a_move_does_not_give_up_while_its_agents_break_down_a_gate)
{
    throng_world *world = calm_world(1);
    throng_archetype_def def = throng_default_archetype_def();
    def.attack.contact.enabled = true;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    add_field(world, AT(0, 0, 0), 20, 3);
    bake(world);
    throng_prop_def gate = throng_default_prop_def(THRONG_PROP_BREAKABLE);
    gate.position = AT(10, 1, 1.5f);
    gate.half_extents = AT(0.5f, 1, 2);
    gate.health = 45 * def.attack.contact.damage.amount / def.attack.contact.interval;
    add_prop(world, &gate);
    throng_agent_id agent = add_walker(world, 2, 1.5f);
    order_to(world, &agent, 1, AT(18, 0, 1.5f));
    order_log log = finish_orders(world, 70);
    assert_true(log.last.outcome == THRONG_ORDER_DONE && log.steps > 40 * 60);
    throng_world_destroy(world);
}

TEST(a_bad_order_gets_a_clear_error_and_changes_nothing)
{
    enum { COUNT = 4 };
    throng_world *world = calm_world(COUNT + 1);
    throng_agent_id *ids = add_block(world, AT(0, 0, 0), COUNT, 2, 1), dead = add_walker(world, 9, 9);
    assert_ok(throng_agent_despawn(world, dead));
    throng_ref destination = throng_target_ref(add_destination(world, 30, 30)), first = throng_agent_ref(ids[0]);
    give_order(world, ids, COUNT, formation_order(AT(20, 0, 0), THRONG_FORMATION_BOX));
    queue_order(world, ids, COUNT, throng_default_order_def(AT(20, 0, 20)));
    run_steps(world, 30);
    uint64_t hash = throng_world_hash(world);
#define REFUSE(start, change, status, words)                                                                   \
    do {                                                                                                       \
        throng_order_def def = start;                                                                          \
        change;                                                                                                \
        assert_refused(world, throng_agents_order(world, ids, sizeof *ids, COUNT, &def, NULL), status, words); \
    } while (0)
    const throng_order_def move = throng_default_order_def(AT(5, 0, 5)),
                           box = formation_order(AT(5, 0, 5), THRONG_FORMATION_BOX),
                           attack = order_of_kind(THRONG_ORDER_ATTACK, first);
    REFUSE(move, def.kind = 6, THRONG_ERROR_ARGUMENT, "kind");
    REFUSE(move, def.victim = first, THRONG_ERROR_ARGUMENT, "victim is only for attack and follow");
    REFUSE(move, def.facing_deg = 400, THRONG_ERROR_ARGUMENT, "facing_deg is 400");
    REFUSE(move, def.facing_deg = NAN, THRONG_ERROR_ARGUMENT, "facing_deg");
    REFUSE(move, def.formation.columns = 3, THRONG_ERROR_ARGUMENT, "formation.columns is only for");
    REFUSE(box, def.formation.spacing = 0.5f, THRONG_ERROR_ARGUMENT, "at least 0.8 m");
    REFUSE(box, def.kind = THRONG_ORDER_HOLD, THRONG_ERROR_ARGUMENT, "formation is only for");
    REFUSE(attack, def.victim = NO_VICTIM, THRONG_ERROR_ARGUMENT, "victim must name");
    REFUSE(attack, def.victim = throng_agent_ref(dead), THRONG_ERROR_STALE_ID, "is gone");
    REFUSE(attack, def.victim = destination, THRONG_ERROR_STATE, "destination");
    REFUSE(attack, def.facing_deg = 0, THRONG_ERROR_ARGUMENT, "facing_deg is only for move");
    throng_vec2 offsets[COUNT] = {{0, 0}, {0, 1}, {NAN, 0}, {1, 1}};
    assert_refused(
        world, throng_agents_order_with_offsets(world, ids, sizeof *ids, COUNT, offsets, sizeof *offsets, &move, NULL),
        THRONG_ERROR_ARGUMENT, "offsets[2]");
    assert_refused(world, throng_agents_order_with_offsets(world, ids, sizeof *ids, COUNT, NULL, 0, &move, NULL),
                   THRONG_ERROR_ARGUMENT, "offsets");
    assert_refused(world, throng_agents_order(world, (throng_agent_id[]){ids[0], dead}, sizeof *ids, 2, &box, NULL),
                   THRONG_ERROR_STALE_ID, "agents[1]");
    assert_true(throng_world_hash(world) == hash);
    assert_int_equal(finish_orders(world, 30).outcomes[THRONG_ORDER_DONE], 2);
    free(ids);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_hundred_take_three_waypoints_in_at_most_1_3_times_the_ideal_time),
        cmocka_unit_test(a_patrol_runs_for_ten_minutes_without_drifting),
        cmocka_unit_test(an_attack_order_puts_all_its_damage_on_its_victim_round_a_wall_and_past_other_hostiles),
        cmocka_unit_test(a_tower_can_be_told_whom_to_shoot),
        cmocka_unit_test(followers_keep_their_gap_behind_a_victim_until_it_is_gone),
        cmocka_unit_test(a_queued_hold_begins_on_arrival_and_lasts_until_the_next_order),
        cmocka_unit_test(a_group_that_matches_speed_stays_together_and_ends_facing_as_told),
        cmocka_unit_test(every_order_ends_with_one_event_that_says_how),
        cmocka_unit_test(a_move_does_not_give_up_while_its_agents_break_down_a_gate),
        cmocka_unit_test(a_bad_order_gets_a_clear_error_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
