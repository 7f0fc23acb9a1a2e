# The types that calls take. An extension's file adds its own.

# `expect` is what the registry checks an argument against, and `invalid` the error for a bad one.
# A name with `c` is a narrower view of that C type; one with `base` is a typedef that old headers lack.
handles:
  cl_platform_id: {expect: platform, invalid: CL_INVALID_PLATFORM}
  cl_device_id: {expect: device, invalid: CL_INVALID_DEVICE}
  cl_context: {expect: context, invalid: CL_INVALID_CONTEXT}
  cl_command_queue: {expect: queue, invalid: CL_INVALID_COMMAND_QUEUE}
  cl_mem: {expect: mem, invalid: CL_INVALID_MEM_OBJECT}
  buffer: {c: cl_mem, expect: buffer, invalid: CL_INVALID_MEM_OBJECT}
  image: {c: cl_mem, expect: image, invalid: CL_INVALID_MEM_OBJECT}
  pipe: {c: cl_mem, expect: pipe, invalid: CL_INVALID_MEM_OBJECT}
  cl_sampler: {expect: sampler, invalid: CL_INVALID_SAMPLER}
  cl_program: {expect: program, invalid: CL_INVALID_PROGRAM}
  cl_kernel: {expect: kernel, invalid: CL_INVALID_KERNEL}
  cl_event: {expect: event, invalid: CL_INVALID_EVENT}
  awaited: {c: cl_event, expect: event, invalid: CL_INVALID_EVENT_WAIT_LIST}
  # The start of an SVM or USM allocation, and a pointer to anywhere inside one.
  allocation: {c: void *, expect: allocation, invalid: CL_INVALID_VALUE}
  shared: {c: void *, expect: inside, invalid: CL_INVALID_VALUE}
  mapping: {c: void *, expect: mapping, invalid: CL_INVALID_VALUE}

# Each name maps to the C type behind it. Language types and those of cl_platform.h map to themselves.
signed:
  int: int
  cl_int: cl_int
  cl_context_properties: intptr_t
  cl_device_partition_property: intptr_t
  cl_pipe_properties: intptr_t
unsigned:
  size_t: size_t
  cl_uint: cl_uint
  cl_ulong: cl_ulong
  cl_bool: cl_uint
  cl_mem_properties: cl_ulong
  cl_queue_properties: cl_ulong
  cl_sampler_properties: cl_ulong
flags:
  cl_command_queue_properties: cl_ulong
  cl_device_type: cl_ulong
  cl_map_flags: cl_ulong
  cl_mem_flags: cl_ulong
  cl_mem_migration_flags: cl_ulong
  cl_svm_mem_flags: cl_ulong
enums:
  cl_addressing_mode: cl_uint
  cl_buffer_create_type: cl_uint
  cl_command_queue_info: cl_uint
  cl_context_info: cl_uint
  cl_device_info: cl_uint
  cl_event_info: cl_uint
  cl_filter_mode: cl_uint
  cl_image_info: cl_uint
  cl_kernel_arg_info: cl_uint
  cl_kernel_exec_info: cl_uint
  cl_kernel_info: cl_uint
  cl_kernel_sub_group_info: cl_uint
  cl_kernel_work_group_info: cl_uint
  cl_mem_info: cl_uint
  cl_mem_object_type: cl_uint
  cl_pipe_info: cl_uint
  cl_platform_info: cl_uint
  cl_profiling_info: cl_uint
  cl_program_build_info: cl_uint
  cl_program_info: cl_uint
  cl_sampler_info: cl_uint
structs:
  cl_image_desc: struct _cl_image_desc
  cl_image_format: struct _cl_image_format

callbacks:
  error_callback: const char *errinfo, const void *private_info, size_t cb, void *user_data
  context_callback: cl_context context, void *user_data
  mem_callback: cl_mem memobj, void *user_data
  program_callback: cl_program program, void *user_data
  event_callback: cl_event event, cl_int event_command_status, void *user_data
  svm_free_callback: cl_command_queue queue, cl_uint num_svm_pointers, void **svm_pointers,
    void *user_data
  native_callback: void *args

# Runs of parameters that many calls share, written there as $name.
shorthands:
  queue: cl_command_queue command_queue
  error: cl_int *errcode_ret
  events: cl_uint num_events_in_wait_list, const awaited event_wait_list[num_events_in_wait_list],
    cl_event *event
  answer: size_t param_value_size, out void param_value[param_value_size -> param_value_size_ret],
    size_t *param_value_size_ret
  devices: cl_uint num_devices, const cl_device_id device_list[num_devices]
  found: cl_uint num_entries, cl_device_id devices[num_entries -> num_devices], cl_uint *num_devices
  objects: cl_uint num_objects, const cl_mem mem_objects[num_objects]
  pattern: const void pattern[pattern_size], size_t pattern_size
  range: cl_uint work_dim, const size_t global_work_offset[work_dim],
    const size_t global_work_size[work_dim]
  rectangles: const size_t src_origin[3], const size_t dst_origin[3], const size_t region[3],
    size_t src_row_pitch, size_t src_slice_pitch, size_t dst_row_pitch, size_t dst_slice_pitch
