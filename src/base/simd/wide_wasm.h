// Four lanes of WebAssembly SIMD. See wide_scalar.h for what each operation means.
#ifndef THRONG_BASE_SIMD_WIDE_WASM_H
#define THRONG_BASE_SIMD_WIDE_WASM_H

#include "base/compiler.h"

#include <stddef.h>
#include <wasm_simd128.h>

enum { LANES = 4 };
typedef v128_t wide;
typedef v128_t wide_int;
typedef v128_t wide_mask;

FORCE_INLINE wide w_splat(float a) { return wasm_f32x4_splat(a); }
FORCE_INLINE wide w_load(const float *from) { return wasm_v128_load(from); }
FORCE_INLINE void w_store(float *to, wide a) { wasm_v128_store(to, a); }
FORCE_INLINE wide w_add(wide a, wide b) { return wasm_f32x4_add(a, b); }
FORCE_INLINE wide w_sub(wide a, wide b) { return wasm_f32x4_sub(a, b); }
FORCE_INLINE wide w_mul(wide a, wide b) { return wasm_f32x4_mul(a, b); }
FORCE_INLINE wide w_div(wide a, wide b) { return wasm_f32x4_div(a, b); }
FORCE_INLINE wide w_sqrt(wide a) { return wasm_f32x4_sqrt(a); }
// The pseudo-minimum and pseudo-maximum give their first operand on a tie, where SSE gives its second.
FORCE_INLINE wide w_min(wide a, wide b) { return wasm_f32x4_pmin(b, a); }
FORCE_INLINE wide w_max(wide a, wide b) { return wasm_f32x4_pmax(b, a); }
FORCE_INLINE wide_mask w_less(wide a, wide b) { return wasm_f32x4_lt(a, b); }
FORCE_INLINE wide w_select(wide_mask m, wide a, wide b) { return wasm_v128_bitselect(a, b, m); }
FORCE_INLINE wide w_keep_if(wide_mask m, wide a) { return wasm_v128_and(m, a); }
FORCE_INLINE wide w_from_int(wide_int a) { return wasm_f32x4_convert_i32x4(a); }
FORCE_INLINE wide w_from_bits(wide_int a) { return a; }
FORCE_INLINE wide_int w_bits(wide a) { return a; }

FORCE_INLINE wide_int wi_splat(int32_t a) { return wasm_i32x4_splat(a); }
FORCE_INLINE wide_int wi_load(const int32_t *from) { return wasm_v128_load(from); }
FORCE_INLINE void wi_store(int32_t *to, wide_int a) { wasm_v128_store(to, a); }
FORCE_INLINE wide_int wi_truncate(wide a) { return wasm_i32x4_trunc_sat_f32x4(a); }
FORCE_INLINE wide_int wi_add(wide_int a, wide_int b) { return wasm_i32x4_add(a, b); }
FORCE_INLINE wide_int wi_sub(wide_int a, wide_int b) { return wasm_i32x4_sub(a, b); }
FORCE_INLINE wide_int wi_mul(wide_int a, wide_int b) { return wasm_i32x4_mul(a, b); }
FORCE_INLINE wide_int wi_and(wide_int a, wide_int b) { return wasm_v128_and(a, b); }
FORCE_INLINE wide_int wi_or(wide_int a, wide_int b) { return wasm_v128_or(a, b); }
FORCE_INLINE wide_int wi_xor(wide_int a, wide_int b) { return wasm_v128_xor(a, b); }
FORCE_INLINE wide_int wi_shift_left(wide_int a, int bits) { return wasm_i32x4_shl(a, (uint32_t)bits); }
FORCE_INLINE wide_int wi_shift_right(wide_int a, int bits) { return wasm_u32x4_shr(a, (uint32_t)bits); }
FORCE_INLINE wide_int wi_shift_right_signed(wide_int a, int bits) { return wasm_i32x4_shr(a, (uint32_t)bits); }
FORCE_INLINE wide_mask wi_equal(wide_int a, wide_int b) { return wasm_i32x4_eq(a, b); }
FORCE_INLINE wide_mask wi_less(wide_int a, wide_int b) { return wasm_i32x4_lt(a, b); }

FORCE_INLINE wide_mask wm_and(wide_mask a, wide_mask b) { return wasm_v128_and(a, b); }
FORCE_INLINE wide_mask wm_or(wide_mask a, wide_mask b) { return wasm_v128_or(a, b); }
FORCE_INLINE wide_mask wm_and_not(wide_mask a, wide_mask b) { return wasm_v128_andnot(a, b); }
FORCE_INLINE uint32_t wm_to_bits(wide_mask m) { return (uint32_t)wasm_i32x4_bitmask(m); }

#include "base/simd/wide_four_lanes.h"

FORCE_INLINE void transpose_quads(const wide_int in[4], wide_int out[4])
{
    wide_int low01 = wasm_i32x4_shuffle(in[0], in[1], 0, 4, 1, 5);
    wide_int high01 = wasm_i32x4_shuffle(in[0], in[1], 2, 6, 3, 7);
    wide_int low23 = wasm_i32x4_shuffle(in[2], in[3], 0, 4, 1, 5);
    wide_int high23 = wasm_i32x4_shuffle(in[2], in[3], 2, 6, 3, 7);
    out[0] = wasm_i64x2_shuffle(low01, low23, 0, 2);
    out[1] = wasm_i64x2_shuffle(low01, low23, 1, 3);
    out[2] = wasm_i64x2_shuffle(high01, high23, 0, 2);
    out[3] = wasm_i64x2_shuffle(high01, high23, 1, 3);
}

FORCE_INLINE wide_int load_quads(const char *const *from, size_t offset) { return wasm_v128_load(*from + offset); }
FORCE_INLINE void store_quads(char *const *to, size_t offset, wide_int a) { wasm_v128_store(*to + offset, a); }

#include "base/simd/wide_quads.h"

#endif
