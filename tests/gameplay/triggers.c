#include "gameplay/common.h"
#include "support/dice.h"

static throng_trigger_id add_trigger(throng_world *world, const throng_trigger_def *def)
{
    throng_trigger_id trigger;
    assert_ok(throng_trigger_create(world, def, &trigger));
    return trigger;
}

static throng_trigger_def ball(float radius)
{
    throng_trigger_def def = throng_default_trigger_def();
    def.position.y = 1;
    def.radius = radius;
    return def;
}

// Runs a step, and asserts that it reports this one trigger event.
static void expect_crossing(throng_world *world, int32_t index, int32_t count, throng_agent_id agent, bool entered)
{
    if (index == 0) run_steps(world, 1);
    assert_int_equal(EVENTS(world, triggers).count, count);
    const throng_trigger_event *event = EVENT(world, triggers, trigger, index);
    assert_true(SAME_ID(event->agent, agent) && event->entered == entered);
}

TEST(an_agent_leaves_by_relocation_death_or_despawning_and_when_the_volume_goes)
{
    throng_world *world = dummy_world(1);
    throng_trigger_def def = ball(2);
    throng_trigger_id trigger = add_trigger(world, &def);
    throng_agent_id agent = add_walker(world, 0, 0);
    expect_crossing(world, 0, 1, agent, true);
    assert_ok(throng_agent_relocate(world, agent, AT(9, 0, 0), 1));
    expect_crossing(world, 0, 1, agent, false);
    assert_ok(throng_agent_relocate(world, agent, AT(1, 0, 0), 1));
    expect_crossing(world, 0, 1, agent, true);

    // The next agent gets the same index.
    throng_blow_def blow = throng_default_blow_def(WHOLE);
    assert_ok(throng_agent_damage(world, agent, &blow));
    throng_agent_id heir = add_walker(world, 0, 0);
    expect_crossing(world, 0, 2, agent, false);
    expect_crossing(world, 1, 2, heir, true);

    def.enabled = false;
    assert_ok(throng_trigger_set(world, trigger, &def));
    expect_crossing(world, 0, 1, heir, false);
    def.enabled = true;
    assert_ok(throng_trigger_set(world, trigger, &def));
    expect_crossing(world, 0, 1, heir, true);
    assert_ok(throng_trigger_destroy(world, trigger));
    expect_crossing(world, 0, 1, heir, false);
    assert_refused(world, throng_trigger_set(world, trigger, &def), THRONG_ERROR_STALE_ID, "trigger");
    throng_world_destroy(world);
}

TEST(the_events_keep_track_of_who_is_inside_as_a_crowd_runs_through)
{
    enum { COUNT = 100 };
    throng_world *world = small_world(COUNT);
    throng_agent_id ids[COUNT];
    add_walkers(world, -15, -5, COUNT, ids);
    add_prey(world, 30, 0);
    throng_trigger_def defs[] = {ball(3), ball(0)};
    defs[1].shape = THRONG_TRIGGER_BOX;
    defs[1].half_extents = AT(1, 1, 4);
    defs[1].yaw = 0.6f;
    for (int i = 0; i < 2; i++) add_trigger(world, &defs[i]);
    bool inside[2][COUNT] = {{false}};
    int32_t crossings = 0;
    dice dice = 1;
    for (int step = 0; step < 300; step++) {
        throng_vec3 jump = AT(roll_between(&dice, -6, 6), 0, 0);
        assert_ok(throng_agent_relocate(world, ids[roll_below(&dice, COUNT)], jump, 1));
        run_steps(world, 1);
        for (int32_t i = 0; i < EVENTS(world, triggers).count; i++, crossings++) {
            const throng_trigger_event *event = EVENT(world, triggers, trigger, i);
            assert_int_not_equal(inside[event->trigger.index][event->agent.index], event->entered);
            inside[event->trigger.index][event->agent.index] = event->entered;
        }
        for (int i = 0; i < COUNT; i++) {
            throng_vec3 at = position_of(world, ids[i]);
            float aside = at.x * cosf(0.6f) - at.z * sinf(0.6f), ahead = at.x * sinf(0.6f) + at.z * cosf(0.6f);
            const float gaps[] = {hypotf(at.x, at.z) - 3,
                                  hypotf(fmaxf(fabsf(aside) - 1, 0), fmaxf(fabsf(ahead) - 4, 0))};
            for (int which = 0; which < 2; which++)
                if (fabsf(gaps[which] - BODY) > 1e-3f)
                    assert_int_equal(inside[which][ids[i].index], gaps[which] < BODY);
        }
    }
    assert_true(crossings > 300);
    throng_world_destroy(world);
}

