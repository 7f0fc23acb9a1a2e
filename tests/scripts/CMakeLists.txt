# The project's own scripts, and the links of its manual.

add_test(NAME scripts_check_includes WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
         COMMAND "${CLTRACK_PYTHON}" -B -m unittest test_check_includes)
add_test(NAME manual_links WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
         COMMAND "${CLTRACK_PYTHON}" -B -m unittest test_manual_links)
