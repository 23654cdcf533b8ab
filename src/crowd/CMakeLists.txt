target_sources(throng PRIVATE
    agents.c archetype_table.c archetypes.c blocking.c crowd.c goal_choice.c grid.c grid_sort.c grounding.c motion.c
    combat_tables.c crowd_archive.c life.c orders.c placement.c probe.c readout.c stacking.c strays.c
    survey.c sweep.c targets.c trace.c turns.c)

# Compiles kernels.c for one instruction set, with the flags that follow its name.
function(throng_add_kernels simd)
    string(TOUPPER ${simd} upper)
    add_library(throng_kernels_${simd} OBJECT kernels.c)
    throng_core_options(throng_kernels_${simd})
    target_compile_definitions(throng_kernels_${simd} PRIVATE WIDE_${upper} KERNELS_NAME=throng_kernels_${simd})
    target_compile_options(throng_kernels_${simd} PRIVATE ${ARGN})
    target_sources(throng PRIVATE $<TARGET_OBJECTS:throng_kernels_${simd}>)
endfunction()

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
        throng_add_kernels(avx512 -mavx512f -mpopcnt -mbmi -mbmi2)
    endif()
elseif(THRONG_ARCH_ARM64)
    throng_add_kernels(neon)
elseif(THRONG_ARCH_WASM)
    throng_add_kernels(wasm)
endif()
