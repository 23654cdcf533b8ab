// Swings and contact damage, against prey.
#include "gameplay/common.h"
#include "support/bytes.h"
#include "support/dice.h"

// The distance between the centres of an agent and prey that touch.
#define TOUCHING 0.9f

typedef struct duel {
    throng_world *world;
    throng_agent_id agent;
    throng_target_id prey;
} duel;

// Prey stands at the origin, and an agent that never moves a gap away along +X.
static duel start_duel(throng_archetype_def def, float gap)
{
    throng_world *world = small_world(4);
    throng_target_id prey = add_prey(world, 0, 0);
    return (duel){world, add_agent(world, add_kind(world, &def), AT(TOUCHING + gap, 0, 0)), prey};
}

// The swing has 18 steps of wind-up, 12 of recovery and 30 of cooldown.
static throng_archetype_def swinger(void)
{
    throng_archetype_def def = dummy_def();
    throng_swing_attack *swing = &def.attack.swing;
    swing->enabled = true;
    swing->damage = (throng_damage){.amount = 7, .knockback = 3, .tag = 5};
    swing->recovery = 0.2f;
    swing->cooldown = 0.5f;
    return def;
}

static throng_archetype_def toucher(void)
{
    throng_archetype_def def = dummy_def();
    def.attack.contact = (throng_contact_attack){true, {.amount = 1}, .interval = 0.25f};
    return def;
}

TEST(an_agent_is_harmless_by_default)
{
    duel fight = start_duel(throng_default_archetype_def(), 0);
    assert_near(damage_in(fight.world, 120), 0, 0);
    throng_world_destroy(fight.world);
}

TEST(a_swing_winds_up_hits_once_recovers_and_cools_down)
{
    duel fight = start_duel(swinger(), 0.45f);
    for (int step = 0; step < 180; step++) {
        run_steps(fight.world, 1);
        assert_int_equal(EVENTS(fight.world, attacks).count, step % 60 == 0);
        assert_int_equal(EVENTS(fight.world, damage).count, step % 60 == 18);
    }
    throng_world_destroy(fight.world);
}

TEST(damage_to_a_target_gives_the_attacker_the_amount_the_point_the_direction_and_the_knockback)
{
    duel fight = start_duel(swinger(), 0.3f);
    run_steps(fight.world, 1);
    assert_names(EVENT(fight.world, attacks, attack, 0)->attacker, AGENT, fight.agent);
    assert_names(EVENT(fight.world, attacks, attack, 0)->victim, TARGET, fight.prey);
    run_steps(fight.world, 18);
    const throng_damage_event *hit = EVENT(fight.world, damage, damage, 0);
    assert_names(hit->source, AGENT, fight.agent);
    assert_names(hit->victim, TARGET, fight.prey);
    assert_true(hit->amount == 7 && hit->knockback == 3 && hit->tag == 5 && hit->step == 19);
    assert_vec3(hit->point, AT(0.5f, 0.9f, 0), 1e-3);
    assert_vec3(hit->direction, AT(-1, 0, 0), 1e-3);
    throng_world_destroy(fight.world);
}

TEST(a_swing_needs_the_gap_between_the_bodies_to_be_within_reach)
{
    duel fight = start_duel(swinger(), 0.55f);
    assert_near(damage_in(fight.world, 60), 0, 0);
    throng_target_def giant = throng_default_target_def();
    giant.radius += 0.1f;
    assert_ok(throng_target_set(fight.world, fight.prey, &giant));
    assert_near(damage_in(fight.world, 60), 7, 0);
    throng_world_destroy(fight.world);
}

TEST(a_swing_misses_prey_that_has_left_or_is_gone)
{
    for (int way = 0; way < 3; way++) {
        duel fight = start_duel(swinger(), 0.3f);
        run_steps(fight.world, 10);
        assert_ok(way == 2 ? throng_target_destroy(fight.world, fight.prey)
                           : throng_target_set_position(fight.world, fight.prey, way ? AT(0, 2, 0) : AT(-0.3f, 0, 0)));
        assert_near(damage_in(fight.world, 120), 0, 0);
        throng_world_destroy(fight.world);
    }
}

TEST(a_stun_or_a_death_cuts_a_swing_short)
{
    for (int dies = 0; dies < 2; dies++) {
        duel fight = start_duel(swinger(), 0.3f);
        run_steps(fight.world, 10);
        throng_blow_def blow = throng_default_blow_def(dies ? WHOLE : 0);
        blow.damage.stun_time = 1;
        assert_ok(throng_agent_damage(fight.world, fight.agent, &blow));
        assert_near(damage_in(fight.world, 60), blow.damage.amount, 0);
        assert_near(damage_in(fight.world, 30), dies ? 0 : 7, 0);
        throng_world_destroy(fight.world);
    }
}

