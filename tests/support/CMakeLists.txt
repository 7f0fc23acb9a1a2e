# What suites link to in order to run programs and read reports, and how those programs are built.

add_library(test_support STATIC drivers.c files.c findings.c run.c)
target_link_libraries(test_support PUBLIC
  cltrack_internal PkgConfig::CLTRACK_JANSSON PkgConfig::CLTRACK_CRITERION)
file(RELATIVE_PATH bindir "${PROJECT_BINARY_DIR}" "${CLTRACK_BUILD_BINDIR}")
file(RELATIVE_PATH libdir "${PROJECT_BINARY_DIR}" "${CLTRACK_BUILD_LIBDIR}")
target_compile_definitions(test_support PRIVATE TEST_BINDIR="${bindir}" TEST_LIBDIR="${libdir}"
  TEST_SLOWNESS=${slowness})
if(CLTRACK_SANITIZE)
  target_compile_definitions(test_support INTERFACE TEST_SANITIZED)
endif()

# The system's loader.
find_library(CLTRACK_OPENCL_LOADER OpenCL REQUIRED)

# The code of a program under test. It has source lines in every build type, and makes no tail
# calls, so that tests can name the frames that they expect.
function(cltrack_test_code target)
  target_link_libraries(${target} PRIVATE cltrack_internal)
  target_compile_options(${target} PRIVATE
    -g -fno-optimize-sibling-calls -Wno-deprecated-declarations)
  add_dependencies(${target} cltrack_generate)
endfunction()

# cltrack_test_program(NAME SOURCES file... [LIBRARIES target...] [NO_LOADER])
# Builds tests/bin/NAME, linked to the system's loader, and tests/bin/NAME-drop-in, linked to
# libcltrack.so. With NO_LOADER there is one, linked to neither. The target program_NAME has both.
function(cltrack_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg NO_LOADER "" "SOURCES;LIBRARIES")
  add_library(program_${name}_code OBJECT ${arg_SOURCES})
  cltrack_test_code(program_${name}_code)
  target_link_libraries(program_${name}_code PRIVATE ${arg_LIBRARIES})
  set(variants ${name})
  if(NOT arg_NO_LOADER)
    list(APPEND variants ${name}-drop-in)
  endif()
  foreach(variant ${variants})
    add_executable(program_${variant} $<TARGET_OBJECTS:program_${name}_code>)
    target_link_libraries(program_${variant} PRIVATE
      ${arg_LIBRARIES} Threads::Threads ${CMAKE_DL_LIBS})
    set_target_properties(program_${variant} PROPERTIES OUTPUT_NAME ${variant}
      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin" BUILD_RPATH_USE_ORIGIN ON)
  endforeach()
  if(NOT arg_NO_LOADER)
    target_link_libraries(program_${name} PRIVATE "${CLTRACK_OPENCL_LOADER}")
    target_link_libraries(program_${name}-drop-in PRIVATE cltrack)
    add_dependencies(program_${name} program_${name}-drop-in)
  endif()
endfunction()

# cltrack_test_module(NAME SOURCES file... [LIBRARIES target...])
# Builds tests/bin/libNAME.so, as the target module_NAME.
function(cltrack_test_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_library(module_${name} SHARED ${arg_SOURCES})
  cltrack_test_code(module_${name})
  target_link_libraries(module_${name} PRIVATE ${arg_LIBRARIES})
  set_target_properties(module_${name} PROPERTIES OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin" BUILD_RPATH_USE_ORIGIN ON)
endfunction()
