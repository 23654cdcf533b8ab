// Rays and sweeps, against an oracle that marches along the cast by the distance to every collider in turn.
#include "collision/character.h"
#include "support/dice.h"
#include "support/exact.h"
#include "support/fixture.h"

enum { COLLIDERS = 30, SIDE = 4, SAMPLES = SIDE * SIDE };

static double to_segment(point p, point a, point b)
{
    point along = plus(b, a, -1), offset = plus(p, a, -1);
    return length(plus(offset, along, -fmin(fmax(dot(offset, along) / fmax(dot(along, along), 1e-30), 0), 1)));
}

static double to_triangle(point p, point a, point b, point c)
{
    const point corners[] = {a, b, c, a}, normal = cross(plus(b, a, -1), plus(c, a, -1));
    double edge = INFINITY;
    bool is_over = true;
    for (int i = 0; i < 3; i++) {
        edge = fmin(edge, to_segment(p, corners[i], corners[i + 1]));
        is_over &= dot(cross(plus(corners[i + 1], corners[i], -1), plus(p, corners[i], -1)), normal) > 0;
    }
    return is_over ? fabs(dot(plus(p, a, -1), normal)) / length(normal) : edge;
}

static point sample(const throng_collider_def *def, int x, int z)
{
    return (point){x * (double)def->spacing, def->heights[z * SIDE + x], z * (double)def->spacing};
}

static double to_collider(const throng_collider_def *def, point p)
{
    point axis = {-def->rotation.x, -def->rotation.y, -def->rotation.z};
    double w = def->rotation.w, scale = 2 / (dot(axis, axis) + w * w), least = INFINITY;
    p = plus(p, of(def->position), -1);
    p = plus(p, cross(axis, plus(cross(axis, p), p, w)), scale);
    point half = of(def->half_extents), end = {0, def->length / 2, 0};
    switch (def->shape) {
    case THRONG_SHAPE_BOX:
        return length((point){fmax(fabs(p.x) - half.x, 0), fmax(fabs(p.y) - half.y, 0), fmax(fabs(p.z) - half.z, 0)});
    case THRONG_SHAPE_SPHERE: return length(p) - def->radius;
    case THRONG_SHAPE_CAPSULE: return to_segment(p, end, plus(end, end, -2)) - def->radius;
    case THRONG_SHAPE_MESH:
        for (const uint32_t *i = def->indices; i < def->indices + 3 * (size_t)def->triangle_count; i += 3)
            least =
                fmin(least, to_triangle(p, of(def->vertices[i[0]]), of(def->vertices[i[1]]), of(def->vertices[i[2]])));
        return least;
    default:
        for (int z = 0; z + 1 < SIDE; z++)
            for (int x = 0; x + 1 < SIDE; x++)
                for (int half_cell = 0; half_cell < 2; half_cell++)
                    least = fmin(least, to_triangle(p, sample(def, x, z), sample(def, x + 1, z + 1),
                                                    sample(def, x + half_cell, z + !half_cell)));
        return least;
    }
}

// Metres to the first place within `gap` of a collider, or infinity.
static double march(const throng_world *world, const throng_cast_def *cast, double gap)
{
    throng_ref ids[COLLIDERS];
    int32_t count = throng_world_list(world, THRONG_KIND_COLLIDER, ids, COLLIDERS);
    point along = plus(of(cast->to), of(cast->from), -1);
    double first = INFINITY, whole = length(along);
    for (int32_t i = 0; i < count; i++) {
        throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
        assert_ok(throng_world_get_collider(world, (throng_collider_id){ids[i].index, ids[i].generation}, &def, NULL));
        if (!(cast->mask >> def.layer & 1) || (def.trigger && !cast->triggers)) continue;
        for (double gone = 0; gone <= fmin(whole, first);) {
            double free = to_collider(&def, plus(of(cast->from), along, gone / whole)) - gap;
            if (free < 1e-7) first = gone;
            gone += fmax(free, 1e-7);
        }
    }
    return first;
}

static throng_vec3 roll_point(dice *dice, throng_vec3 centre, float reach)
{
    centre.x += roll_between(dice, -reach, reach);
    centre.y += roll_between(dice, -reach, reach);
    centre.z += roll_between(dice, -reach, reach);
    return centre;
}

static throng_quat roll_rotation(dice *dice)
{
    throng_vec3 axis = roll_point(dice, (throng_vec3){0}, 1);
    return (throng_quat){axis.x, axis.y, axis.z, roll_between(dice, 0.1f, 1)};
}

