// Health, death, blasts, knockback and status effects.
#include "gameplay/common.h"

static void strike(throng_world *world, throng_agent_id agent, throng_damage damage)
{
    throng_blow_def blow = throng_default_blow_def(0);
    blow.damage = damage;
    blow.direction = AT(3, 0, 0);
    assert_ok(throng_agent_damage(world, agent, &blow));
}

TEST(death_raises_one_event_with_the_user_data_and_the_last_position)
{
    throng_world *world = dummy_world(1);
    throng_agent_id agent = add_walker(world, 3, 4);
    throng_target_id player = add_prey(world, 20, 0);
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_USER_DATA, &(uint64_t){42}));
    throng_blow_def blow = throng_default_blow_def(60);
    blow.source = throng_target_ref(player);
    blow.damage.tag = 3;
    assert_ok(throng_agent_damage(world, agent, &blow));
    assert_near(health_of(world, agent), 40, 0);
    assert_ok(throng_agents_damage(world, &agent, 0, 3, &blow, NULL, 0));
    assert_false(throng_agent_alive(world, agent));
    run_steps(world, 1);
    assert_true(EVENTS(world, damage).count == 2 && EVENTS(world, deaths).count == 1);
    const throng_death_event *death = EVENT(world, deaths, death, 0);
    assert_true(SAME_ID(death->agent, agent) && death->user_data == 42 && death->tag == 3);
    assert_names(death->owner, TARGET, player);
    assert_vec3(death->position, AT(3, 0, 4), 0);
    run_steps(world, 1);
    assert_int_equal(EVENTS(world, deaths).count, 0);
    assert_near(health_of(world, add_walker(world, 0, 0)), WHOLE, 0);
    throng_world_destroy(world);
}

TEST(bulk_damage_takes_a_share_for_each_and_is_refused_whole)
{
    throng_world *world = dummy_world(3);
    throng_agent_id ids[3];
    add_walkers(world, 0, 0, 3, ids);
    throng_blow_def blow = throng_default_blow_def(10), bad = throng_default_blow_def(NAN);
    float shares[] = {0.5f, 2, NAN};
    assert_refused(world, throng_agents_damage(world, ids, sizeof *ids, 3, &blow, shares, sizeof *shares),
                   THRONG_ERROR_ARGUMENT, "shares[2]");
    assert_refused(world, throng_agent_damage(world, ids[0], &bad), THRONG_ERROR_ARGUMENT, "damage.amount");
    shares[2] = 10;
    assert_ok(throng_agents_damage(world, ids, sizeof *ids, 3, &blow, shares, sizeof *shares));
    assert_true(health_of(world, ids[0]) == 95 && health_of(world, ids[1]) == 80);
    assert_refused(world, throng_agents_damage(world, ids, sizeof *ids, 3, &blow, NULL, 0), THRONG_ERROR_STALE_ID,
                   "[2]");
    assert_near(damage_in(world, 1), 125, 0);
    throng_world_destroy(world);
}

TEST(health_can_be_written_and_an_invulnerable_agent_takes_nothing)
{
    throng_world *world = dummy_world(1);
    throng_agent_id agent = add_walker(world, 0, 0);
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_HEALTH, &(float){30}));
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_INVULNERABLE_TIME, &(float){0.5f}));
    run_steps(world, 29);
    strike(world, agent, (throng_damage){.amount = WHOLE, .knockback = 10});
    assert_near(damage_in(world, 1), 0, 0);
    assert_vec3(position_of(world, agent), AT(0, 0, 0), 0);
    strike(world, agent, (throng_damage){.amount = 10});
    assert_near(health_of(world, agent), 20, 0);
    throng_world_destroy(world);
}

