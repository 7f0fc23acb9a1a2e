# The command. It shares only the options, the channel's messages and a few helpers with the library.

# An archive, from which the program behind `cltrack replay` takes only what it uses.
file(GLOB sources CONFIGURE_DEPENDS arguments/*.c commands/*.c supervise/*.c support/*.c)
add_library(cltrack_cli STATIC ${sources})
target_link_libraries(cltrack_cli PUBLIC
  cltrack_internal PkgConfig::CLTRACK_DW PkgConfig::CLTRACK_JANSSON elf ${CMAKE_DL_LIBS})
set_target_properties(cltrack_cli PROPERTIES C_VISIBILITY_PRESET hidden)
add_dependencies(cltrack_cli cltrack_generate)

add_executable(cltrack_command main.c ../core/channel/message.c ../core/carrier.c
               ../core/linker_cache.c)
add_executable(cltrack::command ALIAS cltrack_command)
target_link_libraries(cltrack_command PRIVATE
  cltrack_cli cltrack_report cltrack_options cltrack_model cltrack_heap)
set_target_properties(cltrack_command PROPERTIES
  OUTPUT_NAME cltrack EXPORT_NAME command RUNTIME_OUTPUT_DIRECTORY "${CLTRACK_BUILD_BINDIR}")
add_dependencies(cltrack_command cltrack cltrack_audit)

# cltrack_helper(NAME LIBRARY...): the target cltrack_NAME is a part of the command, in lib/cltrack.
function(cltrack_helper name)
  target_link_libraries(cltrack_${name} PRIVATE cltrack_internal ${ARGN})
  set_target_properties(cltrack_${name} PROPERTIES OUTPUT_NAME ${name} PREFIX ""
    RUNTIME_OUTPUT_DIRECTORY "${CLTRACK_BUILD_MODULEDIR}"
    LIBRARY_OUTPUT_DIRECTORY "${CLTRACK_BUILD_MODULEDIR}")
  add_dependencies(cltrack_command cltrack_${name})
  install(TARGETS cltrack_${name} DESTINATION "${CLTRACK_MODULEDIR}")
endfunction()

add_executable(cltrack_probe probe/probe.c)
cltrack_helper(probe ${CMAKE_DL_LIBS})

add_library(cltrack_devices MODULE devices/walk.c)
cltrack_helper(devices cltrack)
set_target_properties(cltrack_devices PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/..")

# Replay is apart to keep babeltrace2 out of the command. Plug-ins find the public functions in it.
if(TARGET cltrack_reading)
  add_executable(cltrack_replay replay/main.c)
  cltrack_helper(replay cltrack_cli cltrack_reading cltrack_decoding cltrack_observers
                 cltrack_report cltrack_core cltrack_model cltrack_heap)
  set_target_properties(cltrack_replay PROPERTIES ENABLE_EXPORTS ON C_VISIBILITY_PRESET hidden)
endif()
if(TARGET cltrack_record)
  add_dependencies(cltrack_command cltrack_record cltrack_trace)
endif()

# The command writes the man page's lists. Where it cannot be run, the page refers to --help.
set(page "${PROJECT_BINARY_DIR}/share/man/man1/cltrack.1")
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(WARNING "Without CMAKE_CROSSCOMPILING_EMULATOR, the man page does not list the options")
  configure_file(cltrack.1.in "${page}" @ONLY)
else()
  configure_file(cltrack.1.in frame.1 @ONLY)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/man/man1")
  add_custom_command(OUTPUT "${page}" VERBATIM
    COMMAND cltrack_command --manual > lists.1
    COMMAND sed "/The build adds the options/r lists.1" frame.1 > "${page}"
    DEPENDS cltrack_command "${CMAKE_CURRENT_BINARY_DIR}/frame.1")
endif()
add_custom_target(cltrack_manual ALL DEPENDS "${page}")
install(FILES "${page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

configure_file(cltrack.bash "${PROJECT_BINARY_DIR}/share/bash-completion/completions/cltrack" COPYONLY)
install(FILES cltrack.bash RENAME cltrack
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
