// Reads and writes each processor's floating-point control register.
#include "base/platform/float_mode.h"

#include "base/compiler.h"

#if ARCH_X86_64
#include <xmmintrin.h>
// MXCSR: round to nearest, denormals kept, exceptions masked. Its low six bits only record past exceptions.
enum { STANDARD_MODE = 0x1f80, STATUS_BITS = 0x3f };
static float_mode read_mode(void) { return _mm_getcsr() & ~(unsigned)STATUS_BITS; }
static void write_mode(float_mode mode) { _mm_setcsr((unsigned)mode); }
#elif ARCH_ARM64 && defined(_MSC_VER) && !defined(__clang__)
enum { STANDARD_MODE = 0 };
static float_mode read_mode(void) { return (float_mode)_ReadStatusReg(ARM64_FPCR); }
static void write_mode(float_mode mode) { _WriteStatusReg(ARM64_FPCR, (__int64)mode); }
#elif ARCH_ARM64
enum { STANDARD_MODE = 0 };
static float_mode read_mode(void)
{
    float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
static void write_mode(float_mode mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
// WebAssembly has one mode. On other processors the game must leave the default in place.
enum { STANDARD_MODE = 0 };
static float_mode read_mode(void) { return STANDARD_MODE; }
static void write_mode(float_mode mode) { (void)mode; }
#endif

NO_INLINE float_mode thg_float_mode_enter(void)
{
    float_mode caller = read_mode();
    if (caller != STANDARD_MODE) write_mode(STANDARD_MODE);
    return caller;
}

NO_INLINE void thg_float_mode_leave(float_mode caller)
{
    if (caller != STANDARD_MODE) write_mode(caller);
}
