# The core library. Each folder lists its own files.
add_library(throng)
add_library(throng::throng ALIAS throng)

# What every piece of the core is compiled with.
function(throng_core_options target)
    throng_target_options(${target})
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE
        $<$<BOOL:${BUILD_SHARED_LIBS}>:THRONG_BUILDING_SHARED>
        $<$<OR:$<CONFIG:Debug>,$<BOOL:${THRONG_DEVELOPMENT}>>:THRONG_DEVELOPMENT>)
endfunction()

throng_core_options(throng)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
    find_package(Threads REQUIRED)
    target_link_libraries(throng PRIVATE Threads::Threads $<$<NOT:$<BOOL:${WIN32}>>:m>)
endif()

add_subdirectory(base)
add_subdirectory(level)
add_subdirectory(nav)
add_subdirectory(crowd)
add_subdirectory(play)
add_subdirectory(world)