// Some are moved afterwards, and some removed.
static void add_random_collider(throng_world *world, dice *dice, throng_vec3 centre)
{
    throng_vec3 vertices[SAMPLES];
    uint32_t indices[3 * (SAMPLES - 2)];
    float heights[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        vertices[i] = roll_point(dice, (throng_vec3){0}, 2);
        heights[i] = vertices[i].y / 2;
    }
    for (uint32_t i = 0; i < COUNT_OF(indices); i++) indices[i] = i / 3 + i % 3;
    throng_collider_def def = throng_default_collider_def(roll_below(dice, THRONG_SHAPE_TILE_GRID));
    def.position = roll_point(dice, centre, 10);
    def.rotation = roll_rotation(dice);
    def.layer = roll_below(dice, 3);
    def.trigger = roll_below(dice, 6) == 0;
    def.half_extents = roll_point(dice, (throng_vec3){1.5f, 1.5f, 1.5f}, 1.45f);
    def.radius = roll_between(dice, 0.1f, 2);
    def.length = roll_between(dice, 0, 5);
    if (def.shape == THRONG_SHAPE_MESH) {
        def.vertices = vertices;
        def.vertex_count = SAMPLES;
        def.indices = indices;
        def.triangle_count = SAMPLES - 2;
    } else if (def.shape == THRONG_SHAPE_HEIGHTFIELD) {
        def.heights = heights;
        def.columns = def.rows = SIDE;
    }
    throng_collider_id id;
    assert_ok(throng_world_add_collider(world, &def, &id));
    int32_t fate = roll_below(dice, 6);
    if (fate == 0) assert_ok(throng_world_remove_collider(world, id));
    if (fate == 1) assert_ok(throng_world_move_collider(world, id, roll_point(dice, centre, 10), def.rotation));
}

// A cast that grazes may go either way, so the answer must lie between those for a slightly fatter and thinner one.
static bool check_cast(const throng_world *world, const throng_cast_def *cast)
{
    const double slack = 2e-3;
    throng_collider_hit hit = {.size = sizeof hit};
    assert_ok(throng_world_cast_colliders(world, cast, &hit, NULL));
    double found = hit.collider.generation ? hit.distance : INFINITY;
    double early = march(world, cast, cast->radius + slack), late = march(world, cast, fmax(cast->radius - slack, 0));
    assert_that(found >= early - slack && found <= late + slack, "a cast of radius %g went %g, not %g to %g",
                (double)cast->radius, found, early, late);
    if (!hit.collider.generation || hit.distance == 0) return false;
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    assert_ok(throng_world_get_collider(world, hit.collider, &def, NULL));
    assert_near(to_collider(&def, of(hit.point)), 0, 2 * slack);
    assert_near(length(of(hit.normal)), 1, 1e-3);
    assert_true(dot(of(hit.normal), plus(of(cast->to), of(cast->from), -1)) <= 0.05);
    return true;
}

TEST(casts_agree_with_the_oracle)
{
    int hits = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        dice dice = seed << 32;
        throng_vec3 centre = {seed % 2 ? 5000 : 0, 0, 0};
        throng_world *world = small_world(1);
        for (int i = 0; i < COLLIDERS; i++) add_random_collider(world, &dice, centre);
        for (int i = 0; i < 100; i++) {
            throng_cast_def cast = throng_default_cast_def(roll_point(&dice, centre, 14), centre);
            cast.to = roll_point(&dice, centre, 14);
            cast.radius = i % 2 ? roll_between(&dice, 0.01f, 1.5f) : 0;
            cast.mask = i % 3 ? UINT32_MAX : 5;
            cast.triggers = i % 5 == 0;
            hits += check_cast(world, &cast);
        }
        throng_world_destroy(world);
    }
    assert_in_range(hits, 300, 1100);
}

TEST(a_tile_grid_has_walls_and_ground)
{
    throng_world *world = small_world(1);
    add_courtyard(world, 2);
    throng_collider_hit hit = {.size = sizeof hit};
    throng_cast_def cast = throng_default_cast_def((throng_vec3){1, 3, 10}, (throng_vec3){19, 3, 10});
    assert_ok(throng_world_cast_colliders(world, &cast, &hit, NULL));
    assert_near(hit.distance, 7, 1e-4);
    assert_near(hit.normal.x, -1, 1e-4);
    cast.to = (throng_vec3){1, -3, 10};
    assert_ok(throng_world_cast_colliders(world, &cast, &hit, NULL));
    assert_near(hit.point.y, 2, 1e-4);
    throng_world_destroy(world);
}

