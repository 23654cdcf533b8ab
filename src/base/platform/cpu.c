// Detects instruction sets. The x86 bits are those of the Intel 64 and IA-32 Software Developer's Manual, volume 1,
// chapters 14 and 15. XCR0 says which registers the operating system saves.
#include "base/platform/cpu.h"

#include "base/compiler.h"

#include <stdbool.h>

const char *const thg_simd_names[8] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon", "wasm", NULL};

#if ARCH_X86_64
typedef struct cpuid_leaf {
    uint32_t eax, ebx, ecx, edx;
} cpuid_leaf;

#ifdef _MSC_VER
#include <immintrin.h>
#include <intrin.h>
static cpuid_leaf read_leaf(int leaf)
{
    int r[4];
    __cpuidex(r, leaf, 0);
    return (cpuid_leaf){(uint32_t)r[0], (uint32_t)r[1], (uint32_t)r[2], (uint32_t)r[3]};
}
static uint32_t read_xcr0(void) { return (uint32_t)_xgetbv(0); }
#else
static cpuid_leaf read_leaf(int leaf)
{
    cpuid_leaf r;
    __asm__("cpuid" : "=a"(r.eax), "=b"(r.ebx), "=c"(r.ecx), "=d"(r.edx) : "a"(leaf), "c"(0));
    return r;
}
static uint32_t read_xcr0(void)
{
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

throng_simd thg_cpu_widest_simd(void)
{
    const uint32_t popcnt = 1u << 23, osxsave = 1u << 27, avx = 1u << 28;              // leaf 1, ECX
    const uint32_t bmi1 = 1u << 3, avx2 = 1u << 5, bmi2 = 1u << 8, avx512f = 1u << 16; // leaf 7, EBX
    const uint32_t ymm_state = 0x06, zmm_state = 0xe6;                                 // XCR0
    if (read_leaf(0).eax < 7 || !has_all(read_leaf(1).ecx, popcnt | osxsave | avx)) return THRONG_SIMD_SSE2;
    uint32_t features = read_leaf(7).ebx, xcr0 = read_xcr0();
    if (!has_all(features, bmi1 | avx2 | bmi2) || !has_all(xcr0, ymm_state)) return THRONG_SIMD_SSE2;
    return has_all(features, avx512f) && has_all(xcr0, zmm_state) ? THRONG_SIMD_AVX512 : THRONG_SIMD_AVX2;
}
#elif ARCH_ARM64
throng_simd thg_cpu_widest_simd(void) { return THRONG_SIMD_NEON; }
#elif ARCH_WASM
throng_simd thg_cpu_widest_simd(void) { return THRONG_SIMD_WASM; }
#else
throng_simd thg_cpu_widest_simd(void) { return THRONG_SIMD_SCALAR; }
#endif

bool thg_simd_supported(throng_simd simd)
{
    if (simd == THRONG_SIMD_AUTO || simd == THRONG_SIMD_SCALAR) return true;
    throng_simd widest = thg_cpu_widest_simd();
    return widest >= THRONG_SIMD_NEON ? simd == widest : simd >= THRONG_SIMD_SSE2 && simd <= widest;
}
