# Semaphores.

handles:
  cl_semaphore_khr:
    base: struct _cl_semaphore_khr *
    expect: semaphore
    invalid: CL_INVALID_SEMAPHORE_KHR
unsigned:
  cl_semaphore_payload_khr: cl_ulong
  cl_semaphore_properties_khr: cl_ulong
  cl_semaphore_reimport_properties_khr: cl_ulong
enums:
  cl_external_semaphore_handle_type_khr: cl_uint
  cl_semaphore_info_khr: cl_uint

shorthands:
  semaphores: cl_uint num_sema_objects, const cl_semaphore_khr sema_objects[num_sema_objects],
    const cl_semaphore_payload_khr sema_payload_list[num_sema_objects]

calls:
  cl_khr_semaphore:
    clCreateSemaphoreWithPropertiesKHR:
      takes: cl_context context, const cl_semaphore_properties_khr sema_props[], $error
      inside: properties(sema_props)
      creates: {kind: semaphore, parent: context, properties: sema_props}
    clRetainSemaphoreKHR: {takes: cl_semaphore_khr sema_object, retains: sema_object}
    clReleaseSemaphoreKHR: {takes: cl_semaphore_khr sema_object, releases: sema_object}
    clEnqueueWaitSemaphoresKHR:
      takes: $queue, $semaphores, $events
      command: SEMAPHORE_WAIT_KHR
      awaits: sema_objects
    clEnqueueSignalSemaphoresKHR:
      takes: $queue, $semaphores, $events
      command: SEMAPHORE_SIGNAL_KHR
      signals: sema_objects
    clGetSemaphoreInfoKHR:
      takes: cl_semaphore_khr sema_object, cl_semaphore_info_khr param_name, $answer
      counts: {CL_SEMAPHORE_REFERENCE_COUNT_KHR: 0x203A}
      lends:
        CL_SEMAPHORE_CONTEXT_KHR: [0x2039, context]
        CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR: [0x2053, device]
  cl_khr_external_semaphore:
    clGetSemaphoreHandleForTypeKHR:
      takes: cl_semaphore_khr sema_object, cl_device_id device,
        cl_external_semaphore_handle_type_khr handle_type, size_t handle_size, void *handle_ptr,
        size_t *handle_size_ret
  cl_khr_external_semaphore_sync_fd:
    clReImportSemaphoreSyncFdKHR:
      takes: cl_semaphore_khr sema_object,
        in cl_semaphore_reimport_properties_khr reimport_props[], int fd
