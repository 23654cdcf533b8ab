// Baking meshes: floors, headroom, bounds, rebakes, progress, saving, and a follower with no world.
#include "support/dice.h"
#include "support/fixture.h"

#include <stdio.h>

static throng_collider_def box_def(throng_vec3 centre, throng_vec3 half)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    def.position = centre;
    def.half_extents = half;
    return def;
}

static throng_collider_id add_box(throng_world *world, throng_vec3 centre, throng_vec3 half, float yaw)
{
    throng_collider_def def = box_def(centre, half);
    throng_collider_id id = {0};
    def.rotation = throng_quat_of_yaw(yaw);
    assert_ok(throng_world_add_collider(world, &def, &id));
    return id;
}

static throng_world *world_on_slab(float half, int32_t threads)
{
    throng_world_def def = small_world_def(4);
    def.threads = threads;
    throng_world *world = world_from(def);
    add_box(world, (throng_vec3){0, -0.5f, 0}, (throng_vec3){half, 0.5f, half}, 0);
    return world;
}

static throng_surface_info info_of(const throng_surface *surface)
{
    throng_surface_info info = {.size = sizeof info};
    assert_ok(throng_surface_get_info(surface, &info, NULL));
    return info;
}

static throng_surface_info bake(throng_world *world, throng_bake_def def)
{
    assert_ok(throng_world_bake(world, &def));
    return info_of(throng_world_surface(world));
}

static bool is_walkable(const throng_world *world, throng_vec3 point)
{
    throng_cell cell = {.size = sizeof cell};
    return throng_surface_find_cell(throng_world_surface(world), point, &cell, NULL) == THRONG_OK &&
           fabsf(cell.centre.y - point.y) < 0.1f;
}

static uint64_t digest_of(const throng_surface *surface)
{
    throng_surface_info info = info_of(surface);
    uint64_t hash = 0;
    throng_cell cell = {.size = sizeof cell};
    throng_wall wall = {.size = sizeof wall};
    for (int32_t i = 0; i < info.walkable_cells; i++) {
        assert_ok(throng_surface_read_cells(surface, i, 1, &cell, NULL));
        hash = hash_bytes(hash, &cell, sizeof cell);
    }
    for (int32_t i = 0; i < info.walls; i++) {
        assert_ok(throng_surface_read_walls(surface, i, 1, &wall, NULL));
        hash = hash_bytes(hash, &wall, sizeof wall);
    }
    return hash;
}

TEST(a_column_holds_each_floor_that_has_headroom)
{
    throng_world *world = world_on_slab(10, 1);
    for (int floor = 1; floor < 6; floor++)
        add_box(world, (throng_vec3){0, 3 * (float)floor - 0.1f, 0}, (throng_vec3){3, 0.1f, 3}, 0);
    add_box(world, (throng_vec3){7, 1.3f, 0}, (throng_vec3){2, 0.1f, 2}, 0);
    throng_bake_def def = throng_default_bake_def();
    assert_int_equal(bake(world, def).floors, 6);
    assert_false(is_walkable(world, (throng_vec3){7, 0, 0}));
    def.agent_height = 1;
    bake(world, def);
    assert_true(is_walkable(world, (throng_vec3){7, 0, 0}));
    throng_world_destroy(world);
}

TEST(an_unwalkable_layer_blocks_and_one_in_neither_mask_is_ignored)
{
    throng_world *world = world_on_slab(10, 1);
    for (int layer = 1; layer < 3; layer++) {
        throng_collider_def pad = box_def((throng_vec3){8 * (float)layer - 12, 0.05f, 0}, (throng_vec3){2, 0.05f, 2});
        pad.layer = layer;
        assert_ok(throng_world_add_collider(world, &pad, NULL));
    }
    throng_bake_def def = throng_default_bake_def();
    def.walkable_mask = 1;
    def.unwalkable_mask = 2;
    bake(world, def);
    assert_false(is_walkable(world, (throng_vec3){-4, 0.1f, 0}) || is_walkable(world, (throng_vec3){-4, 0, 0}));
    assert_true(is_walkable(world, (throng_vec3){4, 0, 0}));
    throng_world_destroy(world);
}

