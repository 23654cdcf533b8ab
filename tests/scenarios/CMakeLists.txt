# One program holds every scenario, and CTest runs it once for each.
add_executable(test_scenarios crowds.c journeys.c levels.c main.c maps.c routes.c trial.c)
throng_target_options(test_scenarios)
target_link_libraries(test_scenarios PRIVATE throng_rig throng_io)

foreach(scenario C1 C2 C3 C4 C5 C6 C7 C8 C9 C10 C11 C12 C13 W1 W2 W3 W4 W5 W6 W7 W8 W9 W10 W11 W12 W13
        mesh)
    add_test(NAME scenario_${scenario} COMMAND test_scenarios ${scenario} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(scenario_${scenario} PROPERTIES LABELS scenarios SKIP_RETURN_CODE 77)
endforeach()

throng_add_test(scenario_route_lists route_lists.c LIBRARIES io_harness)
