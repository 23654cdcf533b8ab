// The few things that compilers spell differently.
#ifndef THRONG_BASE_COMPILER_H
#define THRONG_BASE_COMPILER_H

#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define FORCE_INLINE static __forceinline
#define NO_INLINE __declspec(noinline)
#define PRINTF_LIKE(format_index)
#define UNLIKELY(condition) (condition)
#define PREFETCH(address) ((void)(address))
#define UNROLLED

static inline int lowest_set_bit(uint32_t bits)
{
    unsigned long index;
    _BitScanForward(&index, bits);
    return (int)index;
}
#else
#if defined(__OPTIMIZE__) && !defined(THG_SANITIZED)
#define FORCE_INLINE static inline __attribute__((always_inline))
#else
// Unoptimised or instrumented, the kernels take several times as long to compile when everything in them is inlined.
#define FORCE_INLINE static inline
#endif
#define NO_INLINE __attribute__((noinline))
#if defined(__MINGW32__) && !defined(__clang__)
// On MinGW the format `printf` means the old Microsoft runtime's, but in C11 MinGW supplies a conforming one.
#define PRINTF_LIKE(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#endif
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PREFETCH(address) __builtin_prefetch(address)
#define UNROLLED _Pragma("GCC unroll 16")

// The index of the lowest bit that is set. `bits` must not be zero.
static inline int lowest_set_bit(uint32_t bits) { return __builtin_ctz(bits); }
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define ARCH_X86_64 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define ARCH_ARM64 1
#elif defined(__wasm_simd128__)
#define ARCH_WASM 1
#endif

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Stops the compiler from fully unrolling the short loop that follows, which would keep it from being vectorised.
#if defined(__GNUC__) && !defined(__clang__)
#define KEEP_LOOP _Pragma("GCC unroll 4")
#elif defined(__clang__)
#define KEEP_LOOP _Pragma("clang loop unroll(disable)")
#else
#define KEEP_LOOP
#endif

#endif
