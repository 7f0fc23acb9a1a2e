# A product that ships the static library: examples/shipped, from the folder -DEXAMPLES.
# It gets cltrack from -DCLTRACK_GIT=URL if that is given, else from an install.
cmake_minimum_required(VERSION 3.18)
project(product LANGUAGES C)
include(CTest)

if(CLTRACK_GIT)
  include(FetchContent)
  FetchContent_Declare(cltrack GIT_REPOSITORY "${CLTRACK_GIT}" GIT_TAG main)
  FetchContent_MakeAvailable(cltrack)
else()
  find_package(cltrack 0.2 REQUIRED)
endif()
add_subdirectory("${EXAMPLES}/shipped" shipped)