TEST(a_blast_falls_off_to_the_surface_of_each_body_and_heeds_its_masks)
{
    throng_world *world = dummy_world(4);
    throng_archetype_def ally = dummy_def();
    ally.layer = 1;
    throng_agent_id middle = add_walker(world, 0, 0), halfway = add_walker(world, 2 + BODY, 0),
                    beyond = add_walker(world, 0, 4.01f + BODY),
                    spared = add_agent(world, add_kind(world, &ally), AT(-1, 0, 0));
    add_prey(world, 0, -3.5f);
    throng_blast_def blast = throng_default_blast_def(AT(0, 1, 0), 4);
    blast.damage = (throng_damage){.amount = 40, .knockback = 8};
    blast.falloff = 1;
    blast.hurt_mask = blast.target_mask = 1;
    assert_ok(throng_world_blast(world, &blast));
    assert_near(health_of(world, middle), 60, 1e-3);
    assert_near(health_of(world, halfway), 80, 1e-3);
    assert_true(health_of(world, beyond) == WHOLE && health_of(world, spared) == WHOLE);
    assert_vec3(vec3_field(world, halfway, THRONG_AGENT_VELOCITY), AT(4, 0, 0), 1e-3);
    assert_near(damage_in(world, 1), 40 + 20 + 10, 1e-3);
    assert_int_equal(EVENT(world, damage, damage, 2)->victim.kind, THRONG_KIND_TARGET);
    blast.position.x = NAN;
    assert_refused(world, throng_world_blast(world, &blast), THRONG_ERROR_ARGUMENT, "position");
    throng_world_destroy(world);
}

TEST(knockback_is_an_impulse_over_mass_that_passes_max_speed_and_decays)
{
    throng_world *world = dummy_world(3);
    throng_archetype_def heavy = dummy_def(), fixed = heavy;
    heavy.mass = 4;
    fixed.immovable = true;
    const throng_agent_id ids[] = {add_walker(world, 0, 0), add_agent(world, add_kind(world, &heavy), AT(0, 0, 5)),
                                   add_agent(world, add_kind(world, &fixed), AT(0, 0, 10))};
    const float speeds[] = {60, 15, 0};
    for (int i = 0; i < 3; i++) {
        strike(world, ids[i], (throng_damage){.knockback = 60});
        assert_vec3(vec3_field(world, ids[i], THRONG_AGENT_VELOCITY), AT(speeds[i], 0, 0), 1e-3);
    }
    run_steps(world, 120);
    for (int i = 0; i < 3; i++) {
        float free_run = speeds[i] / settings_of(world).combat.knockback_decay;
        assert_near(position_of(world, ids[i]).x, free_run, 0.1 * free_run);
        assert_vec3(vec3_field(world, ids[i], THRONG_AGENT_VELOCITY), AT(0, 0, 0), 1e-3);
    }
    throng_world_destroy(world);
}

TEST(a_body_that_is_knocked_back_shoves_those_that_it_meets)
{
    const float speeds[] = {20, 200};
    for (int i = 0; i < COUNT_OF(speeds); i++) {
        throng_world *world = dummy_world(3);
        throng_agent_id struck = add_walker(world, 0, 0), met = add_walker(world, 1.5f, 0),
                        aside = add_walker(world, 1.5f, 2);
        strike(world, struck, (throng_damage){.knockback = speeds[i]});
        run_steps(world, 90);
        assert_true(position_of(world, met).x > 1.5f + speeds[i] / 30);
        assert_true(position_of(world, struck).x < position_of(world, met).x);
        assert_vec3(position_of(world, aside), AT(1.5f, 0, 2), 0);
        throng_world_destroy(world);
    }
}

TEST(a_launch_throws_a_body_up_and_it_lands)
{
    throng_world *world = dummy_world(1);
    throng_agent_id agent = add_walker(world, 0, 0);
    strike(world, agent, (throng_damage){.launch = 8});
    float highest = 0;
    for (int step = 0; step < 150; step++) {
        run_steps(world, 1);
        highest = fmaxf(highest, position_of(world, agent).y);
    }
    assert_near(highest, 8 * 8 / (2 * settings_of(world).grounding.gravity), 0.1);
    assert_vec3(position_of(world, agent), AT(0, 0, 0), 0);
    assert_false(int_field(world, agent, THRONG_AGENT_ALOFT));
    throng_world_destroy(world);
}

