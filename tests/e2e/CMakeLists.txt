# Whole programs under each way in, on the test driver and on real ones.

add_library(e2e_expectations STATIC expectations.c)
target_link_libraries(e2e_expectations PUBLIC test_support)

set(sources failures.c findings.c ways.c endings.c waits.c)
if(NOT CLTRACK_SANITIZE)
  list(APPEND sources runtimes.c)
endif()
cltrack_test(e2e SOURCES ${sources} LIBRARIES e2e_expectations cltrack_model DEPENDS test_programs)

cltrack_test(e2e_drivers SOURCES real_drivers.c LIBRARIES e2e_expectations DEPENDS test_programs
  LABELS drivers)

cltrack_test(e2e_controls SOURCES controls.c
  LIBRARIES test_support program_fixture "${CLTRACK_OPENCL_LOADER}" DEPENDS test_driver)

# Programs and libraries that ship cltrack. The "late" ones are linked to the loader first.
set(loader -Wl,--no-as-needed "${CLTRACK_OPENCL_LOADER}")
cltrack_test_program(shipped NO_LOADER SOURCES programs/shipped.c LIBRARIES cltrack)
cltrack_test_program(shipped-late NO_LOADER SOURCES programs/shipped.c LIBRARIES ${loader} cltrack)
cltrack_test_module(guest SOURCES programs/guest.c LIBRARIES cltrack)
cltrack_test_program(host NO_LOADER SOURCES programs/host.c LIBRARIES ${loader})
cltrack_test_program(host-linked NO_LOADER SOURCES programs/host.c LIBRARIES ${loader} module_guest)
cltrack_test(e2e_shipping SOURCES shipping.c LIBRARIES test_support
  DEPENDS cltrack_command test_driver test_plain_loader program_shipped program_shipped-late)
cltrack_test(e2e_guests SOURCES guests.c LIBRARIES test_support LABELS drivers
  DEPENDS cltrack_command test_driver program_host program_host-linked)

if(TARGET cltrack_static)
  cltrack_test_program(shipped-static NO_LOADER SOURCES programs/shipped.c LIBRARIES cltrack_static)
  cltrack_test_program(shipped-static-late NO_LOADER SOURCES programs/shipped.c
    LIBRARIES ${loader} cltrack_static)
  cltrack_test_module(guest_static SOURCES programs/guest.c LIBRARIES cltrack_static)
  add_dependencies(test_e2e_shipping program_shipped-static program_shipped-static-late)
  add_dependencies(test_e2e_guests module_guest_static)
  target_compile_definitions(test_e2e_shipping PRIVATE HAS_STATIC_LIBRARY)
  target_compile_definitions(test_e2e_guests PRIVATE HAS_STATIC_LIBRARY)
endif()
