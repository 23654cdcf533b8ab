# The first seeds of each family. The sanitizers and unoptimised builds are too slow for them.
if(NOT TARGET throng_cli OR THRONG_SANITIZE OR CMAKE_BUILD_TYPE STREQUAL Debug)
    return()
endif()

throng_add_script_tests(trial --first-seed 1 --count 4 --jobs 1)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS families.py more_families.py height_families.py)

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
# Situations that once failed: crowds that backed too slowly out of a bent passage, two of one crowd wedged in a door,
# a wave of backing through a wide counterflow, and two members of a formation that swapped slots across a wall.
foreach(case pinch:926002 sizes:314016 shaking:314132 formations:314003)
    string(REPLACE ":" ";" case ${case})
    list(POP_FRONT case family seed)
    add_test(NAME trial_${family}_${seed} COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/run ${family}
                                                  --throng $<TARGET_FILE:throng_cli> --first-seed ${seed} --count 1)
    set_tests_properties(trial_${family}_${seed} PROPERTIES LABELS trials SKIP_RETURN_CODE 77)
endforeach()
