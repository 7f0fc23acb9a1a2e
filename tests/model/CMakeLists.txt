cltrack_test(model_names SOURCES names.c LIBRARIES cltrack_model)

# These run the generator and the compiler, and none of the library's code.
foreach(suite generator bad_models headers)
  add_test(NAME model_${suite} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
           COMMAND "${CLTRACK_PYTHON}" -B -m unittest test_${suite})
  set(environment "CC=${CMAKE_C_COMPILER}" "CXX=${CMAKE_CXX_COMPILER}"
      "OPENCL_INCLUDE=${CLTRACK_OPENCL_INCLUDE}" "GENERATED=${CLTRACK_GENERATED}")
  set_tests_properties(model_${suite} PROPERTIES LABELS slow ENVIRONMENT "${environment}")
endforeach()
