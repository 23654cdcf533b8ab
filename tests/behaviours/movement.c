// The movement profile, and the controls that a game has over one agent.
#include "behaviours/common.h"

TEST(each_agent_draws_its_own_speed_from_the_range_and_keeps_it)
{
    rig *rig = rig_open();
    throng_archetype_def def = inert_archetype();
    def.movement.max_speed = (throng_range){2, 6};
    group crowd = rig_spawn_block(rig, rig_kind(rig, &def, NO_TARGET), ORIGIN, 100, 100, 2);
    double drawn[100];
    FOR_EACH(i, crowd) {
        drawn[i] = rig_float(rig, i, THRONG_AGENT_MAX_SPEED);
        steer(rig, i, 1, 0);
    }
    rig_run(rig, 2);
    FOR_EACH(i, crowd) {
        assert_about(rig_float(rig, i, THRONG_AGENT_MAX_SPEED), drawn[i], 0);
        assert_about(speed_of(rig, i), drawn[i], 0.01);
    }
    assert_between(percentile(drawn, crowd.count, 0), 2, 2.4);
    assert_about(percentile(drawn, crowd.count, 0.5), 4, 0.6);
    assert_between(percentile(drawn, crowd.count, 1), 5.6, 6);
    rig_close(rig);
}

// Agent 0 is steered along +X, by the game alone.
static rig *open_steered(const throng_archetype_def *def)
{
    rig *rig = rig_open();
    steer(rig, spawn_one(rig, def, ORIGIN), 1, 0);
    return rig;
}

TEST(speed_rises_at_the_acceleration_and_falls_at_the_braking)
{
    throng_archetype_def def = inert_archetype();
    def.movement.acceleration = exactly(2);
    def.movement.braking = exactly(1);
    rig *rig = open_steered(&def);
    rig_run(rig, 1);
    assert_about(speed_of(rig, 0), 2, 0.1);
    rig_run(rig, 2);
    assert_about(speed_of(rig, 0), RUN_SPEED, 0.01);
    steer(rig, 0, 0, 0);
    rig_run(rig, 2);
    assert_about(speed_of(rig, 0), RUN_SPEED - 2, 0.2);
    rig_run(rig, 3);
    assert_about(speed_of(rig, 0), 0, 0);
    rig_close(rig);
}

TEST(acceleration_is_drawn_from_its_range)
{
    rig *rig = rig_open();
    throng_archetype_def def = inert_archetype();
    def.movement.acceleration = (throng_range){1, 3};
    group crowd = rig_spawn_block(rig, rig_kind(rig, &def, NO_TARGET), ORIGIN, 50, 50, 2);
    FOR_EACH(i, crowd) steer(rig, i, 1, 0);
    rig_run(rig, 1);
    double speeds[50];
    FOR_EACH(i, crowd) speeds[i] = speed_of(rig, i);
    assert_between(percentile(speeds, crowd.count, 0), 0.9, 1.4);
    assert_between(percentile(speeds, crowd.count, 1), 2.6, 3.01);
    rig_close(rig);
}

TEST(velocity_follows_steering_at_the_response_rate)
{
    throng_archetype_def def = inert_archetype();
    def.movement.steering_response = exactly(2);
    rig *rig = open_steered(&def);
    rig_run(rig, 0.5);
    assert_about(speed_of(rig, 0), RUN_SPEED * (1 - exp(-1)), 0.1);
    rig_close(rig);
}

TEST(the_speed_multiplier_slows_freezes_and_hastens)
{
    static const float multipliers[] = {0.5f, 0, 2, 1};
    rig *rig = rig_open();
    rig_prey(rig, (point){25, 0});
    int agent = spawn_person(rig, ORIGIN);
    for (int i = 0; i < COUNT_OF(multipliers); i++) {
        rig_write(rig, agent, THRONG_AGENT_SPEED_MULTIPLIER, &multipliers[i]);
        rig_run(rig, multipliers[i] == 0 ? 5 : 1);
        assert_about(speed_of(rig, agent), multipliers[i] * RUN_SPEED, 0.02);
    }
    rig_close(rig);
}

TEST(external_steering_adds_to_the_behaviours_until_changed)
{
    rig *rig = rig_open();
    rig_prey(rig, (point){1000, 0});
    int agent = spawn_person(rig, ORIGIN);
    steer(rig, agent, 0, 1);
    rig_run(rig, 3);
    assert_about(rig->agents[agent].velocity.x, RUN_SPEED * sqrt(0.5), 0.05);
    assert_about(rig->agents[agent].velocity.z, RUN_SPEED * sqrt(0.5), 0.05);
    steer(rig, agent, 0, 0);
    rig_run(rig, 2);
    assert_about(rig->agents[agent].velocity.x, RUN_SPEED, 0.05);
    rig_close(rig);
}

TEST(one_who_holds_position_ignores_prey_gives_way_and_returns)
{
    rig *rig = rig_open();
    rig_prey(rig, (point){15, 0});
    int guard = spawn_person(rig, ORIGIN);
    rig_write(rig, guard, THRONG_AGENT_HOLD_POSITION, &(throng_bool){true});
    rig_run(rig, 1);
    assert_about(rig->agents[guard].strayed, 0, 1e-3);

    throng_archetype_def brute = throng_default_archetype_def();
    brute.radius = 1.5f;
    brute.mass = 200;
    spawn_one(rig, &brute, (point){-4, 0.3});
    rig_run(rig, 8);
    assert_at_least(rig->agents[guard].strayed, 1);
    assert_at_most(point_length(rig->agents[guard].at), 0.2);

    rig_write(rig, guard, THRONG_AGENT_HOLD_POSITION, &(throng_bool){false});
    rig_run(rig, 2);
    assert_at_least(rig->agents[guard].at.x, 5);
    rig_close(rig);
}

TEST(a_change_of_archetype_acts_on_its_living_agents)
{
    rig *rig = rig_open();
    throng_archetype_def def = throng_default_archetype_def();
    throng_spawn_def kind = rig_kind(rig, &def, rig_prey(rig, (point){25, 0}));
    int agent = rig_spawn(rig, kind, ORIGIN);
    rig_run(rig, 1);
    def.movement.max_speed = exactly(6);
    rig_must(rig, throng_archetype_set(rig->world, kind.archetype, &def));
    rig_run(rig, 1);
    assert_about(speed_of(rig, agent), 6, 0.02);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_agent_draws_its_own_speed_from_the_range_and_keeps_it),
        cmocka_unit_test(speed_rises_at_the_acceleration_and_falls_at_the_braking),
        cmocka_unit_test(acceleration_is_drawn_from_its_range),
        cmocka_unit_test(velocity_follows_steering_at_the_response_rate),
        cmocka_unit_test(the_speed_multiplier_slows_freezes_and_hastens),
        cmocka_unit_test(external_steering_adds_to_the_behaviours_until_changed),
        cmocka_unit_test(one_who_holds_position_ignores_prey_gives_way_and_returns),
        cmocka_unit_test(a_change_of_archetype_acts_on_its_living_agents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
