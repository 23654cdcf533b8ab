// Directors and spawners.
#include "gameplay/common.h"

typedef struct show {
    throng_world *world;
    throng_director_id director;
    throng_spawner_id spawner;
} show;

// Adds a director with one spawner: a rectangle of 40 m round the origin.
static show open_show(int32_t capacity, throng_director_def def)
{
    show made = {.world = dummy_world(capacity)};
    assert_ok(throng_director_create(made.world, &def, &made.director));
    throng_spawner_def where = throng_default_spawner_def(made.director);
    where.shape = THRONG_SPAWNER_RECTANGLE;
    where.half_extents = AT(20, 0, 20);
    assert_ok(throng_spawner_create(made.world, &where, &made.spawner));
    return made;
}

static throng_director_state state_of(show *self)
{
    throng_director_state state = {.size = sizeof state};
    assert_ok(throng_director_get_state(self->world, self->director, &state, NULL));
    return state;
}

static int32_t alive_after(show *self, int32_t steps)
{
    run_steps(self->world, steps);
    return state_of(self).alive;
}

static void kill_some(throng_world *world, int32_t count)
{
    throng_agent_id ids[64];
    throng_blow_def blow = throng_default_blow_def(WHOLE);
    assert_ok(throng_agents_read(world, NULL, 0, count, THRONG_AGENT_ID, ids, sizeof *ids, NULL));
    assert_ok(throng_agents_damage(world, ids, sizeof *ids, count, &blow, NULL, 0));
}

TEST(one_shot_spawns_a_batch_and_another_at_each_trigger_and_the_surplus_waits)
{
    throng_director_def def = throng_default_director_def(THRONG_DIRECT_ONE_SHOT, WALKER);
    def.max_per_step = 4;
    def.user_data = 42;
    show own = open_show(64, def);
    assert_true(alive_after(&own, 1) == 4 && state_of(&own).waiting == 6);
    const throng_population_event *spawn = EVENT(own.world, spawns, population, 3);
    assert_true(spawn->user_data == 42 && SAME_ID(spawn->director, own.director) &&
                throng_agent_alive(own.world, spawn->agent));
    assert_int_equal(alive_after(&own, 60), 10);
    assert_ok(throng_director_trigger(own.world, own.director));
    assert_ok(throng_director_trigger(own.world, own.director));
    assert_int_equal(alive_after(&own, 60), 30);
    throng_world_destroy(own.world);
}

TEST(continuous_keeps_its_rate_and_saves_up_no_burst_at_its_limit)
{
    throng_director_def def = throng_default_director_def(THRONG_DIRECT_CONTINUOUS, WALKER);
    def.rate = 7;
    def.max_alive = 20;
    show own = open_show(64, def);
    assert_int_equal(alive_after(&own, 120), 14);
    assert_int_equal(alive_after(&own, 600), 20);
    kill_some(own.world, 20);
    assert_int_equal(alive_after(&own, 60), 7);
    assert_refused(own.world, throng_director_trigger(own.world, own.director), THRONG_ERROR_STATE, "one-shot");
    def.enabled = false;
    assert_ok(throng_director_set(own.world, own.director, &def));
    assert_int_equal(alive_after(&own, 60), 7);
    throng_world_destroy(own.world);
}

TEST(maintain_replaces_only_its_own_agents_wherever_they_are)
{
    throng_director_def def = throng_default_director_def(THRONG_DIRECT_MAINTAIN, WALKER);
    def.max_alive = 30;
    show own = open_show(64, def);
    assert_int_equal(alive_after(&own, 1), 30);
    throng_agent_id far = EVENT(own.world, spawns, population, 0)->agent;
    assert_ok(throng_agent_relocate(own.world, far, AT(5000, 0, 0), 1));
    assert_ok(throng_agent_despawn(own.world, add_walker(own.world, 50, 0)));
    assert_true(alive_after(&own, 5) == 30 && state_of(&own).spawned == 30);
    assert_ok(throng_agent_despawn(own.world, far));
    kill_some(own.world, 9);
    // This agent takes an index that one of the director's agents had.
    assert_ok(throng_agent_despawn(own.world, add_walker(own.world, 50, 0)));
    assert_int_equal(state_of(&own).alive, 20);
    assert_true(alive_after(&own, 5) == 30 && throng_agent_count(own.world) == 30);
    throng_world_destroy(own.world);
}

