# The scan at exit. A sanitizer has its own heap, so its builds test only that the scan says so.

cltrack_test_module(hoarder SOURCES programs/hoarder.c)
cltrack_test_module(judge SOURCES programs/judge.c)
set(sources programs/hoard.c programs/places.c programs/threads.c programs/endings.c)
cltrack_test_program(hoard SOURCES ${sources} LIBRARIES program_fixture)
cltrack_test_program(hoard_objects SOURCES programs/objects.c NO_LOADER LIBRARIES cltrack)
add_dependencies(program_hoard module_hoarder module_judge program_hoard_objects test_programs)

if(CLTRACK_SANITIZE)
  cltrack_test(reachability SOURCES sanitized.c LIBRARIES test_support DEPENDS program_hoard)
else()
  cltrack_test(reachability SOURCES verdicts.c giving_up.c LIBRARIES test_support
    DEPENDS program_hoard)
  cltrack_test(reachability_drivers SOURCES real_drivers.c LIBRARIES test_support
    DEPENDS program_hoard LABELS drivers)
endif()
