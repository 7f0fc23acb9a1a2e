# Functions that vendors' own headers declare, and the Khronos registry does not list.
# Pointers to a vendor's structs and to its handles without a count are not followed.

handles:
  # A recording is a list of commands to enqueue again, as a command buffer is.
  cl_recording_qcom:
    base: struct _cl_recording_qcom *
    expect: command-buffer
    invalid: CL_INVALID_VALUE

shorthands:
  pocl_recording: $commands, $queue
  rectangle: const size_t origin[3], const size_t region[3], size_t row_pitch, size_t slice_pitch
  svm_rectangles: void *dst_ptr, const void *src_ptr, const size_t dst_origin[3],
    const size_t src_origin[3], const size_t region[3], size_t dst_row_pitch, size_t dst_slice_pitch,
    size_t src_row_pitch, size_t src_slice_pitch
  qcom_sizes: size_t num_offsets, const void *offsets, size_t num_global_sizes,
    const void *global_sizes, size_t num_local_sizes, const void *local_sizes

since:
  0.2: [cl_amd_bus_addressable_memory, cl_intel_function_pointers, cl_intel_global_variable_pointers,
        cl_intel_create_image_with_properties, cl_intel_suggested_sizes, cl_intel_tracing,
        cl_qcom_recordable_queues, cl_pocl_svm_rect, cl_pocl_command_buffer_svm,
        cl_pocl_command_buffer_host_buffer, cl_exp_defined_builtin_kernels]

