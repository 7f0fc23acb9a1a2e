# A plug-in needs the headers only.
add_library(memory_meter MODULE memory_meter.c)
target_link_libraries(memory_meter PRIVATE cltrack::headers)
set_target_properties(memory_meter PROPERTIES PREFIX "")
cltrack_add_test(NAME memory_meter OPTIONS "--observer=$<TARGET_FILE:memory_meter>" COMMAND leaky)
set_tests_properties(memory_meter PROPERTIES
  PASS_REGULAR_EXPRESSION "memory \\[#+ *\\] .* KiB buffer.*peak [1-9][0-9.]* KiB")
