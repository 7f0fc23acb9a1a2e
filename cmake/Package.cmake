# Installation, the CMake and pkg-config packages, and the archives that CPack makes.

include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/cltrack")

install(TARGETS cltrack cltrack_api EXPORT cltrack LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
if(CLTRACK_TOOLS)
  install(TARGETS cltrack_command EXPORT cltrack RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}")
  install(DIRECTORY "${CLTRACK_BUILD_MODULEDIR}/loader" DESTINATION "${CLTRACK_MODULEDIR}")
endif()
set(pkg_config_names cltrack)
if(TARGET cltrack_static)
  install(TARGETS cltrack_static EXPORT cltrack ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}")
  list(APPEND pkg_config_names cltrack-static)
endif()
install(DIRECTORY include/cltrack "${CLTRACK_GENERATED}/include/cltrack"
        DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}" FILES_MATCHING PATTERN "*.h")
install(FILES README.md LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs examples DESTINATION "${CMAKE_INSTALL_DOCDIR}")

install(EXPORT cltrack NAMESPACE cltrack:: FILE cltrackTargets.cmake DESTINATION "${package_folder}")
# Every release keeps the programs of all earlier ones working.
write_basic_package_version_file(cltrackConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/cltrackConfig.cmake cmake/cltrackTesting.cmake
              "${PROJECT_BINARY_DIR}/cltrackConfigVersion.cmake"
        DESTINATION "${package_folder}")

file(RELATIVE_PATH CLTRACK_LIB_TO_INCLUDE "${CMAKE_INSTALL_FULL_LIBDIR}"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set(cltrack_libs "-lcltrack")
set(cltrack-static_libs "-l:libcltrack.a -pthread -ldl")
foreach(name ${pkg_config_names})
  set(libs "${${name}_libs}")
  configure_file(cmake/cltrack.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endforeach()

if(CLTRACK_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_PACKAGE_CONTACT "The cltrack contributors")
  set(CPACK_PACKAGE_DESCRIPTION
      "A leak and misuse checker for unmodified OpenCL programs, with a C library for\n\
registry queries, observers and an object API.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "ocl-icd-libopencl1 | libopencl1")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "opencl-c-headers")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "babeltrace2, libdebuginfod1, lttng-tools, pocl-opencl-icd")

  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_PACKAGE_FILE_NAME "cltrack-${PROJECT_VERSION}")
  string(REGEX REPLACE "[][+.*?^$()|]" "\\\\\\0" source "${PROJECT_SOURCE_DIR}")
  string(REGEX REPLACE "[][+.*?^$()|]" "\\\\\\0" binary "${PROJECT_BINARY_DIR}")
  set(CPACK_SOURCE_IGNORE_FILES "^${source}/(\\.git|build[^/]*|\\.mypy_cache)(/|$)" "^${binary}/"
      "/__pycache__/")
  include(CPack)
endif()
