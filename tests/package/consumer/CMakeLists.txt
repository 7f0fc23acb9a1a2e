# A user's project. It gets cltrack from an install.
cmake_minimum_required(VERSION 3.18)
project(consumer LANGUAGES C)

find_package(cltrack 0.1 REQUIRED)
find_package(OpenCL REQUIRED)

add_executable(plain program.c)
target_link_libraries(plain PRIVATE OpenCL::OpenCL)
add_executable(drop_in program.c)
target_link_libraries(drop_in PRIVATE cltrack::cltrack)
target_compile_definitions(drop_in PRIVATE WITH_CLTRACK)
target_compile_options(plain PRIVATE -g)
target_compile_options(drop_in PRIVATE -g)

enable_testing()
cltrack_add_test(NAME clean COMMAND plain)
cltrack_add_test(NAME leak_fails COMMAND plain leak)
set_tests_properties(leak_fails PROPERTIES WILL_FAIL ON)
cltrack_add_test(NAME options_apply OPTIONS --exitcode=0 COMMAND plain leak)
add_test(NAME drop_in_names_the_line COMMAND drop_in leak)
set_tests_properties(drop_in_names_the_line PROPERTIES
  PASS_REGULAR_EXPRESSION "leak: 1 buffer.*make_buffer .*program\\.c:[0-9]+")
