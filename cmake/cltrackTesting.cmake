# Runs a project's CTest tests under cltrack, so that a leak or a misuse fails them.

# cltrack_add_test(NAME name [OPTIONS --option...] [WORKING_DIRECTORY folder]
#                  COMMAND program [argument...])
# As add_test. The program may be an executable target.
function(cltrack_add_test)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;WORKING_DIRECTORY" "OPTIONS;COMMAND")
  if(NOT arg_NAME OR NOT DEFINED arg_COMMAND OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "cltrack_add_test takes NAME name [OPTIONS --option...] "
                        "[WORKING_DIRECTORY folder] COMMAND program [argument...]")
  endif()
  if(NOT TARGET cltrack::command)
    message(FATAL_ERROR "cltrack_add_test needs the command, and this cltrack was built with "
                        "CLTRACK_TOOLS off")
  endif()
  list(GET arg_COMMAND 0 program)
  if(TARGET "${program}")
    string(REGEX REPLACE "^[^;]+(.*)" "$<TARGET_FILE:${program}>\\1" arg_COMMAND "${arg_COMMAND}")
  endif()
  if(NOT arg_WORKING_DIRECTORY)
    set(arg_WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  endif()
  add_test(NAME "${arg_NAME}" WORKING_DIRECTORY "${arg_WORKING_DIRECTORY}"
           COMMAND "$<TARGET_FILE:cltrack::command>" ${arg_OPTIONS} -- ${arg_COMMAND})
endfunction()
