# Each file in targets/ is a libFuzzer program, of which CTest runs a short seeded pass. See fuzz.h and scripts/fuzz.
if(NOT THRONG_BUILD_FUZZERS)
    return()
endif()

add_library(fuzz_support STATIC fuzz.c ../support/bytes.c ../support/monkey.c)
throng_target_options(fuzz_support)
target_include_directories(fuzz_support PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(fuzz_support PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(fuzz_support PUBLIC throng_io PkgConfig::io_formats)

file(GLOB sources CONFIGURE_DEPENDS targets/*.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(fuzz_${name} ${source})
    throng_target_options(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer LINKER:--undefined=LLVMFuzzerInitialize)
    add_test(NAME fuzz_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMAND fuzz_${name} -seed=1 -runs=400 -timeout=120 -artifact_prefix=${CMAKE_CURRENT_BINARY_DIR}/${name}-)
    set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
endforeach()
