# The chains on their own, observers in process, and plug-ins in other programs.

cltrack_test(chain OPTIMIZED SOURCES chain.c chain_threads.c LIBRARIES cltrack_core cltrack_model)
target_sources(test_chain PRIVATE
  "$<FILTER:$<TARGET_OBJECTS:cltrack_observers>,INCLUDE,/chain/[a-z]+.c.o$>")
add_dependencies(test_chain cltrack_observers)
target_compile_options(test_chain PRIVATE -fexceptions)

cltrack_test_module(call_logger SOURCES "${PROJECT_SOURCE_DIR}/examples/call_logger/call_logger.c")
cltrack_test_module(memory_meter SOURCES "${PROJECT_SOURCE_DIR}/examples/memory_meter/memory_meter.c")
cltrack_test_module(narrator SOURCES programs/narrator.c)
cltrack_test_module(late_releaser SOURCES programs/late_releaser.c)
cltrack_test_program(observed SOURCES programs/observed.c)
cltrack_test_program(observed_unlinked SOURCES programs/observed_unlinked.c NO_LOADER)
add_dependencies(program_observed module_call_logger module_memory_meter module_narrator
  module_late_releaser program_observed_unlinked test_driver cltrack_command)

cltrack_test(observers SOURCES calls.c dispatch.c fixture.c lifetimes.c plugins.c threads.c throwing.cpp
  LIBRARIES cltrack test_support DEPENDS program_observed test_plain_loader)
cltrack_test(observers_on_pocl SOURCES fixture.c on_pocl.c
  LIBRARIES cltrack test_support DEPENDS cltrack_command LABELS drivers)
foreach(target test_observers test_observers_on_pocl)
  target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
endforeach()
