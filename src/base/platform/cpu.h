// Which instruction sets this processor and this build have.
#ifndef THRONG_BASE_CPU_H
#define THRONG_BASE_CPU_H

#include "base/link_names.h"
#include "throng/types.h"

// By throng_simd, closed by a null.
extern const char *const simd_names[8];

throng_simd cpu_widest_simd(void);

#endif
