# lib/cltrack/replay, which keeps babeltrace2 out of the command.

# From payloads to observers and the report. It needs no babeltrace2, so a fuzzer can drive it.
set(generated "${CLTRACK_GENERATED}/trace/decoders.c" "${CLTRACK_GENERATED}/trace/refusals.c")
set_source_files_properties(${generated} PROPERTIES GENERATED ON)
add_library(cltrack_decoding OBJECT EXCLUDE_FROM_ALL ${generated} call_table.c calls.c decoder.c ledger_writer.c objects.c
  packets.c process.c queries.c series.c sites.c usage.c)
target_link_libraries(cltrack_decoding PUBLIC cltrack_internal)
add_dependencies(cltrack_decoding cltrack_generate)

if(NOT CLT_REPLAY_IS_BUILT)
  return()
endif()

set(shared clock.c flags.c supervise/requests.c validate_options.c)
list(TRANSFORM shared PREPEND "${PROJECT_SOURCE_DIR}/cli/")
add_executable(cltrack_replay fields.c folder.c history.c main.c reader.c source.c ${shared})
target_link_libraries(cltrack_replay PRIVATE
  cltrack_decoding cltrack_observers cltrack_report cltrack_core cltrack_model cltrack_heap
  PkgConfig::CLTRACK_BABELTRACE Threads::Threads ${CMAKE_DL_LIBS})
# Plug-ins find the public functions here.
set_target_properties(cltrack_replay PROPERTIES OUTPUT_NAME replay ENABLE_EXPORTS ON
  RUNTIME_OUTPUT_DIRECTORY "${CLTRACK_BUILD_MODULEDIR}")
set_target_properties(cltrack_decoding cltrack_replay PROPERTIES C_VISIBILITY_PRESET hidden)
install(TARGETS cltrack_replay RUNTIME DESTINATION "${CLTRACK_MODULEDIR}")
