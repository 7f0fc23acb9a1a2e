# Images and samplers.

shorthands:
  format: const cl_image_format *image_format
  box: const size_t origin[3], const size_t region[3]

calls:
  1.0:
    clCreateImage2D:
      takes: cl_context context, cl_mem_flags flags, $format, size_t image_width,
        size_t image_height, size_t image_row_pitch, void *host_ptr, $error
      creates: {kind: image, parent: context, host: flags}
      record: plain_image(context, image_width, image_height, 1)
    clCreateImage3D:
      takes: cl_context context, cl_mem_flags flags, $format, size_t image_width,
        size_t image_height, size_t image_depth, size_t image_row_pitch, size_t image_slice_pitch,
        void *host_ptr, $error
      creates: {kind: image, parent: context, host: flags}
      record: plain_image(context, image_width, image_height, image_depth)
    clGetSupportedImageFormats:
      takes: cl_context context, cl_mem_flags flags, cl_mem_object_type image_type,
        cl_uint num_entries, cl_image_format *image_formats, cl_uint *num_image_formats
    clGetImageInfo:
      takes: image image, cl_image_info param_name, $answer
      lends: {CL_IMAGE_BUFFER: [0x1118, buffer]}
    clEnqueueReadImage:
      takes: $queue, image image, cl_bool blocking_read, $box, size_t row_pitch, size_t slice_pitch,
        void *ptr, $events
      command: READ_IMAGE
      blocks: blocking_read
      reads: pixels(image, origin, region)
      writes: rows(ptr, 0, image, region, row_pitch, slice_pitch)
    clEnqueueWriteImage:
      takes: $queue, image image, cl_bool blocking_write, $box, size_t input_row_pitch,
        size_t input_slice_pitch, const void *ptr, $events
      command: WRITE_IMAGE
      blocks: blocking_write
      reads: rows(ptr, 0, image, region, input_row_pitch, input_slice_pitch)
      writes: pixels(image, origin, region)
    clEnqueueCopyImage:
      takes: $queue, image src_image, image dst_image, const size_t src_origin[3],
        const size_t dst_origin[3], const size_t region[3], $events
      command: COPY_IMAGE
      reads: pixels(src_image, src_origin, region)
      writes: pixels(dst_image, dst_origin, region)
    clEnqueueCopyImageToBuffer:
      takes: $queue, image src_image, buffer dst_buffer, const size_t src_origin[3],
        const size_t region[3], size_t dst_offset, $events
      command: COPY_IMAGE_TO_BUFFER
      reads: pixels(src_image, src_origin, region)
      writes: rows(dst_buffer, dst_offset, src_image, region, 0, 0)
    clEnqueueCopyBufferToImage:
      takes: $queue, buffer src_buffer, image dst_image, size_t src_offset,
        const size_t dst_origin[3], const size_t region[3], $events
      command: COPY_BUFFER_TO_IMAGE
      reads: rows(src_buffer, src_offset, dst_image, region, 0, 0)
      writes: pixels(dst_image, dst_origin, region)
    clEnqueueMapImage:
      returns: void *
      takes: $queue, image image, cl_bool blocking_map, cl_map_flags map_flags, $box,
        size_t *image_row_pitch, size_t *image_slice_pitch, $events, $error
      command: MAP_IMAGE
      maps: {object: image, flags: map_flags}
      record: image_mapping(image, region)
      blocks: blocking_map
      reads: pixels(image, origin, region)
    clCreateSampler:
      takes: cl_context context, cl_bool normalized_coords, cl_addressing_mode addressing_mode,
        cl_filter_mode filter_mode, $error
      creates: {kind: sampler, parent: context}
    clRetainSampler: {takes: cl_sampler sampler, retains: sampler}
    clReleaseSampler: {takes: cl_sampler sampler, releases: sampler}
    clGetSamplerInfo:
      takes: cl_sampler sampler, cl_sampler_info param_name, $answer
      counts: {CL_SAMPLER_REFERENCE_COUNT: 0x1150}
      lends: {CL_SAMPLER_CONTEXT: [0x1151, context]}
  1.2:
    clCreateImage:
      takes: cl_context context, cl_mem_flags flags, $format, const cl_image_desc *image_desc,
        void *host_ptr, $error
      inside: image_source(image_desc)
      creates: {kind: image, parent: context, host: flags}
      record: image(context, image_desc)
    clEnqueueFillImage:
      takes: $queue, image image, const void *fill_color, $box, $events
      command: FILL_IMAGE
      writes: pixels(image, origin, region)
  2.0:
    clCreateSamplerWithProperties:
      takes: cl_context context, const cl_sampler_properties sampler_properties[], $error
      creates: {kind: sampler, parent: context}
  3.0:
    clCreateImageWithProperties:
      like: clCreateImage
      takes: cl_context context, const cl_mem_properties properties[], cl_mem_flags flags, $format,
        const cl_image_desc *image_desc, void *host_ptr, $error
      inside: image(properties, image_desc)