TEST(a_volume_hurts_those_in_its_mask_on_entry_and_at_each_interval)
{
    throng_world *world = dummy_world(2);
    throng_archetype_def ally = dummy_def();
    ally.layer = 1;
    add_agent(world, add_kind(world, &ally), AT(-1, 0, 0));
    add_walker(world, 1, 0);
    throng_trigger_def def = ball(2);
    def.mask = 1;
    def.damage.amount = 5;
    throng_trigger_id trigger = add_trigger(world, &def);
    for (int step = 0; step <= 60; step++) assert_near(damage_in(world, 1), step % 30 ? 0 : 5, 0);
    assert_names(EVENT(world, damage, damage, 0)->source, TRIGGER, trigger);
    throng_world_destroy(world);
}

TEST(a_volume_knocks_back_outward)
{
    throng_world *world = dummy_world(1);
    throng_agent_id agent = add_walker(world, 0, -1);
    throng_trigger_def def = ball(1);
    def.damage.knockback = 15;
    add_trigger(world, &def);
    run_steps(world, 60);
    assert_true(position_of(world, agent).z < -3 && position_of(world, agent).x == 0);
    throng_world_destroy(world);
}

TEST(a_volume_slows_those_inside)
{
    throng_world *world = small_world(2);
    add_prey(world, 30, 0);
    throng_agent_id mired = add_walker(world, 0, 5), unhindered = add_walker(world, 0, -5);
    throng_trigger_def def = ball(4);
    def.position.z = 5;
    def.damage.slow = 0.75f;
    add_trigger(world, &def);
    run_steps(world, 180);
    assert_near(position_of(world, mired).x / position_of(world, unhindered).x, 0.25, 0.03);
    throng_world_destroy(world);
}

TEST(a_volume_circles_its_carrier_credits_it_and_goes_with_it)
{
    throng_world *world = dummy_world(1);
    throng_target_id player = add_prey(world, 10, 0);
    add_walker(world, 13, 0);
    throng_trigger_def def = ball(0.1f);
    def.position.z = 3;
    def.carrier = throng_target_ref(player);
    def.orbit_speed = PI / 2;
    def.damage.amount = 1;
    add_trigger(world, &def);
    assert_near(damage_in(world, 53), 0, 0);
    assert_near(damage_in(world, 1), 1, 0);
    assert_names(EVENT(world, damage, damage, 0)->owner, TARGET, player);
    assert_ok(throng_target_destroy(world, player));
    run_steps(world, 1);
    assert_int_equal(throng_world_list(world, THRONG_KIND_TRIGGER, NULL, 0), 0);
    assert_false(EVENT(world, triggers, trigger, 0)->entered);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_leaves_by_relocation_death_or_despawning_and_when_the_volume_goes),
        cmocka_unit_test(the_events_keep_track_of_who_is_inside_as_a_crowd_runs_through),
        cmocka_unit_test(a_volume_hurts_those_in_its_mask_on_entry_and_at_each_interval),
        cmocka_unit_test(a_volume_knocks_back_outward),
        cmocka_unit_test(a_volume_slows_those_inside),
        cmocka_unit_test(a_volume_circles_its_carrier_credits_it_and_goes_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
