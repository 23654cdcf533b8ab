// What a library that is cross-built for Windows needs beyond the exports of the system's Universal C Runtime.
//
// The libraries link that runtime directly, and not through zig's copy of MinGW's, which would replace memset by a
// loop over bytes and takes over a minute to compile for each processor.
#include <stdarg.h>
#include <stdio.h>
#include <windows.h>

// The loader calls this, which is the name that the linker looks for. The libraries have nothing to set up.
int _DllMainCRTStartup(void *module, unsigned long reason, void *reserved);
int _DllMainCRTStartup(void *module, unsigned long reason, void *reserved)
{
    (void)module, (void)reason, (void)reserved;
    return 1;
}

// The loader gives each thread a copy of the thread-local variables, which the linker puts between these two bytes. It
// finds them through this directory, as "The .tls Section" of Microsoft's PE format describes.
__attribute__((section(".tls"))) static char tls_start;
__attribute__((section(".tls$ZZZ"))) static char tls_end;
ULONG _tls_index;
const IMAGE_TLS_DIRECTORY _tls_used = {.StartAddressOfRawData = (ULONG_PTR)&tls_start,
                                       .EndAddressOfRawData = (ULONG_PTR)&tls_end,
                                       .AddressOfIndex = (ULONG_PTR)&_tls_index};

// The runtime exports one function for the whole family of sprintf. These options choose the behaviour of C99.
int vsnprintf(char *restrict text, size_t size, const char *restrict format, va_list arguments)
{
    unsigned long long options =
        _CRT_INTERNAL_PRINTF_STANDARD_SNPRINTF_BEHAVIOR | _CRT_INTERNAL_PRINTF_STANDARD_ROUNDING;
    return __stdio_common_vsprintf(options, text, size, format, NULL, arguments);
}

int snprintf(char *restrict text, size_t size, const char *restrict format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return length;
}
