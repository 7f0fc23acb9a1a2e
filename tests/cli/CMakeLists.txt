# The command, run as a user would; and its parts that need no process.

foreach(program steps service stuck error_paths)
  cltrack_test_program(${program} SOURCES programs/${program}.c)
endforeach()
# The dynamic linker trusts no $ORIGIN in a privileged program, so this twin has an absolute path.
add_executable(program_steps-fixed-path $<TARGET_OBJECTS:program_steps_code>)
target_link_libraries(program_steps-fixed-path PRIVATE cltrack Threads::Threads)
set_target_properties(program_steps-fixed-path PROPERTIES OUTPUT_NAME steps-fixed-path
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin" BUILD_RPATH_USE_ORIGIN OFF)

# The same program with the marks of Go in its file: as Go's own, and as one that holds Go code.
cltrack_test_program(steps_in_go SOURCES programs/steps.c programs/go_marks.c)
cltrack_test_program(steps_with_go SOURCES programs/steps.c programs/go_marks.c programs/go_library.c)
cltrack_test_program(exit_in_handler SOURCES programs/exit_in_handler.c)

set(needs cltrack_command test_driver test_plain_loader program_steps_in_go program_steps_with_go
          program_exit_in_handler
          program_steps program_steps-fixed-path program_service program_error_paths)

cltrack_test(cli
  SOURCES bad_input.c descendants.c doctor.c flags.c growth.c interrupted.c
          manual.c options.c privileges.c reporter.c
          go.c overwrite.c run.c sandboxes.c standard_error.c supervisor.c
          severity.c signals.c snapshot.c sweep.c "${PROJECT_SOURCE_DIR}/report/ledger/growth.c"
  LIBRARIES test_support cltrack_options cltrack_model m DEPENDS ${needs} cltrack_manual program_notes program_stuck)
target_compile_definitions(test_cli PRIVATE DOCS="${PROJECT_SOURCE_DIR}/docs")

cltrack_test(cli_recipes SOURCES recipes.c
  LIBRARIES test_support DEPENDS cltrack_command test_driver LABELS slow)
target_compile_definitions(test_cli_recipes PRIVATE DOCS="${PROJECT_SOURCE_DIR}/docs"
  PROJECT="${CMAKE_CURRENT_SOURCE_DIR}/project" CC="${CMAKE_C_COMPILER}"
  OPENCL_INCLUDE="${CLTRACK_OPENCL_INCLUDE}" OPENCL_LOADER="${CLTRACK_OPENCL_LOADER}")

set(parts cli/supervise/ledger_of_pid.c cli/supervise/process_status.c)
list(TRANSFORM parts PREPEND "${PROJECT_SOURCE_DIR}/")
cltrack_test(cli_long_runs SOURCES long_runs.c ${parts}
  LIBRARIES test_support cltrack_report cltrack_options cltrack_model DEPENDS ${needs} LABELS slow)

set(needs cltrack_command program_error_paths)
foreach(example vector_add tiled_pipeline image_filter)
  cltrack_test_program(swept_${example} NO_LOADER LIBRARIES cltrack
    SOURCES "${PROJECT_SOURCE_DIR}/examples/${example}/${example}.c")
  list(APPEND needs program_swept_${example})
endforeach()
cltrack_test(cli_on_pocl SOURCES on_pocl.c LIBRARIES test_support DEPENDS ${needs} LABELS drivers)
