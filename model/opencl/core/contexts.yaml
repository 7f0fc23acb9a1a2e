# Contexts and command queues.

calls:
  1.0:
    clCreateContext:
      takes: const cl_context_properties properties[], cl_uint num_devices,
        const cl_device_id devices[num_devices], error_callback pfn_notify, void *user_data, $error
      creates: {kind: context}
      inside: properties(properties)
      record: context(num_devices, devices)
    clCreateContextFromType:
      takes: const cl_context_properties properties[], cl_device_type device_type,
        error_callback pfn_notify, void *user_data, $error
      creates: {kind: context}
      inside: properties(properties)
      record: context_from_type()
    clRetainContext: {takes: cl_context context, retains: context}
    clReleaseContext: {takes: cl_context context, releases: context}
    clGetContextInfo:
      takes: cl_context context, cl_context_info param_name, $answer
      counts: {CL_CONTEXT_REFERENCE_COUNT: 0x1080}
      lends: {CL_CONTEXT_DEVICES: [0x1081, device]}
    clCreateCommandQueue:
      takes: cl_context context, cl_device_id device, cl_command_queue_properties properties, $error
      creates: {kind: queue, parent: context, flags: properties}
    clRetainCommandQueue: {takes: $queue, retains: command_queue}
    clReleaseCommandQueue: {takes: $queue, releases: command_queue, flushes: command_queue}
    clGetCommandQueueInfo:
      takes: $queue, cl_command_queue_info param_name, $answer
      counts: {CL_QUEUE_REFERENCE_COUNT: 0x1092}
      lends:
        CL_QUEUE_CONTEXT: [0x1090, context]
        CL_QUEUE_DEVICE: [0x1091, device]
        CL_QUEUE_DEVICE_DEFAULT: [0x1095, queue]
    clSetCommandQueueProperty:
      takes: $queue, cl_command_queue_properties properties, cl_bool enable,
        cl_command_queue_properties *old_properties
      unseen: command_queue
    clFlush: {takes: $queue, flushes: command_queue}
    clFinish: {takes: $queue, flushes: command_queue, blocks: yes, orders: marker}
  2.0:
    clCreateCommandQueueWithProperties:
      takes: cl_context context, cl_device_id device, const cl_queue_properties properties[], $error
      creates: {kind: queue, parent: context, properties: properties}
  2.1:
    clSetDefaultDeviceCommandQueue:
      takes: cl_context context, cl_device_id device, $queue
  3.0:
    clSetContextDestructorCallback:
      takes: cl_context context, context_callback pfn_notify, void *user_data
      watches: context
