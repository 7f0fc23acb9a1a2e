# Whole programs under each way in, on the test driver and on real ones.

add_library(e2e_expectations STATIC expectations.c)
target_link_libraries(e2e_expectations PUBLIC test_support)

set(sources failures.c findings.c ways.c endings.c waits.c)
if(NOT CLTRACK_SANITIZE)
  list(APPEND sources runtimes.c)
endif()
cltrack_test(e2e SOURCES ${sources} LIBRARIES e2e_expectations cltrack_model DEPENDS test_programs)

cltrack_test(e2e_drivers SOURCES real_drivers.c LIBRARIES e2e_expectations DEPENDS test_programs
  LABELS drivers)

cltrack_test(e2e_controls SOURCES controls.c
  LIBRARIES test_support program_fixture "${CLTRACK_OPENCL_LOADER}" DEPENDS test_driver)
