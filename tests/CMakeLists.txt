find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# Adds a cmocka program as a test, labelled with its folder. It may include the core's internal headers. Exit status 77
# reports a skip.
#   throng_add_test(NAME source... [LIBRARIES library...])
function(throng_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" LIBRARIES)
    add_executable(test_${name} ${test_UNPARSED_ARGUMENTS})
    throng_target_options(test_${name})
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE ${test_LIBRARIES} throng PkgConfig::cmocka m)
    add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    set_tests_properties(${name} PROPERTIES LABELS ${folder} SKIP_RETURN_CODE 77)
endfunction()

# Adds a test named PREFIX_NAME for each name that the folder's Python program `run` lists. The test gives that program
# the name, the throng program and the other arguments.
#   throng_add_script_tests(PREFIX [argument...])
function(throng_add_script_tests prefix)
    find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
    set(run ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/run)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS run)
    execute_process(COMMAND ${run} --list OUTPUT_VARIABLE listed COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "[^\n]+" names "${listed}")
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    foreach(name IN LISTS names)
        add_test(NAME ${prefix}_${name} COMMAND ${run} ${name} --throng $<TARGET_FILE:throng_cli> ${ARGN})
        set_tests_properties(${prefix}_${name} PROPERTIES LABELS ${folder} SKIP_RETURN_CODE 77)
    endforeach()
endfunction()

# Has the thread sanitizer run some tests too.
add_custom_target(threaded_tests)
function(throng_mark_threaded)
    foreach(name IN LISTS ARGN)
        add_dependencies(threaded_tests test_${name})
        set_property(TEST ${name} APPEND PROPERTY LABELS threads)
    endforeach()
endfunction()

# Every folder with a CMakeLists.txt holds tests.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
