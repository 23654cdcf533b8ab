// Eight lanes of AVX2. See wide_scalar.h for what each operation means.
#ifndef THRONG_BASE_SIMD_WIDE_AVX2_H
#define THRONG_BASE_SIMD_WIDE_AVX2_H

#include "base/compiler.h"

#include <immintrin.h>
#include <stddef.h>

enum { LANES = 8 };
typedef __m256 wide;
typedef __m256i wide_int;
typedef __m256 wide_mask;

FORCE_INLINE wide w_splat(float a) { return _mm256_set1_ps(a); }
FORCE_INLINE wide w_load(const float *from) { return _mm256_loadu_ps(from); }
FORCE_INLINE void w_store(float *to, wide a) { _mm256_storeu_ps(to, a); }
FORCE_INLINE wide w_add(wide a, wide b) { return _mm256_add_ps(a, b); }
FORCE_INLINE wide w_sub(wide a, wide b) { return _mm256_sub_ps(a, b); }
FORCE_INLINE wide w_mul(wide a, wide b) { return _mm256_mul_ps(a, b); }
FORCE_INLINE wide w_div(wide a, wide b) { return _mm256_div_ps(a, b); }
FORCE_INLINE wide w_min(wide a, wide b) { return _mm256_min_ps(a, b); }
FORCE_INLINE wide w_max(wide a, wide b) { return _mm256_max_ps(a, b); }
FORCE_INLINE wide w_sqrt(wide a) { return _mm256_sqrt_ps(a); }
FORCE_INLINE wide w_from_int(wide_int a) { return _mm256_cvtepi32_ps(a); }
FORCE_INLINE wide w_from_bits(wide_int a) { return _mm256_castsi256_ps(a); }
FORCE_INLINE wide_int w_bits(wide a) { return _mm256_castps_si256(a); }

FORCE_INLINE wide_int wi_splat(int32_t a) { return _mm256_set1_epi32(a); }
FORCE_INLINE wide_int wi_load(const int32_t *from) { return _mm256_loadu_si256((const void *)from); }
FORCE_INLINE void wi_store(int32_t *to, wide_int a) { _mm256_storeu_si256((void *)to, a); }
FORCE_INLINE wide_int wi_truncate(wide a) { return _mm256_cvttps_epi32(a); }
FORCE_INLINE wide_int wi_add(wide_int a, wide_int b) { return _mm256_add_epi32(a, b); }
FORCE_INLINE wide_int wi_sub(wide_int a, wide_int b) { return _mm256_sub_epi32(a, b); }
FORCE_INLINE wide_int wi_and(wide_int a, wide_int b) { return _mm256_and_si256(a, b); }
FORCE_INLINE wide_int wi_or(wide_int a, wide_int b) { return _mm256_or_si256(a, b); }
FORCE_INLINE wide_int wi_xor(wide_int a, wide_int b) { return _mm256_xor_si256(a, b); }
FORCE_INLINE wide_int wi_shift_left(wide_int a, int bits) { return _mm256_slli_epi32(a, bits); }
FORCE_INLINE wide_int wi_shift_right(wide_int a, int bits) { return _mm256_srli_epi32(a, bits); }
FORCE_INLINE wide_int wi_shift_right_signed(wide_int a, int bits) { return _mm256_srai_epi32(a, bits); }
FORCE_INLINE wide_int wi_mul(wide_int a, wide_int b) { return _mm256_mullo_epi32(a, b); }

