// The SIMD types that kernels are written over: wide (floats, w_), wide_int (wi_), wide_mask (wm_) and wide2 (w2_). A
// file that includes this one is compiled once for each instruction set, which it picks by defining WIDE_SSE2,
// WIDE_AVX2, WIDE_AVX512, WIDE_NEON or WIDE_WASM. wide_scalar.h defines what each operation means, and every
// instruction set must give the same bits in each lane.
#ifndef THRONG_BASE_SIMD_WIDE_H
#define THRONG_BASE_SIMD_WIDE_H

#include "base/compiler.h"
#include "base/maths.h"

#if defined(WIDE_AVX512)
#include "base/simd/wide_avx512.h"
#elif defined(WIDE_AVX2)
#include "base/simd/wide_avx2.h"
#elif defined(WIDE_SSE2)
#include "base/simd/wide_sse2.h"
#elif defined(WIDE_NEON)
#include "base/simd/wide_neon.h"
#elif defined(WIDE_WASM)
#include "base/simd/wide_wasm.h"
#else
#include "base/simd/wide_scalar.h"
#endif

_Static_assert(sizeof(wide) == LANES * sizeof(float) && sizeof(wide_int) == LANES * sizeof(int32_t),
               "a vector is loaded from and stored to an array of LANES words");
_Static_assert(sizeof(float) == sizeof(int32_t), "a lane holds the bits of a float or of an integer");

// The result of wm_to_bits when every lane is set.
enum { ALL_LANES = (1 << LANES) - 1 };

FORCE_INLINE wide w_zero(void) { return w_splat(0); }
FORCE_INLINE wide w_scale(wide a, float factor) { return w_mul(a, w_splat(factor)); }
FORCE_INLINE wide w_add_scalar(wide a, float term) { return w_add(a, w_splat(term)); }
FORCE_INLINE wide w_abs(wide a) { return w_from_bits(wi_and(w_bits(a), wi_splat(INT32_MAX))); }
FORCE_INLINE wide w_negate(wide a) { return w_from_bits(wi_xor(w_bits(a), wi_splat(INT32_MIN))); }
FORCE_INLINE wide w_at_least(wide a, float low) { return w_max(a, w_splat(low)); }
FORCE_INLINE wide w_at_most(wide a, float high) { return w_min(a, w_splat(high)); }
FORCE_INLINE wide w_clamp(wide a, float low, float high) { return w_at_most(w_at_least(a, low), high); }
// clamp(a, -bound, bound)
FORCE_INLINE wide w_clamp_symmetric(wide a, wide bound) { return w_min(w_max(a, w_negate(bound)), bound); }
// from + (to - from) * fraction
FORCE_INLINE wide w_lerp(wide from, wide to, wide fraction) { return w_add(from, w_mul(w_sub(to, from), fraction)); }
FORCE_INLINE wide_mask w_below(wide a, float bound) { return w_less(a, w_splat(bound)); }
FORCE_INLINE wide_mask w_above(wide a, float bound) { return w_less(w_splat(bound), a); }

FORCE_INLINE wide_mask wm_splat(bool on) { return wi_equal(wi_splat(on), wi_splat(1)); }
FORCE_INLINE wide_mask wm_not(wide_mask m) { return wm_and_not(wm_splat(true), m); }
FORCE_INLINE bool wm_any(wide_mask m) { return wm_to_bits(m) != 0; }

FORCE_INLINE wide_int wi_mask(wide_int a, uint32_t bits) { return wi_and(a, wi_splat((int32_t)bits)); }
FORCE_INLINE wide_mask wi_is(wide_int a, uint32_t value) { return wi_equal(a, wi_splat((int32_t)value)); }
// (a & bits) == bits
FORCE_INLINE wide_mask wi_has_bits(wide_int a, uint32_t bits) { return wi_is(wi_mask(a, bits), bits); }
// m ? a : 0
FORCE_INLINE wide_int wi_keep_if(wide_mask m, wide_int a) { return w_bits(w_keep_if(m, w_from_bits(a))); }

// m ? a : b
FORCE_INLINE wide_int wi_select(wide_mask m, wide_int a, wide_int b)
{
    return w_bits(w_select(m, w_from_bits(a), w_from_bits(b)));
}

// Sets `bits` in the lanes of `m`.
FORCE_INLINE wide_int wi_set_bits(wide_int a, uint32_t bits, wide_mask m)
{
#ifdef WIDE_AVX512
    return _mm512_mask_or_epi32(a, m, a, wi_splat((int32_t)bits));
#else
    return wi_or(a, wi_keep_if(m, wi_splat((int32_t)bits)));
#endif
}

// Sets `bit` in the lanes of `m`, and clears it in the others.
FORCE_INLINE wide_int wi_put_flag(wide_int a, uint32_t bit, wide_mask m)
{
    return wi_set_bits(wi_mask(a, ~bit), bit, m);
}

