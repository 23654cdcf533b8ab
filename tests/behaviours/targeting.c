// Which targets are chased and by whom, and what an agent reports of its journey.
#include "behaviours/common.h"

static throng_target_id prey_with(rig *rig, point at, float priority, int32_t layer)
{
    throng_target_def def = throng_default_target_def();
    def.priority = priority;
    def.layer = layer;
    return rig_target(rig, def, at);
}

static bool holds_slot(const rig *rig, throng_target_id target)
{
    throng_target_state state = {.size = sizeof state};
    rig_must(rig, throng_target_get_state(rig->world, target, &state, NULL));
    return state.slot >= 0;
}

// Agent 0 stands frozen at the origin, so that its distances are what the test makes them.
static rig *open_chooser(int32_t slots, uint32_t target_mask)
{
    rig *rig = rig_open();
    rig->settings.targeting = (throng_targeting_settings){slots, .hysteresis = 0.25f, .interval = 0.25f};
    rig_apply_settings(rig);
    throng_archetype_def def = throng_default_archetype_def();
    def.target_mask = target_mask;
    throng_spawn_def frozen = rig_kind(rig, &def, NO_TARGET);
    frozen.speed_multiplier = 0;
    rig_spawn(rig, frozen, ORIGIN);
    return rig;
}

static bool comes_to_choose(rig *rig, throng_target_id target)
{
    rig_run(rig, 1);
    return goes_for(rig, 0, target);
}

TEST(slots_go_to_the_nearest_and_the_most_important)
{
    rig *rig = open_chooser(2, UINT32_MAX);
    throng_target_id far = rig_prey(rig, (point){40, 0}), middle = rig_prey(rig, (point){0, 20}),
                     near = rig_prey(rig, (point){-10, 0});
    rig_step(rig);
    assert_true(holds_slot(rig, near) && holds_slot(rig, middle) && !holds_slot(rig, far));
    throng_target_id important = prey_with(rig, (point){0, -60}, 20, 0);
    rig_step(rig);
    assert_true(holds_slot(rig, near) && holds_slot(rig, important) && !holds_slot(rig, middle));
    assert_int_equal(stats_of(rig).targets, 4);
    assert_int_equal(stats_of(rig).active_targets, 2);
    rig_close(rig);
}

// With one slot the slot's hysteresis decides, and with two the agent's.
TEST(a_rival_must_be_clearly_better_to_take_a_slot_or_an_agent)
{
    for (int slots = 1; slots <= 2; slots++) {
        rig *rig = open_chooser(slots, UINT32_MAX);
        throng_target_id held = rig_prey(rig, (point){20, 0}), rival = rig_prey(rig, (point){-30, 0});
        assert_true(comes_to_choose(rig, held));
        rig_move_target(rig, rival, (point){-17, 0});
        assert_true(comes_to_choose(rig, held));
        assert_int_equal(holds_slot(rig, rival), slots == 2);
        rig_move_target(rig, rival, (point){-14, 0});
        assert_true(comes_to_choose(rig, rival));
        rig_close(rig);
    }
}

TEST(priority_divides_distance)
{
    for (int priority = 2; priority <= 4; priority += 2) {
        rig *rig = open_chooser(8, UINT32_MAX);
        throng_target_id near = rig_prey(rig, (point){5, 0}), far = prey_with(rig, (point){-15, 0}, (float)priority, 0);
        assert_true(comes_to_choose(rig, priority == 2 ? near : far));
        rig_close(rig);
    }
}

TEST(the_choice_goes_by_route_and_not_by_the_straight_line)
{
    rig *rig = open_chooser(8, UINT32_MAX);
    rig_build(rig, room_with_wall((box){2, -15, 3, 15}));
    rig_prey(rig, (point){5, 0});
    assert_true(comes_to_choose(rig, rig_prey(rig, (point){-12, 0})));
    rig_close(rig);
}

TEST(the_mask_hides_targets_of_other_layers)
{
    rig *rig = open_chooser(8, 1u << 31);
    prey_with(rig, (point){3, 0}, 1, 0);
    assert_true(comes_to_choose(rig, NO_TARGET));
    assert_true(comes_to_choose(rig, prey_with(rig, (point){20, 0}, 1, 31)));
    rig_close(rig);
}

TEST(an_override_beats_the_choice_until_it_is_cleared)
{
    rig *rig = open_chooser(8, UINT32_MAX);
    throng_target_id near = rig_prey(rig, (point){3, 0}), far = rig_prey(rig, (point){-20, 0});
    rig_write(rig, 0, THRONG_AGENT_TARGET_OVERRIDE, &far);
    assert_true(comes_to_choose(rig, far));
    rig_write(rig, 0, THRONG_AGENT_TARGET_OVERRIDE, &NO_TARGET);
    assert_true(comes_to_choose(rig, near));
    rig_close(rig);
}

TEST(removing_or_disabling_a_target_frees_its_agents)
{
    rig *rig = open_chooser(8, UINT32_MAX);
    throng_target_id first = rig_prey(rig, (point){3, 0}), second = rig_prey(rig, (point){-20, 0});
    assert_true(comes_to_choose(rig, first));
    rig_must(rig, throng_target_destroy(rig->world, first));
    assert_false(goes_for(rig, 0, first));
    rig_step(rig);
    assert_true(goes_for(rig, 0, second));

    throng_target_def def = throng_default_target_def();
    rig_must(rig, throng_target_get(rig->world, second, &def, NULL));
    def.enabled = false;
    rig_must(rig, throng_target_set(rig->world, second, &def));
    rig_step(rig);
    assert_true(goes_for(rig, 0, NO_TARGET));
    assert_false(holds_slot(rig, second));
    rig_close(rig);
}

