# Kernels, their arguments and their launches.

calls:
  1.0:
    clCreateKernel:
      takes: cl_program program, const char *kernel_name, $error
      creates: {kind: kernel, parent: program}
      record: kernel(program, kernel_name)
    clCreateKernelsInProgram:
      takes: cl_program program, cl_uint num_kernels,
        cl_kernel kernels[num_kernels -> num_kernels_ret], cl_uint *num_kernels_ret
      creates: {kind: kernel, parent: program, into: kernels}
      record: unnamed_kernel(program)
    clRetainKernel: {takes: cl_kernel kernel, retains: kernel}
    clReleaseKernel: {takes: cl_kernel kernel, releases: kernel}
    clSetKernelArg:
      takes: cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void arg_value[arg_size]
      binds: {kernel: kernel, index: arg_index, value: arg_value}
    clGetKernelInfo:
      takes: cl_kernel kernel, cl_kernel_info param_name, $answer
      counts: {CL_KERNEL_REFERENCE_COUNT: 0x1192}
      lends: {CL_KERNEL_CONTEXT: [0x1193, context], CL_KERNEL_PROGRAM: [0x1194, program]}
    clGetKernelWorkGroupInfo:
      takes: cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info param_name, $answer
    clEnqueueNDRangeKernel:
      takes: $queue, cl_kernel kernel, $range, const size_t local_work_size[work_dim], $events
      command: NDRANGE_KERNEL
      launches: kernel
      hot: yes
    clEnqueueTask:
      takes: $queue, cl_kernel kernel, $events
      command: TASK
      launches: kernel
    clEnqueueNativeKernel:
      takes: $queue, native_callback user_func, void *args, size_t cb_args, cl_uint num_mem_objects,
        const cl_mem mem_list[num_mem_objects], const void *args_mem_loc[num_mem_objects], $events
      command: NATIVE_KERNEL
      unseen: command_queue
  1.2:
    clGetKernelArgInfo:
      takes: cl_kernel kernel, cl_uint arg_index, cl_kernel_arg_info param_name, $answer
  2.0:
    clSetKernelArgSVMPointer:
      takes: cl_kernel kernel, cl_uint arg_index, const shared arg_value
      binds: {kernel: kernel, index: arg_index, value: arg_value}
    clSetKernelExecInfo:
      takes: cl_kernel kernel, cl_kernel_exec_info param_name, size_t param_value_size,
        const void param_value[param_value_size]
      by_hand: set_exec_info
  2.1:
    clCloneKernel:
      takes: cl_kernel source_kernel, $error
      creates: {kind: kernel}
      record: clone(source_kernel)
    clGetKernelSubGroupInfo:
      takes: cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info param_name,
        size_t input_value_size, const void input_value[input_value_size], $answer
  3.1:
    clGetKernelSuggestedLocalWorkSize:
      takes: $queue, cl_kernel kernel, $range, size_t suggested_local_work_size[work_dim]
