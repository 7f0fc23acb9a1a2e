# lib/cltrack/replay, which keeps babeltrace2 out of the command.

add_executable(cltrack_replay
  main.c ../support/deadline.c ../arguments/parse.c ../supervise/requests.c ../arguments/validate_options.c)
target_link_libraries(cltrack_replay PRIVATE cltrack_reading cltrack_decoding
  cltrack_observers cltrack_report cltrack_core cltrack_model cltrack_heap ${CMAKE_DL_LIBS})
# Plug-ins find the public functions here.
set_target_properties(cltrack_replay PROPERTIES OUTPUT_NAME replay ENABLE_EXPORTS ON
  C_VISIBILITY_PRESET hidden RUNTIME_OUTPUT_DIRECTORY "${CLTRACK_BUILD_MODULEDIR}")
install(TARGETS cltrack_replay RUNTIME DESTINATION "${CLTRACK_MODULEDIR}")
