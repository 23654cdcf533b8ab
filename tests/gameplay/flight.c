// Flyers: hovering, walls below and above their ceiling, dives, and passing each other.
#include "gameplay/continuity.h"

static throng_archetype_def bat_def(float hover_height, float ceiling)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.flying = true;
    def.height = 0.6f;
    def.flight.hover_height = (throng_range){hover_height, hover_height};
    def.flight.ceiling = ceiling;
    return def;
}

// Bakes a floor of 60 by 40 m, with a wall 16 m long across its middle.
static void add_arena(throng_world *world, float wall_height)
{
    add_box(world, AT(-30, -1, -20), AT(30, 0, 20));
    add_box(world, AT(0, 0, -8), AT(1, wall_height, 8));
    bake(world);
}

TEST(a_flyer_rises_to_its_hover_height_at_its_climb_rate)
{
    throng_world *world = small_world(1);
    throng_archetype_def def = bat_def(6, 0);
    def.flight.climb_rate = 2;
    throng_agent_id bat = add_agent(world, add_kind(world, &def), AT(0, 0, 0));
    add_prey(world, 100, 0);
    float before = 0;
    for (int step = 0; step < 300; step++) {
        run_steps(world, 1);
        float y = position_of(world, bat).y;
        assert_true(y - before <= 2 * STEP * 1.001f);
        if (step == 119) assert_near(y, 4, 0.3);
        before = y;
    }
    assert_near(before, 6, 0.01);
    throng_world_destroy(world);
}

// Flies a bat with a ceiling of 6 m past the arena's wall, and returns where it crossed the line of the wall.
static throng_vec3 crossing_of_wall(float wall_height)
{
    throng_world *world = small_world(1);
    throng_archetype_def def = bat_def(2, 6);
    throng_archetype_id kind = add_kind(world, &def);
    add_arena(world, wall_height);
    throng_agent_id bat = add_agent(world, kind, AT(-15, 2, 0));
    add_prey(world, 15, 0);
    throng_vec3 crossing = {0};
    for (int step = 0; step < 1200; step++) {
        run_steps(world, 1);
        if (position_of(world, bat).x < 0.5f) crossing = position_of(world, bat);
    }
    assert_true(apart(position_of(world, bat), AT(15, 0, 0)) < 2);
    throng_world_destroy(world);
    return crossing;
}

TEST(a_flyer_goes_over_a_wall_below_its_ceiling_and_round_a_higher_one)
{
    throng_vec3 over = crossing_of_wall(5), round = crossing_of_wall(7);
    assert_true(over.y >= 5 && fabsf(over.z) < 2);
    assert_true(round.y < 3 && fabsf(round.z) > 8);
}

TEST(a_flyer_dives_to_strike_and_climbs_again_unless_dives_are_off)
{
    for (throng_bool dives = 0; dives < 2; dives++) {
        throng_world *world = small_world(1);
        throng_archetype_def def = bat_def(5, 0);
        def.attack.swing.enabled = true;
        def.attack.swing.cooldown = 3;
        def.flight.dives = dives;
        throng_agent_id bat = add_agent(world, add_kind(world, &def), AT(-6, 5, 0));
        add_prey(world, 0, 0);
        int hits = 0;
        float highest_after_hit = 0;
        for (int step = 0; step < 900; step++) {
            hits += damage_in(world, 1) > 0;
            if (hits) highest_after_hit = fmaxf(highest_after_hit, position_of(world, bat).y);
        }
        assert_true(dives ? hits >= 2 && highest_after_hit > 4.5f : hits == 0);
        throng_world_destroy(world);
    }
}

TEST(flyers_at_different_heights_pass_straight_over_each_other)
{
    throng_world *world = small_world(2);
    throng_agent_id bats[2];
    for (int i = 0; i < 2; i++) {
        float height = 2 + 2 * (float)i, x = i ? 10 : -10;
        throng_archetype_def def = bat_def(height, 0);
        bats[i] = add_agent(world, add_kind(world, &def), AT(x, height, 0));
        assert_ok(throng_agent_set_target_override(world, bats[i], add_destination(world, -3 * x, 0)));
    }
    for (int step = 0; step < 360; step++) {
        run_steps(world, 1);
        for (int i = 0; i < 2; i++) assert_near(position_of(world, bats[i]).z, 0, 0.05);
    }
    assert_true(position_of(world, bats[0]).x > 5 && position_of(world, bats[1]).x < -5);
    throng_world_destroy(world);
}

TEST(a_flyer_can_be_spawned_on_the_ground_of_a_pit)
{
    static const float heights[3][3] = {{4, 4, 4}, {4, 0, 4}, {4, 4, 4}};
    throng_world *world = small_world(1);
    throng_archetype_def def = bat_def(2, 0);
    throng_collider_def pit = throng_default_collider_def(THRONG_SHAPE_HEIGHTFIELD);
    pit.columns = pit.rows = 3;
    pit.spacing = 8;
    pit.heights = heights[0];
    assert_ok(throng_world_add_collider(world, &pit, NULL));
    throng_agent_id bat = add_agent(world, add_kind(world, &def), AT(8, 0, 8));
    assert_vec3(position_of(world, bat), AT(8, 0, 8), 1);
    throng_world_destroy(world);
}

enum { SWARM = 150 };

// A third of the swarm can cross the wall, a third goes round it, and a third has no hover height.
static void add_swarm(throng_world *world)
{
    throng_archetype_id kinds[3];
    for (int i = 0; i < 3; i++) {
        throng_archetype_def def = bat_def(i < 2 ? 2 : 0, i ? 0 : 6);
        def.flight.hover_height.max *= 2;
        def.attack.swing.enabled = true;
        kinds[i] = add_kind(world, &def);
    }
    add_arena(world, 5);
    add_prey(world, 6, 0);
    for (int i = 0; i < SWARM; i++) {
        int rank = i / 15, file = i % 15;
        add_agent(world, kinds[i % 3], AT(-4 - (float)rank, 1, (float)file - 7));
    }
}

static const repeatable_scene swarm = {add_swarm, SWARM, 420};

TEST(each_thread_count_and_vector_width_gives_the_same_hash) { assert_same_hash_at_each_width(swarm); }

TEST(snapshots_saves_and_recordings_continue_bit_for_bit) { assert_continues_bit_for_bit(swarm); }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flyer_rises_to_its_hover_height_at_its_climb_rate),
        cmocka_unit_test(a_flyer_goes_over_a_wall_below_its_ceiling_and_round_a_higher_one),
        cmocka_unit_test(a_flyer_dives_to_strike_and_climbs_again_unless_dives_are_off),
        cmocka_unit_test(flyers_at_different_heights_pass_straight_over_each_other),
        cmocka_unit_test(a_flyer_can_be_spawned_on_the_ground_of_a_pit),
        cmocka_unit_test(each_thread_count_and_vector_width_gives_the_same_hash),
        cmocka_unit_test(snapshots_saves_and_recordings_continue_bit_for_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
