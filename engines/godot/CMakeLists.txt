# The Godot extension: every C file below src/.
set(THRONG_GODOT_INTERFACE "" CACHE PATH "The folder of gdextension_interface.h. By default Godot is asked for it")
if(NOT THRONG_GODOT_INTERFACE)
    set(THRONG_GODOT_INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
    if(NOT EXISTS ${THRONG_GODOT_INTERFACE}/gdextension_interface.h)
        execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/godot --headless --dump-gdextension-interface
            WORKING_DIRECTORY ${THRONG_GODOT_INTERFACE} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
    endif()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(throng_godot SHARED ${sources})
throng_target_options(throng_godot)
target_include_directories(throng_godot PRIVATE src)
target_include_directories(throng_godot SYSTEM PRIVATE ${THRONG_GODOT_INTERFACE})
target_link_libraries(throng_godot PRIVATE throng $<$<NOT:$<BOOL:${WIN32}>>:m>)
set_target_properties(throng_godot PROPERTIES C_VISIBILITY_PRESET hidden)


# The C library's side of the hash test and of the benchmark.
foreach(source fresh_project/hash.c bench/arena.c)
    cmake_path(GET source STEM name)
    add_executable(godot_${name} EXCLUDE_FROM_ALL ${source})
    throng_target_options(godot_${name})
    target_link_libraries(godot_${name} PRIVATE throng $<$<NOT:$<BOOL:${WIN32}>>:m>)
endforeach()
