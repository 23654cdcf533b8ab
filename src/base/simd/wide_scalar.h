// One lane in plain C: the reference for every instruction set.
#ifndef THRONG_BASE_SIMD_WIDE_SCALAR_H
#define THRONG_BASE_SIMD_WIDE_SCALAR_H

#include "base/compiler.h"
#include "base/maths.h"

enum { LANES = 1 };
typedef float wide;
typedef int32_t wide_int;
typedef bool wide_mask;

FORCE_INLINE wide w_splat(float a) { return a; }
FORCE_INLINE wide w_load(const float *from) { return *from; }
FORCE_INLINE void w_store(float *to, wide a) { *to = a; }
FORCE_INLINE wide w_add(wide a, wide b) { return a + b; }
FORCE_INLINE wide w_sub(wide a, wide b) { return a - b; }
FORCE_INLINE wide w_mul(wide a, wide b) { return a * b; }
FORCE_INLINE wide w_div(wide a, wide b) { return a / b; }
FORCE_INLINE wide w_sqrt(wide a) { return sqrtf(a); }
FORCE_INLINE wide w_min(wide a, wide b) { return a < b ? a : b; }
FORCE_INLINE wide w_max(wide a, wide b) { return a > b ? a : b; }
FORCE_INLINE wide_mask w_less(wide a, wide b) { return a < b; }
FORCE_INLINE wide w_select(wide_mask m, wide a, wide b) { return m ? a : b; }
FORCE_INLINE wide w_keep_if(wide_mask m, wide a) { return m ? a : 0.0f; }
FORCE_INLINE wide w_from_int(wide_int a) { return (float)a; }
FORCE_INLINE wide w_from_bits(wide_int a) { return float_from_bits((uint32_t)a); }
FORCE_INLINE wide_int w_bits(wide a) { return (int32_t)float_bits(a); }

FORCE_INLINE wide_int wi_splat(int32_t a) { return a; }
FORCE_INLINE wide_int wi_load(const int32_t *from) { return *from; }
FORCE_INLINE void wi_store(int32_t *to, wide_int a) { *to = a; }
// Rounds toward zero. The value must fit an int32_t: processors disagree on those that do not.
FORCE_INLINE wide_int wi_truncate(wide a) { return (int32_t)a; }
FORCE_INLINE wide_int wi_add(wide_int a, wide_int b) { return (int32_t)((uint32_t)a + (uint32_t)b); }
FORCE_INLINE wide_int wi_sub(wide_int a, wide_int b) { return (int32_t)((uint32_t)a - (uint32_t)b); }
FORCE_INLINE wide_int wi_mul(wide_int a, wide_int b) { return (int32_t)((uint32_t)a * (uint32_t)b); }
FORCE_INLINE wide_int wi_and(wide_int a, wide_int b) { return a & b; }
FORCE_INLINE wide_int wi_or(wide_int a, wide_int b) { return a | b; }
FORCE_INLINE wide_int wi_xor(wide_int a, wide_int b) { return a ^ b; }
FORCE_INLINE wide_int wi_shift_left(wide_int a, int bits) { return (int32_t)((uint32_t)a << bits); }
FORCE_INLINE wide_int wi_shift_right(wide_int a, int bits) { return (int32_t)((uint32_t)a >> bits); }
FORCE_INLINE wide_int wi_shift_right_signed(wide_int a, int bits) { return a >> bits; }
FORCE_INLINE wide_mask wi_equal(wide_int a, wide_int b) { return a == b; }
FORCE_INLINE wide_mask wi_less(wide_int a, wide_int b) { return a < b; }

FORCE_INLINE wide_mask wm_and(wide_mask a, wide_mask b) { return a & b; }
FORCE_INLINE wide_mask wm_or(wide_mask a, wide_mask b) { return a | b; }
FORCE_INLINE wide_mask wm_and_not(wide_mask a, wide_mask b) { return a & !b; }
// A mask as an integer, with bit n for lane n.
FORCE_INLINE uint32_t wm_to_bits(wide_mask m) { return m; }
// How many bits are set in a result of wm_to_bits.
FORCE_INLINE int32_t count_lanes(uint32_t lanes) { return (int32_t)lanes; }

// Stores those of the LANES values at `from` whose bits are set, in order. It may write up to LANES values.
FORCE_INLINE void compress_lanes(int32_t *to, const int32_t *from, uint32_t lanes)
{
    (void)lanes;
    *to = *from;
}

// Reads a quad, which is four 32-bit words, at `offset` from each lane's address. `words[n]` gets every lane's n-th
// word.
FORCE_INLINE void gather_quads(const char *const from[LANES], size_t offset, wide_int words[4])
{
    memcpy(words, from[0] + offset, 4 * sizeof *words);
}

// The reverse of gather_quads.
FORCE_INLINE void scatter_quads(char *const to[LANES], size_t offset, const wide_int words[4])
{
    memcpy(to[0] + offset, words, 4 * sizeof *words);
}

#endif
