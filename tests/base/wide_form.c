#include "base/wide_form.h"

#include "base/simd/wide.h"

typedef struct block {
    wide_results *results;
    int first; // sample
} block;

static int32_t *next_result(block block, const char *name)
{
    int result = block.results->count++;
    block.results->names[result] = name;
    return &block.results->bits[result][block.first];
}

// Which NaN a calculation gives is left open, so they all count as one.
static void note_number(block block, const char *name, wide value)
{
    float lanes[LANES];
    w_store(lanes, value);
    int32_t *bits = next_result(block, name);
    for (int lane = 0; lane < LANES; lane++) bits[lane] = isnan(lanes[lane]) ? -1 : (int32_t)float_bits(lanes[lane]);
}

static void note_mask(block block, const char *name, wide_mask mask)
{
    int32_t *bits = next_result(block, name);
    for (int lane = 0; lane < LANES; lane++) bits[lane] = (int32_t)(wm_to_bits(mask) >> lane & 1);
}

#define NUMBER(value) note_number(block, #value, value)
#define MASK(value) note_mask(block, #value, value)
#define INTEGER(value) wi_store(next_result(block, #value), value)
#define BITS(value) wi_store(next_result(block, #value), w_bits(value))

static void run_floats(block block, wide a, wide b, wide modest, wide_mask m)
{
    NUMBER(w_splat(-1.5f));
    NUMBER(w_add(a, b));
    NUMBER(w_sub(a, b));
    NUMBER(w_mul(a, b));
    NUMBER(w_div(a, b));
    NUMBER(w_sqrt(a));
    NUMBER(w_lerp(a, b, modest));
    BITS(w_min(a, b));
    BITS(w_max(a, b));
    BITS(w_abs(a));
    BITS(w_negate(a));
    BITS(w_clamp(a, -0.0f, 2));
    BITS(w_clamp_symmetric(a, b));
    BITS(w_select(m, a, b));
    BITS(w_keep_if(m, a));
    MASK(w_less(a, b));
    INTEGER(wi_truncate(w_scale(modest, 65000)));
    INTEGER(wi_from_halves(modest, w_negate(modest)));

    wide2 v = {a, b}, u = {modest, a};
    NUMBER(w2_dot(v, u));
    NUMBER(w2_cross(v, u));
    NUMBER(w2_normalize(v).x);
    NUMBER(w2_clamp_length(v, w_abs(modest)).z);
}

static void run_integers(block block, wide_int i, wide_int j, wide_mask m, wide_mask n)
{
    INTEGER(wi_splat(-7));
    INTEGER(wi_add(i, j));
    INTEGER(wi_sub(i, j));
    INTEGER(wi_mul(i, j));
    INTEGER(wi_and(i, j));
    INTEGER(wi_or(i, j));
    INTEGER(wi_xor(i, j));
    INTEGER(wi_shift_left(i, 1));
    INTEGER(wi_shift_left(i, 31));
    INTEGER(wi_shift_right(i, 1));
    INTEGER(wi_shift_right(i, 31));
    INTEGER(wi_shift_right_signed(i, 1));
    INTEGER(wi_shift_right_signed(i, 31));
    INTEGER(wi_select(m, i, j));
    INTEGER(wi_put_flag(i, 1u << 31, m));
    BITS(w_from_bits(i));
    NUMBER(w_from_int(i));
    NUMBER(w_low_half(i));
    NUMBER(w_high_half(i));
    NUMBER(w_random(i, 12345));
    MASK(wi_equal(i, j));
    MASK(wi_less(i, j));
    MASK(wi_has_bits(i, 5));
    MASK(wm_and(m, n));
    MASK(wm_or(m, n));
    MASK(wm_and_not(m, n));
    MASK(wm_not(m));
}

// Each lane reads four words from a scattered, unaligned place, and writes them to a place of its own.
static void run_quads(block block, const wide_inputs *inputs)
{
    const char *from[LANES];
    char *to[LANES];
    int32_t scattered[LANES][5];
    for (int lane = 0; lane < LANES; lane++) {
        from[lane] =
            (const char *)inputs->i + (uint32_t)inputs->j[block.first + lane] % (SAMPLES - 5) * sizeof(int32_t);
        to[lane] = (char *)scattered[LANES - 1 - lane];
    }
    wide_int words[4];
    gather_quads(from, sizeof(int32_t), words);
    scatter_quads(to, sizeof(int32_t), words);
    for (int word = 0; word < 4; word++) {
        wi_store(next_result(block, "gather_quads"), words[word]);
        int32_t *bits = next_result(block, "scatter_quads");
        for (int lane = 0; lane < LANES; lane++) bits[lane] = scattered[LANES - 1 - lane][1 + word];
    }
}

// Keeps the values of `i` whose `j` has bit 3.
static void run_packing(const wide_inputs *inputs, wide_results *results)
{
    int32_t *packed = next_result((block){results, 0}, "pack_lanes"), count = 0;
    for (int first = 0; first < SAMPLES; first += LANES) {
        uint32_t lanes = wm_to_bits(wi_has_bits(wi_load(inputs->j + first), 8));
        compress_lanes(packed + count, inputs->i + first, lanes);
        count += count_lanes(lanes);
    }
    memset(packed + count, 0, (size_t)(SAMPLES - count) * sizeof *packed);
}

void RUN_FORM(const wide_inputs *inputs, wide_results *results)
{
    for (int first = 0; first < SAMPLES; first += LANES) {
        block block = {results, first};
        results->count = 0;
        wide_int i = wi_load(inputs->i + first), j = wi_load(inputs->j + first);
        wide_mask m = wi_has_bits(i, 2), n = wi_has_bits(j, 2);
        run_floats(block, w_load(inputs->a + first), w_load(inputs->b + first), w_load(inputs->modest + first), m);
        run_integers(block, i, j, m, n);
        run_quads(block, inputs);
    }
    run_packing(inputs, results);
}
