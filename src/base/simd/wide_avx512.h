// Sixteen lanes of AVX-512F. See wide_scalar.h for what each operation means.
#ifndef THRONG_BASE_SIMD_WIDE_AVX512_H
#define THRONG_BASE_SIMD_WIDE_AVX512_H

#include "base/compiler.h"

#include <immintrin.h>
#include <stddef.h>

enum { LANES = 16 };
typedef __m512 wide;
typedef __m512i wide_int;
typedef __mmask16 wide_mask;

FORCE_INLINE wide w_splat(float a) { return _mm512_set1_ps(a); }
FORCE_INLINE wide w_load(const float *from) { return _mm512_loadu_ps(from); }
FORCE_INLINE void w_store(float *to, wide a) { _mm512_storeu_ps(to, a); }
FORCE_INLINE wide w_add(wide a, wide b) { return _mm512_add_ps(a, b); }
FORCE_INLINE wide w_sub(wide a, wide b) { return _mm512_sub_ps(a, b); }
FORCE_INLINE wide w_mul(wide a, wide b) { return _mm512_mul_ps(a, b); }
FORCE_INLINE wide w_div(wide a, wide b) { return _mm512_div_ps(a, b); }
FORCE_INLINE wide w_min(wide a, wide b) { return _mm512_min_ps(a, b); }
FORCE_INLINE wide w_max(wide a, wide b) { return _mm512_max_ps(a, b); }
FORCE_INLINE wide w_sqrt(wide a) { return _mm512_sqrt_ps(a); }
FORCE_INLINE wide w_from_int(wide_int a) { return _mm512_cvtepi32_ps(a); }
FORCE_INLINE wide w_from_bits(wide_int a) { return _mm512_castsi512_ps(a); }
FORCE_INLINE wide_int w_bits(wide a) { return _mm512_castps_si512(a); }

FORCE_INLINE wide_int wi_splat(int32_t a) { return _mm512_set1_epi32(a); }
FORCE_INLINE wide_int wi_load(const int32_t *from) { return _mm512_loadu_si512((const void *)from); }
FORCE_INLINE void wi_store(int32_t *to, wide_int a) { _mm512_storeu_si512((void *)to, a); }
FORCE_INLINE wide_int wi_truncate(wide a) { return _mm512_cvttps_epi32(a); }
FORCE_INLINE wide_int wi_add(wide_int a, wide_int b) { return _mm512_add_epi32(a, b); }
FORCE_INLINE wide_int wi_sub(wide_int a, wide_int b) { return _mm512_sub_epi32(a, b); }
FORCE_INLINE wide_int wi_and(wide_int a, wide_int b) { return _mm512_and_si512(a, b); }
FORCE_INLINE wide_int wi_or(wide_int a, wide_int b) { return _mm512_or_si512(a, b); }
FORCE_INLINE wide_int wi_xor(wide_int a, wide_int b) { return _mm512_xor_si512(a, b); }
FORCE_INLINE wide_int wi_shift_left(wide_int a, int bits) { return _mm512_slli_epi32(a, (unsigned)bits); }
FORCE_INLINE wide_int wi_shift_right(wide_int a, int bits) { return _mm512_srli_epi32(a, (unsigned)bits); }
FORCE_INLINE wide_int wi_shift_right_signed(wide_int a, int bits) { return _mm512_srai_epi32(a, (unsigned)bits); }
FORCE_INLINE wide_int wi_mul(wide_int a, wide_int b) { return _mm512_mullo_epi32(a, b); }

FORCE_INLINE wide_mask w_less(wide a, wide b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
FORCE_INLINE wide w_select(wide_mask m, wide a, wide b) { return _mm512_mask_blend_ps(m, b, a); }
FORCE_INLINE wide w_keep_if(wide_mask m, wide a) { return _mm512_maskz_mov_ps(m, a); }
FORCE_INLINE wide_mask wi_equal(wide_int a, wide_int b) { return _mm512_cmpeq_epi32_mask(a, b); }
FORCE_INLINE wide_mask wi_less(wide_int a, wide_int b) { return _mm512_cmpgt_epi32_mask(b, a); }
FORCE_INLINE wide_mask wm_and(wide_mask a, wide_mask b) { return _mm512_kand(a, b); }
FORCE_INLINE wide_mask wm_or(wide_mask a, wide_mask b) { return _mm512_kor(a, b); }
FORCE_INLINE wide_mask wm_and_not(wide_mask a, wide_mask b) { return _mm512_kandn(b, a); }
FORCE_INLINE uint32_t wm_to_bits(wide_mask m) { return m; }
FORCE_INLINE int32_t count_lanes(uint32_t lanes) { return (int32_t)_mm_popcnt_u32(lanes); }

// Compresses in a register, since the instruction that compresses straight to memory is slow on Zen 4.
FORCE_INLINE void compress_lanes(int32_t *to, const int32_t *from, uint32_t lanes)
{
    wi_store(to, _mm512_maskz_compress_epi32((wide_mask)lanes, wi_load(from)));
}

// Transposes within each group of four lanes.
FORCE_INLINE void transpose_quads(const wide_int in[4], wide_int out[4])
{
    wide_int low01 = _mm512_unpacklo_epi32(in[0], in[1]), high01 = _mm512_unpackhi_epi32(in[0], in[1]);
    wide_int low23 = _mm512_unpacklo_epi32(in[2], in[3]), high23 = _mm512_unpackhi_epi32(in[2], in[3]);
    out[0] = _mm512_unpacklo_epi64(low01, low23);
    out[1] = _mm512_unpackhi_epi64(low01, low23);
    out[2] = _mm512_unpacklo_epi64(high01, high23);
    out[3] = _mm512_unpackhi_epi64(high01, high23);
}

FORCE_INLINE wide_int load_quads(const char *const *from, size_t offset)
{
    wide_int a = _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)(from[0] + offset)));
    a = _mm512_inserti32x4(a, _mm_loadu_si128((const void *)(from[4] + offset)), 1);
    a = _mm512_inserti32x4(a, _mm_loadu_si128((const void *)(from[8] + offset)), 2);
    return _mm512_inserti32x4(a, _mm_loadu_si128((const void *)(from[12] + offset)), 3);
}

FORCE_INLINE void store_quads(char *const *to, size_t offset, wide_int a)
{
    _mm_storeu_si128((void *)(to[0] + offset), _mm512_castsi512_si128(a));
    _mm_storeu_si128((void *)(to[4] + offset), _mm512_extracti32x4_epi32(a, 1));
    _mm_storeu_si128((void *)(to[8] + offset), _mm512_extracti32x4_epi32(a, 2));
    _mm_storeu_si128((void *)(to[12] + offset), _mm512_extracti32x4_epi32(a, 3));
}

#include "base/simd/wide_quads.h"

#endif
