# The I/O library. It sees only the core's public headers.
find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(io_formats REQUIRED IMPORTED_TARGET GLOBAL assimp expat libpng libzstd nettle stb zlib)
find_package(meshoptimizer REQUIRED)
set_target_properties(meshoptimizer::meshoptimizer PROPERTIES IMPORTED_GLOBAL TRUE)
find_package(Iconv REQUIRED)
find_path(STB_INCLUDE_DIR stb_easy_font.h PATH_SUFFIXES stb REQUIRED)

include(builtin_scenes.cmake)
throng_embed_scenes(${CMAKE_CURRENT_BINARY_DIR}/builtin_scenes.c
    battle bridge chase city counterflow defence door endless flyers formations ladders pile ring sentries siege surround)

add_library(throng_io
    ${CMAKE_CURRENT_BINARY_DIR}/builtin_scenes.c
    character/atlas.c character/builtin_figure.c character/character.c character/load.c character/material.c
    character/mesh_file.c character/sample.c character/save.c character/skin.c character/skinning.c character/tracks.c
    json/document.c json/object_schema.c json/override.c json/rewrite.c json/values.c
    level/add_to_world.c level/city.c level/double_sided.c level/gltf_buffers.c level/gltf_rewrite.c level/json_map.c
    level/ldtk.c level/ldtk_layers.c level/level_file.c level/map_outline.c level/markers.c level/mesh.c
    level/mesh_checks.c level/mesh_import.c level/mesh_instances.c level/mesh_markers.c level/moving_ai.c
    level/route_list.c level/tile_data.c level/tile_map.c level/tiled.c level/tiled_geometry.c level/tiled_layers.c
    level/tiled_library.c level/tiled_objects.c level/tiled_xml.c level/transform.c level/triangulate.c
    level/wall_painter.c level/weld.c
    picture/canvas.c picture/layout.c picture/overlays.c picture/surface.c picture/text.c picture/world.c
    scene/agents.c scene/archetypes.c scene/arena.c scene/bake.c scene/cameras.c scene/colliders.c scene/combat.c
    scene/digest.c scene/entities.c scene/entity_kinds.c scene/json_schema.c scene/level.c scene/markers.c
    scene/modifiers.c scene/name_index.c scene/orders.c scene/points.c scene/reference_page.c scene/save_changes.c
    scene/scene.c scene/targets.c scene/timeline.c
    stage/cameras.c stage/colliders.c stage/combat.c stage/editing.c stage/entities.c stage/groups.c stage/occupancy.c
    stage/placement.c stage/save.c stage/script_format.c stage/script_sections.c stage/script_state.c
    stage/sparse_placement.c stage/stage.c stage/target_mover.c stage/timeline.c
    support/defs.c support/error.c support/input.c support/memory.c support/message_text.c support/output.c
    support/path.c support/png_file.c support/replay_file.c support/span.c support/world_file.c
    trace/event_file.c trace/trace.c)
add_library(throng::io ALIAS throng_io)

throng_target_options(throng_io)
set_target_properties(throng_io PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(throng_io PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64 $<$<BOOL:${BUILD_SHARED_LIBS}>:THRONG_BUILDING_SHARED>)
target_include_directories(throng_io PUBLIC include PRIVATE .)
target_include_directories(throng_io SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(throng_io PUBLIC throng
    PRIVATE PkgConfig::jansson PkgConfig::io_formats meshoptimizer::meshoptimizer Iconv::Iconv $<$<NOT:$<BOOL:${WIN32}>>:m>)
if(NOT MSVC)
    # Tables of keys give their first members in order, and leave the rest zero.
    target_compile_options(throng_io PRIVATE -Wno-missing-field-initializers)
endif()
