# What the I/O library has for the viewer is tested in every build, and the viewer itself where it is built.
throng_add_test(character character.c skinning.c LIBRARIES io_harness PkgConfig::jansson)
throng_add_test(editing editing.c LIBRARIES io_harness)

if(TARGET throng_viewer)
    throng_add_test(session session.c LIBRARIES io_harness viewer_session)
    throng_add_test(placing placing.c LIBRARIES io_harness viewer_session)
endif()

find_package(X11 QUIET)
if(TARGET throng_viewer AND X11_FOUND)
    throng_add_test(window window.c desk.c LIBRARIES io_harness PkgConfig::jansson)
    throng_add_test(designing designing.c desk.c drop.c levels.c LIBRARIES io_harness PkgConfig::jansson X11::X11)
    foreach(test IN ITEMS test_window test_designing)
        target_compile_definitions(${test} PRIVATE PROGRAM="$<TARGET_FILE:throng_cli>")
        add_dependencies(${test} throng_cli)
    endforeach()
endif()
