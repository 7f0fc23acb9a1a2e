if(NOT TARGET cltrack::static)
  return()
endif()

add_executable(shipped shipped.c)
target_link_libraries(shipped PRIVATE cltrack::static)

# Silent as it is, the command still checks it.
if(TARGET cltrack::command)
  cltrack_add_test(NAME shipped OPTIONS --strict COMMAND shipped)
  set_tests_properties(shipped PROPERTIES
    PASS_REGULAR_EXPRESSION "SUMMARY: 0 objects leaked \\(0 B\\), 0 misuses"
    FAIL_REGULAR_EXPRESSION "no OpenCL call")
endif()
