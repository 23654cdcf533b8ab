// The inner loops of flow fields and of walls. They are plain C that a compiler vectorises, compiled once for each
// instruction set, and they give the same bits on each.
#ifndef THRONG_NAV_FLOW_FLOW_KERNELS_H
#define THRONG_NAV_FLOW_FLOW_KERNELS_H

#include "nav/flow/wavefront.h"

// Does the work of thg_field_guide_bodies.
typedef void guide_fn(const flow_field *field, body_span bodies, guidance_span guidance);

// Does the work of thg_navigator_constrain_moves.
typedef void constrain_fn(const navigator *navigator, body_span bodies, const float *heights, fixed *to_x, fixed *to_z,
                          float *to_y, uint8_t *constraints);

typedef struct flow_kernels {
    const eikonal_solver *solver;
    const layer_tasks *tasks;
    guide_fn *guide;
    constrain_fn *constrain;
} flow_kernels;

// The kernels of an instruction set that this processor has, or of its widest for THRONG_SIMD_AUTO.
const flow_kernels *thg_flow_kernels_for(throng_simd simd);

// The name of one member of the kernels for an instruction set, such as thg_kernels_avx2_solver.
#define FLOW_KERNEL(kernels, member) FLOW_KERNEL_JOINED(kernels, member)
#define FLOW_KERNEL_JOINED(kernels, member) kernels##_##member

extern const eikonal_solver thg_kernels_scalar_solver, thg_kernels_sse2_solver, thg_kernels_avx2_solver,
    thg_kernels_avx512_solver, thg_kernels_neon_solver, thg_kernels_wasm_solver;
extern const layer_tasks thg_kernels_scalar_tasks, thg_kernels_sse2_tasks, thg_kernels_avx2_tasks,
    thg_kernels_avx512_tasks, thg_kernels_neon_tasks, thg_kernels_wasm_tasks;
guide_fn thg_kernels_scalar_guide, thg_kernels_sse2_guide, thg_kernels_avx2_guide, thg_kernels_avx512_guide,
    thg_kernels_neon_guide, thg_kernels_wasm_guide;
constrain_fn thg_kernels_scalar_constrain, thg_kernels_sse2_constrain, thg_kernels_avx2_constrain,
    thg_kernels_avx512_constrain, thg_kernels_neon_constrain, thg_kernels_wasm_constrain;

#endif
