// The inspector's panels, its sentence, and behaviour isolation.
#include "debug/inspector.h"
#include "support/fixture.h"
#include "support/scene.h"

static throng_inspection inspect(const throng_world *world, throng_agent_id agent)
{
    throng_inspection inspection = {.size = sizeof inspection};
    assert_ok(throng_world_inspect(world, agent, &inspection, NULL));
    return inspection;
}

#define assert_why(world, agent, part)                   \
    do {                                                 \
        throng_inspection found = inspect(world, agent); \
        assert_mentions(found.why, part);                \
    } while (0)

// Changes the first archetype.
#define SET_WALKER(world, path, value)                                 \
    do {                                                               \
        throng_archetype_def walker = throng_default_archetype_def();  \
        assert_ok(throng_archetype_get(world, WALKER, &walker, NULL)); \
        walker.path = (value);                                         \
        assert_ok(throng_archetype_set(world, WALKER, &walker));       \
    } while (0)

// Returns whether the agent updated in the last step.
static bool check_trace(const throng_world *world, int32_t slot)
{
    const inspected_agent agent = thg_inspected_agent_at(world, slot, true);
    assert_true(agent.traced);
    if (!agent.trace.due) return false;
    // Turns are handed out, events taken and the level met after the update.
    if (world->crowd.agents.turn_change_steps[agent.id.index] == world->last_step.number &&
        agent.def->behaviour.approach.turn_taking.enabled)
        return false;
    steering_state traced = agent.trace.steering_after;
    // A detour begins where the body meets its obstacle.
    if (agent.steering->flags & ~traced.flags & STEERING_DETOURING) return false;
    traced.flags = (traced.flags & ~(uint32_t)(STEERING_EVENTS | STEERING_STILL_CRUSHED)) |
                   (agent.steering->flags & STEERING_STILL_CRUSHED);
    assert_memory_equal(&traced, agent.steering, sizeof traced);
    assert_int_equal((agent.trace.body_after.status ^ agent.body->status) & ~(uint32_t)(STATUS_ALOFT | STATUS_CLIMBING),
                     0);
    assert_int_equal(agent.trace.body_after.heading, agent.body->heading);
    return true;
}

TEST(inspecting_repeats_the_step_and_changes_nothing)
{
    throng_world_def def = small_world_def(SCENE_CAPACITY);
    scene watched = {.thinning = 20}, plain = watched;
    assert_ok(throng_world_create(&def, &watched.world, NULL));
    assert_ok(throng_world_create(&def, &plain.world, NULL));
    int32_t updates = 0;
    while (!scene_is_over(&watched)) {
        uint64_t steps = throng_world_step_count(watched.world);
        assert_ok(scene_continue(&watched));
        assert_ok(scene_continue(&plain));
        bool stepped = throng_world_step_count(watched.world) > steps;
        for (int32_t slot = 0; (stepped || !watched.prey_has_moved) && slot < throng_agent_count(watched.world);
             slot++) {
            throng_inspection panels = inspect(watched.world, agents_id_at(&watched.world->crowd.agents, slot));
            assert_int_equal(panels.intent.storage_slot, slot);
            assert_that(panels.why[0] && panels.why[strlen(panels.why) - 1] == '.', "\"%s\" is no sentence",
                        panels.why);
            if (stepped) updates += check_trace(watched.world, slot);
        }
        assert_int_equal(throng_world_hash(watched.world), throng_world_hash(plain.world));
    }
    assert_true(updates > 10000);
    throng_world_destroy(watched.world);
    throng_world_destroy(plain.world);
}

