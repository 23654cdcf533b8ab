// Which instruction sets this processor and this build have.
#ifndef THRONG_BASE_PLATFORM_CPU_H
#define THRONG_BASE_PLATFORM_CPU_H

#include "throng/types.h"

// By throng_simd, closed by a null.
extern const char *const thg_simd_names[8];

throng_simd thg_cpu_widest_simd(void);

#endif