// Whatever the angle, and wherever the cells fall.
TEST(walls_lie_on_the_faces_of_a_thin_slanted_box)
{
    for (int trial = 0; trial < 24; trial++) {
        throng_world *world = world_on_slab(25, 1);
        float yaw = 0.131f * (float)trial;
        add_box(world, (throng_vec3){0, 1.5f, 0}, (throng_vec3){0.025f, 1.5f, 20}, yaw);
        throng_wall wall = {.size = sizeof wall};
        int32_t count = bake(world, throng_default_bake_def()).walls, checked = 0;
        for (int32_t i = 0; i < count; i++) {
            assert_ok(throng_surface_read_walls(throng_world_surface(world), i, 1, &wall, NULL));
            if (wall.from.y > 1 || hypotf(wall.from.x, wall.from.z) > 19) continue;
            assert_near(fabsf(wall.from.x * cosf(yaw) - wall.from.z * sinf(yaw)), 0.025, 0.005);
            checked++;
        }
        assert_true(checked > 8);
        throng_world_destroy(world);
    }
}

TEST(a_vast_plain_and_empty_space_cost_little)
{
    throng_world *plain = world_on_slab(8000, 1), *apart = world_on_slab(10, 1);
    add_box(plain, (throng_vec3){0, 1, 0}, (throng_vec3){5, 1, 5}, 0);
    add_box(apart, (throng_vec3){3000, -0.5f, 3000}, (throng_vec3){10, 0.5f, 10}, 0);
    throng_surface_info info = bake(plain, throng_default_bake_def());
    assert_true(info.cell_size <= 0.4f && info.memory_bytes < 100000000 && is_walkable(plain, (throng_vec3){12, 0, 0}));
    info = bake(apart, throng_default_bake_def());
    assert_true(info.cell_size <= 0.4f && info.memory_bytes < 2000000 && info.islands == 2);
    throng_world_destroy(plain);
    throng_world_destroy(apart);
}

TEST(a_rebake_gives_what_a_whole_bake_would_on_any_threads)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        throng_world *worlds[] = {world_on_slab(15, 1), world_on_slab(15, 3)};
        for (int i = 0; i < 2; i++) {
            dice dice = seed << 32;
            throng_collider_id last = {0};
            throng_vec3 at = {0};
            for (int box = 0; box < 12; box++) {
                at.x = roll_between(&dice, -10, 10);
                at.z = roll_between(&dice, -10, 10);
                last = add_box(worlds[i], at, (throng_vec3){2, 0.3f * (float)(box + 1), 0.5f}, at.x);
            }
            uint32_t version = bake(worlds[i], throng_default_bake_def()).version;
            assert_ok(throng_world_move_collider(worlds[i], last, at, throng_quat_of_yaw(at.x + 1)));
            if (i)
                assert_ok(throng_world_rebake(worlds[i], (throng_vec3){at.x - 2.1f, 0, at.z - 2.1f},
                                              (throng_vec3){at.x + 2.1f, 0, at.z + 2.1f}));
            else
                bake(worlds[i], throng_default_bake_def());
            assert_int_equal(info_of(throng_world_surface(worlds[i])).version, version + 1);
        }
        assert_int_equal(digest_of(throng_world_surface(worlds[0])), digest_of(throng_world_surface(worlds[1])));
        throng_world_destroy(worlds[0]);
        throng_world_destroy(worlds[1]);
    }
}

typedef struct listener {
    float share, limit;
} listener;

static throng_bool hear(float share, void *context)
{
    listener *heard = context;
    assert_true(share >= heard->share);
    heard->share = share;
    return share <= heard->limit;
}

TEST(a_bake_reports_its_progress_and_can_be_cancelled)
{
    throng_world *world = world_on_slab(15, 2);
    listener heard = {0, 1};
    throng_bake_def def = throng_default_bake_def();
    def.progress = (throng_progress_hook){hear, &heard};
    bake(world, def);
    assert_true(heard.share == 1);
    for (int tenths = 1; tenths < 10; tenths += 4) {
        heard = (listener){0, 0.1f * (float)tenths};
        assert_refused(world, throng_world_bake(world, &def), THRONG_ERROR_CANCELLED, "cancelled");
    }
    throng_world_destroy(world);
}

