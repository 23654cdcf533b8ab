// Cylinders, convex hulls, polygons, scale and holes: against oracles, and in the bake, in blocking and in stored
// worlds.
#include "support/allocator.h"
#include "support/bytes.h"
#include "support/dice.h"
#include "support/exact.h"
#include "support/fixture.h"

#include <stdlib.h>

// A U that opens toward -X. It is 6 m each way, with arms and a back 1 m thick.
static const throng_vec3 horseshoe[] = {{-3, 0, -3}, {3, 0, -3}, {3, 0, 3},  {-3, 0, 3},
                                        {-3, 0, 2},  {2, 0, 2},  {2, 0, -2}, {-3, 0, -2}};
static const throng_vec3 pyramid[] = {{-2, 0, -2}, {2, 0, -2}, {2, 0, 2}, {-2, 0, 2}, {0, 9, 0}, {0, 1, 0}};

static throng_collider_def outlined(throng_shape shape, const throng_vec3 *vertices, int32_t count)
{
    throng_collider_def def = throng_default_collider_def(shape);
    def.vertices = vertices;
    def.vertex_count = count;
    def.length = 3;
    return def;
}

// Three obstacles that stand on the origin, at least 4 m across, and one mirrored and stretched sphere.
static throng_collider_def obstacle(int index)
{
    if (index == 0) return outlined(THRONG_SHAPE_POLYGON, horseshoe, COUNT_OF(horseshoe));
    if (index == 1) return outlined(THRONG_SHAPE_CONVEX_HULL, pyramid, COUNT_OF(pyramid));
    throng_collider_def def = throng_default_collider_def(index == 2 ? THRONG_SHAPE_CYLINDER : THRONG_SHAPE_SPHERE);
    def.position.y = 1;
    def.scale = (throng_vec3){4, 6, -5};
    return def;
}

// Metres to the first hit, or -1.
static float cast(const throng_world *world, throng_vec3 from, throng_vec3 to)
{
    throng_cast_def def = throng_default_cast_def(from, to);
    throng_collider_hit hit = {.size = sizeof hit};
    assert_ok(throng_world_cast_colliders(world, &def, &hit, NULL));
    return hit.collider.generation ? hit.distance : -1;
}

static throng_vec3 corners[3 * 2048];

// Reads a collider's triangles into `corners`, and returns the volume that they enclose if they face out.
static double read_volume(const throng_world *world, throng_collider_id id, int32_t *count)
{
    assert_ok(throng_world_get_collider_triangles(world, id, corners, COUNT_OF(corners) / 3, count, NULL));
    double volume = 0;
    for (const throng_vec3 *at = corners; at < corners + 3 * (size_t)*count; at += 3)
        volume += dot(of(at[0]), cross(of(at[1]), of(at[2]))) / 6;
    return volume;
}

TEST(a_hull_is_closed_and_holds_all_its_points_however_many_are_coplanar_or_repeated)
{
    throng_world *world = small_world(1);
    for (dice seed = 0; seed < 60; seed++) {
        dice dice = seed * 1000;
        throng_vec3 points[60];
        int32_t steps = seed % 2 ? 3 : 1000, count;
        for (int i = 0; i < COUNT_OF(points); i++) {
            points[i].x = 0.3f * (float)roll_below(&dice, steps) / (float)steps;
            points[i].y = 0.7f * (float)roll_below(&dice, steps) / (float)steps;
            points[i].z = 1.1f * (float)roll_below(&dice, steps) / (float)steps;
        }
        throng_collider_def def = outlined(THRONG_SHAPE_CONVEX_HULL, points, COUNT_OF(points));
        throng_collider_id id;
        assert_ok(throng_world_add_collider(world, &def, &id));
        assert_true(read_volume(world, id, &count) > 0.02);
        point total = {0, 0, 0};
        for (const throng_vec3 *at = corners; at < corners + 3 * (size_t)count; at += 3) {
            point normal = cross(plus(of(at[1]), of(at[0]), -1), plus(of(at[2]), of(at[0]), -1));
            total = plus(total, normal, 1);
            for (int i = 0; i < COUNT_OF(points); i++)
                assert_true(dot(plus(of(points[i]), of(at[0]), -1), normal) <= 1e-5 * length(normal));
        }
        assert_near(length(total), 0, 1e-9);
    }
    throng_world_destroy(world);
}

