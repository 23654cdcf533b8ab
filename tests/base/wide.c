// Each form of the wide type gives the bits of the scalar one.
#include "base/simd/wide.h"

#include "base/wide_form.h"
#include "support/dice.h"
#include "support/test.h"

#include <float.h>

static const float odd_floats[] = {0,       -0.0f,   1,       -1,       0.5f,     1e-6f,     1e-40f,
                                   -1e-40f, FLT_MIN, FLT_MAX, -FLT_MAX, INFINITY, -INFINITY, NAN};
static const int32_t odd_integers[] = {0, 1, -1, 0x7fff, 0x8000, 0xffff, 0x1000001, INT32_MAX, INT32_MIN};

static float roll_float(dice *dice)
{
    return roll_below(dice, 2) ? roll_between(dice, -4, 4) : float_from_bits((uint32_t)roll_bits(dice));
}

// Every pair of the odd values, every set of eight lanes to pack, and random values for the rest.
static void fill_inputs(wide_inputs *inputs)
{
    const int floats = COUNT_OF(odd_floats), integers = COUNT_OF(odd_integers), sets_from = SAMPLES - 256 * 8;
    dice dice = 1;
    for (int n = 0; n < SAMPLES; n++) {
        inputs->a[n] = n < floats * floats ? odd_floats[n % floats] : roll_float(&dice);
        inputs->b[n] = n < floats * floats ? odd_floats[n / floats] : roll_float(&dice);
        inputs->modest[n] = n % 2 ? roll_between(&dice, -32767, 32767) : roll_between(&dice, -2, 2);
        inputs->i[n] = n < integers * integers ? odd_integers[n % integers] : (int32_t)roll_bits(&dice);
        inputs->j[n] = n < integers * integers ? odd_integers[n / integers] : (int32_t)roll_bits(&dice);
        if (n >= sets_from) inputs->j[n] = (inputs->j[n] & ~8) | ((n - sets_from) / 8 >> n % 8 & 1) << 3;
    }
}

static void compare_with_scalar(throng_simd simd, run_form *run)
{
    static wide_inputs inputs;
    static wide_results expected, found;
    if (!throng_simd_supported(simd)) skip();
    fill_inputs(&inputs);
    run_scalar(&inputs, &expected);
    memset(&found, 0, sizeof found);
    run(&inputs, &found);
    assert_int_equal(found.count, expected.count);
    for (int result = 0; result < expected.count; result++)
        for (int n = 0; n < SAMPLES; n++)
            assert_that(found.bits[result][n] == expected.bits[result][n],
                        "%s gives %08x, not %08x, for a = %a, b = %a, i = %d, j = %d", expected.names[result],
                        (unsigned)found.bits[result][n], (unsigned)expected.bits[result][n], (double)inputs.a[n],
                        (double)inputs.b[n], inputs.i[n], inputs.j[n]);
}

#if ARCH_X86_64
TEST(sse2_matches_scalar) { compare_with_scalar(THRONG_SIMD_SSE2, run_sse2); }
TEST(avx2_matches_scalar) { compare_with_scalar(THRONG_SIMD_AVX2, run_avx2); }
TEST(avx512_matches_scalar) { compare_with_scalar(THRONG_SIMD_AVX512, run_avx512); }
#elif ARCH_ARM64
TEST(neon_matches_scalar) { compare_with_scalar(THRONG_SIMD_NEON, run_neon); }
#endif

TEST(halves_survive_packing)
{
    wide_int packed = wi_from_halves(-32767.9f, 12345.9f);
    assert_near(w_low_half(packed), -32767, 0);
    assert_near(w_high_half(packed), 12345, 0);
}

TEST(draws_are_even_and_independent_between_salts)
{
    enum { DRAWS = 64000, SIDE = 8 };
    int counts[SIDE][SIDE] = {{0}};
    for (int32_t key = 0; key < DRAWS; key++) {
        float first = w_random(key, 0x1234567), second = w_random(key, 0x89abcdef);
        assert_that(first >= 0 && first < 1 && second >= 0 && second < 1, "a draw is out of range for key %d", key);
        counts[(int)(first * SIDE)][(int)(second * SIDE)]++;
    }
    // 1,000 in each, with a standard deviation of 31.
    for (int i = 0; i < SIDE * SIDE; i++) assert_in_range(counts[i / SIDE][i % SIDE], 870, 1130);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
#if ARCH_X86_64
        cmocka_unit_test(sse2_matches_scalar),
        cmocka_unit_test(avx2_matches_scalar),
        cmocka_unit_test(avx512_matches_scalar),
#elif ARCH_ARM64
        cmocka_unit_test(neon_matches_scalar),
#endif
        cmocka_unit_test(halves_survive_packing),
        cmocka_unit_test(draws_are_even_and_independent_between_salts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
