// "Combat and spawning", from docs/troubleshooting.md.
#include "setup.h"

static float health_of(const throng_world *world, throng_target_id target)
{
    throng_target_def def = throng_default_target_def();
    assert_ok(throng_target_get(world, target, &def, NULL));
    return def.health;
}

static throng_target_id add_player(throng_world *world)
{
    throng_target_def def = throng_default_target_def();
    def.health = 1000;
    throng_target_id player;
    assert_ok(throng_target_create(world, &def, &player));
    return player;
}

TEST(an_archetype_needs_an_attack_and_a_blast_a_target_mask)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(1);
        throng_target_id player = add_player(world);
        SET_WALKER(world, attack.swing.enabled, cured);
        add_walker(world, 3, 0);
        run_steps(world, 240);
        float health = health_of(world, player);
        assert_int_equal(health < 1000, cured);

        throng_blast_def blast = throng_default_blast_def((throng_vec3){0, 1, 0}, 2);
        if (cured) blast.target_mask = 1;
        assert_ok(throng_world_blast(world, &blast));
        assert_int_equal(health_of(world, player) < health, cured);
        throng_world_destroy(world);
    }
}

TEST(a_swing_needs_pace_to_hit_prey_that_walks_away)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(1);
        throng_target_id player = add_player(world);
        SET_WALKER(world, attack.swing.enabled, true);
        SET_WALKER(world, attack.swing.pace, cured ? 0.5f : 0.1f);
        add_walker(world, -3, 0);
        for (int step = 0; step < 900; step++) {
            assert_ok(throng_target_set_position(world, player, (throng_vec3){2.8f * (float)step / 60, 0, 0}));
            run_steps(world, 1);
        }
        assert_int_equal(health_of(world, player) < 1000, cured);
        throng_world_destroy(world);
    }
}

static int32_t hits_along_z(const throng_world *world, throng_query_def ray, float x)
{
    ray.from = (throng_vec3){x, 0.9f, -5};
    ray.to = (throng_vec3){x, 0.9f, 5};
    int32_t count;
    assert_ok(throng_world_query(world, &ray, NULL, 0, &count, NULL));
    return count;
}

TEST(a_query_of_drawn_positions_hits_what_was_seen)
{
    throng_world *world = small_world(1);
    add_prey(world, 25, 0);
    add_walker(world, 0, 0);
    run_steps(world, 90);
    throng_instance seen;
    throng_instance_def def = throng_default_instance_def();
    int32_t count;
    assert_ok(throng_write_instances(world, &def, &seen, 1, &count, NULL));
    throng_query_def ray = throng_default_query_def(THRONG_QUERY_FIRST_HIT, seen.position);
    float trailing_edge = seen.position.x - 0.38f;
    assert_int_equal(hits_along_z(world, ray, trailing_edge), 0);
    ray.positions = THRONG_POSITIONS_DRAWN;
    assert_int_equal(hits_along_z(world, ray, trailing_edge), 1);
    throng_world_destroy(world);
}

TEST(a_ray_needs_a_collider_mask_to_hit_a_wall)
{
    throng_world *world = small_world(1);
    add_wall(world, -1, 1);
    throng_query_def ray = throng_default_query_def(THRONG_QUERY_FIRST_HIT, (throng_vec3){0});
    assert_int_equal(hits_along_z(world, ray, 0), 0);
    ray.collider_mask = 1;
    assert_int_equal(hits_along_z(world, ray, 0), 1);
    throng_world_destroy(world);
}

TEST(arrival_events_must_be_turned_on_and_read_after_each_step)
{
    throng_event_settings usual = throng_default_settings().events;
    assert_false(usual.arrivals || usual.crushed || usual.falls || usual.attention);
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(1);
        if (cured) SET(world, events.arrivals, true);
        add_destination(world, 5, 0);
        add_walker(world, 0, 0);
        int32_t arrivals = 0;
        for (int step = 0; step < 300; step++) {
            run_steps(world, 1);
            arrivals += throng_world_events(world)->arrivals.count;
        }
        assert_int_equal(arrivals, cured);
        assert_int_equal(throng_world_events(world)->arrivals.count, 0);
        throng_world_destroy(world);
    }
}