static int32_t endings_in(throng_world *world, int32_t steps)
{
    int32_t count = 0;
    for (int32_t step = 0; step < steps; step++) {
        run_steps(world, 1);
        count += EVENTS(world, encounters).count;
    }
    return count;
}

TEST(an_encounter_spawns_its_total_and_ends_once_when_the_last_is_gone)
{
    throng_director_def def = throng_default_director_def(THRONG_DIRECT_ENCOUNTER, WALKER);
    def.total = 12;
    show own = open_show(64, def);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(alive_after(&own, 60), 5);
        kill_some(own.world, 5);
        assert_true(endings_in(own.world, 300) == 0 && state_of(&own).alive == 7);
        kill_some(own.world, 7);
        assert_true(endings_in(own.world, 60) == 1 && state_of(&own).finished && state_of(&own).spawned == 12);
        assert_ok(throng_director_trigger(own.world, own.director));
    }
    throng_world_destroy(own.world);
}

TEST(the_ramp_grows_with_time_up_to_its_limit)
{
    throng_director_def def = throng_default_director_def(THRONG_DIRECT_MAINTAIN, WALKER);
    def.max_alive = 10;
    def.ramp = 60;
    def.ramp_limit = 3;
    show own = open_show(64, def);
    assert_int_equal(alive_after(&own, 63), 20);
    assert_true(alive_after(&own, 200) == 30 && state_of(&own).difficulty == 3);
    throng_world_destroy(own.world);
}

TEST(a_full_world_makes_a_director_wait_and_lose_nobody)
{
    show own = open_show(6, throng_default_director_def(THRONG_DIRECT_ONE_SHOT, WALKER));
    assert_true(alive_after(&own, 3) == 6 && state_of(&own).failures == 3);
    assert_ok(throng_world_reserve(own.world, 64));
    assert_int_equal(alive_after(&own, 1), 10);
    throng_world_destroy(own.world);
}

static throng_director_def batch_of(int32_t count)
{
    throng_director_def def = throng_default_director_def(THRONG_DIRECT_ONE_SHOT, WALKER);
    def.batch = def.max_per_step = count;
    return def;
}

TEST(archetypes_and_spawners_are_drawn_by_weight)
{
    throng_director_def def = batch_of(800);
    show own = open_show(800, def);
    throng_archetype_def other = dummy_def();
    def.mix[5] = (throng_mix_entry){add_kind(own.world, &other), 3};
    assert_ok(throng_director_set(own.world, own.director, &def));
    throng_spawner_def ring = throng_default_spawner_def(own.director);
    ring.radius = (throng_range){100, 110};
    ring.weight = 4;
    assert_ok(throng_spawner_create(own.world, &ring, NULL));
    assert_int_equal(alive_after(&own, 1), 800);
    int32_t others = 0, in_ring = 0;
    for (int32_t i = 0; i < 800; i++) {
        const throng_population_event *spawn = EVENT(own.world, spawns, population, i);
        float range = apart(spawn->position, AT(0, 0, 0));
        assert_true((range >= 100 && range <= 110) || fmaxf(fabsf(spawn->position.x), fabsf(spawn->position.z)) <= 20);
        others += spawn->archetype.index == 2;
        in_ring += range >= 100;
    }
    assert_near(others, 600, 40);
    assert_near(in_ring, 640, 40);
    throng_world_destroy(own.world);
}

TEST(a_spawner_of_points_follows_its_target_and_waits_for_a_free_one)
{
    show own = open_show(8, batch_of(3));
    throng_spawner_def where = throng_default_spawner_def(own.director);
    where.shape = THRONG_SPAWNER_POINTS;
    where.point_count = 2;
    where.points[1].x = 3;
    where.position.z = 5;
    where.follow = add_prey(own.world, 100, 0);
    assert_ok(throng_spawner_set(own.world, own.spawner, &where));
    assert_int_equal(alive_after(&own, 1), 2);
    throng_vec3 sum =
        vec3_add(EVENT(own.world, spawns, population, 0)->position, EVENT(own.world, spawns, population, 1)->position);
    assert_vec3(sum, AT(203, 0, 10), 0);
    assert_int_equal(alive_after(&own, 30), 2);
    assert_ok(throng_target_set_position(own.world, where.follow, AT(200, 0, 0)));
    assert_int_equal(alive_after(&own, 1), 3);
    assert_ok(throng_target_destroy(own.world, where.follow));
    assert_ok(throng_director_trigger(own.world, own.director));
    assert_int_equal(alive_after(&own, 30), 3);
    throng_world_destroy(own.world);
}

