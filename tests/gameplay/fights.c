// Agents against agents, ranged attacks, and who notices whom.
#include "gameplay/common.h"

enum { RED = 0, BLUE = 1 };

static throng_archetype_def soldier_def(void)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.behaviour.idle.enabled = false;
    def.attack.hostile_mask = 1 << BLUE;
    def.attack.aggro_radius = 6;
    def.attack.swing.enabled = true;
    def.attack.swing.damage.amount = WHOLE / 2;
    return def;
}

static throng_archetype_def archer_def(float shot_speed)
{
    throng_archetype_def def = soldier_def();
    def.attack.swing.enabled = false;
    def.attack.ranged.enabled = true;
    def.attack.ranged.spread_deg = 0;
    def.attack.ranged.weapon.speed = shot_speed;
    def.attack.ranged.weapon.range = 8;
    def.attack.ranged.weapon.damage = (throng_damage){.amount = 30, .tag = 5};
    return def;
}

// The world's first archetype is a blue dummy.
static throng_world *battlefield(int32_t capacity)
{
    throng_world *world = small_world(capacity);
    throng_archetype_def def = dummy_def();
    def.layer = BLUE;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    return world;
}

static throng_agent_id add_fighter(throng_world *world, throng_archetype_def def, float x, float z)
{
    return add_agent(world, add_kind(world, &def), AT(x, 0, z));
}

static throng_agent_id hostile_of(const throng_world *world, throng_agent_id agent)
{
    throng_agent_id hostile;
    assert_ok(throng_agent_read(world, agent, THRONG_AGENT_HOSTILE, &hostile, NULL));
    return hostile;
}

