add_library(test_maps STATIC maps.c)
throng_target_options(test_maps)
target_include_directories(test_maps PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_maps PUBLIC test_support m)

foreach(name fields navigator surface)
    throng_add_test(nav_${name} ${name}.c LIBRARIES test_maps)
endforeach()
throng_mark_threaded(nav_navigator nav_surface)
