# Buffers, pipes, and what all memory objects share.

shorthands:
  host_rectangle: const size_t buffer_origin[3], const size_t host_origin[3],
    const size_t region[3], size_t buffer_row_pitch, size_t buffer_slice_pitch,
    size_t host_row_pitch, size_t host_slice_pitch

calls:
  1.0:
    clCreateBuffer:
      takes: cl_context context, cl_mem_flags flags, size_t size, void *host_ptr, $error
      creates: {kind: buffer, parent: context, bytes: size, host: flags}
      hot: yes
    clRetainMemObject: {takes: cl_mem memobj, retains: memobj, hot: yes}
    clReleaseMemObject: {takes: cl_mem memobj, releases: memobj, hot: yes}
    clGetMemObjectInfo:
      takes: cl_mem memobj, cl_mem_info param_name, $answer
      counts: {CL_MEM_REFERENCE_COUNT: 0x1105}
      lends: {CL_MEM_CONTEXT: [0x1106, context], CL_MEM_ASSOCIATED_MEMOBJECT: [0x1107, buffer]}
    clEnqueueReadBuffer:
      takes: $queue, buffer buffer, cl_bool blocking_read, size_t offset, size_t size, void *ptr,
        $events
      command: READ_BUFFER
      blocks: blocking_read
      reads: bytes(buffer, offset, size)
      writes: bytes(ptr, 0, size)
    clEnqueueWriteBuffer:
      takes: $queue, buffer buffer, cl_bool blocking_write, size_t offset, size_t size,
        const void *ptr, $events
      command: WRITE_BUFFER
      blocks: blocking_write
      reads: bytes(ptr, 0, size)
      writes: bytes(buffer, offset, size)
    clEnqueueCopyBuffer:
      takes: $queue, buffer src_buffer, buffer dst_buffer, size_t src_offset, size_t dst_offset,
        size_t size, $events
      command: COPY_BUFFER
      reads: bytes(src_buffer, src_offset, size)
      writes: bytes(dst_buffer, dst_offset, size)
    clEnqueueMapBuffer:
      returns: void *
      takes: $queue, buffer buffer, cl_bool blocking_map, cl_map_flags map_flags, size_t offset,
        size_t size, $events, $error
      command: MAP_BUFFER
      maps: {object: buffer, bytes: size, flags: map_flags}
      blocks: blocking_map
      reads: bytes(buffer, offset, size)
    clEnqueueUnmapMemObject:
      takes: $queue, cl_mem memobj, void *mapped_ptr, $events
      command: UNMAP_MEM_OBJECT
      unmaps: {object: memobj, pointer: mapped_ptr}
  1.1:
    clCreateSubBuffer:
      takes: buffer buffer, cl_mem_flags flags, cl_buffer_create_type buffer_create_type,
        const void *buffer_create_info, $error
      creates: {kind: sub-buffer, parent: buffer}
      record: sub_buffer(buffer, buffer_create_type, buffer_create_info)
    clSetMemObjectDestructorCallback:
      takes: cl_mem memobj, mem_callback pfn_notify, void *user_data
      watches: memobj
    clEnqueueReadBufferRect:
      takes: $queue, buffer buffer, cl_bool blocking_read, $host_rectangle, void *ptr, $events
      command: READ_BUFFER_RECT
      blocks: blocking_read
      reads: rectangle(buffer, buffer_origin, region, buffer_row_pitch, buffer_slice_pitch)
      writes: rectangle(ptr, host_origin, region, host_row_pitch, host_slice_pitch)
    clEnqueueWriteBufferRect:
      takes: $queue, buffer buffer, cl_bool blocking_write, $host_rectangle, const void *ptr,
        $events
      command: WRITE_BUFFER_RECT
      blocks: blocking_write
      reads: rectangle(ptr, host_origin, region, host_row_pitch, host_slice_pitch)
      writes: rectangle(buffer, buffer_origin, region, buffer_row_pitch, buffer_slice_pitch)
    clEnqueueCopyBufferRect:
      takes: $queue, buffer src_buffer, buffer dst_buffer, $rectangles, $events
      command: COPY_BUFFER_RECT
      reads: rectangle(src_buffer, src_origin, region, src_row_pitch, src_slice_pitch)
      writes: rectangle(dst_buffer, dst_origin, region, dst_row_pitch, dst_slice_pitch)
  1.2:
    clEnqueueFillBuffer:
      takes: $queue, buffer buffer, $pattern, size_t offset, size_t size, $events
      command: FILL_BUFFER
      writes: bytes(buffer, offset, size)
    clEnqueueMigrateMemObjects:
      takes: $queue, cl_uint num_mem_objects, const cl_mem mem_objects[num_mem_objects],
        cl_mem_migration_flags flags, $events
      command: MIGRATE_MEM_OBJECTS
      reads: all(mem_objects)
  2.0:
    clCreatePipe:
      takes: cl_context context, cl_mem_flags flags, cl_uint pipe_packet_size,
        cl_uint pipe_max_packets, const cl_pipe_properties properties[], $error
      creates: {kind: pipe, parent: context, bytes: pipe_packet_size * pipe_max_packets}
    clGetPipeInfo:
      takes: pipe pipe, cl_pipe_info param_name, $answer
  3.0:
    clCreateBufferWithProperties:
      takes: cl_context context, const cl_mem_properties properties[], cl_mem_flags flags,
        size_t size, void *host_ptr, $error
      creates: {kind: buffer, parent: context, bytes: size, host: flags}
      inside: properties(properties)
