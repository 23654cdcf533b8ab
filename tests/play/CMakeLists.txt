add_library(play_support STATIC common.c oracle.c)
throng_target_options(play_support)
target_include_directories(play_support PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(play_support PUBLIC test_support)

foreach(topic attacks blows breakables cover directors events instances player pushables queries recycler triggers weapons)
    throng_add_test(play_${topic} ${topic}.c LIBRARIES play_support)
endforeach()