TEST(the_panels_of_a_lone_chaser)
{
    throng_world *world = small_world(1);
    throng_archetype_def def = throng_default_archetype_def();
    strcpy(def.name, "zombie");
    strcpy(def.movement.name, "shamble");
    strcpy(def.behaviour.name, "hungry");
    def.behaviour.retreat.enabled = true;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    throng_target_def prey = throng_default_target_def();
    strcpy(prey.name, "100%s %n");
    prey.position.x = 20;
    assert_ok(throng_target_create(world, &prey, NULL));
    throng_agent_id agent = add_walker(world, 0, 0);
    run_steps(world, 60);

    throng_inspection panels = inspect(world, agent);
    const throng_intent_panel *intent = &panels.intent;
    assert_true(panels.has_agent && panels.traced && !panels.coasted && intent->has_standoff);
    assert_string_equal(intent->archetype, "zombie");
    assert_string_equal(intent->movement_profile, "shamble");
    assert_string_equal(intent->behaviour_profile, "hungry");
    assert_true(intent->target_slot == 0 && intent->state == THRONG_STATE_APPROACHING && intent->awareness == 1);
    assert_int_equal(intent->facing_source, THRONG_BEHAVIOUR_APPROACH);
    assert_near(intent->target_distance, 20 - intent->position.x, 1e-4);
    assert_near(intent->standoff_point.x, 20 - 0.9f - def.behaviour.approach.standoff, 1e-3);
    assert_near(intent->standoff_distance, intent->standoff_point.x - intent->position.x, 0.1);
    const throng_vec2 stages[] = {panels.facing.goal, panels.facing.movement, panels.facing.desired,
                                  panels.facing.forward};
    for (int i = 0; i < COUNT_OF(stages); i++) assert_near(stages[i].x, 1, 1e-3);
    assert_near(panels.steering.behaviours[THRONG_BEHAVIOUR_APPROACH].magnitude, 1, 1e-3);
    assert_near(panels.steering.result.direction.x, 1, 1e-3);
    assert_int_equal(panels.steering.behaviours[THRONG_BEHAVIOUR_RETREAT].silence, THRONG_SILENCE_CONDITION_UNMET);
    assert_int_equal(panels.steering.behaviours[THRONG_BEHAVIOUR_ORBIT].silence, THRONG_SILENCE_OFF);
    assert_int_equal(panels.dormancy.candidacy, THRONG_CANDIDACY_MOVING);
    assert_near(panels.dormancy.movement, 3.5 / 60, 1e-3);
    assert_true(panels.flow.status == THRONG_FLOW_STATUS_INVALID && panels.flow.bake_version == 0);
    assert_mentions(panels.why, "heading straight for \"100%s %n\"");
    throng_world_destroy(world);
}

TEST(the_targets_panel_needs_no_agent)
{
    throng_world *world = small_world(1);
    for (int i = 0; i < 10; i++) add_prey(world, 0, 0);
    run_steps(world, 1);
    throng_inspection panels = inspect(world, (throng_agent_id){0});
    assert_true(!panels.has_agent && panels.targets.registered == 10 && panels.targets.active == 8);
    throng_error error;
    assert_error(throng_world_inspect(world, (throng_agent_id){0, 1}, &panels, &error), THRONG_ERROR_STALE_ID, &error,
                 "no live agent");
    panels.size = 4;
    assert_error(throng_world_inspect(world, (throng_agent_id){0}, &panels, &error), THRONG_ERROR_ARGUMENT, &error,
                 "size is 4");
    throng_world_destroy(world);
}

TEST(a_trace_outlives_churn_but_not_a_change_of_rules)
{
    throng_world *world = small_world(3);
    throng_target_id prey = add_prey(world, 0, 20);
    throng_agent_id ids[3] = {add_walker(world, 0, 0), add_walker(world, 0, 0.85f), add_walker(world, 9, 9)};
    assert_ok(throng_agent_write(world, ids[1], THRONG_AGENT_SPEED_MULTIPLIER, &(float){0}));
    assert_false(inspect(world, ids[0]).traced);
    run_steps(world, 4);
    throng_inspection before = inspect(world, ids[2]), blocked = inspect(world, ids[0]);
    assert_true(SAME_ID(blocked.steering.blocker, ids[1]));
    assert_mentions(blocked.why, "agent 1 on its way to target 0");

    assert_ok(throng_agent_despawn(world, ids[1]));
    throng_agent_id heir = add_walker(world, 50, 50);
    assert_ok(throng_target_set_position(world, prey, (throng_vec3){-30, 0, 0}));
    assert_int_equal(heir.index, ids[1].index);
    assert_int_equal(inspect(world, heir).steering.result.silence, THRONG_SILENCE_UNTRACED);
    assert_int_equal(inspect(world, ids[0]).steering.blocker.generation, 0);
    throng_inspection after = inspect(world, ids[2]);
    assert_true(after.traced && after.steering.result.direction.x == before.steering.result.direction.x);

    SET(world, traffic.time_gap, 1);
    assert_false(inspect(world, ids[2]).traced);
    run_steps(world, 1);
    assert_ok(throng_world_reserve(world, 99));
    assert_false(inspect(world, ids[2]).traced);
    run_steps(world, 1);
    assert_ok(throng_target_destroy(world, prey));
    assert_false(inspect(world, ids[2]).traced);
    throng_world_destroy(world);
}

