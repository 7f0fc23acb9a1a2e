# Programs and their builds. A program cannot be built again while a kernel of it exists.

shorthands:
  notify: program_callback pfn_notify, void *user_data

calls:
  1.0:
    clCreateProgramWithSource:
      # With `lengths`, the strings need no terminator, so they count as plain pointers.
      takes: cl_context context, cl_uint count, const char *strings[count],
        const size_t lengths[count], $error
      creates: {kind: program, parent: context}
      record: source(context, count, strings, lengths)
    clCreateProgramWithBinary:
      takes: cl_context context, $devices, const size_t lengths[num_devices],
        const unsigned char *binaries[num_devices], cl_int binary_status[num_devices], $error
      creates: {kind: program, parent: context}
    clRetainProgram: {takes: cl_program program, retains: program}
    clReleaseProgram: {takes: cl_program program, releases: program}
    clBuildProgram:
      takes: cl_program program, $devices, const char *options, $notify
      builds: program
      pins: program
      quarantine: drain
    clUnloadCompiler: {takes: void}
    clGetProgramInfo:
      takes: cl_program program, cl_program_info param_name, $answer
      counts: {CL_PROGRAM_REFERENCE_COUNT: 0x1160}
      lends: {CL_PROGRAM_CONTEXT: [0x1161, context], CL_PROGRAM_DEVICES: [0x1163, device]}
    clGetProgramBuildInfo:
      takes: cl_program program, cl_device_id device, cl_program_build_info param_name, $answer
  1.2:
    clCreateProgramWithBuiltInKernels:
      takes: cl_context context, $devices, const char *kernel_names, $error
      creates: {kind: program, parent: context}
    clCompileProgram:
      takes: cl_program program, $devices, const char *options, cl_uint num_input_headers,
        const cl_program input_headers[num_input_headers],
        const char *header_include_names[num_input_headers], $notify
      builds: program
      pins: program
      quarantine: drain
    clLinkProgram:
      takes: cl_context context, $devices, const char *options, cl_uint num_input_programs,
        const cl_program input_programs[num_input_programs], $notify, $error
      creates: {kind: program, parent: context}
      by_hand: link_program
    clUnloadPlatformCompiler: {takes: cl_platform_id platform}
  2.1:
    clCreateProgramWithIL:
      takes: cl_context context, const void *il, size_t length, $error
      creates: {kind: program, parent: context}
  2.2:
    clSetProgramReleaseCallback:
      takes: cl_program program, $notify
      watches: program
    clSetProgramSpecializationConstant:
      takes: cl_program program, cl_uint spec_id, size_t spec_size, const void spec_value[spec_size]
