// The functions of throng/types.h.
#include "base/compiler.h"
#include "base/platform/cpu.h"
#include "gameplay/entities.h"
#include "world/rules.h"

const char *throng_kind_name(throng_kind kind) { return thg_kind_name(kind); }

const char *throng_version(void) { return THRONG_VERSION; }

uint32_t throng_rules_version(void) { return THG_RULES_VERSION; }

throng_bool throng_simd_supported(throng_simd simd) { return thg_simd_supported(simd); }

const char *throng_simd_name(throng_simd simd)
{
    return simd >= 0 && simd < COUNT_OF(thg_simd_names) ? thg_simd_names[simd] : NULL;
}
