# Each NAME.c here is a harness, fuzz_NAME. Its seeds and finds in corpus/NAME/ are replayed as a
# test. A NAME.cmake beside it may add what the target needs.

option(CLTRACK_FUZZ "Link the fuzz harnesses to libFuzzer (needs clang)" OFF)

# An archive, so that a harness takes only what it uses, and may stand in for a file.
add_library(fuzz_parts STATIC)
target_link_libraries(fuzz_parts PUBLIC cltrack_internal Threads::Threads)
foreach(part model core report)
  target_link_libraries(fuzz_parts PRIVATE cltrack_${part})
  if(CLTRACK_FUZZ)
    target_compile_options(cltrack_${part} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endforeach()

add_library(fuzz_replay STATIC support/replay.c)
target_link_libraries(fuzz_replay PRIVATE cltrack_internal)

file(GLOB harnesses CONFIGURE_DEPENDS *.c)
foreach(harness ${harnesses})
  get_filename_component(name "${harness}" NAME_WE)
  add_executable(fuzz_${name} "${harness}")
  target_link_libraries(fuzz_${name} PRIVATE fuzz_parts)
  if(CLTRACK_FUZZ)
    target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_replay)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} "${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name}")
  endif()
  include("${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake" OPTIONAL)
endforeach()
