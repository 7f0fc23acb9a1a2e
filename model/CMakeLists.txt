# Runs the generator, and builds the name tables.

# The first Python on PATH is often a virtual environment without the system's packages.
if(NOT CLTRACK_PYTHON)
  string(REPLACE ":" ";" folders "$ENV{PATH}")
  foreach(folder /usr/bin ${folders})
    execute_process(COMMAND "${folder}/python3" -c
                    "import sys, jinja2, yaml; sys.exit(sys.version_info < (3, 9))"
                    RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(status EQUAL 0)
      set(CLTRACK_PYTHON "${folder}/python3" CACHE FILEPATH "Python with PyYAML and Jinja2" FORCE)
      break()
    endif()
  endforeach()
endif()
if(NOT CLTRACK_PYTHON)
  message(FATAL_ERROR "The generator needs Python 3.9 or later with PyYAML and Jinja2. Install "
                      "python3-yaml and python3-jinja2, or name a Python with -DCLTRACK_PYTHON=")
endif()

file(GLOB_RECURSE inputs CONFIGURE_DEPENDS *.py *.yaml *.j2)
file(GLOB_RECURSE outputs RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/templates" templates/*.j2)
list(FILTER outputs EXCLUDE REGEX "(^|/)_[^/]*$")
list(TRANSFORM outputs REPLACE "\\.j2$" "")
list(TRANSFORM outputs PREPEND "${CLTRACK_GENERATED}/")

# The list of inputs is an input too, so that removing a file regenerates.
set(listing "${CMAKE_CURRENT_BINARY_DIR}/inputs.txt")
file(GENERATE OUTPUT "${listing}" CONTENT "${inputs}")

set(stamp "${CMAKE_CURRENT_BINARY_DIR}/generated.stamp")
add_custom_command(OUTPUT "${stamp}" BYPRODUCTS ${outputs}
  COMMAND "${CLTRACK_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/generate.py" --prefix=clt
          "${CLTRACK_GENERATED}"
  COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
  DEPENDS ${inputs} "${listing}"
  COMMENT "Generating from the model of OpenCL" VERBATIM)
add_custom_target(cltrack_generate DEPENDS "${stamp}")

cltrack_part(model "${CLTRACK_GENERATED}/model/names.c" "${CLTRACK_GENERATED}/model/findings.c")
