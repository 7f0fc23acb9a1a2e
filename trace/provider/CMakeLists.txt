# The provider, once for each back end. Like any plug-in it finds the clt_ functions when it is loaded.

set(signatures "${CLTRACK_GENERATED}/observers/signatures.c")
set(tracepoints "${CLTRACK_GENERATED}/trace/tracepoints.c")
set_source_files_properties(${signatures} ${tracepoints} PROPERTIES GENERATED ON)
# LTTng's macros write megabytes of code that only passes fields on, and optimizing it takes minutes.
set_source_files_properties(${tracepoints} PROPERTIES COMPILE_OPTIONS "-O0;-g0;-w")

add_library(cltrack_provider OBJECT provider.c sites.c write_call.c ${signatures}
  "${PROJECT_SOURCE_DIR}/observers/calls/arguments.c")
target_link_libraries(cltrack_provider PUBLIC cltrack_internal Threads::Threads)
set_target_properties(cltrack_provider PROPERTIES C_VISIBILITY_PRESET hidden)
add_dependencies(cltrack_provider cltrack_generate)

# cltrack_back_end(NAME SOURCE...): the target cltrack_NAME is lib/cltrack/NAME.so.
function(cltrack_back_end name)
  add_library(cltrack_${name} MODULE ${ARGN})
  target_link_libraries(cltrack_${name} PRIVATE cltrack_provider)
  set_target_properties(cltrack_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
    C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY "${CLTRACK_BUILD_MODULEDIR}")
  install(TARGETS cltrack_${name} LIBRARY DESTINATION "${CLTRACK_MODULEDIR}")
endfunction()

if(CLT_TRACING_IS_BUILT)
  cltrack_back_end(trace to_recorder.c $<TARGET_OBJECTS:cltrack_events>)
endif()
# No test that a sanitizer runs loads this one.
if(CLTRACK_UST_FOUND AND NOT CLTRACK_SANITIZE)
  cltrack_back_end(lttng ${tracepoints} to_lttng.c)
  target_link_libraries(cltrack_lttng PRIVATE PkgConfig::CLTRACK_UST ${CMAKE_DL_LIBS})
endif()
