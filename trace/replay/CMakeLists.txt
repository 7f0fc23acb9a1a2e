# The parts of replay. Its program is in cli/replay.

# From payloads to observers and the report. It needs no babeltrace2, so a fuzzer can drive it.
set(generated "${CLTRACK_GENERATED}/trace/decoders.c" "${CLTRACK_GENERATED}/trace/refusals.c")
set_source_files_properties(${generated} PROPERTIES GENERATED ON)
add_library(cltrack_decoding OBJECT EXCLUDE_FROM_ALL ${generated} call_table.c rebuild_call.c decoder.c ledger_writer.c objects.c
  packets.c processes.c queries.c series.c sites.c usage.c)
target_link_libraries(cltrack_decoding PUBLIC cltrack_internal)
add_dependencies(cltrack_decoding cltrack_generate)

set_target_properties(cltrack_decoding PROPERTIES C_VISIBILITY_PRESET hidden)

# From a folder of traces to payloads.
if(CLT_REPLAY_IS_BUILT)
  add_library(cltrack_reading OBJECT fields.c folder.c history.c reader.c source.c)
  target_link_libraries(cltrack_reading PUBLIC cltrack_internal PkgConfig::CLTRACK_BABELTRACE)
  set_target_properties(cltrack_reading PROPERTIES C_VISIBILITY_PRESET hidden)
  add_dependencies(cltrack_reading cltrack_generate)
endif()