TEST(a_body_keeps_its_knockback_while_it_is_in_the_air)
{
    throng_world *world = dummy_world(1);
    throng_agent_id agent = add_walker(world, 0, 0);
    strike(world, agent, (throng_damage){.knockback = 4, .launch = 8});
    run_steps(world, 30);
    assert_near(position_of(world, agent).x, 2, 0.01);
    throng_world_destroy(world);
}

static float speed_after(throng_world *world, throng_agent_id agent, int32_t steps)
{
    run_steps(world, steps);
    return vec3_length(vec3_field(world, agent, THRONG_AGENT_VELOCITY));
}

TEST(a_stun_stops_a_runner_and_the_later_end_counts)
{
    throng_world *world = small_world(1);
    add_prey(world, 30, 0);
    throng_agent_id agent = add_walker(world, 0, 0);
    float running = speed_after(world, agent, 90);
    strike(world, agent, (throng_damage){.stun_time = 2});
    strike(world, agent, (throng_damage){.stun_time = 0.1f});
    assert_near(speed_after(world, agent, 90), 0, 0.01);
    assert_near(float_field(world, agent, THRONG_AGENT_STUN_TIME), 0.5, 1e-3);
    assert_near(speed_after(world, agent, 120), running, 0.05);
    throng_world_destroy(world);
}

TEST(the_strongest_slow_counts_on_top_of_the_games_own_multiplier)
{
    throng_world *world = small_world(1);
    add_prey(world, 30, 0);
    throng_agent_id agent = add_walker(world, 0, 0);
    float running = speed_after(world, agent, 90);
    strike(world, agent, (throng_damage){.slow = 0.5f, .slow_time = 2});
    strike(world, agent, (throng_damage){.slow = 0.1f, .slow_time = 9});
    assert_ok(throng_agent_write(world, agent, THRONG_AGENT_SPEED_MULTIPLIER, &(float){0.8f}));
    assert_near(speed_after(world, agent, 90), 0.4 * running, 0.05);
    assert_near(float_field(world, agent, THRONG_AGENT_SPEED_MULTIPLIER), 0.8, 1e-6);
    assert_near(speed_after(world, agent, 120), 0.8 * running, 0.05);
    throng_world_destroy(world);
}

TEST(a_burn_takes_its_rate_for_its_time_and_its_kill_is_credited)
{
    throng_world *world = dummy_world(1);
    throng_agent_id agent = add_walker(world, 0, 0);
    strike(world, agent, (throng_damage){.burn = 20, .burn_time = 1.1f});
    strike(world, agent, (throng_damage){.burn = 5, .burn_time = 9});
    assert_near(damage_in(world, 180), 22, 1e-2);
    assert_near(health_of(world, agent), 78, 1e-2);
    strike(world, agent, (throng_damage){.burn = 1000, .burn_time = 1, .tag = 8});
    run_steps(world, 15);
    assert_int_equal(EVENT(world, deaths, death, 0)->tag, 8);
    throng_world_destroy(world);
}

TEST(with_report_only_the_rules_raise_events_and_only_the_game_does_damage)
{
    throng_world *world = dummy_world(1);
    SET(world, combat.report_only, true);
    throng_agent_id agent = add_walker(world, 0, 0);
    throng_shot_def shot = throng_default_shot_def(AT(5, 1, 0), AT(-1, 0, 0));
    assert_ok(throng_world_fire(world, &shot, NULL));
    assert_near(damage_in(world, 1), 10, 0);
    assert_near(health_of(world, agent), WHOLE, 0);
    strike(world, agent, (throng_damage){.amount = 10});
    assert_near(health_of(world, agent), 90, 0);
    throng_world_destroy(world);
}

