# The project's own scripts.

add_test(NAME scripts_check_includes WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
         COMMAND "${CLTRACK_PYTHON}" -B -m unittest test_check_includes)
