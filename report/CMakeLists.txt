# Ledger to findings to output. This runs in the command, never in the tracked process.

# The page's style and scripts go into its markup, and that into a C string.
file(GLOB parts CONFIGURE_DEPENDS page/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
file(READ page/page.html page)
foreach(part ${parts})
  get_filename_component(name "${part}" NAME)
  file(READ "${part}" contents)
  string(REPLACE "/* ${name} */" "${contents}" page "${page}")
endforeach()
string(REGEX REPLACE "([\\\\\"?])" "\\\\\\1" page "${page}")
string(REPLACE "\n" "\\n\"\n\"" page "${page}")
configure_file(html/page.c.in page.c @ONLY)

cltrack_part(report)
target_sources(cltrack_report PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/page.c")
target_link_libraries(cltrack_report PUBLIC
  PkgConfig::CLTRACK_DW PkgConfig::CLTRACK_JANSSON Threads::Threads elf "${CLTRACK_IBERTY}"
  ${CMAKE_DL_LIBS})

install(FILES "${CLTRACK_GENERATED}/report/report.schema.json"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/cltrack")
