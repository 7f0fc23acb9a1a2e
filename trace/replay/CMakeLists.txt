# The parts of replay. Its program is in cli/replay.

# From payloads to observers and the report. It needs no babeltrace2, so a fuzzer can drive it.
set(generated "${CLTRACK_GENERATED}/trace/dispatch.c" "${CLTRACK_GENERATED}/trace/refusals.c")
set_source_files_properties(${generated} PROPERTIES GENERATED ON)
add_library(cltrack_decoding OBJECT EXCLUDE_FROM_ALL ${generated} backend.c call_table.c decoder.c
  objects.c packets.c processes.c rebuild_call.c sites.c)
target_link_libraries(cltrack_decoding PUBLIC cltrack_internal)
target_sources(cltrack_decoding INTERFACE
  $<TARGET_OBJECTS:cltrack_registry> $<TARGET_OBJECTS:cltrack_events>)
add_dependencies(cltrack_decoding cltrack_generate)
set_target_properties(cltrack_decoding PROPERTIES C_VISIBILITY_PRESET hidden)

# From a folder of traces to payloads.
if(CLT_TRACING_IS_BUILT)
  add_library(cltrack_reading OBJECT fields.c folder.c history.c reader.c source.c
    ../babeltrace.c)
  target_link_libraries(cltrack_reading PUBLIC cltrack_internal PkgConfig::CLTRACK_BABELTRACE)
  set_target_properties(cltrack_reading PROPERTIES C_VISIBILITY_PRESET hidden)
  add_dependencies(cltrack_reading cltrack_generate)
endif()
