// The benchmark's figures are only as good as these routines.
#include "quality.h"
#include "ring.h"
#include "support.h"
#include "timing.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define assert_close(value, expected) assert_true(fabs((value) - (expected)) < 1e-6)

static void quantiles_fall_between_neighbours(void **state)
{
    (void)state;
    double values[] = {40, 10, 30, 20};
    assert_close(quantile(values, 4, 0), 10);
    assert_close(quantile(values, 4, 0.5), 25);
    assert_close(quantile(values, 4, 1), 40);
    assert_close(quantile(values, 1, 0.99), 10);
}

static void a_hiccup_is_dropped_and_a_slow_step_kept(void **state)
{
    (void)state;
    const double step_ms[] = {1, 1, 4, 1, 31, 4, 1, 1, 4}; // three repeats of three steps
    timing time = summarise_times(step_ms, 3, 3);
    assert_close(time.mean_ms, 2);
    assert_close(time.median_ms, 1);
    assert_close(time.max_ms, 4);
    assert_close(time.spread, 5);
}

static double apart(throng_vec3 a, throng_vec3 b) { return hypot((double)a.x - b.x, (double)a.z - b.z); }

static quality quality_of_all_pairs(const crowd_view *crowd)
{
    quality result = {0};
    double *deepest = allocate(crowd->count, sizeof *deepest);
    for (int i = 0; i < crowd->count; i++) {
        body self = crowd->bodies[i];
        result.within_10m += apart(self.position, crowd->target) < 10;
        for (int j = 0; j < crowd->count; j++) {
            double reach = (double)self.radius + crowd->bodies[j].radius;
            if (i != j) deepest[i] = fmax(deepest[i], 1 - apart(self.position, crowd->bodies[j].position) / reach);
        }
    }
    result.overlap_p99 = quantile(deepest, crowd->count, 0.99);
    free(deepest);
    return result;
}

static void quality_agrees_with_all_pairs(void **state)
{
    (void)state;
    body bodies[200];
    uint64_t random = 1;
    for (int round = 0; round < 60; round++) {
        crowd_view crowd = {bodies, 2 + round * 3, {3, 0, -2}};
        float side = 4 + (float)round;
        for (int i = 0; i < crowd.count; i++) {
            bodies[i].position.x = (draw_share(&random) - 0.5f) * side;
            bodies[i].position.z = (draw_share(&random) - 0.5f) * side;
            bodies[i].radius = i == 0 && round % 2 ? 5 : 0.2f + 0.4f * draw_share(&random);
        }
        quality measured = measure_quality(&crowd), expected = quality_of_all_pairs(&crowd);
        assert_close(measured.overlap_p99, expected.overlap_p99);
        assert_int_equal(measured.within_10m, expected.within_10m);
    }
}

static void the_ring_is_a_lattice_with_its_holes(void **state)
{
    (void)state;
    enum { COUNT = 1000 };
    const throng_vec3 gap = {12, 0, 0};
    throng_vec3 *points = ring_points_with_gap(COUNT, gap, 3);
    for (int i = 0; i < COUNT; i++) {
        double range = apart(points[i], (throng_vec3){0}), nearest = INFINITY;
        assert_true(range >= 5 && range < ring_extent(COUNT) + 1 && apart(points[i], gap) >= 3);
        for (int j = 0; j < COUNT; j++)
            if (i != j) nearest = fmin(nearest, apart(points[i], points[j]));
        assert_true(fabs(nearest - 1.2) < 1e-4);
    }
    free(points);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantiles_fall_between_neighbours),
        cmocka_unit_test(a_hiccup_is_dropped_and_a_slow_step_kept),
        cmocka_unit_test(quality_agrees_with_all_pairs),
        cmocka_unit_test(the_ring_is_a_lattice_with_its_holes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
