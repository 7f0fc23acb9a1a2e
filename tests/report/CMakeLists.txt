set(build_id twenty-bytes-long-id)
string(HEX ${build_id} build_id_digits)
cltrack_test_module(report_frames SOURCES programs/frames.c)
target_link_options(module_report_frames PRIVATE -Wl,--build-id=0x${build_id_digits})
cltrack_test_module(report_frames_cpp SOURCES programs/frames.cpp)
cltrack_test_program(report_job SOURCES programs/job.c)

cltrack_test(report
  SOURCES from_ledger.c commands.c diff.c file.c forge.c formats.c suppressions.c symbols.c reader.c
          outline.c sites.c suppression_limits.c upgrade.c
  LIBRARIES test_support cltrack_report cltrack_options cltrack_model
  DEPENDS cltrack_command module_report_frames module_report_frames_cpp program_report_job
          test_driver)
target_compile_definitions(test_report PRIVATE
  SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples" FRAMES_BUILD_ID="${build_id}")

set(environment "CLTRACK=$<TARGET_FILE:cltrack_command>" "JOB=$<TARGET_FILE:program_report_job>"
    "TEST_DRIVER=$<TARGET_FILE:test_driver>"
    "CC=${CMAKE_C_COMPILER}" "CXX=${CMAKE_CXX_COMPILER}" "OPENCL_INCLUDE=${CLTRACK_OPENCL_INCLUDE}"
    "OPENCL_LOADER=${CLTRACK_OPENCL_LOADER}" "LAYER=$<TARGET_FILE:cltrack>"
    "SCHEMA=${CLTRACK_GENERATED}/report/report.schema.json")
foreach(suite ci compilers mpi page schema suppressions)
  add_test(NAME report_${suite} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
           COMMAND "${CLTRACK_PYTHON}" -B -m unittest discover --pattern "test_${suite}*.py")
  set_tests_properties(report_${suite} PROPERTIES
    LABELS slow TIMEOUT 600 ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
endforeach()

add_test(NAME report_manual
         COMMAND "${CLTRACK_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/manual.py")
