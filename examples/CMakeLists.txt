# The examples, as a project of their own on an installed cltrack:
#   cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX
#   cmake --build build-examples && ctest --test-dir build-examples
cmake_minimum_required(VERSION 3.18)
project(cltrack_examples LANGUAGES C CXX)

find_package(cltrack REQUIRED)
enable_testing()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Debug)
endif()

# A program that knows nothing of cltrack, linked to it in place of the loader.
add_executable(leaky leaky.c)
target_link_libraries(leaky PRIVATE cltrack::cltrack)
cltrack_add_test(NAME leaky COMMAND leaky)
set_tests_properties(leaky PROPERTIES PASS_REGULAR_EXPRESSION "leak: .*leaky\\.c:[0-9]+")

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  get_filename_component(folder "${list}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
