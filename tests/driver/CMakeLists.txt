# The test driver, and a loader that knows no layers. control.h says how to use the driver.

set(generated "${CLTRACK_GENERATED}/tests/driver")
set_source_files_properties("${generated}/skeleton.c" "${generated}/plain_loader_exports.c"
  PROPERTIES GENERATED ON COMPILE_OPTIONS "-O1;-g1")

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/plain_loader\\.c$")
add_library(test_driver MODULE ${sources} "${generated}/skeleton.c")
set_target_properties(test_driver PROPERTIES C_VISIBILITY_PRESET hidden)
target_link_options(test_driver PRIVATE -Wl,-z,nodelete)

add_library(test_plain_loader SHARED plain_loader.c "${generated}/plain_loader_exports.c")
set_target_properties(test_plain_loader PROPERTIES OUTPUT_NAME OpenCL SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/plain-loader"
  LINK_DEPENDS "${generated}/plain_loader.map")
target_link_options(test_plain_loader PRIVATE "-Wl,--version-script=${generated}/plain_loader.map")

foreach(target test_driver test_plain_loader)
  target_link_libraries(${target} PRIVATE cltrack_internal Threads::Threads ${CMAKE_DL_LIBS})
  target_compile_options(${target} PRIVATE -Wno-unused-parameter -Wno-deprecated-declarations)
  add_dependencies(${target} cltrack_generate)
endforeach()
