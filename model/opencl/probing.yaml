# Errors that answer a program's question about what is there, and so are no `failed-call`.
# A function has those of the first shell pattern that it matches.

probing:
  # What a NULL platform means is left to the implementation.
  clGetPlatformInfo: [CL_INVALID_VALUE, CL_INVALID_PLATFORM]
  clGetDeviceIDs*: [CL_DEVICE_NOT_FOUND, CL_INVALID_DEVICE_TYPE, CL_INVALID_PLATFORM]
  clCreateContextFromType: [CL_DEVICE_NOT_FOUND, CL_INVALID_DEVICE_TYPE, CL_INVALID_PLATFORM]
  clGetPlatformIDs: [CL_PLATFORM_NOT_FOUND_KHR]
  clGetEventProfilingInfo: [CL_INVALID_VALUE, CL_PROFILING_INFO_NOT_AVAILABLE]
  clGetKernelArgInfo: [CL_INVALID_VALUE, CL_KERNEL_ARG_INFO_NOT_AVAILABLE]
  clGetGL*Info*: [CL_INVALID_VALUE, CL_INVALID_OPERATION, CL_INVALID_GL_OBJECT,
    CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR]
  clGet*Timer: [CL_INVALID_OPERATION]
  # An unknown name and too little room for the answer have one code.
  clGet*Info*: [CL_INVALID_VALUE, CL_INVALID_OPERATION]
