# The object API, on the test driver and on real ones.

add_library(test_objects_fixture STATIC fixture.c)
target_link_libraries(test_objects_fixture PUBLIC test_support cltrack)

# Each example is a function here, so that a forked child can run it and look at what is left.
foreach(example vector_add image_filter tiled_pipeline)
  set(source "${PROJECT_SOURCE_DIR}/examples/${example}/${example}.c")
  add_library(test_objects_${example} OBJECT "${source}")
  target_compile_definitions(test_objects_${example} PRIVATE main=${example}_main)
  add_executable(program_${example} "${source}")
  set_target_properties(program_${example} PROPERTIES OUTPUT_NAME ${example}
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin" BUILD_RPATH_USE_ORIGIN ON)
  foreach(target test_objects_${example} program_${example})
    cltrack_test_code(${target})
    target_link_libraries(${target} PRIVATE cltrack)
  endforeach()
  list(APPEND example_code test_objects_${example})
  list(APPEND example_programs program_${example})
endforeach()

cltrack_test_program(scoped NO_LOADER SOURCES ../programs/scoped.c LIBRARIES cltrack)

cltrack_test(objects
  SOURCES arguments.c buffers.c devices.c errors.c events.c info.c lifetimes.c programs.c threads.c
          conversions.c language.cpp
  LIBRARIES test_objects_fixture DEPENDS test_driver cltrack_command)
cltrack_test(objects_programs
  SOURCES async_builds.c cache.c callbacks.c saved_programs.c program_fixture.c
  LIBRARIES test_objects_fixture DEPENDS test_driver cltrack_command)
target_compile_definitions(test_objects_programs PRIVATE
  SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
cltrack_test(objects_faults SOURCES faults.c tour.c
  LIBRARIES test_objects_fixture ${example_code} DEPENDS test_driver cltrack_command)
cltrack_test(objects_command SOURCES command.c
  LIBRARIES test_support DEPENDS test_driver cltrack_command)
cltrack_test(objects_drivers
  SOURCES drivers.c examples.c clinfo.c launches.c program_drivers.c program_fixture.c
  LIBRARIES test_objects_fixture DEPENDS test_driver cltrack_command ${example_programs}
  program_scoped LABELS drivers)

add_test(NAME objects_headers
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/headers.sh" "${PROJECT_SOURCE_DIR}" "${CLTRACK_GENERATED}"
          "${CLTRACK_OPENCL_INCLUDE}" "${CMAKE_C_COMPILER}")
set_tests_properties(objects_headers PROPERTIES LABELS slow)
