# lib/cltrack/lttng.so. Like any plug-in it finds the clt_ functions when it is loaded.

file(GLOB sources CONFIGURE_DEPENDS *.c)
set(generated "${CLTRACK_GENERATED}/trace/tracepoints.c" "${CLTRACK_GENERATED}/observers/signatures.c")
set_source_files_properties(${generated} PROPERTIES GENERATED ON)
# LTTng's macros write megabytes of code that only passes fields on, and optimizing it takes minutes.
set_source_files_properties("${CLTRACK_GENERATED}/trace/tracepoints.c" PROPERTIES
  COMPILE_OPTIONS "-O0;-g0;-w;-fno-sanitize=all")

add_library(cltrack_lttng MODULE ${sources} ${generated} "${PROJECT_SOURCE_DIR}/observers/calls/arguments.c")
target_link_libraries(cltrack_lttng PRIVATE
  cltrack_internal PkgConfig::CLTRACK_UST Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(cltrack_lttng PROPERTIES PREFIX "" OUTPUT_NAME lttng
  C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY "${CLTRACK_BUILD_MODULEDIR}")
add_dependencies(cltrack_lttng cltrack_generate)
install(TARGETS cltrack_lttng LIBRARY DESTINATION "${CLTRACK_MODULEDIR}")
