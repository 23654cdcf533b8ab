// The canvas, and pictures of worlds and surfaces.
#include "io/harness.h"

#include <math.h>

static const uint8_t *pixel_at(const throng_canvas *canvas, throng_vec3 point)
{
    int32_t width, height;
    const uint8_t *pixels = throng_canvas_pixels(canvas, &width, &height);
    throng_pixel at = throng_canvas_project(canvas, point);
    assert_true(at.x >= 0 && at.y >= 0 && at.x < (float)width && at.y < (float)height);
    return pixels + 3 * ((size_t)at.y * (size_t)width + (size_t)at.x);
}

// The area painted white on a black canvas, which this frees.
static double ink(throng_canvas *canvas)
{
    const uint8_t *pixels = throng_canvas_pixels(canvas, NULL, NULL);
    double sum = 0;
    for (size_t i = 0; i < (size_t)64 * 64; i++) sum += pixels[3 * i] / 255.0;
    throng_canvas_destroy(canvas);
    return sum;
}

static throng_canvas *black(void)
{
    throng_canvas *canvas;
    assert_ok(throng_canvas_create(64, 64, 0x000000ff, &canvas, &failure));
    return canvas;
}

static void shapes_cover_their_areas(void **state)
{
    (void)state;
    const throng_colour white = 0xffffffff;
    const throng_pixel middle = {31.3f, 30.8f};
    throng_canvas *canvas = black();
    throng_canvas_fill_disc(canvas, middle, 20, white);
    assert_float_equal(ink(canvas), M_PI * 400, 2);
    throng_canvas_fill_disc(canvas = black(), middle, 0.3f, white);
    assert_float_equal(ink(canvas), (float)M_PI * 0.09f, 0.02);
    throng_canvas_fill_rectangle(canvas = black(), (throng_pixel){-1e9f, 2.25f}, (throng_pixel){10.5f, 6.25f}, white);
    assert_float_equal(ink(canvas), 42, 0.1);
    throng_canvas_fill_polygon(canvas = black(), (throng_pixel[]){{5, 5}, {5, 45}, {55, 20}}, 3, white);
    assert_float_equal(ink(canvas), 1000, 5);
    throng_canvas_line(canvas = black(), (throng_pixel){10, 10}, (throng_pixel){40, 50}, 2, white);
    assert_float_equal(ink(canvas), 100 + (float)M_PI, 2);
    throng_canvas_arc(canvas = black(), middle, 20, 3, (float)M_PI / 2, 2, white);
    assert_float_equal(ink(canvas), M_PI * 20, 2);
    throng_canvas_text(canvas = black(), (throng_pixel){2, 2}, "H\xc3\xa9", 2, white);
    assert_true(ink(canvas) > 60 && throng_canvas_text_width("H\xc3\xa9") == throng_canvas_text_width("H?"));
}

static void shapes_that_are_not_finite_draw_nothing(void **state)
{
    (void)state;
    throng_canvas *canvas = black();
    const throng_pixel corners[] = {{NAN, 3}, {5, INFINITY}, {9, 9}};
    for (int i = 0; i < 2; i++) {
        throng_canvas_fill_disc(canvas, corners[i], 5, 0xffffffff);
        throng_canvas_fill_rectangle(canvas, corners[i], corners[2], 0xffffffff);
        throng_canvas_line(canvas, corners[i], corners[2], 2, 0xffffffff);
        throng_canvas_arc(canvas, corners[i], 5, 0, 7, 2, 0xffffffff);
    }
    throng_canvas_fill_polygon(canvas, corners, 3, 0xffffffff);
    assert_true(ink(canvas) == 0);
}

static void a_picture_shows_walls_ground_and_bodies(void **state)
{
    (void)state;
    played game =
        play("{'level': {'cell_size': 3, 'rows': ['..#..', '..#..']}, 'archetypes': {'a': {}, 'b': {}}, 'agents': ["
             "{'archetype': 'a', 'positions': [[2, 0, 2]]}, {'archetype': 'b', 'positions': [[12, 0, 2]]}]}");
    throng_picture_def def = throng_default_picture_def();
    def.width = 333;
    def.annotated = false;
    throng_canvas *canvas;
    assert_ok(throng_picture_of_world(game.world, &def, &canvas, &failure));
    const throng_vec3 places[] = {{2, 0, 1.8f}, {12, 0, 1.8f}, {7.5f, 0, 3}, {4.5f, 0, 4.5f}};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        for (size_t j = 0; j < i; j++)
            assert_memory_not_equal(pixel_at(canvas, places[i]), pixel_at(canvas, places[j]), 3);
    // No seam shows where cells meet.
    assert_memory_equal(pixel_at(canvas, (throng_vec3){3, 0, 3}), pixel_at(canvas, places[3]), 3);
    throng_canvas_destroy(canvas);

    assert_ok(throng_picture_of_surface(throng_world_surface(game.world), &def, &canvas, &failure));
    assert_memory_not_equal(pixel_at(canvas, places[0]), pixel_at(canvas, places[1]), 3);
    assert_memory_equal(pixel_at(canvas, (throng_vec3){1, 0, 1}), pixel_at(canvas, (throng_vec3){1, 0, 5}), 3);
    throng_canvas_destroy(canvas);

    def.annotated = true;
    for (; throng_picture_colouring_name(def.colouring); def.colouring++) {
        assert_ok(throng_picture_of_world(game.world, &def, &canvas, &failure));
        assert_memory_not_equal(pixel_at(canvas, places[1]), pixel_at(canvas, places[3]), 3);
        throng_canvas_destroy(canvas);
    }
    assert_refused(throng_picture_of_world(game.world, &def, &canvas, &failure), "colouring is");
    play_end(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(shapes_cover_their_areas),
                                       cmocka_unit_test(shapes_that_are_not_finite_draw_nothing),
                                       cmocka_unit_test(a_picture_shows_walls_ground_and_bodies)};
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
