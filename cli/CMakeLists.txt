# The command. It shares the options and the channel's messages with the library, and no more.

file(GLOB sources CONFIGURE_DEPENDS *.c arguments/*.c commands/*.c supervise/*.c support/*.c)
set(shared channel/message.c log.c options/values.c options/paths.c options/text.c)
list(TRANSFORM shared PREPEND "${PROJECT_SOURCE_DIR}/core/")
add_executable(cltrack_command ${sources} ${shared})
add_executable(cltrack::command ALIAS cltrack_command)
target_link_libraries(cltrack_command PRIVATE
  cltrack_internal cltrack_report cltrack_model cltrack_heap ${CMAKE_DL_LIBS})
set_target_properties(cltrack_command PROPERTIES
  OUTPUT_NAME cltrack EXPORT_NAME command RUNTIME_OUTPUT_DIRECTORY "${CLTRACK_BUILD_BINDIR}")
add_dependencies(cltrack_command cltrack_generate cltrack cltrack_audit)

add_executable(cltrack_probe probe/probe.c)
target_link_libraries(cltrack_probe PRIVATE cltrack_internal ${CMAKE_DL_LIBS})
set_target_properties(cltrack_probe PROPERTIES
  OUTPUT_NAME probe RUNTIME_OUTPUT_DIRECTORY "${CLTRACK_BUILD_MODULEDIR}")
add_dependencies(cltrack_command cltrack_probe)
install(TARGETS cltrack_probe RUNTIME DESTINATION "${CLTRACK_MODULEDIR}")

add_library(cltrack_devices MODULE devices/walk.c)
target_link_libraries(cltrack_devices PRIVATE cltrack_internal cltrack)
set_target_properties(cltrack_devices PROPERTIES
  OUTPUT_NAME devices PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${CLTRACK_BUILD_MODULEDIR}"
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/..")
add_dependencies(cltrack_command cltrack_devices)
install(TARGETS cltrack_devices LIBRARY DESTINATION "${CLTRACK_MODULEDIR}")

configure_file(cltrack.1.in "${PROJECT_BINARY_DIR}/share/man/man1/cltrack.1" @ONLY)
configure_file(cltrack.bash "${PROJECT_BINARY_DIR}/share/bash-completion/completions/cltrack" COPYONLY)
install(FILES "${PROJECT_BINARY_DIR}/share/man/man1/cltrack.1"
        DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES cltrack.bash RENAME cltrack
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")

if(TARGET cltrack_reading)
  add_subdirectory(replay)
endif()
foreach(part cltrack_lttng cltrack_record cltrack_replay)
  if(TARGET ${part})
    add_dependencies(cltrack_command ${part})
  endif()
endforeach()
