// The functions of throng/types.h.
#include "base/compiler.h"
#include "base/platform/cpu.h"

throng_bool throng_simd_supported(throng_simd simd) { return thg_simd_supported(simd); }

const char *throng_simd_name(throng_simd simd)
{
    return simd >= 0 && simd < COUNT_OF(thg_simd_names) ? thg_simd_names[simd] : NULL;
}
