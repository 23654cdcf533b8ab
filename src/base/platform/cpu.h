// Which instruction sets this processor and this build have.
#ifndef THRONG_BASE_PLATFORM_CPU_H
#define THRONG_BASE_PLATFORM_CPU_H

#include "throng/types.h"

#include <stdbool.h>

// The name of each throng_simd, and then a null.
extern const char *const thg_simd_names[8];

// The widest instruction set that this processor and this build have.
throng_simd thg_cpu_widest_simd(void);

// Whether the kernels of an instruction set can run here. True for THRONG_SIMD_AUTO.
bool thg_simd_supported(throng_simd simd);

#endif
