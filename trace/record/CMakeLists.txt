# lib/cltrack/record, which keeps babeltrace2 out of the command and out of the program.

file(GLOB sources CONFIGURE_DEPENDS *.c)
set(shared trace/babeltrace.c core/channel/message.c core/log.c report/support/xalloc.c)
list(TRANSFORM shared PREPEND "${PROJECT_SOURCE_DIR}/")
add_executable(cltrack_record ${sources} ${shared})
target_link_libraries(cltrack_record PRIVATE
  cltrack_events cltrack_model cltrack_heap PkgConfig::CLTRACK_BABELTRACE Threads::Threads)
# Each field of each event is two calls into the library.
target_compile_options(cltrack_record PRIVATE -fno-plt)
set_target_properties(cltrack_record PROPERTIES
  OUTPUT_NAME record RUNTIME_OUTPUT_DIRECTORY "${CLTRACK_BUILD_MODULEDIR}")
install(TARGETS cltrack_record RUNTIME DESTINATION "${CLTRACK_MODULEDIR}")