TEST(a_jam_shows_sleepers_and_a_pile_shows_surrender)
{
    throng_world *world = small_world(100);
    throng_agent_id ids[100];
    add_prey(world, 4.5f, 4.5f);
    add_walkers(world, 0, 0, 100, ids);
    int candidates = 0, sleepers = 0;
    for (int step = 0; step < 2000 && !sleepers; step++) {
        run_steps(world, 1);
        for (int i = 0; i < 100; i++) {
            throng_inspection panels = inspect(world, ids[i]);
            const throng_dormancy_panel *dormancy = &panels.dormancy;
            if (dormancy->candidacy == THRONG_CANDIDACY_BLOCKED) {
                candidates++;
                assert_in_range(dormancy->window_steps, 1, dormancy->steps_needed);
                assert_true(dormancy->wants_to_move &&
                            dormancy->anchor_distance <= dormancy->settings.distance_threshold);
            }
            if (!dormancy->asleep || panels.steering.result.silence != THRONG_SILENCE_ASLEEP) continue;
            sleepers++;
            assert_near(dormancy->window_steps, dormancy->steps_needed, 1);
            assert_near(vec2_length(dormancy->frozen_direction), 1, 1e-5);
            assert_mentions(panels.why, "asleep");
        }
    }
    assert_true(candidates > 0 && sleepers > 0);

    assert_ok(throng_agents_relocate(world, ids, sizeof *ids, 12, &(throng_vec3){-20, 0, 0}, 0, 0));
    run_steps(world, 1);
    throng_inspection panels = inspect(world, ids[0]);
    assert_true(panels.surrender.surrendered && panels.dormancy.wants_to_move);
    assert_near(panels.surrender.neighbours, 11, 0);
    assert_mentions(panels.why, "surrendered");
    throng_world_destroy(world);
}

TEST(a_far_agent_coasts_and_skips_behaviours)
{
    throng_world *world = small_world(1);
    SET_WALKER(world, behaviour.catch_up.enabled, true);
    add_prey(world, 900, 0);
    throng_agent_id agent = add_walker(world, 0, 0);
    run_steps(world, 16);
    int coasts = 0;
    for (int step = 0; step < 8; step++) {
        run_steps(world, 1);
        throng_inspection panels = inspect(world, agent);
        coasts += panels.coasted;
        assert_int_equal(panels.steering.behaviours[THRONG_BEHAVIOUR_CATCH_UP].silence, THRONG_SILENCE_SKIPPED_BY_LOD);
    }
    assert_in_range(coasts, 4, 7);
    throng_world_destroy(world);
}

TEST(the_flow_panel_shows_the_cell_and_its_route)
{
    throng_world *world = small_world(1);
    add_courtyard(world, 2);
    throng_target_def prey = throng_default_target_def();
    prey.position = (throng_vec3){17.5f, 2, 9.5f};
    assert_ok(throng_target_create(world, &prey, NULL));
    throng_spawn_def spawn = throng_default_spawn_def(WALKER);
    throng_agent_id agent;
    assert_ok(throng_agent_spawn(world, &spawn, (throng_vec3){7.5f, 2, 9.5f}, &agent));
    run_steps(world, 3);

    throng_inspection panels = inspect(world, agent);
    const throng_flow_panel *flow = &panels.flow;
    throng_cell goal = {.size = sizeof goal};
    assert_ok(throng_surface_find_cell(throng_world_surface(world), prey.position, &goal, NULL));
    assert_int_equal(flow->status, THRONG_FLOW_STATUS_FLOW);
    assert_true(flow->field_slot == 0 && flow->goal_cell == goal.index && flow->bake_version == 1 && !flow->building);
    assert_int_equal(flow->reachable_cells, 20 * 20 - 4 * 4);
    assert_int_equal(flow->unreachable_cells, 0);
    assert_true(flow->columns == 20 && flow->rows == 20 && flow->column == 7 && flow->row == 9 && flow->cell >= 0);
    assert_true(flow->surface_height == 2 && flow->height_above == 0 && flow->direction.z < -0.5f);
    assert_int_equal(flow->links, 0x7c);
    assert_mentions(panels.why, "following the route");

    SET(world, navigation.enabled, false);
    run_steps(world, 60);
    assert_int_equal(inspect(world, agent).flow.field_slot, -1);
    throng_world_destroy(world);
}

