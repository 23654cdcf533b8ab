// Each body needs its own headroom, for routes, spawning and walking, and a column may have many floors.
#include "nav/query/walls.h"
#include "nav/surface/variants.h"
#include "support/bytes.h"
#include "support/dice.h"
#include "support/fixture.h"

static throng_collider_id add_box(throng_world *world, throng_vec3 centre, throng_vec3 half, float yaw)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    throng_collider_id id;
    def.position = centre;
    def.half_extents = half;
    def.rotation = throng_quat_of_yaw(yaw);
    assert_ok(throng_world_add_collider(world, &def, &id));
    return id;
}

static throng_archetype_id add_archetype(throng_world *world, float radius, float height)
{
    throng_archetype_def def = throng_default_archetype_def();
    throng_archetype_id id;
    def.radius = radius;
    def.height = height;
    assert_ok(throng_archetype_create(world, &def, &id));
    return id;
}

static void bake(throng_world *world, float agent_height)
{
    throng_bake_def def = throng_default_bake_def();
    def.agent_height = agent_height;
    assert_ok(throng_world_bake(world, &def));
}

// A beam 2 m up, along Z from one edge of a slab to Z = 2.
static throng_world *world_with_beam(float agent_height)
{
    throng_world *world = small_world(4);
    add_box(world, (throng_vec3){0, -0.5f, 0}, (throng_vec3){5, 0.5f, 5}, 0);
    add_box(world, (throng_vec3){0, 2.5f, -2}, (throng_vec3){0.5f, 0.5f, 4}, 0);
    bake(world, agent_height);
    return world;
}

static throng_agent_id spawn(throng_world *world, throng_archetype_id archetype, float x, float z)
{
    throng_spawn_def def = throng_default_spawn_def(archetype);
    throng_agent_id id;
    assert_ok(throng_agent_spawn(world, &def, (throng_vec3){x, 0, z}, &id));
    return id;
}

// Sends a new body of this height past the beam, and returns the Z at which it gets to X = 0. It frees the world.
static float crossing_of(throng_world *world, float height)
{
    add_destination(world, 4, -2);
    throng_agent_id agent = spawn(world, add_archetype(world, 0.4f, height), -4, -2);
    throng_vec3 at = {-1, 0, 0};
    for (int step = 0; step < 600 && at.x < 0; step++) {
        run_steps(world, 1);
        at = vec3_field(world, agent, THRONG_AGENT_POSITION);
    }
    assert_true(at.x >= 0);
    throng_world_destroy(world);
    return at.z;
}

static throng_world *world_on_file(bytes file)
{
    throng_world *world = small_world(4);
    assert_ok(throng_world_load_surface(world, file.data, file.size));
    free(file.data);
    return world;
}

static throng_world *world_on_saved(throng_world *original)
{
    bytes saved = {0};
    assert_ok(throng_surface_save(throng_world_surface(original), NULL, 0, &saved.room, NULL));
    saved.data = malloc(saved.room);
    assert_ok(throng_surface_save(throng_world_surface(original), saved.data, saved.room, &saved.size, NULL));
    throng_world_destroy(original);
    return world_on_file(saved);
}

TEST(a_body_goes_under_a_beam_just_if_it_fits)
{
    assert_near(crossing_of(world_with_beam(THRONG_BAKE_AUTO), 2), -2, 0.5);
    assert_true(crossing_of(world_with_beam(THRONG_BAKE_AUTO), 2.02f) > 2.39f);
    assert_true(crossing_of(world_with_beam(THRONG_BAKE_AUTO), 30) > 2.39f);
}

TEST(a_bake_that_gives_a_height_uses_it_for_every_body)
{
    assert_near(crossing_of(world_with_beam(1.5f), 2.8f), -2, 0.5);
}

TEST(a_saved_surface_keeps_its_ceilings)
{
    const char *fixture = "tests/level/fixtures/version_2_ceilings.surface";
    assert_true(crossing_of(world_on_saved(world_with_beam(THRONG_BAKE_AUTO)), 2.8f) > 2.39f);
    assert_true(crossing_of(world_on_file(bytes_of_file(fixture)), 2.8f) > 2.39f);
    assert_near(crossing_of(world_on_file(bytes_of_file(fixture)), 1.9f), -2, 0.5);
}

