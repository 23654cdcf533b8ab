# What the I/O library has for the viewer is tested in every build, and the viewer itself where it is built.
throng_add_test(character character.c skinning.c LIBRARIES io_harness PkgConfig::jansson)
throng_add_test(editing editing.c LIBRARIES io_harness)

if(TARGET throng_viewer)
    throng_add_test(session session.c LIBRARIES io_harness viewer_session)
    throng_add_test(window window.c desk.c LIBRARIES io_harness PkgConfig::jansson)
    target_compile_definitions(test_window PRIVATE PROGRAM="$<TARGET_FILE:throng_cli>")
    add_dependencies(test_window throng_cli)
endif()
