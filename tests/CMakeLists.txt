# Every folder here with a CMakeLists.txt is a suite. The test driver and the support code come first.

pkg_check_modules(CLTRACK_CRITERION REQUIRED IMPORTED_TARGET criterion)

# The factor on the times after which a test counts as hung.
set(slowness 1)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set(slowness 10)
endif()
math(EXPR suite_seconds "600 * ${slowness}")

# cltrack_test(NAME SOURCES file... [LIBRARIES target...] [DEPENDS target...] [LABELS label...]
#              [OPTIMIZED])
# A Criterion program, run by CTest. The label "drivers" marks those that need a real driver.
# Assertions are slow to optimize, so the sources are not, unless they race or hold the product's code.
function(cltrack_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg OPTIMIZED "" "SOURCES;LIBRARIES;DEPENDS;LABELS")
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE
    cltrack_internal ${arg_LIBRARIES} PkgConfig::CLTRACK_CRITERION Threads::Threads ${CMAKE_DL_LIBS})
  if(NOT arg_OPTIMIZED)
    target_compile_options(test_${name} PRIVATE -O0)
  endif()
  if(CLTRACK_SANITIZE MATCHES "thread")
    target_sources(test_${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests/criterion_under_tsan.c")
  endif()
  if(arg_DEPENDS)
    add_dependencies(test_${name} ${arg_DEPENDS})
  endif()
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT ${suite_seconds})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
list(TRANSFORM lists REPLACE "/CMakeLists.txt$" "")
set(suites driver support ${lists})
list(REMOVE_DUPLICATES suites)
foreach(suite ${suites})
  if(suite IN_LIST lists)
    add_subdirectory(${suite})
  endif()
endforeach()
