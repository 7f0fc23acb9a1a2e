# The model-based test, failing allocations, and hard surroundings.

file(GLOB model_sources CONFIGURE_DEPENDS model/*.c)
cltrack_test_program(model NO_LOADER SOURCES ${model_sources} LIBRARIES cltrack)
add_dependencies(program_model cltrack_command test_driver)

cltrack_test(stress SOURCES model.c hardships.c LIBRARIES test_support cltrack_model
  DEPENDS program_model test_programs)
# A sanitizer's own locks are not safe in a signal handler or across a fork.
if(NOT CLTRACK_SANITIZE)
  cltrack_test(stress_interruptions SOURCES interruptions.c LIBRARIES test_support cltrack_core cltrack_model
    DEPENDS test_programs bench_null_driver)
endif()
cltrack_test(stress_allocations SOURCES allocations.c LIBRARIES test_support
  DEPENDS test_programs LABELS slow)
