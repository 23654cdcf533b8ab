// Which way a body faces, and how fast it turns.
#include "behaviours/common.h"

static double yaw_deg(const rig *rig, int agent) { return rig_float(rig, agent, THRONG_AGENT_YAW) / DEGREE; }

// The angle from the way to the prey, 0, to the way that an orbiting agent moves, about 90.
static double facing_in_orbit(throng_orientation orientation, float goal_weight, float velocity_weight)
{
    throng_archetype_def def = inert_archetype();
    def.behaviour.orbit = (throng_orbit_behaviour){true, .weight = 1, .radius = 15, .direction = THRONG_ORBIT_LEFT};
    def.movement.orientation = orientation;
    def.movement.goal_weight = goal_weight;
    def.movement.velocity_weight = velocity_weight;
    rig *rig = rig_open();
    rig_prey(rig, ORIGIN);
    int agent = spawn_one(rig, &def, (point){0, -15});
    rig_run(rig, 3);
    point at = rig->agents[agent].at;
    double angle = remainder(yaw_deg(rig, agent) - atan2(-at.x, -at.z) / DEGREE, 360);
    rig_close(rig);
    return angle;
}

TEST(each_orientation_faces_what_it_names)
{
    assert_about(facing_in_orbit(THRONG_FACE_GOAL, 1, 1), 0, 4);
    assert_about(facing_in_orbit(THRONG_FACE_VELOCITY, 1, 1), 90, 4);
    assert_about(facing_in_orbit(THRONG_FACE_BLEND, 1, 1), 45, 4);
    assert_about(facing_in_orbit(THRONG_FACE_BLEND, 3, 1), atan2(1, 3) / DEGREE, 4);
    assert_about(facing_in_orbit(THRONG_FACE_BLEND, 1, 3), atan2(3, 1) / DEGREE, 4);
}

typedef struct turn {
    double top_speed, top_acceleration, overshoot, end;
} turn;

// An agent that faces +Z gets prey along +X, or exactly behind it.
static turn watch_turn(float speed_limit, float acceleration_limit, double wanted_deg)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.movement.max_turn_speed_deg = exactly(speed_limit);
    def.movement.max_turn_acceleration_deg = exactly(acceleration_limit);
    rig *rig = rig_open();
    rig_prey(rig, wanted_deg == 90 ? (point){18, 0} : (point){0, -18});
    int agent = spawn_one(rig, &def, ORIGIN);
    turn seen = {0};
    for (double speed = 0, turned = 0; rig->time < 4;) {
        double before = yaw_deg(rig, agent), last_speed = speed;
        rig_step(rig);
        speed = remainder(yaw_deg(rig, agent) - before, 360) / rig->settings.timestep;
        turned += speed * rig->settings.timestep;
        seen.top_speed = fmax(seen.top_speed, fabs(speed));
        seen.top_acceleration = fmax(seen.top_acceleration, (fabs(speed) - fabs(last_speed)) / rig->settings.timestep);
        seen.overshoot = fmax(seen.overshoot, fabs(turned) - wanted_deg);
        seen.end = fabs(turned);
    }
    rig_close(rig);
    return seen;
}

TEST(turning_keeps_to_its_speed_limit)
{
    turn seen = watch_turn(60, 100000, 90);
    assert_about(seen.top_speed, 60, 1);
    assert_about(seen.end, 90, 1);
    assert_about(watch_turn(0, 100000, 90).end, 0, 0.01);
}

TEST(turning_keeps_to_its_acceleration_limit_and_does_not_overshoot)
{
    turn seen = watch_turn(7200, 200, 90);
    // A facing is stored to about a five-hundredth of a degree, which is 15 deg/s^2 in this measure.
    assert_about(seen.top_acceleration, 200, 20);
    assert_at_most(seen.overshoot, 3);
    assert_about(seen.end, 90, 1);
}

TEST(an_agent_turns_to_prey_exactly_behind_it) { assert_about(watch_turn(540, 3600, 180).end, 180, 1); }

TEST(jostling_does_not_spin_a_standing_body)
{
    rig *rig = rig_open();
    throng_archetype_def inert = inert_archetype();
    throng_spawn_def def = rig_kind(rig, &inert, NO_TARGET);
    def.yaw = 1;
    group bystanders = rig_spawn_block(rig, def, ORIGIN, 9, 3, 0.85);
    inert.mass = 100;
    inert.radius = 1;
    steer(rig, spawn_one(rig, &inert, (point){-3, 0.2}), 0.4f, 0);
    while (rig->time < 4) {
        rig_step(rig);
        FOR_EACH(i, bystanders) assert_about(yaw_deg(rig, i), 1 / DEGREE, 10);
    }
    assert_at_least(furthest_strayed(rig, bystanders), 0.5);
    rig_close(rig);
}

TEST(a_jammed_crowd_keeps_facing_its_prey)
{
    rig *rig = rig_open();
    rig->settings.dormancy.enabled = false;
    rig_apply_settings(rig);
    rig_prey(rig, ORIGIN);
    group crowd = rig_spawn_ring(rig, rig_people(rig, NO_TARGET), ORIGIN, 60, 3);
    rig_run(rig, 10);
    FOR_EACH(i, crowd) {
        point at = rig->agents[i].at;
        assert_about(remainder(yaw_deg(rig, i) - atan2(-at.x, -at.z) / DEGREE, 360), 0, 45);
    }
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_orientation_faces_what_it_names),
        cmocka_unit_test(turning_keeps_to_its_speed_limit),
        cmocka_unit_test(turning_keeps_to_its_acceleration_limit_and_does_not_overshoot),
        cmocka_unit_test(an_agent_turns_to_prey_exactly_behind_it),
        cmocka_unit_test(jostling_does_not_spin_a_standing_body),
        cmocka_unit_test(a_jammed_crowd_keeps_facing_its_prey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
