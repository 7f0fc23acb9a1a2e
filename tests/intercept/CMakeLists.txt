# A loader that loads layers as the Khronos one does, and shuts down when it is told to.
cltrack_test_module(closing_loader SOURCES closing_loader.c LIBRARIES ${CMAKE_DL_LIBS})
target_link_options(module_closing_loader PRIVATE -Wl,-Bsymbolic)
cltrack_test_program(named_loader SOURCES named_loader.c NO_LOADER)

set(misuses "${CLTRACK_GENERATED}/tests/intercept/misuses.c")
set_source_files_properties("${misuses}" PROPERTIES GENERATED ON)
cltrack_test(intercept
  SOURCES fixture.c audit.c callbacks.c exports.c extensions.c fail.c layer.c quarantine.c record.c
          refuse.c "${misuses}" ../../wrappers/intercept/loader_cache.c
  LIBRARIES cltrack test_support
  DEPENDS cltrack_generate cltrack_command cltrack_audit test_driver test_plain_loader
          module_closing_loader program_named_loader)
target_compile_options(test_intercept PRIVATE -O0 -Wno-deprecated-declarations)

cltrack_test(intercept_drivers SOURCES fixture.c real_drivers.c
  LIBRARIES cltrack test_support DEPENDS cltrack_command LABELS drivers)
target_compile_options(test_intercept_drivers PRIVATE -O0 -Wno-deprecated-declarations)
