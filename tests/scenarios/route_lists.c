// Routes against those that other programs found.
//
// All the rows of the two longest lists take six minutes, so a sample stands for them unless THRONG_TEST_EVERY_ROW is
// set.
#include "io/harness.h"

#include <math.h>

typedef struct listing {
    throng_surface *surface;
    throng_route_list list;
} listing;

enum { LONG_LIST = 2000, SAMPLE_STRIDE = 17 };

static int lists_read;

// Skips the test when the files are absent.
static listing open_listing(const char *level, const char *routes)
{
    if (!shared_path(level) || !shared_path(routes)) skip();
    listing opened;
    throng_scene *scene;
    throng_bake_def bake = throng_default_bake_def();
    bake.wall_clearance_strength = 0;
    assert_ok(throng_scene_load(shared_path(level), NULL, 0, &scene, &failure));
    assert_ok(throng_scene_bake(scene, &bake, 1, &opened.surface, &failure));
    throng_scene_destroy(scene);
    assert_ok(throng_route_list_load(shared_path(routes), opened.surface, &opened.list, &failure));
    assert_true(opened.list.count > 0);
    lists_read++;
    return opened;
}

static void close_listing(listing *opened)
{
    throng_route_list_free(&opened->list);
    throng_surface_destroy(opened->surface);
}

static throng_field *field_on(const listing *opened, throng_flow_quality quality)
{
    throng_field *field;
    throng_field_def def = throng_default_field_def();
    def.quality = quality;
    assert_ok(throng_field_create(opened->surface, &def, &field, &failure));
    return field;
}

// -1 when there is no route.
static double route_length(throng_field *field, throng_listed_route ends)
{
    throng_route route = {.size = sizeof route};
    assert_ok(throng_field_build_from(field, ends.to, ends.from, &failure));
    assert_ok(throng_field_route(field, ends.from, NULL, 0, &route, &failure));
    return route.point_count ? route.length : -1;
}

static void w14_moving_ai_lengths(void **state)
{
    char map[64], scen[64];
    snprintf(map, sizeof map, "movingai/%s.map", (const char *)*state);
    snprintf(scen, sizeof scen, "movingai/%s.map.scen", (const char *)*state);
    listing opened = open_listing(map, scen);
    throng_field *grid = field_on(&opened, THRONG_FLOW_GRID), *eikonal = field_on(&opened, THRONG_FLOW_EIKONAL);
    double worst_error = 0, worst_share = 0;
    int32_t stride = opened.list.count > LONG_LIST && !getenv("THRONG_TEST_EVERY_ROW") ? SAMPLE_STRIDE : 1, checked = 0;
    for (int32_t i = 0; i < opened.list.count; i += stride, checked++) {
        throng_listed_route row = opened.list.routes[i];
        double exact = route_length(grid, row), taut = route_length(eikonal, row);
        double error = fabs(exact - row.length) / fmax(row.length, 1);
        double straight = hypotf(row.to.x - row.from.x, row.to.z - row.from.z);
        if (error > 1e-4 || taut < straight * (1 - 1e-6) || taut > 1.02 * row.length + 1)
            fail_msg("row %d lists %g: grid gives %g, eikonal %g", i, (double)row.length, exact, taut);
        worst_error = fmax(worst_error, error);
        worst_share = fmax(worst_share, taut / fmax(row.length, 1));
    }
    print_message("%s: %d of %d rows; grid is off by at most %.2g, and eikonal is at most %.4f times as long\n", map,
                  checked, opened.list.count, worst_error, worst_share);
    throng_field_destroy(grid);
    throng_field_destroy(eikonal);
    close_listing(&opened);
}

static void w15_detour_lengths(void **state)
{
    char mesh[64], routes[64];
    snprintf(mesh, sizeof mesh, "meshes/%s.obj", (const char *)*state);
    snprintf(routes, sizeof routes, "meshes/%s.routes.csv", (const char *)*state);
    listing opened = open_listing(mesh, routes);
    throng_field *field = field_on(&opened, THRONG_FLOW_EIKONAL);
    int agreed = 0, routed = 0, short_enough = 0;
    for (int32_t i = 0; i < opened.list.count; i++) {
        throng_listed_route row = opened.list.routes[i];
        double length = route_length(field, row);
        agreed += (length < 0) == (row.length < 0);
        routed += length >= 0 && row.length >= 0;
        short_enough += length >= 0 && row.length >= 0 && length <= 1.1 * row.length;
    }
    print_message("%s: %d of %d rows agree on whether there is a route; %d of %d are within 1.1 times\n", mesh, agreed,
                  opened.list.count, short_enough, routed);
    assert_true(agreed >= 0.95 * opened.list.count && routed > 0 && short_enough >= 0.9 * routed);
    throng_field_destroy(field);
    close_listing(&opened);
}

int main(int argc, char **argv)
{
#define ROW(label, test, file)                                               \
    {                                                                        \
        .name = label "/" file, .test_func = (test), .initial_state = (file) \
    }
    const struct CMUnitTest tests[] = {
        ROW("W14", w14_moving_ai_lengths, "den520d"),      ROW("W14", w14_moving_ai_lengths, "Berlin_0_256"),
        ROW("W14", w14_moving_ai_lengths, "battleground"), ROW("W14", w14_moving_ai_lengths, "maze512-32-9"),
        ROW("W14", w14_moving_ai_lengths, "Paris_1_1024"), ROW("W15", w15_detour_lengths, "nav_test"),
        ROW("W15", w15_detour_lengths, "undulating"),
    };
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    if (cmocka_run_group_tests(tests, NULL, NULL)) return EXIT_FAILURE;
    return lists_read ? EXIT_SUCCESS : SKIPPED;
}
