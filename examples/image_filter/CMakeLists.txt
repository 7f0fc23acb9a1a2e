add_executable(image_filter image_filter.c)
target_link_libraries(image_filter PRIVATE cltrack::cltrack)
cltrack_add_test(NAME image_filter OPTIONS --strict COMMAND image_filter)
