// Each behaviour has its effect with the others off, and none when it is off too or has no weight.
#include "behaviours/common.h"

// Plays a scene, and returns the size of a behaviour's effect in metres.
typedef double effect_fn(const throng_archetype_def *def);

static void assert_effect(effect_fn *effect, throng_archetype_def *def, throng_bool *enabled, float *weight, double low,
                          double high)
{
    *enabled = true;
    assert_between(effect(def), low, high);
    *enabled = false;
    assert_about(effect(def), 0, 1e-3);
    *enabled = true;
    *weight = 0;
    assert_about(effect(def), 0, 1e-3);
}

#define ASSERT_EFFECT(effect, def, name, low, high) \
    assert_effect(effect, &(def), &(def).behaviour.name.enabled, &(def).behaviour.name.weight, low, high)

// Where a lone agent is after a time, with prey at the origin.
static point end_of_run(const throng_archetype_def *def, point start, double seconds, point prey_velocity)
{
    rig *rig = rig_open();
    throng_target_id prey = rig_prey(rig, ORIGIN);
    int agent = spawn_one(rig, def, start);
    rig_run_moving(rig, seconds, prey, prey_velocity);
    point end = rig->agents[agent].at;
    rig_close(rig);
    return end;
}

static double closing_from_10_m(const throng_archetype_def *def)
{
    return 10 - point_length(end_of_run(def, (point){10, 0}, 5, ORIGIN));
}

TEST(approach_closes_on_prey)
{
    throng_archetype_def def = inert_archetype();
    ASSERT_EFFECT(closing_from_10_m, def, approach, 10 - TOUCHING_PREY - 0.06, 10 - TOUCHING_PREY + 0.01);
}

TEST(approach_stops_at_the_standoff_point_unless_it_presses)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.approach.standoff = 3;
    def.behaviour.approach.press_strength = 0;
    double resting = 10 - closing_from_10_m(&def);
    assert_about(resting, TOUCHING_PREY + 3, 0.1);
    def.behaviour.approach.press_strength = 0.5f;
    assert_between(10 - closing_from_10_m(&def), resting - def.behaviour.approach.arrival_distance, resting - 0.02);
}

TEST(approach_trails_a_moving_target)
{
    throng_archetype_def def = throng_default_archetype_def();
    const point start = {-3, 0}, velocity = {2, 0};
    double close_behind = end_of_run(&def, start, 6, velocity).x;
    def.behaviour.approach.trail = 1.5f;
    assert_about(close_behind - end_of_run(&def, start, 6, velocity).x, 1.5 * velocity.x, 0.5);
}

static double widening(const throng_archetype_def *def, double apart)
{
    rig *rig = rig_open();
    group pair = rig_spawn_block(rig, rig_kind(rig, def, NO_TARGET), ORIGIN, 2, 2, apart);
    rig_run(rig, 6);
    double change = between(rig, pair.first, pair.first + 1) - apart;
    rig_close(rig);
    return change;
}

static double widening_from_near(const throng_archetype_def *def) { return widening(def, 0.9); }

TEST(personal_space_parts_neighbours_that_do_not_touch)
{
    throng_archetype_def def = inert_archetype();
    def.behaviour.personal_space = (throng_personal_space_behaviour){.enabled = true, .weight = 0.3f, .radius = 2};
    assert_about(widening(&def, 1.7), 0, 1e-3);
    ASSERT_EFFECT(widening_from_near, def, personal_space, 0.4, 0.9);
}

static double wandering(const throng_archetype_def *def)
{
    rig *rig = rig_open();
    int agent = spawn_one(rig, def, (point){7, -3});
    rig_run(rig, 40);
    double strayed = rig->agents[agent].strayed;
    rig_close(rig);
    return strayed;
}

TEST(idle_motion_wanders_on_a_leash)
{
    throng_archetype_def def = inert_archetype();
    def.behaviour.idle.leash_radius = 1.5f;
    ASSERT_EFFECT(wandering, def, idle, 0.5, 1.6);
}

TEST(idle_motion_spares_those_who_hold_position_or_have_arrived)
{
    rig *rig = rig_open();
    throng_spawn_def def = rig_people(rig, NO_TARGET);
    def.hold_position = true;
    rig_spawn(rig, def, (point){20, 0});
    int traveller = rig_spawn(rig, rig_people(rig, rig_destination(rig, ORIGIN)), (point){3, 0});
    rig_run(rig, 4);
    assert_int_equal(rig->agents[traveller].arrivals, 1);
    assert_at_most(drift(rig, rig_everyone(rig)), 1e-3);
    rig_close(rig);
}

