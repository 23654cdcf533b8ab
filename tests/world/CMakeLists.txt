foreach(topic accessors agents engines grid hooks inspection monitor overlays stepping targets threads worlds)
    throng_add_test(world_${topic} ${topic}.c LIBRARIES test_support)
endforeach()
target_compile_definitions(test_world_monitor PRIVATE
    $<$<OR:$<CONFIG:Debug>,$<BOOL:${THRONG_DEVELOPMENT}>>:THRONG_DEVELOPMENT>)
throng_mark_threaded(world_grid world_threads)