calls:
  cl_amd_bus_addressable_memory:
    clEnqueueWaitSignalAMD:
      takes: $queue, cl_mem mem_object, cl_uint value, $events
      command: WAIT_SIGNAL_AMD
      unseen: command_queue
    clEnqueueWriteSignalAMD:
      takes: $queue, cl_mem mem_object, cl_uint value, cl_ulong offset, $events
      command: WRITE_SIGNAL_AMD
    clEnqueueMakeBuffersResidentAMD:
      takes: $queue, $objects, cl_bool blocking_make_resident, void *bus_addresses, $events
      command: MAKE_BUFFERS_RESIDENT_AMD
      blocks: blocking_make_resident

  cl_intel_function_pointers:
    clGetDeviceFunctionPointerINTEL:
      takes: cl_device_id device, cl_program program, const char *function_name,
        cl_ulong *function_pointer_ret
  cl_intel_global_variable_pointers:
    clGetDeviceGlobalVariablePointerINTEL:
      takes: cl_device_id device, cl_program program, const char *global_variable_name,
        size_t *global_variable_size_ret, void *global_variable_pointer_ret
    clEnqueueReadGlobalVariableINTEL:
      takes: $queue, cl_program program, const char *name, cl_bool blocking_read, size_t size,
        size_t offset, void *ptr, $events
      command: READ_GLOBAL_VARIABLE_INTEL
      blocks: blocking_read
      writes: bytes(ptr, 0, size)
    clEnqueueWriteGlobalVariableINTEL:
      takes: $queue, cl_program program, const char *name, cl_bool blocking_write, size_t size,
        size_t offset, const void *ptr, $events
      command: WRITE_GLOBAL_VARIABLE_INTEL
      blocks: blocking_write
      reads: bytes(ptr, 0, size)
  cl_intel_create_image_with_properties:
    clCreateImageWithPropertiesINTEL:
      like: clCreateImage
      takes: cl_context context, const cl_mem_properties properties[], cl_mem_flags flags, $format,
        const cl_image_desc *image_desc, void *host_ptr, $error
      inside: image(properties, image_desc)
  cl_intel_suggested_sizes:
    clGetKernelSuggestedLocalWorkSizeINTEL: {like: clGetKernelSuggestedLocalWorkSize}
    clGetKernelMaxConcurrentWorkGroupCountINTEL:
      takes: $queue, cl_kernel kernel, cl_uint work_dim, const size_t global_work_offset[work_dim],
        const size_t local_work_size[work_dim], size_t *suggested_work_group_count
  cl_intel_tracing:
    clCreateTracingHandleINTEL:
      takes: cl_device_id device, void *callback, void *user_data, void *handle_ret
    clSetTracingPointINTEL: {takes: "void *handle, int function_id, cl_bool enable"}
    clDestroyTracingHandleINTEL: {takes: void *handle}
    clEnableTracingINTEL: {takes: void *handle}
    clDisableTracingINTEL: {takes: void *handle}
    clGetTracingStateINTEL: {takes: "void *handle, cl_bool *enable"}

  cl_qcom_recordable_queues:
    clNewRecordingQCOM:
      takes: $queue, $error
      returns: cl_recording_qcom
      creates: {kind: command-buffer, parent: command_queue}
      unseen: command_queue
    clEndRecordingQCOM: {takes: cl_recording_qcom recording}
    clRetainRecordingQCOM: {takes: cl_recording_qcom recording, retains: recording}
    clReleaseRecordingQCOM: {takes: cl_recording_qcom recording, releases: recording}
    clEnqueueRecordingQCOM:
      takes: $queue, cl_recording_qcom recording, size_t num_args, const void *args, $qcom_sizes,
        $events
      command: RECORDING_QCOM
    clEnqueueRecordingSVMQCOM:
      takes: $queue, cl_recording_qcom recording, size_t num_args, const void *args,
        size_t num_svm_args, const void *svm_args, $qcom_sizes, size_t num_exec_infos,
        const void *exec_infos, $events
      command: RECORDING_QCOM

  cl_pocl_svm_rect:
    clEnqueueSVMMemcpyRectPOCL:
      takes: $queue, cl_bool blocking, $svm_rectangles, $events
      command: SVM_MEMCPY_RECT_POCL
      blocks: blocking
      reads: rectangle(src_ptr, src_origin, region, src_row_pitch, src_slice_pitch)
      writes: rectangle(dst_ptr, dst_origin, region, dst_row_pitch, dst_slice_pitch)
    clEnqueueSVMMemFillRectPOCL:
      takes: $queue, shared svm_ptr, $rectangle, $pattern, size_t size, $events
      command: SVM_MEMFILL_RECT_POCL
      writes: rectangle(svm_ptr, origin, region, row_pitch, slice_pitch)
  cl_pocl_command_buffer_svm:
    clCommandSVMMemcpyPOCL:
      takes: $pocl_recording, void *dst_ptr, const void *src_ptr, size_t size, $sync
      reads: bytes(src_ptr, 0, size)
      writes: bytes(dst_ptr, 0, size)
    clCommandSVMMemcpyRectPOCL:
      takes: $pocl_recording, $svm_rectangles, $sync
      reads: rectangle(src_ptr, src_origin, region, src_row_pitch, src_slice_pitch)
      writes: rectangle(dst_ptr, dst_origin, region, dst_row_pitch, dst_slice_pitch)
    clCommandSVMMemfillPOCL:
      takes: $pocl_recording, shared svm_ptr, size_t size, $pattern, $sync
      writes: bytes(svm_ptr, 0, size)
    clCommandSVMMemfillRectPOCL:
      takes: $pocl_recording, shared svm_ptr, $rectangle, $pattern, $sync
      writes: rectangle(svm_ptr, origin, region, row_pitch, slice_pitch)
  cl_pocl_command_buffer_host_buffer:
    clCommandReadBufferPOCL:
      takes: $pocl_recording, buffer buffer, size_t offset, size_t size, void *ptr, $sync
      reads: bytes(buffer, offset, size)
      writes: bytes(ptr, 0, size)
    clCommandWriteBufferPOCL:
      takes: $pocl_recording, buffer buffer, size_t offset, size_t size, const void *ptr, $sync
      reads: bytes(ptr, 0, size)
      writes: bytes(buffer, offset, size)
    clCommandReadBufferRectPOCL:
      takes: $pocl_recording, buffer buffer, $host_rectangle, void *ptr, $sync
      reads: rectangle(buffer, buffer_origin, region, buffer_row_pitch, buffer_slice_pitch)
      writes: rectangle(ptr, host_origin, region, host_row_pitch, host_slice_pitch)
    clCommandWriteBufferRectPOCL:
      takes: $pocl_recording, buffer buffer, $host_rectangle, const void *ptr, $sync
      reads: rectangle(ptr, host_origin, region, host_row_pitch, host_slice_pitch)
      writes: rectangle(buffer, buffer_origin, region, buffer_row_pitch, buffer_slice_pitch)
    clCommandReadImagePOCL:
      takes: $pocl_recording, image image, $rectangle, void *ptr, $sync
      reads: pixels(image, origin, region)
      writes: rows(ptr, 0, image, region, row_pitch, slice_pitch)
    clCommandWriteImagePOCL:
      takes: $pocl_recording, image image, $rectangle, const void *ptr, $sync
      reads: rows(ptr, 0, image, region, row_pitch, slice_pitch)
      writes: pixels(image, origin, region)
  cl_exp_defined_builtin_kernels:
    clCreateProgramWithDefinedBuiltInKernelsEXP:
      takes: cl_context context, $devices, cl_uint num_kernels, const void *kernel_ids,
        const void *kernel_names, const void *kernel_attributes, void *device_support, $error
      creates: {kind: program, parent: context}
