# --check=commands: its scenarios, and random programs against a transitive closure.

set(programs)
foreach(name races missing_waits correct_commands)
  cltrack_test_program(${name} SOURCES ../programs/${name}.c LIBRARIES program_commands)
  list(APPEND programs program_${name})
endforeach()
add_library(program_commands STATIC ../programs/commands.c)
cltrack_test_code(program_commands)
target_link_libraries(program_commands PUBLIC program_main)

cltrack_test_program(random_commands NO_LOADER SOURCES closure.c compare.c random_program.c
  LIBRARIES program_fixture cltrack)
add_dependencies(program_random_commands test_driver)

cltrack_test(commands SOURCES scenarios.c LIBRARIES e2e_expectations
  DEPENDS ${programs} program_random_commands cltrack_command)
cltrack_test(commands_drivers SOURCES real_drivers.c LIBRARIES e2e_expectations
  DEPENDS ${programs} cltrack_command LABELS drivers)
