# Real interpreters, which are not built with the sanitizers, on the test driver.

cltrack_test_module(runtime_native SOURCES programs/native.c
  LIBRARIES "${CLTRACK_OPENCL_LOADER}" Threads::Threads)
foreach(name embedder other_python)
  cltrack_test_program(runtime_${name} NO_LOADER SOURCES programs/${name}.c
    LIBRARIES module_runtime_native)
endforeach()
set_target_properties(program_runtime_other_python PROPERTIES ENABLE_EXPORTS ON)

foreach(suite go java pytest python)
  add_test(NAME runtimes_${suite} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
           COMMAND "${CLTRACK_PYTHON}" -B -m unittest -v test_${suite})
  set_tests_properties(runtimes_${suite} PROPERTIES LABELS slow TIMEOUT 600
    ENVIRONMENT "CLTRACK_BUILD=${PROJECT_BINARY_DIR}" SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
endforeach()