// Adds a director of 50 agents, whose spawner is a rectangle.
static throng_director_id add_wave(throng_world *world, throng_vec3 centre, float reach)
{
    throng_director_def def = throng_default_director_def(THRONG_DIRECT_ONE_SHOT, WALKER);
    def.batch = 50;
    throng_director_id director;
    assert_ok(throng_director_create(world, &def, &director));
    throng_spawner_def spawner = throng_default_spawner_def(director);
    spawner.shape = THRONG_SPAWNER_RECTANGLE;
    spawner.position = centre;
    spawner.half_extents = (throng_vec3){reach, 1, reach};
    spawner.off_screen = true;
    assert_ok(throng_spawner_create(world, &spawner, NULL));
    return director;
}

TEST(a_spawner_needs_a_route_to_a_target)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(50);
        add_floor(world);
        add_wall(world, -20, cured ? 10 : 20);
        bake_by_default(world);
        add_prey(world, 10, 0);
        throng_director_id director = add_wave(world, (throng_vec3){-10, 0, 0}, 6);
        run_steps(world, 60);
        throng_director_state state = {.size = sizeof state};
        assert_ok(throng_director_get_state(world, director, &state, NULL));
        assert_int_equal(state.spawned, cured ? 50 : 0);
        assert_true(cured || state.failures > 0);
        throng_world_destroy(world);
    }
}

// Gives the world a view from above, of a square round the origin.
static void look_down(throng_world *world, float side)
{
    throng_camera_def camera = throng_default_camera_def((throng_vec3){0, 50, 0}, (throng_vec3){0});
    camera.orthographic = true;
    camera.height = side;
    camera.aspect = 1;
    throng_view view;
    assert_ok(throng_camera_view(&camera, &view, NULL));
    assert_ok(throng_world_set_views(world, &view, 0, 1));
}

TEST(a_spawner_needs_the_views_to_keep_out_of_them)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(50);
        add_prey(world, 0, 0);
        if (cured) look_down(world, 30);
        add_wave(world, (throng_vec3){0}, 30);
        int on_screen = 0;
        for (int step = 0; step < 30; step++) {
            run_steps(world, 1);
            throng_event_array spawns = throng_world_events(world)->spawns;
            for (int32_t i = 0; i < spawns.count; i++) {
                const throng_population_event *spawn = throng_event_at(spawns, i);
                on_screen += fabsf(spawn->position.x) < 15 && fabsf(spawn->position.z) < 15;
            }
        }
        assert_int_equal(throng_agent_count(world), 50);
        assert_int_equal(on_screen == 0, cured);
        throng_world_destroy(world);
    }
}

TEST(the_recycler_counts_its_causes_and_needs_room_beyond_the_view)
{
    BEFORE_AND_AFTER(cured) {
        throng_world *world = small_world(20);
        add_prey(world, 0, 0);
        add_walkers(world, 200, 0, 20, NULL);
        look_down(world, 100);
        SET(world, recycler.enabled, true);
        if (cured) SET(world, recycler.front_distance, ((throng_range){95, 105}));
        run_steps(world, 300);
        throng_recycler_counts counts = {.size = sizeof counts};
        assert_ok(throng_world_get_recycler_counts(world, &counts, NULL));
        assert_int_equal(counts.recycled > 0, cured);
        assert_true(cured || counts.on_screen > 0);
        throng_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_archetype_needs_an_attack_and_a_blast_a_target_mask),
        cmocka_unit_test(a_swing_needs_pace_to_hit_prey_that_walks_away),
        cmocka_unit_test(a_query_of_drawn_positions_hits_what_was_seen),
        cmocka_unit_test(a_ray_needs_a_collider_mask_to_hit_a_wall),
        cmocka_unit_test(arrival_events_must_be_turned_on_and_read_after_each_step),
        cmocka_unit_test(a_spawner_needs_a_route_to_a_target),
        cmocka_unit_test(a_spawner_needs_the_views_to_keep_out_of_them),
        cmocka_unit_test(the_recycler_counts_its_causes_and_needs_room_beyond_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
