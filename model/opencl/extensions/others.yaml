# Extensions of a few calls each.

handles:
  cl_accelerator_intel:
    base: struct _cl_accelerator_intel *
    expect: accelerator
    invalid: CL_INVALID_ACCELERATOR_INTEL
unsigned:
  cl_mem_device_address_ext: cl_ulong
flags:
  cl_mem_flags_NV: cl_ulong
enums:
  cl_accelerator_info_intel: cl_uint
  cl_accelerator_type_intel: cl_uint
  cl_image_pitch_info_qcom: cl_uint
  cl_image_requirements_info_ext: cl_uint
  cl_mipmap_filter_mode_img: cl_uint
  cl_perf_hint_qcom: cl_uint

calls:
  cl_khr_terminate_context:
    clTerminateContextKHR: {takes: cl_context context, unseen: context}
  cl_ext_buffer_device_address:
    clSetKernelArgDevicePointerEXT:
      takes: cl_kernel kernel, cl_uint arg_index, cl_mem_device_address_ext arg_value
      binds: {kernel: kernel, index: arg_index}
  cl_ext_image_requirements_info:
    clGetImageRequirementsInfoEXT:
      takes: cl_context context, const cl_mem_properties properties[], cl_mem_flags flags, $format,
        const cl_image_desc *image_desc, cl_image_requirements_info_ext param_name, $answer
      inside: properties(properties)

  cl_nv_create_buffer:
    clCreateBufferNV:
      like: clCreateBuffer
      takes: cl_context context, cl_mem_flags flags, cl_mem_flags_NV flags_NV, size_t size,
        void *host_ptr, $error

  cl_intel_create_buffer_with_properties:
    clCreateBufferWithPropertiesINTEL: {like: clCreateBufferWithProperties}
  cl_intel_accelerator:
    clCreateAcceleratorINTEL:
      takes: cl_context context, cl_accelerator_type_intel accelerator_type, size_t descriptor_size,
        const void descriptor[descriptor_size], $error
      creates: {kind: accelerator, parent: context}
    clRetainAcceleratorINTEL: {takes: cl_accelerator_intel accelerator, retains: accelerator}
    clReleaseAcceleratorINTEL: {takes: cl_accelerator_intel accelerator, releases: accelerator}
    clGetAcceleratorInfoINTEL:
      takes: cl_accelerator_intel accelerator, cl_accelerator_info_intel param_name, $answer
      counts: {CL_ACCELERATOR_REFERENCE_COUNT_INTEL: 0x4091}
      lends: {CL_ACCELERATOR_CONTEXT_INTEL: [0x4092, context]}
  cl_intel_program_scope_host_pipe:
    clEnqueueReadHostPipeINTEL:
      takes: $queue, cl_program program, const char *pipe_symbol, cl_bool blocking_read, void *ptr,
        size_t size, $events
      command: READ_HOST_PIPE_INTEL
      blocks: blocking_read
      writes: bytes(ptr, 0, size)
      unseen: command_queue
    clEnqueueWriteHostPipeINTEL:
      takes: $queue, cl_program program, const char *pipe_symbol, cl_bool blocking_write,
        const void *ptr, size_t size, $events
      command: WRITE_HOST_PIPE_INTEL
      blocks: blocking_write
      reads: bytes(ptr, 0, size)
      unseen: command_queue

  cl_img_generate_mipmap:
    clEnqueueGenerateMipmapIMG:
      takes: $queue, image src_image, image dst_image, cl_mipmap_filter_mode_img mipmap_filter_mode,
        const size_t array_region[2], const size_t mip_region[2], $events
      command: GENERATE_MIPMAP_IMG
  cl_img_cancel_command:
    clCancelCommandsIMG:
      takes: const cl_event event_list[num_events_in_list], size_t num_events_in_list

  cl_qcom_ext_host_ptr:
    clGetDeviceImageInfoQCOM:
      takes: cl_device_id device, size_t image_width, size_t image_height, $format,
        cl_image_pitch_info_qcom param_name, $answer
  cl_qcom_perf_hint:
    clSetPerfHintQCOM:
      takes: cl_context context, cl_perf_hint_qcom perf_hint

  cl_pocl_content_size:
    clSetContentSizeBufferPoCL:
      takes: buffer buffer, buffer content_size_buffer