TEST(contact_damage_ticks_only_while_touching)
{
    duel fight = start_duel(toucher(), 0.01f);
    for (int step = 0; step < 60; step++) assert_near(damage_in(fight.world, 1), step % 15 == 0, 0);
    assert_ok(throng_target_set_position(fight.world, fight.prey, AT(-0.3f, 0, 0)));
    assert_near(damage_in(fight.world, 60), 0, 0);
    throng_world_destroy(fight.world);
}

TEST(swings_and_contact_damage_combine)
{
    throng_archetype_def def = swinger();
    def.attack.contact = toucher().attack.contact;
    duel fight = start_duel(def, 0.01f);
    assert_near(damage_in(fight.world, 120), 2 * 7 + 8, 0);
    throng_world_destroy(fight.world);
}

TEST(one_that_holds_its_place_swings_at_prey_that_comes_within_reach)
{
    duel fight = start_duel(swinger(), 0.3f);
    assert_ok(throng_agent_write(fight.world, fight.agent, THRONG_AGENT_HOLD_POSITION, &(throng_bool){true}));
    assert_near(damage_in(fight.world, 60), 7, 0);
    throng_world_destroy(fight.world);
}

TEST(a_destination_and_disabled_prey_are_not_attacked)
{
    for (int disabled = 0; disabled < 2; disabled++) {
        throng_archetype_def def = swinger();
        def.attack.contact = toucher().attack.contact;
        duel fight = start_duel(def, 0.01f);
        throng_target_def target = throng_default_target_def();
        target.destination = !disabled;
        target.enabled = !disabled;
        assert_ok(throng_target_set(fight.world, fight.prey, &target));
        assert_near(damage_in(fight.world, 60), 0, 0);
        throng_world_destroy(fight.world);
    }
}

TEST(the_front_of_a_crowd_that_has_gone_to_sleep_keeps_attacking)
{
    throng_world *world = small_world(150);
    throng_archetype_def def = throng_default_archetype_def();
    def.attack.contact = toucher().attack.contact;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    add_prey(world, 0, 0);
    add_walkers(world, 2, -7, 150, NULL);
    run_steps(world, 900);
    assert_true(stats_of(world).dormant > 75);
    // Seven bodies fit round the prey, and each ticks four times a second.
    assert_in_range(damage_in(world, 60), 5 * 4, 7 * 4);
    throng_world_destroy(world);
}

TEST(a_target_with_health_dies_once_frees_its_hunters_and_can_be_revived)
{
    throng_world *world = small_world(4);
    throng_archetype_def biter = throng_default_archetype_def();
    biter.attack.contact.enabled = true;
    assert_ok(throng_archetype_set(world, WALKER, &biter));
    throng_target_def def = throng_default_target_def(), read = def;
    def.health = 4.5f * biter.attack.contact.damage.amount;
    throng_target_id prey, next = add_prey(world, 200, 0);
    assert_ok(throng_target_create(world, &def, &prey));
    throng_agent_id ids[4];
    add_walkers(world, 2, 0, 4, ids);
    for (int life = 0; life < 2; life++) {
        int32_t blows = 0;
        for (int step = 0; step < 900 && !(step && EVENTS(world, deaths).count); step++) {
            run_steps(world, 1);
            blows += EVENTS(world, damage).count;
        }
        assert_true(blows == 5 && EVENTS(world, deaths).count == 1);
        const throng_death_event *death = EVENT(world, deaths, death, 0);
        assert_true(SAME_ID(death->target, prey) && !death->agent.generation && death->owner.kind == THRONG_KIND_AGENT);
        assert_ok(throng_target_get(world, prey, &read, NULL));
        assert_true(read.health == 0 && !read.enabled);
        bytes saved = save_of(world);
        assert_ok(throng_world_load(world, saved.data, saved.size));
        free(saved.data);
        assert_near(damage_in(world, 10), 0, 0);
        assert_true(SAME_ID(target_field(world, ids[0], THRONG_AGENT_TARGET), next));
        assert_ok(throng_target_set(world, prey, &def));
    }
    throng_world_destroy(world);
}

