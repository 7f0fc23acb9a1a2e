# A loader that loads layers as the Khronos one does, and shuts down when it is told to.
cltrack_test_module(closing_loader SOURCES closing_loader.c LIBRARIES ${CMAKE_DL_LIBS})
target_link_options(module_closing_loader PRIVATE -Wl,-Bsymbolic)
cltrack_test_program(named_loader SOURCES named_loader.c NO_LOADER)

# A vendor's own libOpenCL.so.1, which the programs find through their DT_RUNPATH.
add_library(vendor_loader SHARED vendor_loader.c)
set_target_properties(vendor_loader PROPERTIES OUTPUT_NAME OpenCL SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/vendor-loader")
target_link_options(vendor_loader PRIVATE
  "-Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/vendor_loader.map")
cltrack_test_program(vendor_user SOURCES vendor_user.c LIBRARIES vendor_loader NO_LOADER)
target_link_options(program_vendor_user PRIVATE -Wl,-z,now)
cltrack_test_program(vendor_opener SOURCES vendor_user.c NO_LOADER)
target_compile_definitions(program_vendor_opener_code PRIVATE OPENS)

add_library(test_intercept_fixture STATIC fixture.c)
target_link_libraries(test_intercept_fixture PUBLIC cltrack test_support)
target_compile_options(test_intercept_fixture PUBLIC -Wno-deprecated-declarations)
add_dependencies(test_intercept_fixture cltrack_generate cltrack_command test_driver)

cltrack_test(intercept
  SOURCES audit.c callbacks.c exports.c extensions.c fail.c layer.c quarantine.c describe_created.c refuse.c
          ../../core/linker_cache.c waits.c
  LIBRARIES test_intercept_fixture
  DEPENDS cltrack_audit test_plain_loader module_closing_loader program_named_loader
          program_vendor_user program_vendor_opener)

# It starts a reporter for each of several hundred findings.
set(misuses "${CLTRACK_GENERATED}/tests/intercept/misuses.c")
set_source_files_properties("${misuses}" PROPERTIES GENERATED ON)
cltrack_test(intercept_every_call SOURCES every_call.c "${misuses}"
  LIBRARIES test_intercept_fixture LABELS slow)

cltrack_test(intercept_drivers SOURCES real_drivers.c LIBRARIES test_intercept_fixture LABELS drivers)
