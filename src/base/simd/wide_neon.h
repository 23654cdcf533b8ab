// Four lanes of AArch64 NEON. See wide_scalar.h for what each operation means.
#ifndef THRONG_BASE_SIMD_WIDE_NEON_H
#define THRONG_BASE_SIMD_WIDE_NEON_H

#include "base/compiler.h"

#include <arm_neon.h>
#include <stddef.h>

enum { LANES = 4 };
typedef float32x4_t wide;
typedef int32x4_t wide_int;
typedef uint32x4_t wide_mask;

FORCE_INLINE wide w_splat(float a) { return vdupq_n_f32(a); }
FORCE_INLINE wide w_load(const float *from) { return vld1q_f32(from); }
FORCE_INLINE void w_store(float *to, wide a) { vst1q_f32(to, a); }
FORCE_INLINE wide w_add(wide a, wide b) { return vaddq_f32(a, b); }
FORCE_INLINE wide w_sub(wide a, wide b) { return vsubq_f32(a, b); }
FORCE_INLINE wide w_mul(wide a, wide b) { return vmulq_f32(a, b); }
FORCE_INLINE wide w_div(wide a, wide b) { return vdivq_f32(a, b); }
FORCE_INLINE wide w_sqrt(wide a) { return vsqrtq_f32(a); }
// NEON's own min and max order the two zeros, which SSE's do not.
FORCE_INLINE wide w_min(wide a, wide b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
FORCE_INLINE wide w_max(wide a, wide b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
FORCE_INLINE wide_mask w_less(wide a, wide b) { return vcltq_f32(a, b); }
FORCE_INLINE wide w_select(wide_mask m, wide a, wide b) { return vbslq_f32(m, a, b); }
FORCE_INLINE wide w_keep_if(wide_mask m, wide a)
{
    return vreinterpretq_f32_u32(vandq_u32(m, vreinterpretq_u32_f32(a)));
}
FORCE_INLINE wide w_from_int(wide_int a) { return vcvtq_f32_s32(a); }
FORCE_INLINE wide w_from_bits(wide_int a) { return vreinterpretq_f32_s32(a); }
FORCE_INLINE wide_int w_bits(wide a) { return vreinterpretq_s32_f32(a); }

// Integer arithmetic goes through unsigned lanes, since compilers assume that signed ones never overflow.
FORCE_INLINE uint32x4_t as_unsigned(wide_int a) { return vreinterpretq_u32_s32(a); }
FORCE_INLINE wide_int as_signed(uint32x4_t a) { return vreinterpretq_s32_u32(a); }

FORCE_INLINE wide_int wi_splat(int32_t a) { return vdupq_n_s32(a); }
FORCE_INLINE wide_int wi_load(const int32_t *from) { return vld1q_s32(from); }
FORCE_INLINE void wi_store(int32_t *to, wide_int a) { vst1q_s32(to, a); }
FORCE_INLINE wide_int wi_truncate(wide a) { return vcvtq_s32_f32(a); }
FORCE_INLINE wide_int wi_add(wide_int a, wide_int b) { return as_signed(vaddq_u32(as_unsigned(a), as_unsigned(b))); }
FORCE_INLINE wide_int wi_sub(wide_int a, wide_int b) { return as_signed(vsubq_u32(as_unsigned(a), as_unsigned(b))); }
FORCE_INLINE wide_int wi_mul(wide_int a, wide_int b) { return as_signed(vmulq_u32(as_unsigned(a), as_unsigned(b))); }
FORCE_INLINE wide_int wi_and(wide_int a, wide_int b) { return vandq_s32(a, b); }
FORCE_INLINE wide_int wi_or(wide_int a, wide_int b) { return vorrq_s32(a, b); }
FORCE_INLINE wide_int wi_xor(wide_int a, wide_int b) { return veorq_s32(a, b); }
FORCE_INLINE wide_int wi_shift_left(wide_int a, int bits) { return vshlq_s32(a, vdupq_n_s32(bits)); }
FORCE_INLINE wide_int wi_shift_right(wide_int a, int bits)
{
    return as_signed(vshlq_u32(as_unsigned(a), vdupq_n_s32(-bits)));
}
FORCE_INLINE wide_int wi_shift_right_signed(wide_int a, int bits) { return vshlq_s32(a, vdupq_n_s32(-bits)); }
FORCE_INLINE wide_mask wi_equal(wide_int a, wide_int b) { return vceqq_s32(a, b); }
FORCE_INLINE wide_mask wi_less(wide_int a, wide_int b) { return vcltq_s32(a, b); }

FORCE_INLINE wide_mask wm_and(wide_mask a, wide_mask b) { return vandq_u32(a, b); }
FORCE_INLINE wide_mask wm_or(wide_mask a, wide_mask b) { return vorrq_u32(a, b); }
FORCE_INLINE wide_mask wm_and_not(wide_mask a, wide_mask b) { return vbicq_u32(a, b); }

// The sum of (m[n] ? 1 << n : 0) over the lanes.
FORCE_INLINE uint32_t wm_to_bits(wide_mask m)
{
    static const uint32_t lane_bits[LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(m, vld1q_u32(lane_bits)));
}

#include "base/simd/wide_four_lanes.h"

FORCE_INLINE void transpose_quads(const wide_int in[4], wide_int out[4])
{
    wide_int low02 = vzip1q_s32(in[0], in[2]), high02 = vzip2q_s32(in[0], in[2]);
    wide_int low13 = vzip1q_s32(in[1], in[3]), high13 = vzip2q_s32(in[1], in[3]);
    out[0] = vzip1q_s32(low02, low13);
    out[1] = vzip2q_s32(low02, low13);
    out[2] = vzip1q_s32(high02, high13);
    out[3] = vzip2q_s32(high02, high13);
}

// Quads are moved as bytes, which may alias the floats among their words.
FORCE_INLINE wide_int load_quads(const char *const *from, size_t offset)
{
    return vreinterpretq_s32_u8(vld1q_u8((const uint8_t *)*from + offset));
}
FORCE_INLINE void store_quads(char *const *to, size_t offset, wide_int a)
{
    vst1q_u8((uint8_t *)*to + offset, vreinterpretq_u8_s32(a));
}

#include "base/simd/wide_quads.h"

#endif
