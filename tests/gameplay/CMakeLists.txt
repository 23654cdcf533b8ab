add_library(gameplay_support STATIC common.c continuity.c oracle.c order_support.c)
throng_target_options(gameplay_support)
target_include_directories(gameplay_support PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gameplay_support PUBLIC test_support)

foreach(topic archetype_variants attacks bare_surface breakables climbing combinations cover damage detours directors
        edits entity_kinds events fights flight formations instances links melee order_kinds order_saves orders player
        pushables queries recycler replicas sight stances triggers units weapons)
    throng_add_test(gameplay_${topic} ${topic}.c LIBRARIES gameplay_support)
endforeach()
throng_mark_threaded(gameplay_queries)
throng_mark_threaded(gameplay_order_saves)
throng_mark_threaded(gameplay_flight)
throng_mark_threaded(gameplay_climbing)
throng_add_test(gameplay_warnings warnings.c LIBRARIES gameplay_support throng_io)

# The endless run takes too long for the sanitizers.
throng_add_test(gameplay_endless_run endless_run.c endless_plot.c LIBRARIES gameplay_support throng_io)
set_tests_properties(gameplay_endless_run PROPERTIES LABELS scenarios)

throng_add_test(gameplay_route_upkeep route_upkeep.c LIBRARIES gameplay_support)
