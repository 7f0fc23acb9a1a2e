# Command buffers. Their recording calls gained `properties` under the same names; `earlier` gives
# the form that drivers with an older version of the extension have.

handles:
  cl_command_buffer_khr:
    base: struct _cl_command_buffer_khr *
    expect: command-buffer
    invalid: CL_INVALID_COMMAND_BUFFER_KHR
unsigned:
  cl_command_buffer_properties_khr: cl_ulong
  cl_command_properties_khr: cl_ulong
  cl_sync_point_khr: cl_uint
enums:
  cl_command_buffer_info_khr: cl_uint
  cl_command_buffer_update_type_khr: cl_uint
  cl_mutable_command_info_khr: cl_uint
pointers:
  # It has no reference count, and lasts as long as its command buffer.
  cl_mutable_command_khr: struct _cl_mutable_command_khr *

shorthands:
  commands: cl_command_buffer_khr command_buffer
  recording: $commands, $queue, const cl_command_properties_khr properties[]
  queues: cl_uint num_queues, const cl_command_queue queues[num_queues]
  sync: cl_uint num_sync_points_in_wait_list,
    const cl_sync_point_khr sync_point_wait_list[num_sync_points_in_wait_list],
    cl_sync_point_khr *sync_point, cl_mutable_command_khr *mutable_handle

calls:
  cl_khr_command_buffer:
    clCreateCommandBufferKHR:
      takes: $queues, const cl_command_buffer_properties_khr properties[], $error
      creates: {kind: command-buffer, parent: queues}
    clFinalizeCommandBufferKHR: {takes: $commands}
    clRetainCommandBufferKHR: {takes: $commands, retains: command_buffer}
    clReleaseCommandBufferKHR: {takes: $commands, releases: command_buffer}
    clEnqueueCommandBufferKHR:
      takes: cl_uint num_queues, in cl_command_queue queues[num_queues], $commands, $events
      command: COMMAND_BUFFER_KHR
      by_hand: enqueue_command_buffer
      replays: {object: command_buffer, queues: queues}
    clGetCommandBufferInfoKHR:
      takes: $commands, cl_command_buffer_info_khr param_name, $answer
      counts: {CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR: 0x1296}
      lends:
        CL_COMMAND_BUFFER_QUEUES_KHR: [0x1294, queue]
        CL_COMMAND_BUFFER_CONTEXT_KHR: [0x1299, context]
      polls: {object: command_buffer, name: param_name, answer: param_value}
    clCommandBarrierWithWaitListKHR:
      takes: $recording, $sync
      earlier: &without_properties {before: 0.9.5, without: properties}
      orders: barrier
    clCommandCopyBufferKHR:
      takes: $recording, buffer src_buffer, buffer dst_buffer, size_t src_offset, size_t dst_offset,
        size_t size, $sync
      earlier: *without_properties
      reads: bytes(src_buffer, src_offset, size)
      writes: bytes(dst_buffer, dst_offset, size)
    clCommandCopyBufferRectKHR:
      takes: $recording, buffer src_buffer, buffer dst_buffer, $rectangles, $sync
      earlier: *without_properties
      reads: rectangle(src_buffer, src_origin, region, src_row_pitch, src_slice_pitch)
      writes: rectangle(dst_buffer, dst_origin, region, dst_row_pitch, dst_slice_pitch)
    clCommandCopyBufferToImageKHR:
      takes: $recording, buffer src_buffer, image dst_image, size_t src_offset,
        const size_t dst_origin[3], const size_t region[3], $sync
      earlier: *without_properties
      reads: rows(src_buffer, src_offset, dst_image, region, 0, 0)
      writes: pixels(dst_image, dst_origin, region)
    clCommandCopyImageKHR:
      takes: $recording, image src_image, image dst_image, const size_t src_origin[3],
        const size_t dst_origin[3], const size_t region[3], $sync
      earlier: *without_properties
      reads: pixels(src_image, src_origin, region)
      writes: pixels(dst_image, dst_origin, region)
    clCommandCopyImageToBufferKHR:
      takes: $recording, image src_image, buffer dst_buffer, const size_t src_origin[3],
        const size_t region[3], size_t dst_offset, $sync
      earlier: *without_properties
      reads: pixels(src_image, src_origin, region)
      writes: rows(dst_buffer, dst_offset, src_image, region, 0, 0)
    clCommandFillBufferKHR:
      takes: $recording, buffer buffer, $pattern, size_t offset, size_t size, $sync
      earlier: *without_properties
      writes: bytes(buffer, offset, size)
    clCommandFillImageKHR:
      takes: $recording, image image, const void *fill_color, $box, $sync
      earlier: *without_properties
      writes: pixels(image, origin, region)
    clCommandSVMMemcpyKHR:
      takes: $recording, void *dst_ptr, const void *src_ptr, size_t size, $sync
      earlier: *without_properties
      reads: bytes(src_ptr, 0, size)
      writes: bytes(dst_ptr, 0, size)
    clCommandSVMMemFillKHR:
      takes: $recording, shared svm_ptr, $pattern, size_t size, $sync
      earlier: *without_properties
      writes: bytes(svm_ptr, 0, size)
    clCommandNDRangeKernelKHR:
      takes: $recording, cl_kernel kernel, $range, const size_t local_work_size[work_dim], $sync
      launches: kernel
      by_hand: record_launch

  cl_khr_command_buffer_mutable_dispatch:
    clUpdateMutableCommandsKHR:
      takes: $commands, cl_uint num_configs,
        const cl_command_buffer_update_type_khr config_types[num_configs],
        const void *configs[num_configs]
      # The earlier form's one pointer, to a chain of structs, travels as `configs`.
      earlier: {before: 0.9.2, without: num_configs config_types}
      by_hand: update_commands
      unseen: command_buffer
    clGetMutableCommandInfoKHR:
      takes: cl_mutable_command_khr command, cl_mutable_command_info_khr param_name, $answer
      lends:
        CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR: [0x12A0, queue]
        CL_MUTABLE_COMMAND_COMMAND_BUFFER_KHR: [0x12A1, command-buffer]
        CL_MUTABLE_DISPATCH_KERNEL_KHR: [0x12A3, kernel]

  cl_khr_command_buffer_multi_device:
    clRemapCommandBufferKHR:
      takes: $commands, cl_bool automatic, $queues, cl_uint num_handles,
        const cl_mutable_command_khr handles[num_handles],
        cl_mutable_command_khr handles_ret[num_handles], $error
      creates: {kind: command-buffer, parent: queues}
      record: remap(command_buffer, queues, num_queues, num_handles, handles, handles_ret)