TEST(a_tall_body_is_neither_spawned_nor_steered_under_a_beam)
{
    throng_world *world = world_with_beam(THRONG_BAKE_AUTO);
    throng_archetype_id ogre = add_archetype(world, 0.4f, 2.8f);
    assert_near(fabsf(vec3_field(world, spawn(world, ogre, 0.1f, -4), THRONG_AGENT_POSITION).x), 0.9, 0.05);
    assert_near(vec3_field(world, spawn(world, WALKER, 0.1f, 0), THRONG_AGENT_POSITION).x, 0.1, 1e-3);
    SET(world, navigation.enabled, false);
    add_destination(world, 4, -2);
    throng_agent_id agent = spawn(world, ogre, -4, -2);
    run_steps(world, 180);
    assert_near(vec3_field(world, agent, THRONG_AGENT_POSITION).x, -0.93, 0.05);
    throng_world_destroy(world);
}

TEST(a_world_with_variants_goes_on_alike_after_a_save_and_a_restore)
{
    throng_world *world = world_with_beam(THRONG_BAKE_AUTO);
    add_prey(world, 4, -2);
    spawn(world, WALKER, -4, 0);
    spawn(world, add_archetype(world, 0.4f, 2.8f), -4, -2);
    run_steps(world, 20);
    // The new beam tells apart two heights that had shared a variant.
    spawn(world, add_archetype(world, 0.4f, 2.2f), -4, 3);
    run_steps(world, 5);
    add_box(world, (throng_vec3){2, 3, 3}, (throng_vec3){0.2f, 0.5f, 1}, 0.4f);
    assert_ok(throng_world_rebake(world, (throng_vec3){0, 0, 1}, (throng_vec3){4, 0, 5}));
    throng_snapshot *snapshot = NULL;
    assert_ok(throng_world_snapshot(world, &snapshot));
    bytes saved = save_of(world);
    throng_world *loaded = small_world(4);
    assert_ok(throng_world_load(loaded, saved.data, saved.size));
    run_steps(world, 120);
    run_steps(loaded, 120);
    assert_int_equal(throng_world_hash(loaded), throng_world_hash(world));
    add_box(world, (throng_vec3){-2, 2.4f, 3}, (throng_vec3){0.2f, 0.1f, 1}, 0);
    assert_ok(throng_world_rebake(world, (throng_vec3){-4, 0, 1}, (throng_vec3){0, 0, 5}));
    run_steps(world, 5);
    assert_ok(throng_world_restore(world, snapshot));
    run_steps(world, 120);
    assert_int_equal(throng_world_hash(loaded), throng_world_hash(world));
    free(saved.data);
    throng_snapshot_destroy(snapshot);
    throng_world_destroy(loaded);
    throng_world_destroy(world);
}

// Beams and slabs over a floor, at heights that avoid the boundaries between headroom levels.
static throng_world *world_with_clutter(dice dice, float agent_height)
{
    throng_world *world = small_world(1);
    add_box(world, (throng_vec3){0, -0.5f, 0}, (throng_vec3){8, 0.5f, 8}, 0);
    for (int i = 0; i < 5; i++) {
        throng_vec3 half = {0, 0.2f, 0}, centre;
        half.x = expf(roll_between(&dice, -3, 0.7f));
        half.z = roll_between(&dice, 1, 3);
        centre.x = roll_between(&dice, -6, 6);
        centre.y = half.y + 0.775f + 0.25f * (float)roll_below(&dice, 12);
        centre.z = roll_between(&dice, -6, 6);
        add_box(world, centre, half, roll_between(&dice, 0, 6.28f));
    }
    bake(world, agent_height);
    return world;
}

// The distance from a point of the floor to the nearest wall on that floor, up to a metre; 0 where there is no floor.
static float room_at(const surface *surface, float x, float z)
{
    surface_point at = thg_find_surface_point(surface, surface_grid_point(surface, to_fixed(x), to_fixed(z)), 0);
    if (at.cell == NO_CELL || at.y > 0.1f) return 0;
    wall_list list;
    float nearest = surface->cells_per_metre;
    thg_gather_walls(surface, at.where, at.cell, at.y, nearest, &list);
    for (int32_t i = 0; i < list.count; i++)
        if (list.walls[i].from_y < 0.1f)
            nearest = fminf(nearest, sqrtf(wall_distance_squared(&list.walls[i], at.where.point)));
    return nearest * surface->frame.cell_size;
}

