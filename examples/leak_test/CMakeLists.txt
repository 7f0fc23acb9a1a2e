find_package(PkgConfig REQUIRED)
pkg_check_modules(CRITERION IMPORTED_TARGET criterion)
if(NOT CRITERION_FOUND)
  message(STATUS "Criterion is missing, so leak_test is not built; install libcriterion-dev")
  return()
endif()

add_executable(leak_test leak_test.c)
target_link_libraries(leak_test PRIVATE cltrack::cltrack PkgConfig::CRITERION)
add_test(NAME leak_test_passes COMMAND leak_test --filter scratch/is_released)
add_test(NAME leak_test_fails_on_a_leak COMMAND leak_test --filter scratch/is_forgotten)
set_tests_properties(leak_test_fails_on_a_leak PROPERTIES
  PASS_REGULAR_EXPRESSION "leak: 1 buffer.*work_in_scratch_memory[^\n]*leak_test\\.c:[0-9]+.*Failing: 1")
