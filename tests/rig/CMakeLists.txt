# What the scenario and behaviour tests share. It sees only the public API.
add_library(throng_rig STATIC frame.c level.c measure.c plan.c rig.c spawn.c)
throng_target_options(throng_rig)
target_include_directories(throng_rig PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(throng_rig PUBLIC throng PkgConfig::cmocka m)