TEST(bad_geometry_is_refused)
{
    throng_world *world = small_world(1);
    throng_vec3 vertices[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_MESH);
    def.vertices = vertices;
    def.vertex_count = 3;
    def.indices = (const uint32_t[]){0, 1, 3};
    def.triangle_count = 1;
    assert_refused(world, throng_world_add_collider(world, &def, NULL), THRONG_ERROR_ARGUMENT, "indices");
    def.indices = (const uint32_t[]){0, 1, 2};
    vertices[1].y = NAN;
    assert_refused(world, throng_world_add_collider(world, &def, NULL), THRONG_ERROR_LIMIT, "vertices[1]");
    def.triangle_count = THRONG_MAX_TRIANGLES + 1;
    assert_refused(world, throng_world_add_collider(world, &def, NULL), THRONG_ERROR_LIMIT, "triangles");
    throng_world_destroy(world);
}

TEST(a_mesh_with_a_negative_count_is_refused_in_a_world_that_converts_units)
{
    static const throng_vec3 vertices[] = {{0, 0, 0}, {0, 0, 100}, {100, 0, 0}};
    static const uint32_t indices[] = {0, 1, 2};
    static const int32_t counts[][2] = {{3, -1}, {-1, 1}, {-1000000, 1000001}, {-3, -1}};
    throng_world_def world_def = small_world_def(1);
    world_def.units_per_metre = 100;
    throng_world *world;
    assert_ok(throng_world_create(&world_def, &world, NULL));
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_MESH);
    def.vertices = vertices;
    def.indices = indices;
    for (int i = 0; i < COUNT_OF(counts); i++) {
        def.vertex_count = counts[i][0];
        def.triangle_count = counts[i][1];
        assert_refused(world, throng_world_add_collider(world, &def, NULL), THRONG_ERROR_ARGUMENT, "one triangle");
    }
    throng_world_destroy(world);
}

TEST(a_fast_body_beside_a_finely_meshed_wall_does_not_pass_through_the_wall_ahead)
{
    enum { STRIPS = 4000 };
    static throng_vec3 vertices[3 * STRIPS];
    static uint32_t indices[3 * STRIPS];
    for (uint32_t i = 0; i < 3 * STRIPS; i++) {
        uint32_t strip = i / 3 + (i % 3 == 1);
        vertices[i] = (throng_vec3){0.001f * (float)strip, i % 3 == 2 ? 3 : 0, 0.41f};
        indices[i] = i;
    }
    throng_level_def level_def = throng_default_level_def();
    throng_level *level;
    assert_ok(throng_level_create(&level_def, &level, NULL));
    throng_collider_def side = throng_default_collider_def(THRONG_SHAPE_MESH),
                        ahead = throng_default_collider_def(THRONG_SHAPE_BOX);
    side.vertices = vertices;
    side.indices = indices;
    side.vertex_count = 3 * STRIPS;
    side.triangle_count = STRIPS;
    ahead.position = (throng_vec3){3, 1, 0};
    ahead.half_extents = (throng_vec3){0.01f, 2, 5};
    assert_ok(throng_level_add_collider(level, &side, NULL, NULL));
    assert_ok(throng_level_add_collider(level, &ahead, NULL, NULL));
    const character body = {&level->colliders, 0.4f, 1.8f, 0.3f, 0.7f, .layers = UINT32_MAX};
    for (int i = 0; i < 8; i++) {
        world_pos from = world_pos_from_vec3((throng_vec3){1 + 0.1f * (float)i, 0, 0});
        world_pos end = thg_character_slide(&body, from, world_pos_moved(from, (vec2){5, 0})).end;
        assert_near(to_metres(end.x), 2.6, 0.21);
    }
    throng_level_destroy(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casts_agree_with_the_oracle),
        cmocka_unit_test(a_tile_grid_has_walls_and_ground),
        cmocka_unit_test(bad_geometry_is_refused),
        cmocka_unit_test(a_mesh_with_a_negative_count_is_refused_in_a_world_that_converts_units),
        cmocka_unit_test(a_fast_body_beside_a_finely_meshed_wall_does_not_pass_through_the_wall_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