static double backing_off_from_2_m(const throng_archetype_def *def)
{
    return end_of_run(def, (point){2, 0}, 6, ORIGIN).x - 2;
}

TEST(retreat_backs_off_to_the_stop_radius)
{
    throng_archetype_def def = inert_archetype();
    def.behaviour.retreat = (throng_retreat_behaviour){true, .weight = 1, .start_radius = 4, .stop_radius = 8};
    assert_about(end_of_run(&def, (point){8.5, 0}, 2, ORIGIN).x, 8.5, 1e-3);
    ASSERT_EFFECT(backing_off_from_2_m, def, retreat, 5.5, 6.3);
}

static double huddling(const throng_archetype_def *def, bool one_target)
{
    rig *rig = rig_open();
    throng_spawn_def kind = rig_kind(rig, def, rig_prey(rig, (point){8, 0}));
    int first = rig_spawn(rig, kind, (point){0, -2});
    if (!one_target) kind.target = rig_prey(rig, (point){-8, 0});
    int second = rig_spawn(rig, kind, (point){0, 2});
    rig_run(rig, 4);
    double closed = 4 - between(rig, first, second);
    rig_close(rig);
    return closed;
}

static double huddling_with_one_target(const throng_archetype_def *def) { return huddling(def, true); }

TEST(group_pull_gathers_those_nearby_who_share_a_target)
{
    throng_archetype_def def = inert_archetype();
    def.behaviour.group_pull.enabled = true;
    def.behaviour.group_pull.radius = 3;
    assert_about(huddling(&def, true), 0, 1e-3);
    def.behaviour.group_pull.radius = 5;
    assert_about(huddling(&def, false), 0, 1e-3);
    ASSERT_EFFECT(huddling_with_one_target, def, group_pull, 2.5, 3.3);
}

// The prey crosses in front of the agent for 1 s, and gets no further than Z = 2.
static double sideways_run(const throng_archetype_def *def)
{
    return end_of_run(def, (point){-10, 0}, 1, (point){0, 2}).z;
}

TEST(catch_up_aims_ahead_of_the_target)
{
    throng_archetype_def def = inert_archetype();
    def.behaviour.catch_up = (throng_catch_up_behaviour){true, .weight = 1, .look_ahead = 5, .max_lead = 1};
    // Aiming 1 m ahead from at least 7 m off is at most 23 degrees aside; aiming 10 m ahead is at least 45.
    assert_between(sideways_run(&def), 0.4, RUN_SPEED * sin(23 * DEGREE));
    def.behaviour.catch_up.max_lead = 20;
    ASSERT_EFFECT(sideways_run, def, catch_up, 2, RUN_SPEED);
}

static double lead_past_wall(box wall)
{
    rig *rig = rig_open();
    rig_build(rig, room_with_wall(wall));
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.catch_up = (throng_catch_up_behaviour){true, .weight = 3, .look_ahead = 6, .max_lead = 12};
    throng_target_id prey = rig_prey(rig, ORIGIN);
    int agent = spawn_one(rig, &def, (point){-7, 0});
    rig_run_moving(rig, 0.6, prey, (point){0, 2});
    point end = rig->agents[agent].at;
    rig_close(rig);
    return atan2(end.z, end.x + 7) / DEGREE;
}

TEST(catch_up_never_aims_through_a_wall)
{
    assert_at_least(lead_past_wall((box){10, 4, 15, 5}), 35);
    // The furthest point on the prey's way that the agent can see is 30 degrees aside.
    assert_at_most(lead_past_wall((box){-15, 4, 15, 5}), 30);
}

// Seen from above with Y up, an agent at -Z that faces the origin has +X on its left.
static double orbit_to_the_left(const throng_archetype_def *def)
{
    return end_of_run(def, (point){0, -5}, 1, ORIGIN).x;
}

