// Chooses the flow fields' kernels by instruction set.
#include "nav/flow/flow_kernels.h"

#include "base/platform/cpu.h"

#define KERNELS_OF(name)                                                                                              \
    {                                                                                                                 \
        &FLOW_KERNEL(name, solver), &FLOW_KERNEL(name, tasks), FLOW_KERNEL(name, guide), FLOW_KERNEL(name, constrain) \
    }

const flow_kernels *thg_flow_kernels_for(throng_simd simd)
{
    static const flow_kernels by_simd[] = {
        [THRONG_SIMD_SCALAR] = KERNELS_OF(thg_kernels_scalar),
#if defined(ARCH_X86_64)
        [THRONG_SIMD_SSE2] = KERNELS_OF(thg_kernels_sse2),
        [THRONG_SIMD_AVX2] = KERNELS_OF(thg_kernels_avx2),
        [THRONG_SIMD_AVX512] = KERNELS_OF(thg_kernels_avx512),
#elif defined(ARCH_ARM64)
        [THRONG_SIMD_NEON] = KERNELS_OF(thg_kernels_neon),
#elif defined(ARCH_WASM)
        [THRONG_SIMD_WASM] = KERNELS_OF(thg_kernels_wasm),
#endif
    };
    return &by_simd[simd == THRONG_SIMD_AUTO ? thg_cpu_widest_simd() : simd];
}

void thg_field_guide_bodies(const flow_field *field, body_span bodies, guidance_span guidance)
{
    field->kernels->guide(field, bodies, guidance);
}