// The level of the fixture: a slanted wall on a slab, under a deck.
static throng_world *saved_level(void)
{
    throng_world *world = world_on_slab(3, 1);
    add_box(world, (throng_vec3){0, 1, 0}, (throng_vec3){0.1f, 1, 1.5f}, 0.3f);
    add_box(world, (throng_vec3){0, 4, 0}, (throng_vec3){1, 0.1f, 1}, 0);
    return world;
}

TEST(a_saved_surface_loads_whole_and_a_damaged_one_is_refused)
{
    throng_world *world = saved_level(), *other = saved_level();
    bake(world, throng_default_bake_def());
    static uint8_t bytes[1 << 16];
    size_t size = 0;
    assert_int_equal(throng_surface_save(throng_world_surface(world), bytes, 10, &size, NULL), THRONG_ERROR_LIMIT);
    assert_ok(throng_surface_save(throng_world_surface(world), bytes, sizeof bytes, &size, NULL));
    for (size_t at = 0; at < size; at += at < 128 ? 1 : 37) {
        assert_refused(other, throng_world_load_surface(other, bytes, at), THRONG_ERROR_FILE, "saved surface");
        bytes[at] ^= 0x40;
        assert_int_not_equal(throng_world_load_surface(other, bytes, size), THRONG_OK);
        bytes[at] ^= 0x40;
    }
    assert_ok(throng_world_load_surface(other, bytes, size));
    assert_int_equal(throng_world_hash(other), throng_world_hash(world));
    bytes[8] = 3;
    assert_refused(other, throng_world_load_surface(other, bytes, size), THRONG_ERROR_UNSUPPORTED,
                   "format 3, and this version reads up to 2");
    throng_world_destroy(world);
    throng_world_destroy(other);
}

TEST(a_follower_rounds_the_wall_of_a_surface_saved_in_format_1)
{
    static uint8_t bytes[1 << 16];
    FILE *file = fopen("tests/level/fixtures/version_1.surface", "rb");
    assert_that(file, "the fixture is missing");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    throng_level_def level_def = throng_default_level_def();
    throng_level *level = NULL;
    throng_surface *surface = NULL;
    assert_ok(throng_level_create(&level_def, &level, NULL));
    assert_ok(throng_level_load_surface(level, bytes, size, &surface, NULL));
    throng_level_destroy(level);
    assert_true(info_of(surface).floors == 2 && info_of(surface).islands == 2);

    throng_field_def field_def = throng_default_field_def();
    throng_follower_def follower = throng_default_follower_def();
    throng_field *field = NULL;
    throng_vec3 at = {-2, 0, 0};
    assert_ok(throng_field_create(surface, &field_def, &field, NULL));
    assert_ok(throng_field_build(field, (throng_vec3){2, 0, 0}, NULL));
    for (int frame = 0; frame < 100; frame++) {
        assert_ok(throng_field_follow(field, &follower, 0.03f, &at, NULL, NULL));
        float across = at.x * cosf(0.3f) - at.z * sinf(0.3f), along = at.x * sinf(0.3f) + at.z * cosf(0.3f);
        assert_true(hypotf(fmaxf(fabsf(across) - 0.1f, 0), fmaxf(fabsf(along) - 1.5f, 0)) > follower.radius * 0.9f);
    }
    assert_near(hypotf(at.x - 2, at.z), 0, 0.01);
    throng_field_destroy(field);
    throng_surface_destroy(surface);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_holds_each_floor_that_has_headroom),
        cmocka_unit_test(an_unwalkable_layer_blocks_and_one_in_neither_mask_is_ignored),
        cmocka_unit_test(walls_lie_on_the_faces_of_a_thin_slanted_box),
        cmocka_unit_test(a_vast_plain_and_empty_space_cost_little),
        cmocka_unit_test(a_rebake_gives_what_a_whole_bake_would_on_any_threads),
        cmocka_unit_test(a_bake_reports_its_progress_and_can_be_cancelled),
        cmocka_unit_test(a_saved_surface_loads_whole_and_a_damaged_one_is_refused),
        cmocka_unit_test(a_follower_rounds_the_wall_of_a_surface_saved_in_format_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
