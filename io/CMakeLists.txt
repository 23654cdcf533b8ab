# The I/O library. It sees only the core's public headers.
find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(io_formats REQUIRED IMPORTED_TARGET GLOBAL assimp expat libpng libzstd zlib)
find_path(STB_INCLUDE_DIR stb_easy_font.h PATH_SUFFIXES stb REQUIRED)

include(builtin_scenes.cmake)
throng_embed_scenes(${CMAKE_CURRENT_BINARY_DIR}/builtin_scenes.c
    battle bridge chase city counterflow defence door endless ladders ring siege surround)

add_library(throng_io
    ${CMAKE_CURRENT_BINARY_DIR}/builtin_scenes.c
    character/character.c character/figure.c character/load.c character/mesh_file.c character/sample.c
    character/save.c character/skin.c
    json/document.c json/form.c json/override.c json/rewrite.c json/values.c
    level/city.c level/json_maps.c level/layers.c level/level_file.c level/mesh.c level/mesh_checks.c
    level/mesh_import.c level/moving_ai.c level/tiled.c level/tiled_xml.c level/tiles.c level/transform.c
    picture/canvas.c picture/frame.c picture/overlays.c picture/surface.c picture/text.c picture/world.c
    scene/agents.c scene/archetypes.c scene/bake.c scene/devices.c scene/fixtures.c scene/level.c scene/parts.c
    scene/reference.c scene/save_changes.c scene/scene.c scene/schema.c scene/targets.c scene/timeline.c
    stage/devices.c stage/fixtures.c stage/groups.c stage/mover.c stage/occupancy.c stage/placement.c stage/save.c
    stage/editing.c stage/script.c stage/stage.c
    support/fail.c support/input.c support/output.c support/path.c support/png_file.c support/span.c
    support/words.c support/world_file.c
    tables/event_file.c tables/route_list.c tables/trace.c)
add_library(throng::io ALIAS throng_io)

throng_target_options(throng_io)
set_target_properties(throng_io PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(throng_io PRIVATE _XOPEN_SOURCE=700 $<$<BOOL:${BUILD_SHARED_LIBS}>:THRONG_BUILDING_SHARED>)
target_include_directories(throng_io PUBLIC include PRIVATE .)
target_include_directories(throng_io SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(throng_io PUBLIC throng PRIVATE PkgConfig::jansson PkgConfig::io_formats $<$<NOT:$<BOOL:${WIN32}>>:m>)
if(NOT MSVC)
    # Tables of keys give their first members in order, and leave the rest zero.
    target_compile_options(throng_io PRIVATE -Wno-missing-field-initializers)
endif()
