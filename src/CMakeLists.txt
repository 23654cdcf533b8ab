# The core library: every C file below this folder. One named *_kernel.c is compiled once for each instruction set.
add_library(throng)
add_library(throng::throng ALIAS throng)

# What every piece of the core is compiled with.
function(throng_core_options target)
    throng_target_options(${target})
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-Wcast-qual>)
    target_compile_definitions(${target} PRIVATE
        $<$<BOOL:${BUILD_SHARED_LIBS}>:THRONG_BUILDING_SHARED>
        $<$<OR:$<CONFIG:Debug>,$<BOOL:${THRONG_DEVELOPMENT}>>:THRONG_DEVELOPMENT>)
endfunction()

throng_core_options(throng)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
    find_package(Threads REQUIRED)
    target_link_libraries(throng PRIVATE Threads::Threads $<$<NOT:$<BOOL:${WIN32}>>:m>)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS *_kernel.c)
list(REMOVE_ITEM sources ${kernel_sources})
target_sources(throng PRIVATE ${sources})

# Compiles the kernels for one instruction set, with the flags that follow its name.
function(throng_add_kernels simd)
    string(TOUPPER ${simd} upper)
    add_library(thg_kernels_${simd} OBJECT ${kernel_sources})
    throng_core_options(thg_kernels_${simd})
    target_compile_definitions(thg_kernels_${simd} PRIVATE WIDE_${upper} KERNELS_NAME=thg_kernels_${simd})
    target_compile_options(thg_kernels_${simd} PRIVATE ${ARGN})
    target_sources(throng PRIVATE $<TARGET_OBJECTS:thg_kernels_${simd}>)
endfunction()

list(LENGTH CMAKE_OSX_ARCHITECTURES architecture_count)
if(APPLE AND architecture_count GREATER 1)
    message(FATAL_ERROR "Each architecture has its own kernels. Build them one at a time and join the libraries with "
        "lipo, or compile the two-file source that scripts/amalgamate writes, which takes several -arch flags.")
endif()

include(CheckCSourceCompiles)
include(CheckSymbolExists)
set(CMAKE_REQUIRED_INCLUDES ${PROJECT_SOURCE_DIR}/src)
check_symbol_exists(ARCH_X86_64 ${PROJECT_SOURCE_DIR}/src/base/compiler.h THRONG_ARCH_X86_64)
check_symbol_exists(ARCH_ARM64 ${PROJECT_SOURCE_DIR}/src/base/compiler.h THRONG_ARCH_ARM64)
check_symbol_exists(ARCH_WASM ${PROJECT_SOURCE_DIR}/src/base/compiler.h THRONG_ARCH_WASM)

# On Windows gcc aligns the stack to 16 bytes, but spills wider vectors as if it had done more.
if(MINGW AND THRONG_ARCH_X86_64 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()

throng_add_kernels(scalar)
if(THRONG_ARCH_X86_64)
    throng_add_kernels(sse2)
    if(MSVC)
        throng_add_kernels(avx2 /arch:AVX2)
        throng_add_kernels(avx512 /arch:AVX512)
    else()
        throng_add_kernels(avx2 -mavx2 -mpopcnt -mbmi -mbmi2)
        # LLVM 18 to 21 count the 512-bit registers as a feature of their own, which `zig cc` does not infer.
        set(CMAKE_REQUIRED_FLAGS -mavx512f)
        check_c_source_compiles("#include <immintrin.h>
            int main(void) { return _mm512_cmpeq_epi32_mask(_mm512_set1_epi32(1), _mm512_set1_epi32(2)); }"
            THRONG_INFERS_512_BITS)
        unset(CMAKE_REQUIRED_FLAGS)
        throng_add_kernels(avx512 -mavx512f -mpopcnt -mbmi -mbmi2 $<$<NOT:$<BOOL:${THRONG_INFERS_512_BITS}>>:-mevex512>)
    endif()
elseif(THRONG_ARCH_ARM64)
    throng_add_kernels(neon)
elseif(THRONG_ARCH_WASM)
    throng_add_kernels(wasm)
endif()