// The low and the high half of a word, as signed numbers: (int16_t)a, and a >> 16.
FORCE_INLINE wide w_low_half(wide_int a) { return w_from_int(wi_shift_right_signed(wi_shift_left(a, 16), 16)); }
FORCE_INLINE wide w_high_half(wide_int a) { return w_from_int(wi_shift_right_signed(a, 16)); }
// The reverse, which drops fractions: ((int)low & 0xffff) | (int)high << 16
FORCE_INLINE wide_int wi_from_halves(wide low, wide high)
{
    return wi_or(wi_mask(wi_truncate(low), 0xffff), wi_shift_left(wi_truncate(high), 16));
}

// As compress_lanes, but always of eight values, whatever the vector width. Returns the end of the values that it kept.
FORCE_INLINE int32_t *compress_eight(int32_t *to, const int32_t *from, uint32_t lanes)
{
#ifdef WIDE_AVX512
    // Loads and stores are of 256 bits, which straddle cache lines half as often as whole vectors do.
    wide_int values = _mm512_castsi256_si512(_mm256_loadu_si256((const void *)from));
    _mm256_storeu_si256((void *)to, _mm512_castsi512_si256(_mm512_maskz_compress_epi32((wide_mask)lanes, values)));
    return to + count_lanes(lanes);
#else
    UNROLLED
    for (int32_t lane = 0; lane < 8; lane += LANES) {
        compress_lanes(to, from + lane, lanes >> lane & ALL_LANES);
        to += count_lanes(lanes >> lane & ALL_LANES);
    }
    return to;
#endif
}

// A number from 0 up to 1, hashed from each lane's key with the finaliser of MurmurHash3 (Appleby).
FORCE_INLINE wide w_random(wide_int key, uint32_t salt)
{
    // h = key * 0x2545f491 + salt; h = (h ^ h >> 16) * 0x85ebca6b; h = (h ^ h >> 13) * 0xc2b2ae35; (h >> 8) / 2^24
    wide_int h = wi_add(wi_mul(key, wi_splat(0x2545f491)), wi_splat((int32_t)salt));
    h = wi_mul(wi_xor(h, wi_shift_right(h, 16)), wi_splat((int32_t)0x85ebca6bu));
    h = wi_mul(wi_xor(h, wi_shift_right(h, 13)), wi_splat((int32_t)0xc2b2ae35u));
    return w_scale(w_from_int(wi_shift_right(h, 8)), 0x1p-24f);
}

// A planar vector in each lane.
typedef struct wide2 {
    wide x, z;
} wide2;

FORCE_INLINE wide2 w2_splat(vec2 v) { return (wide2){w_splat(v.x), w_splat(v.z)}; }
FORCE_INLINE wide2 w2_zero(void) { return (wide2){w_zero(), w_zero()}; }
FORCE_INLINE wide2 w2_add(wide2 a, wide2 b) { return (wide2){w_add(a.x, b.x), w_add(a.z, b.z)}; }
FORCE_INLINE wide2 w2_sub(wide2 a, wide2 b) { return (wide2){w_sub(a.x, b.x), w_sub(a.z, b.z)}; }
FORCE_INLINE wide2 w2_mul(wide2 a, wide factor) { return (wide2){w_mul(a.x, factor), w_mul(a.z, factor)}; }
FORCE_INLINE wide2 w2_scale(wide2 a, float factor) { return w2_mul(a, w_splat(factor)); }
FORCE_INLINE wide2 w2_keep_if(wide_mask m, wide2 a) { return (wide2){w_keep_if(m, a.x), w_keep_if(m, a.z)}; }
FORCE_INLINE wide w2_dot(wide2 a, wide2 b) { return w_add(w_mul(a.x, b.x), w_mul(a.z, b.z)); }
FORCE_INLINE wide w2_length(wide2 a) { return w_sqrt(w2_dot(a, a)); }

// a.x * b.z - a.z * b.x, which is positive when `b` points to the right of `a`, seen from above with right-handed axes.
FORCE_INLINE wide w2_cross(wide2 a, wide2 b) { return w_sub(w_mul(a.x, b.z), w_mul(a.z, b.x)); }
// `a` turned a right angle to the right.
FORCE_INLINE wide2 w2_right(wide2 a) { return (wide2){w_negate(a.z), a.x}; }

FORCE_INLINE wide2 w2_select(wide_mask m, wide2 a, wide2 b)
{
    return (wide2){w_select(m, a.x, b.x), w_select(m, a.z, b.z)};
}

// Normalises a vector whose length is known: length > 1e-6 ? a / length : 0
FORCE_INLINE wide2 w2_normalize_by(wide2 a, wide length)
{
    return w2_mul(a, w_keep_if(w_above(length, 1e-6f), w_div(w_splat(1), w_at_least(length, 1e-6f))));
}

FORCE_INLINE wide2 w2_normalize(wide2 a) { return w2_normalize_by(a, w2_length(a)); }

// |a| > max_length ? a * max_length / |a| : a
FORCE_INLINE wide2 w2_clamp_length(wide2 a, wide max_length)
{
    wide squared = w2_dot(a, a);
    wide_mask over = w_less(w_mul(max_length, max_length), squared);
    if (!wm_any(over)) return a;
    return w2_select(over, w2_mul(a, w_div(max_length, w_sqrt(w_at_least(squared, 1e-20f)))), a);
}

#endif
