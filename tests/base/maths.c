#include "base/maths.h"

#include "support/dice.h"
#include "support/test.h"

TEST(directions_match_the_c_library)
{
    for (int i = -20000; i <= 20000; i++) {
        float yaw = (float)i * (i % 2 ? 0.05f : 0.0004f);
        assert_near(thg_direction_of_yaw(yaw).x, sin((double)yaw), 1e-6);
        assert_near(thg_direction_of_yaw(yaw).z, cos((double)yaw), 1e-6);
    }
}

TEST(yaws_match_the_c_library)
{
    dice dice = 1;
    for (int i = 0; i < 20000; i++) {
        float scale = i % 2 ? 1e-20f : 1e4f, x = roll_between(&dice, -scale, scale);
        float z = roll_between(&dice, -scale, scale);
        assert_near(thg_yaw_of_direction((vec2){x, z}), atan2((double)x, (double)z), 1e-6);
    }
    assert_near(thg_yaw_of_direction((vec2){0, 0}), 0, 0);
    assert_near(thg_yaw_of_direction((vec2){1, 0}), PI / 2, 0);
    assert_near(thg_yaw_of_direction((vec2){0, -1}), PI, 0);
}

TEST(places_are_as_fine_at_the_edge_of_the_world_as_at_its_centre)
{
    const float edge = THRONG_MAX_COORDINATE;
    world_pos corner = world_pos_from_vec3((throng_vec3){edge, 0, -edge}),
              opposite = world_pos_from_vec3((throng_vec3){-edge, 0, edge});
    vec2 nudge = world_pos_delta(corner, world_pos_moved(corner, (vec2){-0.0001f, 0.0001f}));
    assert_near(nudge.x, -0.0001, METRES_PER_FIXED);
    assert_near(nudge.z, 0.0001, METRES_PER_FIXED);
    assert_near(world_pos_delta(corner, opposite).x, -2 * edge, 0);
    assert_near(world_pos_delta(corner, opposite).z, 2 * edge, 0);
    assert_near(vec2_length(world_pos_delta(corner, world_pos_moved(corner, (vec2){15999, -15999}))), 0, 0);
}

TEST(the_world_ends_at_its_limit)
{
    assert_true(within_world((throng_vec3){16000, -16000, 16000}));
    assert_false(within_world((throng_vec3){16000.01f, 0, 0}));
    assert_false(within_world((throng_vec3){0, NAN, 0}));
    assert_false(within_world((throng_vec3){0, 0, -INFINITY}));
}

TEST(every_bit_and_the_length_reach_the_hash)
{
    unsigned char bytes[27] = {0};
    uint64_t plain = hash_bytes(0, bytes, sizeof bytes);
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
        bytes[bit / 8] = (unsigned char)(1 << bit % 8);
        assert_int_not_equal(hash_bytes(0, bytes, sizeof bytes), plain);
        bytes[bit / 8] = 0;
    }
    assert_int_not_equal(hash_bytes(0, bytes, sizeof bytes - 1), plain);
    assert_true(random_unit(UINT64_MAX) < 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(directions_match_the_c_library),
        cmocka_unit_test(yaws_match_the_c_library),
        cmocka_unit_test(places_are_as_fine_at_the_edge_of_the_world_as_at_its_centre),
        cmocka_unit_test(the_world_ends_at_its_limit),
        cmocka_unit_test(every_bit_and_the_length_reach_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