static throng_travel travel_after(rig *rig, double seconds)
{
    rig_run(rig, seconds);
    return rig_int(rig, 0, THRONG_AGENT_TRAVEL);
}

TEST(a_traveller_moves_arrives_and_sets_off_again_when_its_destination_moves)
{
    rig *rig = rig_open();
    throng_target_id destination = rig_destination(rig, ORIGIN);
    spawn_person(rig, (point){-8, 0});
    for (int leg = 1; leg <= 2; leg++) {
        assert_int_equal(travel_after(rig, 1), THRONG_TRAVEL_MOVING);
        assert_int_equal(rig->agents[0].arrivals, leg - 1);
        assert_int_equal(travel_after(rig, 5), THRONG_TRAVEL_ARRIVED);
        assert_int_equal(rig->agents[0].arrivals, leg);
        rig_move_target(rig, destination, (point){8, 0});
    }
    rig_close(rig);
}

TEST(reaching_prey_raises_no_arrival_event)
{
    rig *rig = rig_open();
    rig_prey(rig, ORIGIN);
    spawn_person(rig, (point){-4, 0});
    assert_int_equal(travel_after(rig, 4), THRONG_TRAVEL_ARRIVED);
    assert_int_equal(rig->agents[0].arrivals, 0);
    rig_close(rig);
}

TEST(a_caged_traveller_is_blocked_until_it_is_let_out)
{
    rig *rig = rig_open();
    rig_destination(rig, (point){20, 0});
    spawn_person(rig, ORIGIN);
    group cage = spawn_cage(rig, ORIGIN);
    assert_int_equal(travel_after(rig, 6), THRONG_TRAVEL_BLOCKED);
    assert_int_equal(rig->agents[0].arrivals, 0);
    FOR_EACH(i, cage) relocate(rig, i, (point){-10, 2.0 * i});
    assert_int_equal(travel_after(rig, 2), THRONG_TRAVEL_MOVING);
    assert_at_least(rig->agents[0].at.x, 3);
    rig_close(rig);
}

TEST(without_a_route_an_agent_goes_as_near_as_it_can_unless_told_to_stay)
{
    for (int stay = 0; stay < 2; stay++) {
        rig *rig = rig_open();
        rig_build(rig, room_with_wall((box){0, -20, 1, 20}));
        rig_destination(rig, (point){5, 0.5});
        throng_archetype_def def = throng_default_archetype_def();
        def.behaviour.stay_without_route = stay;
        const point start = {-8, 6}, nearest = {-0.5, 0.5};
        spawn_one(rig, &def, start);
        assert_int_equal(travel_after(rig, 6), THRONG_TRAVEL_NO_ROUTE);
        assert_at_most(distance(rig->agents[0].at, stay ? start : nearest), stay ? 0.3 : 1);
        assert_int_equal(rig->agents[0].arrivals, 0);

        rig_build(rig, room_with_wall((box){0, -20, 1, 4}));
        assert_int_equal(travel_after(rig, 8), THRONG_TRAVEL_ARRIVED);
        assert_int_equal(rig->agents[0].arrivals, 1);
        rig_close(rig);
    }
}

TEST(the_state_runs_from_idle_through_approaching_to_pressing)
{
    rig *rig = rig_open();
    int agent = spawn_person(rig, (point){-8, 0});
    throng_archetype_def inert = inert_archetype();
    int unsteered = spawn_one(rig, &inert, (point){8, 0});
    rig_run(rig, 1);
    assert_int_equal(rig_int(rig, agent, THRONG_AGENT_STATE), THRONG_STATE_IDLE);

    throng_target_id prey = rig_prey(rig, ORIGIN);
    throng_approach_behaviour approach = throng_default_archetype_def().behaviour.approach;
    double pressing_from = TOUCHING_PREY + approach.standoff + approach.arrival_distance;
    rig_run(rig, 0.5);
    while (rig->time < 5) {
        rig_step(rig);
        double beyond = point_length(rig->agents[agent].at) - pressing_from;
        // The state was decided before the step's move.
        if (fabs(beyond) < 0.1) continue;
        assert_int_equal(rig_int(rig, agent, THRONG_AGENT_STATE),
                         beyond > 0 ? THRONG_STATE_APPROACHING : THRONG_STATE_PRESSING);
    }
    assert_int_equal(rig_int(rig, agent, THRONG_AGENT_STATE), THRONG_STATE_PRESSING);
    assert_true(goes_for(rig, unsteered, prey));
    assert_int_equal(rig_int(rig, unsteered, THRONG_AGENT_STATE), THRONG_STATE_IDLE);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_go_to_the_nearest_and_the_most_important),
        cmocka_unit_test(a_rival_must_be_clearly_better_to_take_a_slot_or_an_agent),
        cmocka_unit_test(priority_divides_distance),
        cmocka_unit_test(the_choice_goes_by_route_and_not_by_the_straight_line),
        cmocka_unit_test(the_mask_hides_targets_of_other_layers),
        cmocka_unit_test(an_override_beats_the_choice_until_it_is_cleared),
        cmocka_unit_test(removing_or_disabling_a_target_frees_its_agents),
        cmocka_unit_test(a_traveller_moves_arrives_and_sets_off_again_when_its_destination_moves),
        cmocka_unit_test(reaching_prey_raises_no_arrival_event),
        cmocka_unit_test(a_caged_traveller_is_blocked_until_it_is_let_out),
        cmocka_unit_test(without_a_route_an_agent_goes_as_near_as_it_can_unless_told_to_stay),
        cmocka_unit_test(the_state_runs_from_idle_through_approaching_to_pressing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