FORCE_INLINE wide_mask w_less(wide a, wide b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
FORCE_INLINE wide w_select(wide_mask m, wide a, wide b) { return _mm256_blendv_ps(b, a, m); }
FORCE_INLINE wide w_keep_if(wide_mask m, wide a) { return _mm256_and_ps(m, a); }
FORCE_INLINE wide_mask wi_equal(wide_int a, wide_int b) { return w_from_bits(_mm256_cmpeq_epi32(a, b)); }
FORCE_INLINE wide_mask wi_less(wide_int a, wide_int b) { return w_from_bits(_mm256_cmpgt_epi32(b, a)); }
FORCE_INLINE wide_mask wm_and(wide_mask a, wide_mask b) { return _mm256_and_ps(a, b); }
FORCE_INLINE wide_mask wm_or(wide_mask a, wide_mask b) { return _mm256_or_ps(a, b); }
FORCE_INLINE wide_mask wm_and_not(wide_mask a, wide_mask b) { return _mm256_andnot_ps(b, a); }
FORCE_INLINE uint32_t wm_to_bits(wide_mask m) { return (uint32_t)_mm256_movemask_ps(m); }
FORCE_INLINE int32_t count_lanes(uint32_t lanes) { return (int32_t)_mm_popcnt_u32(lanes); }

// For each mask of lanes, the numbers of the lanes that are set, a byte each, lowest first: 0b10110 gives 1, 2, 4. It
// is a table because pext, which could compute it, is slow before Zen 3.
#define WITH_LANE(set, lane, rest) ((rest) << 8 * ((set) >> (lane)&1) | (uint64_t)((set) >> (lane)&1) * (lane))
#define UPPER_LANES(s) WITH_LANE(s, 4, WITH_LANE(s, 5, WITH_LANE(s, 6, (uint64_t)((s) >> 7) * 7)))
#define MEMBERS(s) WITH_LANE(s, 0, WITH_LANE(s, 1, WITH_LANE(s, 2, WITH_LANE(s, 3, UPPER_LANES(s)))))
#define MEMBERS_4(s) MEMBERS(s), MEMBERS((s) + 1), MEMBERS((s) + 2), MEMBERS((s) + 3)
#define MEMBERS_16(s) MEMBERS_4(s), MEMBERS_4((s) + 4), MEMBERS_4((s) + 8), MEMBERS_4((s) + 12)
#define MEMBERS_64(s) MEMBERS_16(s), MEMBERS_16((s) + 16), MEMBERS_16((s) + 32), MEMBERS_16((s) + 48)
static const uint64_t lane_members[256] = {MEMBERS_64(0), MEMBERS_64(64), MEMBERS_64(128), MEMBERS_64(192)};

// to[i] = from[byte i of lane_members[lanes]]
FORCE_INLINE void compress_lanes(int32_t *to, const int32_t *from, uint32_t lanes)
{
    wide_int members = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&lane_members[lanes]));
    wi_store(to, _mm256_permutevar8x32_epi32(wi_load(from), members));
}

// Transposes within each group of four lanes.
FORCE_INLINE void transpose_quads(const wide_int in[4], wide_int out[4])
{
    wide_int low01 = _mm256_unpacklo_epi32(in[0], in[1]), high01 = _mm256_unpackhi_epi32(in[0], in[1]);
    wide_int low23 = _mm256_unpacklo_epi32(in[2], in[3]), high23 = _mm256_unpackhi_epi32(in[2], in[3]);
    out[0] = _mm256_unpacklo_epi64(low01, low23);
    out[1] = _mm256_unpackhi_epi64(low01, low23);
    out[2] = _mm256_unpacklo_epi64(high01, high23);
    out[3] = _mm256_unpackhi_epi64(high01, high23);
}

FORCE_INLINE wide_int load_quads(const char *const *from, size_t offset)
{
    wide_int low = _mm256_castsi128_si256(_mm_loadu_si128((const void *)(from[0] + offset)));
    return _mm256_inserti128_si256(low, _mm_loadu_si128((const void *)(from[4] + offset)), 1);
}

FORCE_INLINE void store_quads(char *const *to, size_t offset, wide_int a)
{
    _mm_storeu_si128((void *)(to[0] + offset), _mm256_castsi256_si128(a));
    _mm_storeu_si128((void *)(to[4] + offset), _mm256_extracti128_si256(a, 1));
}

#include "base/simd/wide_quads.h"

#endif
