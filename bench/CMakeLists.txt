# What the benchmark measures with. The tests use it too, so it needs none of the rivals.
add_library(bench_measures STATIC quality.c ring.c support.c timing.c)
throng_target_options(bench_measures)
target_compile_definitions(bench_measures PUBLIC _POSIX_C_SOURCE=200809L)
target_include_directories(bench_measures PUBLIC .)
target_link_libraries(bench_measures PUBLIC throng m)

if(NOT THRONG_BUILD_BENCH)
    return()
endif()

# The benchmark. Its rivals are C++ libraries.
enable_language(CXX)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(box2d REQUIRED IMPORTED_TARGET box2d)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
find_path(DETOUR_INCLUDE_DIR DetourCrowd.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)

add_executable(throng-bench
    armies.c city.c comparisons.c main.c probes.c race.c report_json.c report_plot.c report_tables.c run.c scenes.c
    storeys.c terrain.c workloads.c
    contestants/blast.c contestants/box2d.cpp contestants/chores.c contestants/detour.cpp contestants/feed.c
    contestants/floor.c contestants/floor_avx2.c contestants/game.c contestants/level.c contestants/obstacles.c
    contestants/queries.c contestants/recast.cpp contestants/split.c contestants/throng.c contestants/tile_edit.c
    contestants/twins.c)
throng_target_options(throng-bench)
set_target_properties(throng-bench PROPERTIES CXX_STANDARD 17 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(throng-bench SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
target_link_libraries(throng-bench PRIVATE
    bench_measures throng_io PkgConfig::box2d PkgConfig::jansson ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY}
    ${RECAST_LIBRARY} Threads::Threads)
set_source_files_properties(workloads.c PROPERTIES
    COMPILE_DEFINITIONS "_XOPEN_SOURCE=700;WORKLOAD_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}/workloads\"")

# The floor gets all that this machine has, whatever the rest is built with.
set_source_files_properties(contestants/floor.c PROPERTIES
    COMPILE_OPTIONS "-O3;-ffp-contract=off;-fno-math-errno;-march=native")
set_source_files_properties(contestants/floor_avx2.c PROPERTIES
    COMPILE_OPTIONS "-O3;-ffp-contract=off;-fno-math-errno;-march=native;$<$<BOOL:${THRONG_ARCH_X86_64}>:-mno-avx512f>")
