foreach(topic formats recordings rollback soak)
    throng_add_test(stored_${topic} ${topic}.c LIBRARIES test_support)
endforeach()
target_compile_definitions(test_stored_rollback PRIVATE _XOPEN_SOURCE=700)

throng_add_test(stored_saves saves.c file_editing.c sample_world.c LIBRARIES test_support)
throng_add_test(stored_surface_files surface_files.c file_editing.c LIBRARIES test_support)