TEST(the_sentence_names_the_cause)
{
    throng_world *world = small_world(1);
    throng_agent_id agent = add_walker(world, 0, 0);
    run_steps(world, 2);
    assert_why(world, agent, "It wanders, since the world has no targets.");
    add_prey(world, 6, 0);
    SET_WALKER(world, target_mask, 2);
    run_steps(world, 2);
    assert_why(world, agent, "its target mask allows none");
    SET_WALKER(world, target_mask, 1);
    SET_WALKER(world, behaviour.awareness.sight_distance, 2);
    run_steps(world, 2);
    assert_why(world, agent, "beyond its sight of 2 m");
    SET_WALKER(world, behaviour.awareness.sight_distance, 100);
    SET_WALKER(world, behaviour.approach.weight, 0);
    run_steps(world, 20);
    assert_why(world, agent, "since approach is turned off");
    SET_WALKER(world, behaviour.orbit.enabled, true);
    run_steps(world, 2);
    assert_why(world, agent, "wants to circle it at 5 m");
    SET_WALKER(world, behaviour.orbit.enabled, false);
    SET_WALKER(world, behaviour.approach.weight, 1);
    SET(world, dormancy.enabled, false);
    run_steps(world, 180);
    assert_why(world, agent, "It is pressing on target 0.");
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_TARGET_OVERRIDE,
                                 (throng_target_id[]){add_destination(world, 0, 0)}));
    run_steps(world, 240);
    assert_why(world, agent, "It has arrived at target 1");
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_HOLD_POSITION, &(throng_bool){true}));
    run_steps(world, 2);
    assert_why(world, agent, "It holds its position.");
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_SPEED_MULTIPLIER, &(float){0}));
    assert_why(world, agent, "frozen");
    SET_WALKER(world, immovable, true);
    assert_why(world, agent, "immovable");
    throng_world_destroy(world);
}

// A world in which every behaviour but idle motion steers the first agent, and idle motion steers the last.
static throng_world *all_behaviours(throng_agent_id ids[3])
{
    throng_world *world = small_world(3);
    throng_archetype_def def = throng_default_archetype_def();
    throng_behaviour_profile *profile = &def.behaviour;
    profile->retreat.enabled = profile->group_pull.enabled = profile->catch_up.enabled = profile->orbit.enabled = true;
    profile->awareness.sight_distance = 20;
    def.movement.max_speed = (throng_range){0.01f, 0.01f};
    assert_ok(throng_archetype_set(world, WALKER, &def));
    add_prey(world, 0, 6);
    for (int i = 0; i < 3; i++) ids[i] = add_walker(world, i < 2 ? 0.85f * (float)i : 25, 0);
    return world;
}

TEST(isolation_runs_only_the_behaviours_that_it_names)
{
    const uint32_t all = (1 << BEHAVIOUR_COUNT) - 1;
    for (throng_isolation isolation = 0; throng_isolation_name(isolation); isolation++) {
        throng_agent_id ids[3];
        throng_world *world = all_behaviours(ids);
        assert_ok(throng_world_isolate(world, isolation));
        run_steps(world, 30);
        uint32_t steering = 0, isolated = 0;
        for (throng_behaviour behaviour = 0; throng_behaviour_name(behaviour); behaviour++) {
            throng_inspection panels = inspect(world, ids[behaviour == THRONG_BEHAVIOUR_IDLE ? 2 : 0]);
            assert_int_equal(panels.isolation, isolation);
            steering |= (uint32_t)(panels.steering.behaviours[behaviour].magnitude > 0) << behaviour;
            isolated |= (uint32_t)(panels.steering.behaviours[behaviour].silence == THRONG_SILENCE_ISOLATED)
                        << behaviour;
            bool named = strstr(throng_isolation_name(isolation), throng_behaviour_name(behaviour));
            bool alone = isolation >= THRONG_ISOLATE_APPROACH && isolation <= THRONG_ISOLATE_ORBIT;
            assert_int_equal(steering >> behaviour & 1, named == alone);
        }
        assert_int_equal(steering ^ isolated, all);
        assert_refused(world, throng_world_isolate(world, 10), THRONG_ERROR_ARGUMENT, "isolation is 10");
        throng_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inspecting_repeats_the_step_and_changes_nothing),
        cmocka_unit_test(the_panels_of_a_lone_chaser),
        cmocka_unit_test(the_targets_panel_needs_no_agent),
        cmocka_unit_test(a_trace_outlives_churn_but_not_a_change_of_rules),
        cmocka_unit_test(a_jam_shows_sleepers_and_a_pile_shows_surrender),
        cmocka_unit_test(a_far_agent_coasts_and_skips_behaviours),
        cmocka_unit_test(the_flow_panel_shows_the_cell_and_its_route),
        cmocka_unit_test(the_sentence_names_the_cause),
        cmocka_unit_test(isolation_runs_only_the_behaviours_that_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
