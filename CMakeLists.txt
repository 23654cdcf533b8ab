cmake_minimum_required(VERSION 3.21)
project(throng VERSION 0.1.0 DESCRIPTION "Hordes of agents for any game engine" LANGUAGES C)

option(THRONG_BUILD_TOOLS "Build the I/O library and the throng program" OFF)
option(THRONG_BUILD_TESTS "Build the tests" OFF)
option(THRONG_BUILD_DETERMINISM_TEST "Build the one test that needs only the core, without the others" OFF)
option(THRONG_BUILD_BENCH "Build the benchmark" OFF)
option(THRONG_WERROR "Treat warnings as errors" OFF)
option(THRONG_DEVELOPMENT "Include the handle monitor, as Debug builds always do" OFF)
set(THRONG_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/options.cmake)
add_subdirectory(src)

if(THRONG_BUILD_BENCH OR THRONG_BUILD_TESTS)
    add_subdirectory(bench)
endif()

if(THRONG_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
elseif(THRONG_BUILD_DETERMINISM_TEST)
    enable_testing()
    add_subdirectory(tests/determinism)
endif()
