add_library(play_support STATIC common.c oracle.c)
throng_target_options(play_support)
target_include_directories(play_support PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(play_support PUBLIC test_support)

foreach(topic attacks bare_surface blows breakables combinations cover directors edits events fights forms instances
        links orders player pushables queries recycler replicas triggers units weapons)
    throng_add_test(play_${topic} ${topic}.c LIBRARIES play_support)
endforeach()
throng_mark_threaded(play_queries)
throng_add_test(play_warnings warnings.c LIBRARIES play_support throng_io)

# It takes too long for the sanitizers.
throng_add_test(play_endless_run endless_run.c endless_plot.c LIBRARIES play_support throng_io)
set_tests_properties(play_endless_run PROPERTIES LABELS scenarios)
