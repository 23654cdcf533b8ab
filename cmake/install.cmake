# Installs the core, its headers and a CMake package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/throng)
install(TARGETS throng EXPORT throng-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/throng TYPE INCLUDE)
install(EXPORT throng-targets NAMESPACE throng:: DESTINATION ${package_folder})
write_basic_package_version_file(throng-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/throng-config.cmake ${PROJECT_BINARY_DIR}/throng-config-version.cmake DESTINATION ${package_folder})
