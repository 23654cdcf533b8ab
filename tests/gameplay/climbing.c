// Climbers: which walls they pile up against, the shape of a pile, and its collapse.
#include "gameplay/continuity.h"

enum { HORDE = 160, WALL_LAYER = 3 };
#define WALL_HEIGHT 3.5f

// A street 8 m wide, with a wall from X = 0 to 1 that reaches across it from Z = -4 to `wall_end`.
typedef struct street {
    float wall_end;
    throng_climbing_profile climbing;
} street;

static const street sealed = {4, {.enabled = true, .wall_mask = UINT32_MAX}};

// Adds the street, with the horde before the wall and its prey beyond.
static throng_target_id add_street(throng_world *world, street street)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.climbing = street.climbing;
    assert_ok(throng_archetype_set(world, WALKER, &def));
    add_box(world, AT(-40, -1, -4), AT(40, 0, 4));
    throng_collider_def wall = throng_default_collider_def(THRONG_SHAPE_BOX);
    wall.position = AT(0.5f, WALL_HEIGHT / 2, (street.wall_end - 4) / 2);
    wall.half_extents = AT(0.5f, WALL_HEIGHT / 2, (street.wall_end + 4) / 2);
    wall.layer = WALL_LAYER;
    assert_ok(throng_world_add_collider(world, &wall, NULL));
    bake(world);
    for (int i = 0; i < HORDE; i++) {
        int rank = i / 8, file = i % 8;
        add_walker(world, -1.5f - 0.9f * (float)rank, 0.9f * ((float)file - 3.5f));
    }
    return add_prey(world, 35, 0);
}

typedef struct horde_counts {
    int beyond_wall, off_ground; // The second counts only those before the wall.
    float top;                   // the highest feet
} horde_counts;

static horde_counts count_horde(const throng_world *world)
{
    throng_vec3 feet[HORDE];
    assert_ok(throng_agents_read(world, NULL, 0, HORDE, THRONG_AGENT_POSITION, feet, sizeof *feet, NULL));
    horde_counts counts = {0};
    for (int i = 0; i < HORDE; i++) {
        counts.beyond_wall += feet[i].x > 1;
        counts.off_ground += feet[i].x < 0 && feet[i].y > 0.1f;
        counts.top = fmaxf(counts.top, feet[i].y);
    }
    return counts;
}

// Runs a world, and returns the last counts with the highest feet of the whole run.
static horde_counts run_horde(throng_world *world, int seconds)
{
    horde_counts counts = {0};
    float top = 0;
    for (int i = 0; i < 6 * seconds; i++) {
        run_steps(world, 10);
        counts = count_horde(world);
        top = fmaxf(top, counts.top);
    }
    counts.top = top;
    return counts;
}

static horde_counts run_street(street street, bool is_stacking_on, int seconds)
{
    throng_world *world = small_world(HORDE);
    SET(world, stacking.enabled, is_stacking_on);
    add_street(world, street);
    horde_counts counts = run_horde(world, seconds);
    throng_world_destroy(world);
    return counts;
}

TEST(climbers_spill_over_a_wall_and_rise_no_higher_than_it_needs)
{
    horde_counts counts = run_street(sealed, false, 30);
    assert_true(counts.beyond_wall > HORDE / 2);
    assert_near(counts.top, WALL_HEIGHT, 0.5);
}

TEST(only_climbers_climb_unless_stacking_is_on_for_all)
{
    street walkers = sealed;
    walkers.climbing.enabled = false;
    assert_near(run_street(walkers, false, 10).top, 0, 0.01);
    assert_true(run_street(walkers, true, 20).beyond_wall > 0);
}

TEST(nobody_climbs_a_wall_outside_the_mask_or_one_with_a_way_round)
{
    street masked = sealed, open = sealed;
    masked.climbing.wall_mask = ~(1u << WALL_LAYER);
    open.wall_end = 1;
    assert_near(run_street(masked, false, 10).top, 0, 0.01);
    horde_counts round = run_street(open, false, 15);
    assert_true(round.top < 0.01f && round.beyond_wall > HORDE / 4);
}

TEST(a_pile_collapses_when_its_prey_comes_to_its_side)
{
    throng_world *world = small_world(HORDE);
    throng_target_id prey = add_street(world, sealed);
    assert_true(run_horde(world, 6).off_ground > 10);
    assert_ok(throng_target_set_position(world, prey, AT(-38, 0, 0)));
    assert_int_equal(run_horde(world, 10).off_ground, 0);
    throng_world_destroy(world);
}

TEST(knockback_takes_only_its_victim_off_a_pile)
{
    throng_world *world = small_world(HORDE);
    add_street(world, sealed);
    int in_pile = run_horde(world, 8).off_ground;
    throng_blast_def blast = throng_default_blast_def(AT(-1.5f, 2.5f, 0), 0.1f);
    blast.damage = (throng_damage){.knockback = 3};
    assert_ok(throng_world_blast(world, &blast));
    run_steps(world, 1);
    assert_in_range(EVENTS(world, damage).count, 1, 6);
    for (int i = 0; i < 12; i++) {
        run_steps(world, 10);
        assert_true(count_horde(world).off_ground > in_pile - 10);
    }
    throng_world_destroy(world);
}

static void add_sealed_street(throng_world *world) { add_street(world, sealed); }

static const repeatable_scene siege = {add_sealed_street, HORDE, 720};

TEST(each_thread_count_and_vector_width_gives_the_same_hash) { assert_same_hash_at_each_width(siege); }

TEST(snapshots_saves_and_recordings_continue_bit_for_bit) { assert_continues_bit_for_bit(siege); }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(climbers_spill_over_a_wall_and_rise_no_higher_than_it_needs),
        cmocka_unit_test(only_climbers_climb_unless_stacking_is_on_for_all),
        cmocka_unit_test(nobody_climbs_a_wall_outside_the_mask_or_one_with_a_way_round),
        cmocka_unit_test(a_pile_collapses_when_its_prey_comes_to_its_side),
        cmocka_unit_test(knockback_takes_only_its_victim_off_a_pile),
        cmocka_unit_test(each_thread_count_and_vector_width_gives_the_same_hash),
        cmocka_unit_test(snapshots_saves_and_recordings_continue_bit_for_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
