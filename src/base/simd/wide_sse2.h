// Four lanes of SSE2. See wide_scalar.h for what each operation means.
#ifndef THRONG_BASE_SIMD_WIDE_SSE2_H
#define THRONG_BASE_SIMD_WIDE_SSE2_H

#include "base/compiler.h"

#include <emmintrin.h>
#include <stddef.h>

enum { LANES = 4 };
typedef __m128 wide;
typedef __m128i wide_int;
typedef __m128 wide_mask;

FORCE_INLINE wide w_splat(float a) { return _mm_set1_ps(a); }
FORCE_INLINE wide w_load(const float *from) { return _mm_loadu_ps(from); }
FORCE_INLINE void w_store(float *to, wide a) { _mm_storeu_ps(to, a); }
FORCE_INLINE wide w_add(wide a, wide b) { return _mm_add_ps(a, b); }
FORCE_INLINE wide w_sub(wide a, wide b) { return _mm_sub_ps(a, b); }
FORCE_INLINE wide w_mul(wide a, wide b) { return _mm_mul_ps(a, b); }
FORCE_INLINE wide w_div(wide a, wide b) { return _mm_div_ps(a, b); }
FORCE_INLINE wide w_min(wide a, wide b) { return _mm_min_ps(a, b); }
FORCE_INLINE wide w_max(wide a, wide b) { return _mm_max_ps(a, b); }
FORCE_INLINE wide w_sqrt(wide a) { return _mm_sqrt_ps(a); }
FORCE_INLINE wide w_from_int(wide_int a) { return _mm_cvtepi32_ps(a); }
FORCE_INLINE wide w_from_bits(wide_int a) { return _mm_castsi128_ps(a); }
FORCE_INLINE wide_int w_bits(wide a) { return _mm_castps_si128(a); }

FORCE_INLINE wide_int wi_splat(int32_t a) { return _mm_set1_epi32(a); }
FORCE_INLINE wide_int wi_load(const int32_t *from) { return _mm_loadu_si128((const void *)from); }
FORCE_INLINE void wi_store(int32_t *to, wide_int a) { _mm_storeu_si128((void *)to, a); }
FORCE_INLINE wide_int wi_truncate(wide a) { return _mm_cvttps_epi32(a); }
FORCE_INLINE wide_int wi_add(wide_int a, wide_int b) { return _mm_add_epi32(a, b); }
FORCE_INLINE wide_int wi_sub(wide_int a, wide_int b) { return _mm_sub_epi32(a, b); }
FORCE_INLINE wide_int wi_and(wide_int a, wide_int b) { return _mm_and_si128(a, b); }
FORCE_INLINE wide_int wi_or(wide_int a, wide_int b) { return _mm_or_si128(a, b); }
FORCE_INLINE wide_int wi_xor(wide_int a, wide_int b) { return _mm_xor_si128(a, b); }
FORCE_INLINE wide_int wi_shift_left(wide_int a, int bits) { return _mm_slli_epi32(a, bits); }
FORCE_INLINE wide_int wi_shift_right(wide_int a, int bits) { return _mm_srli_epi32(a, bits); }
FORCE_INLINE wide_int wi_shift_right_signed(wide_int a, int bits) { return _mm_srai_epi32(a, bits); }

// The low 32 bits of a * b. SSE2 multiplies only lanes 0 and 2, so lanes 1 and 3 are shifted down and multiplied apart.
FORCE_INLINE wide_int wi_mul(wide_int a, wide_int b)
{
    wide_int even = _mm_mul_epu32(a, b), odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, 0x08), _mm_shuffle_epi32(odd, 0x08));
}

FORCE_INLINE wide_mask w_less(wide a, wide b) { return _mm_cmplt_ps(a, b); }
FORCE_INLINE wide w_select(wide_mask m, wide a, wide b) { return _mm_or_ps(_mm_and_ps(m, a), _mm_andnot_ps(m, b)); }
FORCE_INLINE wide w_keep_if(wide_mask m, wide a) { return _mm_and_ps(m, a); }
FORCE_INLINE wide_mask wi_equal(wide_int a, wide_int b) { return w_from_bits(_mm_cmpeq_epi32(a, b)); }
FORCE_INLINE wide_mask wi_less(wide_int a, wide_int b) { return w_from_bits(_mm_cmpgt_epi32(b, a)); }
FORCE_INLINE wide_mask wm_and(wide_mask a, wide_mask b) { return _mm_and_ps(a, b); }
FORCE_INLINE wide_mask wm_or(wide_mask a, wide_mask b) { return _mm_or_ps(a, b); }
FORCE_INLINE wide_mask wm_and_not(wide_mask a, wide_mask b) { return _mm_andnot_ps(b, a); }
FORCE_INLINE uint32_t wm_to_bits(wide_mask m) { return (uint32_t)_mm_movemask_ps(m); }

#include "base/simd/wide_four_lanes.h"

// Transposes within each group of four lanes.
FORCE_INLINE void transpose_quads(const wide_int in[4], wide_int out[4])
{
    wide_int low01 = _mm_unpacklo_epi32(in[0], in[1]), high01 = _mm_unpackhi_epi32(in[0], in[1]);
    wide_int low23 = _mm_unpacklo_epi32(in[2], in[3]), high23 = _mm_unpackhi_epi32(in[2], in[3]);
    out[0] = _mm_unpacklo_epi64(low01, low23);
    out[1] = _mm_unpackhi_epi64(low01, low23);
    out[2] = _mm_unpacklo_epi64(high01, high23);
    out[3] = _mm_unpackhi_epi64(high01, high23);
}

FORCE_INLINE wide_int load_quads(const char *const *from, size_t offset)
{
    return _mm_loadu_si128((const void *)(*from + offset));
}
FORCE_INLINE void store_quads(char *const *to, size_t offset, wide_int a)
{
    _mm_storeu_si128((void *)(*to + offset), a);
}

#include "base/simd/wide_quads.h"

#endif
