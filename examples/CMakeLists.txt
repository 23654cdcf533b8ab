# Each folder here is one example, which adds its own program and registers it with CTest.
file(GLOB example_lists CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(example_list IN LISTS example_lists)
    cmake_path(GET example_list PARENT_PATH example)
    add_subdirectory("${example}")
endforeach()
