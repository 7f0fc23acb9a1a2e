# Shared virtual memory.

calls:
  2.0:
    clSVMAlloc:
      takes: cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment
      record: svm(context, flags, size)
      creates: {kind: svm, parent: context, bytes: size, flags: flags}
    clSVMFree:
      returns: void
      takes: cl_context context, allocation svm_pointer
      releases: svm_pointer
    clEnqueueSVMFree:
      takes: $queue, cl_uint num_svm_pointers, in void *svm_pointers[num_svm_pointers],
        svm_free_callback pfn_free_func, void *user_data, $events
      command: SVM_FREE
      by_hand: enqueue_svm_free
      frees: svm_pointers
    clEnqueueSVMMemcpy:
      # Either end may be plain host memory, which can lie where a freed allocation was.
      takes: $queue, cl_bool blocking_copy, void *dst_ptr, const void *src_ptr, size_t size, $events
      command: SVM_MEMCPY
      blocks: blocking_copy
      reads: bytes(src_ptr, 0, size)
      writes: bytes(dst_ptr, 0, size)
    clEnqueueSVMMemFill:
      takes: $queue, shared svm_ptr, $pattern, size_t size, $events
      command: SVM_MEMFILL
      writes: bytes(svm_ptr, 0, size)
    clEnqueueSVMMap:
      takes: $queue, cl_bool blocking_map, cl_map_flags flags, shared svm_ptr, size_t size, $events
      command: SVM_MAP
      maps: {object: svm_ptr, pointer: svm_ptr, bytes: size, flags: flags}
      blocks: blocking_map
      reads: bytes(svm_ptr, 0, size)
    clEnqueueSVMUnmap:
      takes: $queue, shared svm_ptr, $events
      command: SVM_UNMAP
      unmaps: {object: svm_ptr, pointer: svm_ptr}
  2.1:
    clEnqueueSVMMigrateMem:
      takes: $queue, cl_uint num_svm_pointers, const shared svm_pointers[num_svm_pointers],
        const size_t sizes[num_svm_pointers], cl_mem_migration_flags flags, $events
      command: SVM_MIGRATE_MEM
      reads: bytes(svm_pointers, 0, sizes)
