# Platforms, devices and the look-up of extension functions.

calls:
  1.0:
    clGetPlatformIDs:
      takes: cl_uint num_entries, cl_platform_id platforms[num_entries -> num_platforms],
        cl_uint *num_platforms
      finds: {kind: platform, into: platforms}
      probe: yes
    clGetPlatformInfo:
      takes: cl_platform_id platform, cl_platform_info param_name, $answer
    clGetDeviceIDs:
      takes: cl_platform_id platform, cl_device_type device_type, $found
      finds: {kind: device, into: devices, parent: platform}
    clGetDeviceInfo:
      takes: cl_device_id device, cl_device_info param_name, $answer
      counts: {CL_DEVICE_REFERENCE_COUNT: 0x1047}
      lends:
        CL_DEVICE_PLATFORM: [0x1031, platform]
        CL_DEVICE_PARENT_DEVICE: [0x1042, device]
        CL_DEVICE_PARENT_DEVICE_EXT: [0x4054, device]
        CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR: [0x12AC, device]
    clGetExtensionFunctionAddress:
      returns: void *
      takes: const char *func_name
      by_hand: fetch
  1.2:
    clCreateSubDevices:
      takes: cl_device_id in_device, const cl_device_partition_property properties[],
        cl_uint num_devices, cl_device_id out_devices[num_devices -> num_devices_ret],
        cl_uint *num_devices_ret
      creates: {kind: sub-device, parent: in_device, into: out_devices}
      quarantine: drain
    clRetainDevice: {takes: cl_device_id device, retains: device}
    clReleaseDevice: {takes: cl_device_id device, releases: device}
    clGetExtensionFunctionAddressForPlatform:
      returns: void *
      takes: cl_platform_id platform, const char *func_name
      by_hand: fetch_for_platform
  2.1:
    clGetDeviceAndHostTimer:
      takes: cl_device_id device, cl_ulong *device_timestamp, cl_ulong *host_timestamp
    clGetHostTimer:
      takes: cl_device_id device, cl_ulong *host_timestamp