// Walls at an X of -10 and of 10 shut off the ends, a pillar and a crate stand between, and a square is on screen.
TEST(spots_are_walkable_reachable_free_and_off_screen)
{
    show own = open_show(200, batch_of(200));
    add_box(own.world, AT(-20, -1, -15), AT(20, 0, 15));
    add_box(own.world, AT(-6, 0, -12), AT(-2, 9, -8));
    add_wall(own.world, -10);
    add_wall(own.world, 10);
    bake(own.world);
    throng_prop_def crate = throng_default_prop_def(THRONG_PROP_PUSHABLE);
    crate.position = AT(4, 0.5f, -10);
    crate.half_extents = AT(2, 0.5f, 2);
    add_prop(own.world, &crate);
    add_prey(own.world, 0, 0);
    throng_view view = view_from_above(0, 8, 8);
    assert_ok(throng_world_set_views(own.world, &view, 0, 1));
    throng_spawner_def where = throng_default_spawner_def(own.director);
    assert_ok(throng_spawner_get(own.world, own.spawner, &where, NULL));
    where.off_screen = true;
    assert_ok(throng_spawner_set(own.world, own.spawner, &where));
    throng_vec3 spots[200];
    int32_t count = 0;
    for (int step = 0; step < 60; step++) {
        run_steps(own.world, 1);
        for (int32_t i = 0; i < EVENTS(own.world, spawns).count; i++) {
            throng_vec3 at = spots[count++] = EVENT(own.world, spawns, population, i)->position;
            assert_true(fabsf(at.x) < 10 - 0.9f * BODY && fabsf(at.z) < 15 && fabsf(at.y) < 0.01f);
            assert_true(fmaxf(fabsf(fabsf(at.x) - 4), fabsf(at.z + 10)) > 2.25f);
            assert_true(fmaxf(fabsf(at.x), fabsf(at.z - 8)) > 4 + BODY);
            for (int32_t other = 0; other < count - 1; other++) assert_true(apart(at, spots[other]) > 2 * BODY - 1e-3f);
        }
    }
    assert_int_equal(count, 200);
    throng_world_destroy(own.world);
}

TEST(the_agents_of_a_director_that_is_removed_live_on_and_count_for_no_other)
{
    throng_director_def def = batch_of(10);
    show own = open_show(64, def);
    run_steps(own.world, 1);
    assert_ok(throng_director_destroy(own.world, own.director));
    assert_refused(own.world, throng_spawner_destroy(own.world, own.spawner), THRONG_ERROR_STALE_ID, "spawner");
    throng_spawner_def orphan = throng_default_spawner_def(own.director);
    assert_refused(own.world, throng_spawner_create(own.world, &orphan, NULL), THRONG_ERROR_STALE_ID, "director");
    assert_ok(throng_director_create(own.world, &def, &own.director));
    kill_some(own.world, 10);
    assert_int_equal(alive_after(&own, 1), 0);
    def.mix[0].weight = NAN;
    assert_refused(own.world, throng_director_set(own.world, own.director, &def), THRONG_ERROR_ARGUMENT, "mix[0]");
    throng_world_destroy(own.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_shot_spawns_a_batch_and_another_at_each_trigger_and_the_surplus_waits),
        cmocka_unit_test(continuous_keeps_its_rate_and_saves_up_no_burst_at_its_limit),
        cmocka_unit_test(maintain_replaces_only_its_own_agents_wherever_they_are),
        cmocka_unit_test(an_encounter_spawns_its_total_and_ends_once_when_the_last_is_gone),
        cmocka_unit_test(the_ramp_grows_with_time_up_to_its_limit),
        cmocka_unit_test(a_full_world_makes_a_director_wait_and_lose_nobody),
        cmocka_unit_test(archetypes_and_spawners_are_drawn_by_weight),
        cmocka_unit_test(a_spawner_of_points_follows_its_target_and_waits_for_a_free_one),
        cmocka_unit_test(spots_are_walkable_reachable_free_and_off_screen),
        cmocka_unit_test(the_agents_of_a_director_that_is_removed_live_on_and_count_for_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
