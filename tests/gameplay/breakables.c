// Doors and barricades.
#include "gameplay/common.h"

// A floor from -20 to 20 m, with a wall along Z at an X of 0. It has a door of 2 m in the middle, and maybe a gap at
// its end, 18 m away. Agents that come from -X want prey at an X of 8.
static throng_world *siege(float detour, bool has_gap, throng_prop_id *door)
{
    throng_world *world = small_world(20);
    throng_archetype_def def = throng_default_archetype_def();
    def.attack.swing.enabled = true;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    uint8_t tiles[40][40];
    memset(tiles, THRONG_TILE_OPEN, sizeof tiles);
    for (int row = 0; row < (has_gap ? 38 : 40); row++)
        if (row != 19 && row != 20) tiles[row][20] = THRONG_TILE_SOLID;
    throng_tile_grid_def grid = throng_default_tile_grid_def(40, 40);
    grid.origin = AT(-20, 0, -20);
    assert_ok(throng_world_add_tile_grid(world, &grid, (const uint8_t *)tiles, NULL));
    bake(world);
    throng_prop_def prop = throng_default_prop_def(THRONG_PROP_BREAKABLE);
    prop.position = AT(0.5f, 1, 0);
    prop.half_extents = AT(0.2f, 1, 1);
    prop.health = 100;
    prop.detour = detour;
    prop.user_data = 42;
    *door = add_prop(world, &prop);
    add_prey(world, 8, 0);
    return world;
}

static int32_t count_through(const throng_world *world)
{
    throng_query_def beyond = throng_default_query_def(THRONG_QUERY_BOX, AT(11.5f, 1, 0));
    beyond.half_extents = AT(10, 1, 20);
    int32_t count;
    assert_ok(throng_world_query(world, &beyond, NULL, 0, &count, NULL));
    return count;
}

TEST(those_that_a_door_stops_attack_it_until_it_breaks_and_then_go_through)
{
    throng_prop_id door;
    throng_world *world = siege(20, false, &door);
    add_walkers(world, -14, 0, 20, NULL);
    float dealt = 0;
    for (int step = 0; !EVENTS(world, breaks).count; step++) {
        assert_true(step < 900 && count_through(world) == 0);
        assert_near(prop_state(world, door).health, 100 - dealt, 0);
        dealt += damage_in(world, 1);
    }
    const throng_break_event *broken = EVENT(world, breaks, break, 0);
    assert_true(dealt == 100 && SAME_ID(broken->prop, door) && broken->user_data == 42);
    assert_int_equal(broken->source.kind, THRONG_KIND_AGENT);
    for (int step = 0; step < 600; step++) {
        run_steps(world, 1);
        assert_int_equal(EVENTS(world, breaks).count, 0);
    }
    assert_int_equal(count_through(world), 20);
    throng_world_destroy(world);
}

TEST(routes_weigh_breaking_against_going_round_and_wounds_tip_the_scale)
{
    // The way round is about 25 m longer.
    const struct {
        float detour, wounds;
        bool breaks;
    } cases[] = {{18, 0, true}, {32, 0, false}, {32, 60, true}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        throng_prop_id door;
        throng_world *world = siege(cases[i].detour, true, &door);
        throng_blow_def blow = throng_default_blow_def(cases[i].wounds);
        assert_ok(throng_prop_damage(world, door, &blow));
        add_walker(world, -8, 0);
        run_steps(world, 900);
        assert_int_equal(count_through(world), 1);
        assert_near(prop_state(world, door).health, cases[i].breaks ? 0 : 100, 0);
        throng_world_destroy(world);
    }
}

TEST(an_open_door_lets_them_pass_unharmed_and_closing_it_moves_them_out)
{
    throng_prop_id door;
    throng_world *world = siege(20, false, &door);
    throng_prop_def def = prop_def(world, door);
    def.open = true;
    assert_ok(throng_prop_set(world, door, &def));
    add_walker(world, -3, 0);
    run_steps(world, 120);
    assert_true(count_through(world) == 1 && prop_state(world, door).health == 100);
    throng_agent_id caught = add_walker(world, 0.4f, 0);
    def.open = false;
    assert_ok(throng_prop_set(world, door, &def));
    assert_near(position_of(world, caught).x, 0.3f - BODY, 0.02);
    run_steps(world, 60);
    assert_true(count_through(world) == 1 && prop_state(world, door).health < 100);
    throng_world_destroy(world);
}

TEST(a_repair_stands_a_broken_door_up_again_and_stops_at_whole)
{
    throng_prop_id door;
    throng_world *world = siege(20, false, &door);
    throng_blow_def blow = throng_default_blow_def(1000);
    assert_ok(throng_prop_damage(world, door, &blow));
    assert_ok(throng_prop_repair(world, door, 60));
    assert_near(prop_state(world, door).health, 60, 0);
    assert_ok(throng_prop_repair(world, door, 60));
    assert_near(prop_state(world, door).health, 100, 0);
    add_walker(world, -3, 0);
    run_steps(world, 180);
    assert_int_equal(count_through(world), 0);
    assert_refused(world, throng_prop_repair(world, door, NAN), THRONG_ERROR_ARGUMENT, "health");
    assert_ok(throng_prop_destroy(world, door));
    assert_refused(world, throng_prop_repair(world, door, 1), THRONG_ERROR_STALE_ID, "prop");
    run_steps(world, 180);
    assert_int_equal(count_through(world), 1);
    throng_world_destroy(world);
}

TEST(shots_and_blasts_harm_a_prop_only_when_they_are_meant_to)
{
    throng_prop_id door;
    throng_world *world = siege(20, false, &door);
    throng_shot_def shot = throng_default_shot_def(AT(-3, 1, 0), AT(1, 0, 0));
    throng_blast_def blast = throng_default_blast_def(shot.from, 5);
    blast.falloff = 0;
    for (int meant = 0; meant < 2; meant++) {
        shot.weapon.hurts_props = blast.hurts_props = meant;
        assert_ok(throng_world_fire(world, &shot, NULL));
        assert_ok(throng_world_blast(world, &blast));
        assert_near(prop_state(world, door).health, meant ? 80 : 100, 0);
    }
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(those_that_a_door_stops_attack_it_until_it_breaks_and_then_go_through),
        cmocka_unit_test(routes_weigh_breaking_against_going_round_and_wounds_tip_the_scale),
        cmocka_unit_test(an_open_door_lets_them_pass_unharmed_and_closing_it_moves_them_out),
        cmocka_unit_test(a_repair_stands_a_broken_door_up_again_and_stops_at_whole),
        cmocka_unit_test(shots_and_blasts_harm_a_prop_only_when_they_are_meant_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
