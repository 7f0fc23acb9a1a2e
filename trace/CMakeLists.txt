# Recording and replay through babeltrace2, and a provider for LTTng. Each is built if its package is
# there.

set(CLTRACK_TRACING AUTO CACHE STRING "Build recording, replay and the LTTng provider: ON, OFF or AUTO")
set_property(CACHE CLTRACK_TRACING PROPERTY STRINGS ON OFF AUTO)

set(events "${CLTRACK_GENERATED}/trace/events.c")
set_source_files_properties(${events} PROPERTIES GENERATED ON)
add_library(cltrack_events OBJECT EXCLUDE_FROM_ALL ${events})
target_link_libraries(cltrack_events PUBLIC cltrack_internal)
set_target_properties(cltrack_events PROPERTIES C_VISIBILITY_PRESET hidden)
add_dependencies(cltrack_events cltrack_generate)

set(CLT_TRACING_IS_BUILT OFF)
if(CLTRACK_TRACING)
  set(need REQUIRED)
  if(CLTRACK_TRACING STREQUAL AUTO)
    set(need "")
  endif()
  pkg_check_modules(CLTRACK_UST ${need} IMPORTED_TARGET lttng-ust>=2.13)
  pkg_check_modules(CLTRACK_BABELTRACE ${need} IMPORTED_TARGET babeltrace2)
  if(CLTRACK_BABELTRACE_FOUND)
    set(CLT_TRACING_IS_BUILT ON)
    add_subdirectory(record)
  endif()
  add_subdirectory(provider)
endif()
add_subdirectory(replay)
configure_file(built.h.in "${CLTRACK_GENERATED}/trace/built.h")
