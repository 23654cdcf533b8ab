# throng view, which becomes a part of the throng program. Its session needs no window, and is a library for the tests.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(arrays "")
foreach(shader IN LISTS shaders)
    get_filename_component(name ${shader} NAME)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${shader} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "const unsigned char ${name}[] = {${bytes}0};\n")
endforeach()
file(CONFIGURE OUTPUT shaders.c @ONLY CONTENT "#include \"render/shaders.h\"\n\n@arrays@")

find_file(THRONG_VIEWER_FONT DejaVuSans.ttf PATHS /usr/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF DOC "The font of the viewer's panels")

add_library(viewer_session STATIC
    list.c world_helpers.c session/changes.c session/edit.c session/editable.c session/files.c session/history.c
    session/objects.c session/override.c session/placing.c session/play_mode.c session/playback.c)
target_include_directories(viewer_session PUBLIC .)
target_link_libraries(viewer_session PUBLIC cli_shared)

add_library(throng_viewer STATIC
    ${CMAKE_CURRENT_BINARY_DIR}/shaders.c
    camera.c command.c cutaway.c effects.c entity_shapes.c input.c outlines.c overlays.c picking.c report.c selection.c
    startup.c tools.c viewer.c window.c
    render/colouring.c render/crowd.c render/gl.c render/gpu_character.c render/level_mesh.c render/renderer.c
    render/shapes.c
    ui/dialogs.cpp ui/hud.cpp ui/inspector.cpp ui/inspector_help.c ui/labels.cpp ui/overlays.cpp ui/param_controls.cpp
    ui/parameters.cpp ui/play_mode.cpp ui/statistics.cpp ui/timeline.cpp ui/tool_options.cpp ui/toolbar.cpp ui/ui.cpp
    ui/widgets.cpp)
target_compile_features(throng_viewer PRIVATE cxx_std_14)
target_compile_definitions(throng_viewer PRIVATE VIEWER_FONT="${THRONG_VIEWER_FONT}")
target_link_libraries(throng_viewer PRIVATE viewer_session PkgConfig::viewer_packages ${CMAKE_DL_LIBS})
throng_target_options(viewer_session)
throng_target_options(throng_viewer)
