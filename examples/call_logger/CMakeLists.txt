# A plug-in needs the headers only.
add_library(call_logger MODULE call_logger.c)
target_link_libraries(call_logger PRIVATE cltrack::headers)
set_target_properties(call_logger PROPERTIES PREFIX "")
cltrack_add_test(NAME call_logger OPTIONS "--observer=$<TARGET_FILE:call_logger>" COMMAND leaky)
set_tests_properties(call_logger PROPERTIES
  PASS_REGULAR_EXPRESSION "< clCreateBuffer\\(context=0x[0-9a-f]+, flags=[^\n]*\\) = 0x")
