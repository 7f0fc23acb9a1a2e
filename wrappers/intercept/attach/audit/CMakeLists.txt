# The dynamic linker loads an audit module before any sanitizer's runtime, in a namespace of its own.
add_library(cltrack_audit MODULE audit.c)
target_link_libraries(cltrack_audit PRIVATE cltrack_internal ${CMAKE_DL_LIBS})
target_compile_options(cltrack_audit PRIVATE -fno-sanitize=all)
target_link_options(cltrack_audit PRIVATE -fno-sanitize=all)
set_target_properties(cltrack_audit PROPERTIES PREFIX "" OUTPUT_NAME audit
  LIBRARY_OUTPUT_DIRECTORY "${CLTRACK_BUILD_MODULEDIR}")
install(TARGETS cltrack_audit LIBRARY DESTINATION "${CLTRACK_MODULEDIR}")