static bool outline_contains(const throng_vec3 *outline, int32_t count, float x, float z)
{
    bool is_inside = false;
    for (int32_t i = 0; i < count; i++) {
        throng_vec3 a = outline[i], b = outline[(i + 1) % count];
        is_inside ^= (a.z > z) != (b.z > z) && x < a.x + (z - a.z) / (b.z - a.z) * (b.x - a.x);
    }
    return is_inside;
}

TEST(a_concave_polygon_has_a_top_and_an_inside_just_where_its_outline_is)
{
    for (dice seed = 0; seed < 30; seed++) {
        dice dice = seed * 1000;
        throng_vec3 star[25];
        for (int i = 0; i < 24; i++) {
            float reach = roll_between(&dice, 0.5f, 5), angle = (seed % 2 ? 0.26f : -0.26f) * (float)i;
            star[i] = (throng_vec3){reach * sinf(angle), 0, reach * cosf(angle)};
        }
        // Editors often repeat the first corner.
        star[24] = star[0];
        throng_world *world = small_world(1);
        throng_collider_def def = outlined(THRONG_SHAPE_POLYGON, star, COUNT_OF(star));
        assert_ok(throng_world_add_collider(world, &def, NULL));
        for (int i = 0; i < 100; i++) {
            float x = roll_between(&dice, -5, 5), z = roll_between(&dice, -5, 5);
            bool is_inside = outline_contains(star, COUNT_OF(star), x, z);
            assert_near(cast(world, (throng_vec3){x, 5, z}, (throng_vec3){x, 1, z}), is_inside ? 2 : -1, 1e-4);
            assert_near(cast(world, (throng_vec3){x, 1, z}, (throng_vec3){x, 2, z}), is_inside ? 0 : -1, 0);
        }
        throng_world_destroy(world);
    }
}