TEST(orbit_circles_the_way_that_it_is_told)
{
    throng_archetype_def def = inert_archetype();
    def.behaviour.orbit = (throng_orbit_behaviour){true, .weight = 1, .radius = 5, .direction = THRONG_ORBIT_RIGHT};
    assert_between(orbit_to_the_left(&def), -RUN_SPEED, -2);
    def.behaviour.orbit.direction = THRONG_ORBIT_LEFT;
    ASSERT_EFFECT(orbit_to_the_left, def, orbit, 2, RUN_SPEED);
}

TEST(orbit_finds_its_radius_and_each_agent_draws_a_direction)
{
    throng_archetype_def def = inert_archetype();
    def.behaviour.orbit.enabled = true;
    def.behaviour.orbit.radius = 6;
    def.collision_mask = 0;
    rig *rig = rig_open();
    rig_prey(rig, ORIGIN);
    group ring = rig_spawn_ring(rig, rig_kind(rig, &def, NO_TARGET), ORIGIN, 40, 2);
    rig_run(rig, 6);
    int one_way = 0;
    FOR_EACH(i, ring) {
        const watched *agent = &rig->agents[i];
        assert_about(point_length(agent->at), 6, 0.6);
        assert_at_least(speed_of(rig, i), 0.8 * RUN_SPEED);
        one_way += agent->at.x * agent->velocity.z > agent->at.z * agent->velocity.x;
    }
    assert_between(one_way, 10, 30);
    rig_close(rig);
}

typedef struct turns {
    int most_at_once, had_a_turn;
} turns;

static turns watch_turns(bool taking_turns)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.approach.turn_taking =
        (throng_turn_taking){taking_turns, .max_attackers = 2, .cycle_time = 2, .queue_distance = 3};
    rig *rig = rig_open();
    rig_prey(rig, ORIGIN);
    group crowd = rig_spawn_ring(rig, rig_kind(rig, &def, NO_TARGET), ORIGIN, 12, 6);
    turns seen = {0};
    bool touched[12] = {false};
    while (rig->time < 20) {
        rig_run(rig, GLANCE);
        int touching = 0;
        FOR_EACH(i, crowd) {
            if (point_length(rig->agents[i].at) > TOUCHING_PREY + 0.2) continue;
            touching++;
            seen.had_a_turn += !touched[i];
            touched[i] = true;
        }
        if (touching > seen.most_at_once) seen.most_at_once = touching;
    }
    if (taking_turns) assert_at_least(crowd.count - count_within(rig, crowd, ORIGIN, TOUCHING_PREY + 2.3), 8);
    rig_close(rig);
    return seen;
}

TEST(turn_taking_lets_a_few_press_at_once_and_everyone_in_time)
{
    assert_at_least(watch_turns(false).most_at_once, 5);
    turns seen = watch_turns(true);
    assert_int_equal(seen.most_at_once, 2);
    assert_int_equal(seen.had_a_turn, 12);
}

TEST(the_sum_of_the_behaviours_is_clamped)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.approach.weight = 50;
    assert_between(20 - end_of_run(&def, (point){20, 0}, 2, ORIGIN).x, 1.8 * RUN_SPEED, 2 * RUN_SPEED);
    def.behaviour.approach.weight = 0.5f;
    assert_between(20 - end_of_run(&def, (point){20, 0}, 2, ORIGIN).x, 0.9 * RUN_SPEED, RUN_SPEED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(approach_closes_on_prey),
        cmocka_unit_test(approach_stops_at_the_standoff_point_unless_it_presses),
        cmocka_unit_test(approach_trails_a_moving_target),
        cmocka_unit_test(personal_space_parts_neighbours_that_do_not_touch),
        cmocka_unit_test(idle_motion_wanders_on_a_leash),
        cmocka_unit_test(idle_motion_spares_those_who_hold_position_or_have_arrived),
        cmocka_unit_test(retreat_backs_off_to_the_stop_radius),
        cmocka_unit_test(group_pull_gathers_those_nearby_who_share_a_target),
        cmocka_unit_test(catch_up_aims_ahead_of_the_target),
        cmocka_unit_test(catch_up_never_aims_through_a_wall),
        cmocka_unit_test(orbit_circles_the_way_that_it_is_told),
        cmocka_unit_test(orbit_finds_its_radius_and_each_agent_draws_a_direction),
        cmocka_unit_test(turn_taking_lets_a_few_press_at_once_and_everyone_in_time),
        cmocka_unit_test(the_sum_of_the_behaviours_is_clamped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
