# Extension calls that core OpenCL has under another name.

unsigned:
  cl_device_partition_property_ext: cl_ulong

calls:
  cl_khr_create_command_queue:
    clCreateCommandQueueWithPropertiesKHR: {like: clCreateCommandQueueWithProperties}
  cl_khr_il_program:
    clCreateProgramWithILKHR: {like: clCreateProgramWithIL}
  cl_khr_subgroups:
    clGetKernelSubGroupInfoKHR: {like: clGetKernelSubGroupInfo, export: 2.0}
  cl_khr_suggested_local_work_size:
    clGetKernelSuggestedLocalWorkSizeKHR: {like: clGetKernelSuggestedLocalWorkSize}
  cl_ext_device_fission:
    clCreateSubDevicesEXT:
      like: clCreateSubDevices
      export: 1.1
      takes: cl_device_id in_device, const cl_device_partition_property_ext properties[],
        cl_uint num_entries, cl_device_id out_devices[num_entries -> num_devices],
        cl_uint *num_devices
    clRetainDeviceEXT: {like: clRetainDevice, export: 1.1}
    clReleaseDeviceEXT: {like: clReleaseDevice, export: 1.1}
  cl_ext_migrate_memobject:
    clEnqueueMigrateMemObjectEXT:
      like: clEnqueueMigrateMemObjects
      command: MIGRATE_MEM_OBJECT_EXT
  cl_arm_shared_virtual_memory:
    clSVMAllocARM: {like: clSVMAlloc}
    clSVMFreeARM: {like: clSVMFree}
    clEnqueueSVMFreeARM: {like: clEnqueueSVMFree, command: SVM_FREE_ARM}
    clEnqueueSVMMemcpyARM: {like: clEnqueueSVMMemcpy, command: SVM_MEMCPY_ARM}
    clEnqueueSVMMemFillARM: {like: clEnqueueSVMMemFill, command: SVM_MEMFILL_ARM}
    clEnqueueSVMMapARM: {like: clEnqueueSVMMap, command: SVM_MAP_ARM}
    clEnqueueSVMUnmapARM: {like: clEnqueueSVMUnmap, command: SVM_UNMAP_ARM}
    clSetKernelArgSVMPointerARM: {like: clSetKernelArgSVMPointer}
    clSetKernelExecInfoARM: {like: clSetKernelExecInfo}