TEST(scale_multiplies_the_volume_of_every_closed_shape_and_a_mirror_keeps_it_facing_out)
{
    static const throng_vec3 tips[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const uint32_t faces[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    throng_collider_def mesh = outlined(THRONG_SHAPE_MESH, tips, COUNT_OF(tips));
    mesh.indices = faces;
    mesh.triangle_count = 4;
    const struct {
        throng_collider_def def;
        double volume;
    } cases[] = {{throng_default_collider_def(THRONG_SHAPE_BOX), 1},
                 {throng_default_collider_def(THRONG_SHAPE_SPHERE), 0.5236},
                 {throng_default_collider_def(THRONG_SHAPE_CAPSULE), 1.309},
                 {throng_default_collider_def(THRONG_SHAPE_CYLINDER), 0.7854},
                 {mesh, 1.0 / 6},
                 {obstacle(0), 48},
                 {obstacle(1), 48}};
    const throng_vec3 scales[] = {{1, 1, 1}, {2, -2, 2}, {0.5f, 3, 2}, {-1, -2, -3}};
    throng_world *world = small_world(1);
    for (int i = 0; i < COUNT_OF(cases); i++)
        for (const throng_vec3 *scale = scales; scale < scales + COUNT_OF(scales); scale++) {
            throng_collider_def def = cases[i].def;
            def.scale = *scale;
            def.rotation = (throng_quat){0.3f, 0.1f, -0.5f, 0.8f};
            throng_collider_id id;
            int32_t count;
            assert_ok(throng_world_add_collider(world, &def, &id));
            assert_near(read_volume(world, id, &count) / fabsf(scale->x * scale->y * scale->z) / cases[i].volume, 1,
                        0.03);
        }
    throng_world_destroy(world);
}

// Ground from 0 to 16 m along X and -8 to 8 along Z, at a height of 2, with a hole round (8, 0).
static throng_collider_def holed_ground(float heights[25])
{
    for (int i = 0; i < 25; i++) heights[i] = i == 12 ? THRONG_HOLE : 1;
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_HEIGHTFIELD);
    def.heights = heights;
    def.columns = def.rows = 5;
    def.position.z = 8;
    def.scale = (throng_vec3){4, 2, -4};
    return def;
}

static void bake_world(throng_world *world)
{
    throng_bake_def bake = throng_default_bake_def();
    assert_ok(throng_world_bake(world, &bake));
}

TEST(rays_pass_through_the_hole_of_a_scaled_heightfield_and_walkers_go_round_it)
{
    float heights[25];
    throng_world *world = small_world(1);
    throng_collider_def def = holed_ground(heights);
    assert_ok(throng_world_add_collider(world, &def, NULL));
    assert_near(cast(world, (throng_vec3){9, 5, 1}, (throng_vec3){9, -5, 1}), -1, 0);
    assert_near(cast(world, (throng_vec3){15, 5, -7}, (throng_vec3){15, -5, -7}), 3, 1e-4);
    bake_world(world);
    throng_spawn_def spawn = throng_default_spawn_def(WALKER);
    throng_agent_id walker;
    assert_ok(throng_agent_spawn(world, &spawn, (throng_vec3){2, 2, 0}, &walker));
    assert_ok(throng_target_set_position(world, add_destination(world, 14, 0), (throng_vec3){14, 2, 0}));
    for (int step = 0; step < 420; step++) {
        run_steps(world, 1);
        assert_near(vec3_field(world, walker, THRONG_AGENT_POSITION).y, 2, 0.05);
    }
    assert_true(vec3_field(world, walker, THRONG_AGENT_POSITION).x > 12.5f);
    throng_world_destroy(world);
}

TEST(each_shape_holds_a_walker_out_unbaked_and_is_routed_round_once_baked)
{
    for (int shape = 0; shape < 4; shape++) {
        throng_world *world = small_world(1);
        throng_collider_def def = obstacle(shape);
        assert_ok(throng_world_add_collider(world, &def, NULL));
        add_destination(world, 8, 0);
        throng_agent_id walker = add_walker(world, -8, 0);
        for (int step = 0; step < 900; step++) {
            if (step == 240) bake_world(world);
            run_steps(world, 1);
            throng_vec3 at = vec3_field(world, walker, THRONG_AGENT_POSITION);
            assert_near(cast(world, (throng_vec3){at.x, 1, at.z}, (throng_vec3){at.x + 0.2f, 1, at.z}), -1, 0);
        }
        assert_true(vec3_field(world, walker, THRONG_AGENT_POSITION).x > 6.5f);
        throng_world_destroy(world);
    }
}

TEST(a_body_that_a_new_solid_encloses_is_pushed_out)
{
    for (int shape = 0; shape < 4; shape++) {
        throng_world *world = small_world(1);
        throng_agent_id walker = add_walker(world, shape ? 0.5f : 2.6f, 0.1f);
        throng_collider_def def = obstacle(shape);
        assert_ok(throng_world_add_collider(world, &def, NULL));
        run_steps(world, 60);
        throng_vec3 at = vec3_field(world, walker, THRONG_AGENT_POSITION);
        assert_near(at.y, 0, 0.01);
        assert_near(cast(world, (throng_vec3){at.x, 1, at.z}, (throng_vec3){at.x, 1.1f, at.z}), -1, 0);
        throng_world_destroy(world);
    }
}

TEST(shapes_survive_a_save_a_snapshot_and_a_replay)
{
    float heights[25];
    bytes tape = {0};
    throng_world *world = small_world(4), *loaded = small_world(4);
    throng_recording_def recording = recording_to(&tape);
    assert_ok(throng_world_start_recording(world, &recording));
    throng_collider_id id;
    for (int shape = 0; shape < 5; shape++) {
        throng_collider_def def = shape < 4 ? obstacle(shape) : holed_ground(heights);
        def.position.x = 8.0f * (float)shape;
        assert_ok(throng_world_add_collider(world, &def, shape == 2 ? &id : NULL));
    }
    run_steps(world, 1);
    assert_ok(throng_world_stop_recording(world));
    uint64_t hash = throng_world_hash(world);
    bytes save = save_of(world);
    assert_ok(throng_world_load(loaded, save.data, save.size));
    throng_snapshot *snapshot = NULL;
    assert_ok(throng_world_snapshot(world, &snapshot));
    assert_ok(throng_world_remove_collider(world, id));
    assert_ok(throng_world_restore(world, snapshot));
    throng_replay *replay;
    throng_world_def def = small_world_def(4);
    assert_ok(throng_replay_create(&def, tape.data, tape.size, &replay, NULL));
    assert_ok(throng_replay_step(replay, NULL));
    const throng_world *copies[] = {world, loaded, throng_replay_world(replay)};
    for (int i = 0; i < COUNT_OF(copies); i++) {
        assert_int_equal(throng_world_hash(copies[i]), hash);
        assert_near(cast(copies[i], (throng_vec3){16, 9, 2}, (throng_vec3){16, 0, 2}), 5, 1e-4);
    }
    throng_replay_destroy(replay);
    throng_snapshot_destroy(snapshot);
    throng_world_destroy(loaded);
    throng_world_destroy(world);
    free(save.data);
    free(tape.data);
}

TEST(a_polygon_in_a_2d_world_is_in_pixels)
{
    throng_world_def pixels = small_world_def(1);
    pixels.plane = THRONG_PLANE_XY;
    pixels.units_per_metre = 32;
    throng_world *world;
    assert_ok(throng_world_create(&pixels, &world, NULL));
    throng_collider_def def = outlined(THRONG_SHAPE_POLYGON, (throng_vec3[]){{0, 0, 0}, {64, 0, 0}, {0, 64, 0}}, 3);
    def.length = 96;
    def.scale.y = 2;
    throng_collider_id id;
    int32_t count;
    assert_ok(throng_world_add_collider(world, &def, &id));
    assert_near(cast(world, (throng_vec3){32, 200, 10}, (throng_vec3){32, 0, 10}), 136, 1e-3);
    assert_near(read_volume(world, id, &count), 64 * 64 * 96, 1);
    throng_world_destroy(world);
}

TEST(shapes_that_enclose_nothing_are_refused_and_running_out_of_memory_leaks_nothing)
{
    ledger book = {0};
    throng_world_def counted = small_world_def(1);
    counted.allocator = ledger_allocator(&book);
    throng_world *world = world_from(counted);
    throng_collider_def def = outlined(THRONG_SHAPE_CONVEX_HULL, horseshoe, COUNT_OF(horseshoe));
    assert_refused(world, throng_world_add_collider(world, &def, NULL), THRONG_ERROR_ARGUMENT, "flat");
    def.vertex_count = THRONG_MAX_SHAPE_VERTICES + 1;
    assert_refused(world, throng_world_add_collider(world, &def, NULL), THRONG_ERROR_LIMIT, "4096");
    const throng_vec3 bow_tie[] = {{0, 0, 0}, {2, 0, 1}, {2, 0, 0}, {0, 0, 3}};
    def = outlined(THRONG_SHAPE_POLYGON, bow_tie, COUNT_OF(bow_tie));
    assert_refused(world, throng_world_add_collider(world, &def, NULL), THRONG_ERROR_ARGUMENT, "crosses itself");
    def = obstacle(2);
    def.scale.y = 0;
    assert_refused(world, throng_world_add_collider(world, &def, NULL), THRONG_ERROR_ARGUMENT, "scale");
    for (int shape = 0; shape < 4; shape++) {
        def = obstacle(shape);
        throng_status status = THRONG_ERROR_MEMORY;
        for (int64_t request = 1; status == THRONG_ERROR_MEMORY; request++) {
            book.refused_request = book.requests + request;
            status = throng_world_add_collider(world, &def, NULL);
        }
        assert_ok(status);
    }
    throng_world_destroy(world);
    assert_int_equal(book.bytes_held, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hull_is_closed_and_holds_all_its_points_however_many_are_coplanar_or_repeated),
        cmocka_unit_test(a_concave_polygon_has_a_top_and_an_inside_just_where_its_outline_is),
        cmocka_unit_test(scale_multiplies_the_volume_of_every_closed_shape_and_a_mirror_keeps_it_facing_out),
        cmocka_unit_test(rays_pass_through_the_hole_of_a_scaled_heightfield_and_walkers_go_round_it),
        cmocka_unit_test(each_shape_holds_a_walker_out_unbaked_and_is_routed_round_once_baked),
        cmocka_unit_test(a_body_that_a_new_solid_encloses_is_pushed_out),
        cmocka_unit_test(shapes_survive_a_save_a_snapshot_and_a_replay),
        cmocka_unit_test(a_polygon_in_a_2d_world_is_in_pixels),
        cmocka_unit_test(shapes_that_enclose_nothing_are_refused_and_running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
