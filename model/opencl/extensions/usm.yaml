# Intel's unified shared memory, and the Khronos unified SVM.

unsigned:
  cl_mem_properties_intel: cl_ulong
  cl_svm_alloc_properties_khr: cl_ulong
  cl_svm_free_properties_khr: cl_ulong
flags:
  cl_svm_capabilities_khr: cl_ulong
  cl_svm_free_flags_khr: cl_ulong
enums:
  cl_mem_advice_intel: cl_uint
  cl_mem_info_intel: cl_uint
  cl_svm_pointer_info_khr: cl_uint

calls:
  cl_intel_unified_shared_memory:
    clHostMemAllocINTEL:
      takes: cl_context context, const cl_mem_properties_intel properties[], size_t size,
        cl_uint alignment, $error
      creates: {kind: usm, parent: context, bytes: size}
      inside: properties(properties)
    clDeviceMemAllocINTEL:
      takes: cl_context context, cl_device_id device, const cl_mem_properties_intel properties[],
        size_t size, cl_uint alignment, $error
      creates: {kind: usm, parent: context, bytes: size}
      inside: properties(properties)
    clSharedMemAllocINTEL: {like: clDeviceMemAllocINTEL}
    clMemFreeINTEL:
      takes: cl_context context, allocation ptr
      releases: ptr
    clMemBlockingFreeINTEL: {like: clMemFreeINTEL, quarantine: never, blocks: yes}
    clGetMemAllocInfoINTEL:
      # Asking about any pointer is legal.
      takes: cl_context context, const void *ptr, cl_mem_info_intel param_name, $answer
      lends: {CL_MEM_ALLOC_DEVICE_INTEL: [0x419D, device]}
    clSetKernelArgMemPointerINTEL: {like: clSetKernelArgSVMPointer}
    clEnqueueMemsetINTEL:
      takes: $queue, shared dst_ptr, cl_int value, size_t size, $events
      command: MEMFILL_INTEL
      writes: bytes(dst_ptr, 0, size)
    clEnqueueMemFillINTEL:
      takes: $queue, shared dst_ptr, $pattern, size_t size, $events
      command: MEMFILL_INTEL
      writes: bytes(dst_ptr, 0, size)
    clEnqueueMemcpyINTEL:
      takes: $queue, cl_bool blocking, void *dst_ptr, const void *src_ptr, size_t size, $events
      command: MEMCPY_INTEL
      blocks: blocking
      reads: bytes(src_ptr, 0, size)
      writes: bytes(dst_ptr, 0, size)
    clEnqueueMigrateMemINTEL:
      takes: $queue, const shared ptr, size_t size, cl_mem_migration_flags flags, $events
      command: MIGRATEMEM_INTEL
    clEnqueueMemAdviseINTEL:
      takes: $queue, const shared ptr, size_t size, cl_mem_advice_intel advice, $events
      command: MEMADVISE_INTEL

  cl_khr_unified_svm:
    clSVMAllocWithPropertiesKHR:
      takes: cl_context context, const cl_svm_alloc_properties_khr properties[],
        cl_uint svm_type_index, size_t size, $error
      creates: {kind: svm, parent: context, bytes: size}
      inside: properties(properties)
    clSVMFreeWithPropertiesKHR:
      takes: cl_context context, const cl_svm_free_properties_khr properties[],
        cl_svm_free_flags_khr flags, allocation ptr
      releases: ptr
      quarantine: never
    clGetSVMPointerInfoKHR:
      takes: cl_context context, cl_device_id device, const void *ptr,
        cl_svm_pointer_info_khr param_name, $answer
    clGetSVMSuggestedTypeIndexKHR:
      takes: cl_context context, cl_svm_capabilities_khr required_capabilities,
        cl_svm_capabilities_khr desired_capabilities,
        const cl_svm_alloc_properties_khr properties[], size_t size,
        cl_uint *suggested_svm_type_index
      inside: properties(properties)
