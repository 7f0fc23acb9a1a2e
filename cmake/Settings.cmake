# Build options, compiler flags and the folder layout that every target shares.

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" CLTRACK_TOP_LEVEL)
if(CLTRACK_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and benchmarks" ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
  endif()
  set(CLTRACK_TESTS ${BUILD_TESTING})
else()
  option(CLTRACK_TESTS "Build cltrack's tests and benchmarks" OFF)
endif()
option(CLTRACK_TOOLS "Build the command and its parts, and not only the library" ON)
option(CLTRACK_INSTALL "Have install rules" ${CLTRACK_TOP_LEVEL})
option(CLTRACK_WERROR "Treat compiler warnings as errors" OFF)
set(CLTRACK_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  message(FATAL_ERROR "cltrack runs on 64-bit Linux only")
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${CLTRACK_WERROR}>:-Werror>)
if(CLTRACK_SANITIZE)
  add_compile_options(-fsanitize=${CLTRACK_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${CLTRACK_SANITIZE})
endif()

# The build tree has the layout of an installed one, so that the command, the library and the
# modules find each other by the same relative paths in both.
set(CLTRACK_MODULEDIR "${CMAKE_INSTALL_LIBDIR}/cltrack")
foreach(folder BINDIR LIBDIR)
  file(RELATIVE_PATH relative "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_${folder}}")
  set(CLTRACK_BUILD_${folder} "${PROJECT_BINARY_DIR}/${relative}")
endforeach()
set(CLTRACK_BUILD_MODULEDIR "${CLTRACK_BUILD_LIBDIR}/cltrack")
set(CLTRACK_GENERATED "${PROJECT_BINARY_DIR}/generated")
file(RELATIVE_PATH CLTRACK_BIN_TO_LIB "${CLTRACK_BUILD_BINDIR}" "${CLTRACK_BUILD_LIBDIR}")
file(RELATIVE_PATH CLTRACK_LIB_TO_BIN "${CLTRACK_BUILD_LIBDIR}" "${CLTRACK_BUILD_BINDIR}")
configure_file(cmake/config.h.in "${CLTRACK_GENERATED}/config.h")

# What the project's own sources compile with.
add_library(cltrack_internal INTERFACE)
target_include_directories(cltrack_internal INTERFACE
  "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include"
  "${CLTRACK_GENERATED}" "${CLTRACK_GENERATED}/include")
target_compile_definitions(cltrack_internal INTERFACE _GNU_SOURCE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(cltrack_internal INTERFACE cltrack_headers)

# cltrack_part(NAME [SOURCE...]): the C files of the current folder and its subfolders, and any
# others given, as the object library cltrack_NAME with hidden symbols.
function(cltrack_part name)
  file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
  add_library(cltrack_${name} OBJECT ${sources} ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES GENERATED ON)
  set_target_properties(cltrack_${name} PROPERTIES C_VISIBILITY_PRESET hidden)
  target_link_libraries(cltrack_${name} PUBLIC cltrack_internal)
  # Stack capture unwinds through these frames, and C++ callbacks may throw through them.
  target_compile_options(cltrack_${name} PRIVATE -fasynchronous-unwind-tables)
  # Packing a few fields into a vector register only lengthens the hot paths.
  target_compile_options(cltrack_${name} PRIVATE -fno-tree-slp-vectorize)
  add_dependencies(cltrack_${name} cltrack_generate)
endfunction()
