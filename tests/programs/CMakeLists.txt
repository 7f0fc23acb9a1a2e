# Plain OpenCL programs and libraries, for the suites to run under cltrack.

add_library(program_fixture STATIC fixture.c)
cltrack_test_code(program_fixture)
add_library(program_main STATIC main.c)
cltrack_test_code(program_main)
target_link_libraries(program_main PUBLIC program_fixture)

foreach(name churn correct_callbacks correct_handles extensions hardships leaks misuse notes
        processes hangs waits)
  cltrack_test_program(${name} SOURCES ${name}.c LIBRARIES program_main)
endforeach()
cltrack_test_program(failed_kernels SOURCES failed_kernels.c LIBRARIES program_main)
cltrack_test_program(failed_memory SOURCES failed_memory.c LIBRARIES program_main)
file(GLOB twins CONFIGURE_DEPENDS twins/*.c)
cltrack_test_program(twins SOURCES ${twins} LIBRARIES program_fixture)
cltrack_test_program(interruptions SOURCES interruptions.c)
cltrack_test_program(opener NO_LOADER SOURCES opener.c)

cltrack_test_module(caller SOURCES caller.c)
target_link_options(module_caller PRIVATE -Wl,--build-id=none)
cltrack_test_module(late SOURCES late.c)
cltrack_test_module(late_opened SOURCES late.c)
cltrack_test_module(other_layer SOURCES other_layer.c)
cltrack_test_module(plugin SOURCES plugin.c LIBRARIES program_fixture "${CLTRACK_OPENCL_LOADER}")
cltrack_test_program(endings SOURCES endings.cpp LIBRARIES program_fixture module_late)
cltrack_test_program(bindings SOURCES bindings.cpp)

add_custom_target(test_programs)
add_dependencies(test_programs cltrack cltrack_command cltrack_audit test_driver test_plain_loader
  program_bindings program_churn program_correct_callbacks program_correct_handles program_endings
  program_extensions program_hardships program_leaks program_misuse program_notes program_opener
  program_failed_kernels program_failed_memory program_twins
  program_interruptions program_processes module_caller module_late_opened module_other_layer module_plugin)
add_dependencies(test_programs program_hangs program_waits)

# The leaks again, in programs that bring a runtime of their own or choose their loader by DT_RPATH.
# None of these mixes with a sanitizer build.
if(NOT CLTRACK_SANITIZE)
  cltrack_test_program(leaks_asan SOURCES leaks.c LIBRARIES program_main)
  target_compile_options(program_leaks_asan_code PRIVATE -fsanitize=address)
  target_link_options(program_leaks_asan PRIVATE -fsanitize=address)
  target_link_options(program_leaks_asan-drop-in PRIVATE -fsanitize=address)

  cltrack_test_program(leaks_jemalloc SOURCES leaks.c LIBRARIES program_main cltrack_heap)

  cltrack_test_program(leaks_rpath NO_LOADER SOURCES leaks.c
    LIBRARIES program_main test_plain_loader)
  target_link_options(program_leaks_rpath PRIVATE -Wl,--disable-new-dtags)

  add_dependencies(test_programs program_leaks_asan program_leaks_jemalloc program_leaks_rpath)
endif()