#define RUN_UNTIL(world, kind)                                     \
    for (int steps = 0; !EVENTS(world, kind).count; steps++) {     \
        assert_that(steps < 900, "nothing came among the " #kind); \
        run_steps(world, 1);                                       \
    }

TEST(a_soldier_breaks_off_kills_is_credited_and_resumes_its_route)
{
    throng_world *world = battlefield(4);
    throng_agent_id soldier = add_fighter(world, soldier_def(), 0, 0), victim = add_walker(world, 12, 5),
                    bystander = add_walker(world, 12, -9);
    add_destination(world, 30, 0);
    SET(world, events.attention, true);
    RUN_UNTIL(world, attention)
    run_steps(world, 1);
    assert_why(world, soldier, "hostile agent");
    RUN_UNTIL(world, attacks)
    assert_names(EVENT(world, attacks, attack, 0)->victim, AGENT, victim);
    assert_near(health_of(world, victim), WHOLE, 0);
    assert_int_equal(int_field(world, soldier, THRONG_AGENT_STATE), THRONG_STATE_FIGHTING);
    RUN_UNTIL(world, deaths)
    assert_names(EVENT(world, deaths, death, 0)->owner, AGENT, soldier);
    run_steps(world, 600);
    assert_true(apart(position_of(world, soldier), AT(30, 0, 0)) < 1.5f);
    assert_near(health_of(world, bystander), WHOLE, 0);
    throng_world_destroy(world);
}

TEST(it_keeps_its_hostile_until_another_is_much_nearer)
{
    throng_world *world = battlefield(4);
    throng_archetype_def def = soldier_def();
    def.movement.max_speed = (throng_range){0, 0};
    throng_agent_id soldier = add_fighter(world, def, 0, 0), first = add_walker(world, 5, 0),
                    second = add_walker(world, -6, 0);
    const struct {
        float second_x;
        throng_agent_id picked;
    } turns[] = {{-6, first}, {-4.8f, first}, {-2, second}};
    for (int i = 0; i < COUNT_OF(turns); i++) {
        assert_ok(throng_agent_relocate(world, second, AT(turns[i].second_x, 0, 0), 1));
        run_steps(world, 60);
        assert_true(SAME_ID(hostile_of(world, soldier), turns[i].picked));
    }
    throng_world_destroy(world);
}

TEST(it_passes_over_a_nearer_hostile_behind_a_wall)
{
    for (int is_baked = 0; is_baked < 2; is_baked++) {
        throng_world *world = battlefield(4);
        throng_agent_id soldier = add_fighter(world, soldier_def(), 0, 0), hidden = add_walker(world, 1.6f, 0),
                        open = add_walker(world, -5, 0);
        add_wall(world, 0.8f);
        if (is_baked) bake(world);
        run_steps(world, 30);
        assert_true(SAME_ID(hostile_of(world, soldier), open));
        run_steps(world, 600);
        assert_true(!throng_agent_alive(world, open) && health_of(world, hidden) == WHOLE);
        throng_world_destroy(world);
    }
}

TEST(an_archer_stands_off_and_its_arrow_names_it)
{
    throng_world *world = battlefield(4);
    throng_archetype_def def = archer_def(20);
    def.attack.aggro_radius = 15;
    throng_agent_id archer = add_fighter(world, def, 0, 0), victim = add_walker(world, 14, 0);
    throng_projectile arrow = {.size = sizeof arrow};
    int32_t count = 0;
    for (int step = 0; !count && step < 600; step++) {
        run_steps(world, 1);
        assert_ok(throng_projectiles_read(world, &arrow, 1, &count, NULL));
    }
    assert_names(arrow.owner, AGENT, archer);
    RUN_UNTIL(world, damage)
    const throng_damage_event *hit = EVENT(world, damage, damage, 0);
    assert_names(hit->source, PROJECTILE, arrow.id);
    assert_names(hit->owner, AGENT, archer);
    assert_true(hit->tag == 5 && health_of(world, victim) == WHOLE - 30);
    assert_near(apart(position_of(world, archer), position_of(world, victim)), 7.5, 1);
    throng_world_destroy(world);
}

TEST(an_archer_shoots_prey_past_its_friends_and_not_through_a_wall)
{
    for (int is_walled = 0; is_walled < 2; is_walled++) {
        throng_world *world = battlefield(4);
        throng_archetype_def def = archer_def(0);
        def.immovable = true;
        add_fighter(world, def, 0, 0);
        throng_agent_id ally = add_fighter(world, dummy_def(), 2, 0);
        add_prey(world, 6, 0);
        if (is_walled) add_wall(world, 4);
        assert_int_equal(damage_in(world, 120) > 0, !is_walled);
        assert_near(health_of(world, ally), WHOLE, 0);
        throng_world_destroy(world);
    }
}

TEST(in_report_only_mode_a_fight_takes_no_health)
{
    throng_world *world = battlefield(4);
    SET(world, combat.report_only, true);
    add_fighter(world, soldier_def(), 0, 0);
    throng_agent_id victim = add_walker(world, 2, 0);
    assert_true(damage_in(world, 400) > WHOLE && health_of(world, victim) == WHOLE);
    throng_world_destroy(world);
}

TEST(acquiring_and_losing_prey_or_a_hostile_each_raise_one_event)
{
    for (int is_prey = 0; is_prey < 2; is_prey++) {
        throng_world *world = battlefield(4);
        SET(world, events.attention, true);
        throng_archetype_def def = soldier_def();
        def.behaviour.awareness.sight_distance = 6;
        def.attack.swing.enabled = false;
        throng_archetype_def blind = dummy_def();
        blind.layer = BLUE;
        blind.target_mask = 0;
        throng_agent_id watcher = add_fighter(world, def, 0, 0), hostile = add_fighter(world, blind, 100, 0);
        throng_target_id prey = add_prey(world, -100, 0);
        for (int turn = 0; turn < 3; turn++) {
            throng_vec3 at = {turn == 1 ? 4 : 200, 0, 0};
            assert_ok(is_prey ? throng_target_set_position(world, prey, at)
                              : throng_agent_relocate(world, hostile, at, 1));
            int32_t events = 0;
            for (int step = 0; step < 600; step++) {
                run_steps(world, 1);
                events += EVENTS(world, attention).count;
                if (!EVENTS(world, attention).count) continue;
                const throng_attention_event *event = EVENT(world, attention, attention, 0);
                assert_true(SAME_ID(event->agent, watcher) && event->acquired == (turn == 1));
                assert_int_equal(event->quarry.kind, is_prey ? THRONG_KIND_TARGET : THRONG_KIND_AGENT);
            }
            assert_int_equal(events, turn > 0);
        }
        throng_world_destroy(world);
    }
}

TEST(two_armies_fight_to_the_end_with_no_target_and_the_larger_wins)
{
    enum { REDS = 150, BLUES = 90 };
    throng_world *world = small_world(REDS + BLUES);
    throng_archetype_def def = soldier_def();
    def.attack.aggro_radius = 30;
    def.attack.swing.damage.amount = WHOLE / 4;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    def.layer = BLUE;
    def.attack.hostile_mask = 1 << RED;
    throng_archetype_id blue = add_kind(world, &def);
    throng_agent_id ids[REDS + BLUES];
    add_walkers(world, 0, 0, REDS + BLUES, ids);
    assert_ok(throng_agents_write(world, ids, sizeof *ids, BLUES, THRONG_AGENT_ARCHETYPE, &blue, 0));
    run_steps(world, 60 * 60);
    for (int i = 0; i < BLUES; i++) assert_false(throng_agent_alive(world, ids[i]));
    assert_in_range(throng_agent_count(world), 30, REDS - 20);
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_soldier_breaks_off_kills_is_credited_and_resumes_its_route),
        cmocka_unit_test(it_keeps_its_hostile_until_another_is_much_nearer),
        cmocka_unit_test(it_passes_over_a_nearer_hostile_behind_a_wall),
        cmocka_unit_test(an_archer_stands_off_and_its_arrow_names_it),
        cmocka_unit_test(an_archer_shoots_prey_past_its_friends_and_not_through_a_wall),
        cmocka_unit_test(in_report_only_mode_a_fight_takes_no_health),
        cmocka_unit_test(acquiring_and_losing_prey_or_a_hostile_each_raise_one_event),
        cmocka_unit_test(two_armies_fight_to_the_end_with_no_target_and_the_larger_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
