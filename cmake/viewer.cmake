# Adds the viewer if its packages are there. C++ is enabled here at the top, since the throng program links it.
find_package(PkgConfig REQUIRED)
pkg_check_modules(viewer_packages IMPORTED_TARGET imgui glfw3>=3.3 epoxy)
include(CheckLanguage)
check_language(CXX)
if(viewer_packages_FOUND AND CMAKE_CXX_COMPILER)
    enable_language(CXX)
    # Debian builds the back ends into its library, so their sources, which a slim image strips, are not needed.
    include(CheckCXXSourceCompiles)
    set(CMAKE_REQUIRED_LIBRARIES PkgConfig::viewer_packages ${CMAKE_DL_LIBS})
    check_cxx_source_compiles("
        #include <backends/imgui_impl_glfw.h>
        #include <backends/imgui_impl_opengl3.h>
        int main() { return ImGui_ImplGlfw_InitForOpenGL(nullptr, false) && ImGui_ImplOpenGL3_Init(); }"
        IMGUI_HAS_BACK_ENDS)
    unset(CMAKE_REQUIRED_LIBRARIES)
endif()
if(NOT viewer_packages_FOUND OR NOT IMGUI_HAS_BACK_ENDS)
    # So that it looks again next time.
    unset(IMGUI_HAS_BACK_ENDS CACHE)
    if(NOT CMAKE_CXX_COMPILER)
        unset(CMAKE_CXX_COMPILER CACHE)
    endif()
    set(needs "a C++ compiler, GLFW 3.3, epoxy, and Dear ImGui with its GLFW and OpenGL 3 back ends")
    if(NOT THRONG_BUILD_VIEWER STREQUAL AUTO)
        message(FATAL_ERROR "The viewer needs ${needs}.")
    endif()
    message(STATUS "Building without the viewer, which needs ${needs}.")
    return()
endif()

add_subdirectory(apps/viewer)
