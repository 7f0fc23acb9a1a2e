# lib/cltrack/record, which keeps liblttng-ctl out of the command.

add_executable(cltrack_record daemon.c main.c session.c "${PROJECT_SOURCE_DIR}/core/log.c")
target_link_libraries(cltrack_record PRIVATE cltrack_internal PkgConfig::CLTRACK_CTL)
set_target_properties(cltrack_record PROPERTIES
  OUTPUT_NAME record RUNTIME_OUTPUT_DIRECTORY "${CLTRACK_BUILD_MODULEDIR}")
add_dependencies(cltrack_record cltrack_generate)
install(TARGETS cltrack_record RUNTIME DESTINATION "${CLTRACK_MODULEDIR}")