// Has an attacker with the default swing, but for its pace, chase an agent or a target that walks away at a share of
// its speed. Returns the hits of 20 seconds.
static int32_t hits_in_pursuit(float speed, float share, float yaw, bool prey_is_agent, float pace)
{
    throng_world *world = small_world(2);
    throng_archetype_def def = throng_default_archetype_def();
    def.movement.max_speed = (throng_range){speed, speed};
    def.attack.swing.enabled = true;
    def.attack.swing.pace = pace;
    def.attack.hostile_mask = 2;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    add_walker(world, 0, 0);
    throng_vec3 way = {sinf(yaw), 0, cosf(yaw)}, at = vec3_scale(way, 2), velocity = vec3_scale(way, share * speed);
    throng_target_id prey = {0};
    if (prey_is_agent) {
        throng_archetype_def runner = dummy_def();
        runner.layer = 1;
        runner.health = 1e6f;
        throng_agent_id agent = add_agent(world, add_kind(world, &runner), at);
        WRITE(world, agent, DRIVE, throng_drive, THRONG_DRIVE_VELOCITY);
        assert_ok(throng_agent_write(world, agent, THRONG_AGENT_VELOCITY, &velocity));
    } else {
        prey = add_prey(world, at.x, at.z);
    }
    int32_t hits = 0;
    for (int step = 0; step < 1200; step++) {
        at = vec3_add(at, vec3_scale(velocity, STEP));
        if (!prey_is_agent) assert_ok(throng_target_set_position(world, prey, at));
        run_steps(world, 1);
        hits += EVENTS(world, damage).count;
    }
    throng_world_destroy(world);
    return hits;
}

TEST(a_faster_attacker_lands_its_swings_on_prey_that_walks_away_unless_they_root_it)
{
    dice dice = 1;
    for (int i = 0; i < 24; i++) {
        float speed = roll_between(&dice, 2.5f, 7), share = roll_between(&dice, 0.4f, 0.88f);
        int32_t hits = hits_in_pursuit(speed, share, roll_between(&dice, 0, 6.28f), i % 2, 0.5f);
        assert_that(hits >= 6, "case %d: %d hits at %g m/s, on prey at %g of that", i, hits, (double)speed,
                    (double)share);
    }
    assert_int_equal(hits_in_pursuit(5, 0.8f, 0, false, 0), 0);
    assert_int_equal(hits_in_pursuit(5, 0.8f, 0, true, 0), 0);
}

TEST(prey_that_steps_aside_or_back_in_the_wind_up_dodges_a_faster_attacker)
{
    for (int is_back = 0; is_back < 2; is_back++) {
        throng_world *world = small_world(1);
        throng_archetype_def def = throng_default_archetype_def();
        def.movement.max_speed = (throng_range){6, 6};
        def.attack.swing.enabled = true;
        assert_ok(throng_archetype_set(world, WALKER, &def));
        add_walker(world, -1.3f, 0);
        throng_target_id prey = add_prey(world, 0, 0);
        for (int step = 0; !EVENTS(world, attacks).count; step++) {
            assert_true(step < 120);
            run_steps(world, 1);
        }
        for (int step = 1; (float)step * STEP < def.attack.swing.wind_up + 0.1f; step++) {
            float moved = 5.5f * STEP * (float)step;
            assert_ok(throng_target_set_position(world, prey, is_back ? AT(moved, 0, 0) : AT(0, 0, moved)));
            assert_near(damage_in(world, 1), 0, 0);
        }
        throng_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_is_harmless_by_default),
        cmocka_unit_test(a_swing_winds_up_hits_once_recovers_and_cools_down),
        cmocka_unit_test(damage_to_a_target_gives_the_attacker_the_amount_the_point_the_direction_and_the_knockback),
        cmocka_unit_test(a_swing_needs_the_gap_between_the_bodies_to_be_within_reach),
        cmocka_unit_test(a_swing_misses_prey_that_has_left_or_is_gone),
        cmocka_unit_test(a_stun_or_a_death_cuts_a_swing_short),
        cmocka_unit_test(contact_damage_ticks_only_while_touching),
        cmocka_unit_test(swings_and_contact_damage_combine),
        cmocka_unit_test(one_that_holds_its_place_swings_at_prey_that_comes_within_reach),
        cmocka_unit_test(a_destination_and_disabled_prey_are_not_attacked),
        cmocka_unit_test(the_front_of_a_crowd_that_has_gone_to_sleep_keeps_attacking),
        cmocka_unit_test(a_target_with_health_dies_once_frees_its_hunters_and_can_be_revived),
        cmocka_unit_test(a_faster_attacker_lands_its_swings_on_prey_that_walks_away_unless_they_root_it),
        cmocka_unit_test(prey_that_steps_aside_or_back_in_the_wind_up_dodges_a_faster_attacker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
