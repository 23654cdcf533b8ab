// Steps within frames, and the events that they report.
#include "support/dice.h"
#include "support/fixture.h"

TEST(c14_long_empty_negative_and_undefined_frames)
{
    throng_world *world = small_world(1);
    assert_ok(throng_world_advance(world, 10));
    assert_int_equal(throng_world_step_count(world), 6);
    assert_ok(throng_world_advance(world, 0));
    assert_int_equal(throng_world_step_count(world), 6);
    assert_refused(world, throng_world_advance(world, -0.01f), THRONG_ERROR_ARGUMENT, "frame_seconds is -0.01");
    assert_refused(world, throng_world_advance(world, NAN), THRONG_ERROR_ARGUMENT, "frame_seconds");
    assert_refused(world, throng_world_advance(world, INFINITY), THRONG_ERROR_ARGUMENT, "frame_seconds");
    assert_ok(throng_world_advance(world, 3e38f));
    assert_int_equal(throng_world_step_count(world), 12);
    assert_near(throng_world_step_fraction(world), 0, 0);
    throng_world_destroy(world);
}

TEST(frames_of_whole_steps_never_skip_or_double_one)
{
    throng_world *world = small_world(1);
    for (uint64_t frame = 1; frame <= 600; frame++) {
        assert_ok(throng_world_advance(world, 0.05f));
        assert_int_equal(throng_world_step_count(world), 3 * frame);
    }
    throng_world_destroy(world);
}

static throng_world *gathering(throng_agent_id ids[30], throng_target_id *destination)
{
    throng_world *world = small_world(30);
    *destination = add_destination(world, 4, -6);
    add_walkers(world, 0, 0, 30, ids);
    for (uint64_t i = 0; i < 30; i++)
        assert_ok(throng_agent_write(world, ids[i], THRONG_AGENT_USER_DATA, &(uint64_t){i}));
    return world;
}

TEST(uneven_frames_lose_no_time_and_give_the_bits_of_plain_steps)
{
    throng_agent_id ids[30];
    throng_target_id destination;
    throng_world *framed = gathering(ids, &destination), *stepped = gathering(ids, &destination);
    SET(framed, time_scale, 0.5f);
    dice dice = 1;
    double seconds = 0;
    for (int frame = 0; frame < 200; frame++) {
        float length = roll_between(&dice, 0, 0.1f);
        seconds += length / 2;
        assert_ok(throng_world_advance(framed, length));
        float fraction = throng_world_step_fraction(framed);
        assert_true(fraction >= 0 && fraction < 1);
        assert_near((double)throng_world_step_count(framed) + fraction, seconds * 60, 1e-3);
    }
    run_steps(stepped, (int32_t)throng_world_step_count(framed));
    assert_int_equal(throng_world_hash(framed), throng_world_hash(stepped));

    SET(framed, time_scale, 0);
    assert_ok(throng_world_advance(framed, 5));
    assert_int_equal(throng_world_step_count(framed), throng_world_step_count(stepped));
    run_steps(framed, 1);
    assert_int_equal(throng_world_step_count(framed), throng_world_step_count(stepped) + 1);
    throng_world_destroy(framed);
    throng_world_destroy(stepped);
}

TEST(an_advance_reports_each_arrival_of_all_its_steps_once)
{
    throng_agent_id ids[30];
    throng_target_id destination;
    throng_world *world = gathering(ids, &destination);
    SET(world, events.arrivals, true);
    SET(world, catch_up_limit, 30);
    assert_ok(throng_world_advance(world, 30));
    throng_event_array arrivals = throng_world_events(world)->arrivals;
    assert_int_equal(arrivals.count, 30);
    uint64_t last_step = 1, seen = 0;
    for (int32_t i = 0; i < arrivals.count; i++) {
        const throng_arrival_event *event = throng_event_at(arrivals, i);
        assert_in_range(event->step, last_step, 1800);
        assert_that(event->user_data < 30, "the user data is nobody's");
        assert_true(SAME_ID(event->agent, ids[event->user_data]) && SAME_ID(event->target, destination));
        last_step = event->step;
        seen |= (uint64_t)1 << event->user_data;
    }
    assert_int_equal(seen, (1u << 30) - 1);
    assert_int_not_equal(throng_world_advance(world, -1), THRONG_OK);
    assert_int_equal(throng_world_events(world)->arrivals.count, 30);
    assert_ok(throng_world_advance(world, 0));
    assert_int_equal(throng_world_events(world)->arrivals.count, 0);

    SET(world, traffic.time_gap, 0.3f);
    assert_ok(throng_world_advance(world, 3));
    assert_int_equal(throng_world_events(world)->arrivals.count, 0);
    throng_world_destroy(world);
}

TEST(arrivals_while_events_were_off_are_not_reported_later)
{
    throng_agent_id ids[30];
    throng_target_id destination;
    throng_world *world = gathering(ids, &destination);
    for (int step = 0; step < 1800; step++) {
        run_steps(world, 1);
        assert_int_equal(throng_world_events(world)->arrivals.count, 0);
    }
    SET(world, events.arrivals, true);
    assert_ok(throng_agent_relocate(world, ids[7], (throng_vec3){4, 0, -12}, 0));
    SET(world, catch_up_limit, 15);
    assert_ok(throng_world_advance(world, 15));
    throng_event_array arrivals = throng_world_events(world)->arrivals;
    assert_int_equal(arrivals.count, 1);
    assert_int_equal(((const throng_arrival_event *)throng_event_at(arrivals, 0))->user_data, 7);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(c14_long_empty_negative_and_undefined_frames),
        cmocka_unit_test(frames_of_whole_steps_never_skip_or_double_one),
        cmocka_unit_test(uneven_frames_lose_no_time_and_give_the_bits_of_plain_steps),
        cmocka_unit_test(an_advance_reports_each_arrival_of_all_its_steps_once),
        cmocka_unit_test(arrivals_while_events_were_off_are_not_reported_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
