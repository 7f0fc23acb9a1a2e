cmake_minimum_required(VERSION 3.18)
project(cltrack VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Tracks every OpenCL handle, and names the line that leaked or misused it")

include(GNUInstallDirs)
include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)

foreach(folder model core observers registry wrappers/intercept wrappers/objects report trace cli python)
  add_subdirectory(${folder})
endforeach()
include(cmake/Library.cmake)
include(cmake/Package.cmake)

if(CLTRACK_TOP_LEVEL AND BUILD_TESTING)
  enable_language(CXX)
  enable_testing()
  add_subdirectory(tests)
  if(NOT CLTRACK_SANITIZE)
    add_subdirectory(bench)
  endif()
endif()
