# The packages that the library and the command are built on.

find_package(Threads REQUIRED)
find_path(CLTRACK_OPENCL_INCLUDE CL/cl_icd.h REQUIRED DOC "Folder that holds the Khronos CL/ headers")
find_path(CLTRACK_UTHASH_INCLUDE uthash.h REQUIRED)

add_library(cltrack_headers INTERFACE)
target_include_directories(cltrack_headers SYSTEM INTERFACE
  "${CLTRACK_OPENCL_INCLUDE}" "${CLTRACK_UTHASH_INCLUDE}")

if(NOT CLTRACK_TOOLS)
  return()
endif()

find_package(PkgConfig REQUIRED)
find_library(CLTRACK_IBERTY iberty REQUIRED DOC "libiberty, which demangles C++ and Rust names")
pkg_check_modules(CLTRACK_DW REQUIRED IMPORTED_TARGET libdw)
pkg_check_modules(CLTRACK_JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(CLTRACK_JEMALLOC REQUIRED IMPORTED_TARGET jemalloc)

# The heap of our own programs. A sanitizer brings its own.
add_library(cltrack_heap INTERFACE)
if(NOT CLTRACK_SANITIZE)
  target_link_libraries(cltrack_heap INTERFACE
    -Wl,--push-state,--no-as-needed PkgConfig::CLTRACK_JEMALLOC -Wl,--pop-state)
endif()
