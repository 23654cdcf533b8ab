foreach(topic formats recordings rollback soak)
    throng_add_test(stored_${topic} ${topic}.c LIBRARIES test_support)
endforeach()
target_compile_definitions(test_stored_rollback PRIVATE _XOPEN_SOURCE=700)