TEST(the_walls_for_a_tall_body_are_those_of_a_bake_for_its_height)
{
    int32_t differences = 0, lower_than_base = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        dice dice = seed << 16;
        float height = 1.9f + 0.25f * (float)roll_below(&dice, 8);
        throng_world *world = world_with_clutter(dice, THRONG_BAKE_AUTO), *oracle = world_with_clutter(dice, height);
        add_archetype(world, 0.4f, height);
        run_steps(world, 1);
        const surface *base = throng_world_surface(world), *variant = thg_surface_for_body(base, 0.4f, height);
        for (int i = 0; i < 1000; i++) {
            float x = roll_between(&dice, -8, 8), z = roll_between(&dice, -8, 8), room = room_at(variant, x, z);
            differences += fabsf(room - room_at(throng_world_surface(oracle), x, z)) > 0.02f;
            lower_than_base += room < room_at(base, x, z) - 0.02f;
        }
        throng_world_destroy(world);
        throng_world_destroy(oracle);
    }
    assert_true(lower_than_base > 2000);
    assert_int_equal(differences, 0);
}

TEST(a_body_wider_than_the_measured_clearances_fits_only_its_own_gaps)
{
    for (int fits = 0; fits < 2; fits++) {
        throng_world *world = small_world(1);
        float half_gap = fits ? 6.05f : 5.9f;
        add_box(world, (throng_vec3){0, -0.5f, 0}, (throng_vec3){20, 0.5f, 12}, 0);
        for (int side = -1; side < 2; side += 2)
            add_box(world, (throng_vec3){0, 1, (float)side * (half_gap + 4)}, (throng_vec3){0.1f, 1, 4}, 0);
        bake(world, THRONG_BAKE_AUTO);
        throng_field_def def = throng_default_field_def();
        def.radius = 6;
        throng_field *field;
        throng_flow_sample sample = {.size = sizeof sample};
        assert_ok(throng_field_create(throng_world_surface(world), &def, &field, NULL));
        assert_ok(throng_field_build(field, (throng_vec3){12, 0, 0}, NULL));
        assert_ok(throng_field_sample(field, (throng_vec3){-12, 0, 3}, &sample, NULL));
        assert_int_equal(sample.status, fits ? THRONG_FLOW_STATUS_FLOW : THRONG_FLOW_STATUS_UNREACHABLE);
        throng_field_destroy(field);

        add_destination(world, 12, 0);
        throng_agent_id giant = spawn(world, add_archetype(world, 6, 1.8f), -12, 3);
        run_steps(world, 480);
        assert_int_equal(vec3_field(world, giant, THRONG_AGENT_POSITION).x > 1, fits);
        throng_world_destroy(world);
    }
}

TEST(a_column_has_up_to_250_floors_and_more_are_refused)
{
    throng_world *world = small_world(1);
    for (int floor = 0; floor < 250; floor++)
        add_box(world, (throng_vec3){0, 3 * (float)floor - 0.1f, 0}, (throng_vec3){1, 0.1f, 1}, 0);
    throng_bake_def def = throng_default_bake_def();
    def.floor = THRONG_FLOOR_OFF;
    assert_ok(throng_world_bake(world, &def));
    throng_surface_info info = {.size = sizeof info};
    assert_ok(throng_surface_get_info(throng_world_surface(world), &info, NULL));
    assert_int_equal(info.floors, 250);
    add_box(world, (throng_vec3){0, 800, 0}, (throng_vec3){1, 0.1f, 1}, 0);
    assert_refused(world, throng_world_bake(world, &def), THRONG_ERROR_LIMIT, "250 floors");
    assert_refused(world, throng_world_rebake(world, (throng_vec3){-1, 0, -1}, (throng_vec3){1, 0, 1}),
                   THRONG_ERROR_LIMIT, "250 floors");
    throng_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_goes_under_a_beam_just_if_it_fits),
        cmocka_unit_test(a_bake_that_gives_a_height_uses_it_for_every_body),
        cmocka_unit_test(a_saved_surface_keeps_its_ceilings),
        cmocka_unit_test(a_tall_body_is_neither_spawned_nor_steered_under_a_beam),
        cmocka_unit_test(a_world_with_variants_goes_on_alike_after_a_save_and_a_restore),
        cmocka_unit_test(the_walls_for_a_tall_body_are_those_of_a_bake_for_its_height),
        cmocka_unit_test(a_body_wider_than_the_measured_clearances_fits_only_its_own_gaps),
        cmocka_unit_test(a_column_has_up_to_250_floors_and_more_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