// How far an idle agent slides from a knockback or a written velocity of 10 m/s, after some steps.
static float slide_after(int32_t steps, bool is_written, bool is_far)
{
    throng_world *world = dummy_world(1);
    if (is_far) assert_ok(throng_world_set_points_of_interest(world, &AT(1000, 0, 0), 0, 1));
    throng_agent_id agent = add_walker(world, 0, 0);
    run_steps(world, steps);
    throng_blow_def blow = throng_default_blow_def(1);
    blow.damage.knockback = 10;
    blow.direction = AT(1, 0, 0);
    if (is_written)
        WRITE(world, agent, VELOCITY, throng_vec3, 10, 0, 0);
    else
        assert_ok(throng_agent_damage(world, agent, &blow));
    run_steps(world, 180);
    float distance = position_of(world, agent).x;
    throng_world_destroy(world);
    return distance;
}

TEST(neither_falling_asleep_nor_a_low_tier_takes_away_a_knockback_or_a_written_velocity)
{
    assert_near(slide_after(0, false, false), 2, 0.1);
    for (int is_written = 0; is_written < 2; is_written++) {
        float expected = slide_after(0, is_written, false);
        assert_true(expected > 1);
        for (int32_t steps = 0; steps < 70; steps++) {
            assert_near(slide_after(steps, is_written, false), expected, 0.01);
            assert_near(slide_after(steps, is_written, true), expected, 0.15 * expected);
        }
    }
}

TEST(a_knocked_back_giant_passes_its_knockback_to_everyone_that_it_meets_in_one_step)
{
    enum { COUNT = 14 };
    throng_world *world = dummy_world(COUNT + 1);
    throng_archetype_def def = dummy_def();
    def.radius = 6;
    def.height = 1.8f;
    def.mass = 1000;
    throng_agent_id giant = add_agent(world, add_kind(world, &def), AT(0, 0, 0)), ids[COUNT];
    def = dummy_def();
    def.height = 14;
    throng_archetype_id pole = add_kind(world, &def);
    for (int i = 0; i < COUNT; i++) {
        float angle = 0.13f * ((float)i - 6.5f);
        ids[i] = add_agent(world, pole, AT(6.45f * cosf(angle), 0, 6.45f * sinf(angle)));
    }
    throng_blow_def blow = throng_default_blow_def(0);
    blow.damage.knockback = 20 * 1000;
    blow.direction = AT(1, 0, 0);
    assert_ok(throng_agent_damage(world, giant, &blow));
    run_steps(world, 1);
    for (int i = 0; i < COUNT; i++) assert_why(world, ids[i], "knocked back");
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(death_raises_one_event_with_the_user_data_and_the_last_position),
        cmocka_unit_test(bulk_damage_takes_a_share_for_each_and_is_refused_whole),
        cmocka_unit_test(health_can_be_written_and_an_invulnerable_agent_takes_nothing),
        cmocka_unit_test(a_blast_falls_off_to_the_surface_of_each_body_and_heeds_its_masks),
        cmocka_unit_test(knockback_is_an_impulse_over_mass_that_passes_max_speed_and_decays),
        cmocka_unit_test(a_body_that_is_knocked_back_shoves_those_that_it_meets),
        cmocka_unit_test(a_launch_throws_a_body_up_and_it_lands),
        cmocka_unit_test(a_body_keeps_its_knockback_while_it_is_in_the_air),
        cmocka_unit_test(a_stun_stops_a_runner_and_the_later_end_counts),
        cmocka_unit_test(the_strongest_slow_counts_on_top_of_the_games_own_multiplier),
        cmocka_unit_test(a_burn_takes_its_rate_for_its_time_and_its_kill_is_credited),
        cmocka_unit_test(with_report_only_the_rules_raise_events_and_only_the_game_does_damage),
        cmocka_unit_test(neither_falling_asleep_nor_a_low_tier_takes_away_a_knockback_or_a_written_velocity),
        cmocka_unit_test(a_knocked_back_giant_passes_its_knockback_to_everyone_that_it_meets_in_one_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
