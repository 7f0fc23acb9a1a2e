cltrack_part(objects "${CLTRACK_GENERATED}/wrappers/objects/support/classes.c")
# The API picks the call that each platform's version has, so it needs the old ones too.
target_compile_definitions(cltrack_objects PRIVATE
  CL_USE_DEPRECATED_OPENCL_1_1_APIS CL_USE_DEPRECATED_OPENCL_1_2_APIS)
