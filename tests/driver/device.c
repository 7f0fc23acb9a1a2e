/* What devices say about themselves, and sub-devices. */
#include "tests/driver/driver.h"

static const struct {
    cl_device_info name;
    size_t size;
    cl_ulong value;
} constants[] = {
    {CL_DEVICE_VENDOR_ID, sizeof(cl_uint), 0x10000},
    {CL_DEVICE_AVAILABLE, sizeof(cl_bool), CL_TRUE},
    {CL_DEVICE_COMPILER_AVAILABLE, sizeof(cl_bool), CL_TRUE},
    {CL_DEVICE_LINKER_AVAILABLE, sizeof(cl_bool), CL_TRUE},
    {CL_DEVICE_ENDIAN_LITTLE, sizeof(cl_bool), CL_TRUE},
    {CL_DEVICE_IMAGE_SUPPORT, sizeof(cl_bool), CL_TRUE},
    {CL_DEVICE_PIPE_SUPPORT, sizeof(cl_bool), CL_TRUE},
    {CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof(cl_bool), CL_FALSE},
    {CL_DEVICE_ERROR_CORRECTION_SUPPORT, sizeof(cl_bool), CL_FALSE},
    {CL_DEVICE_ADDRESS_BITS, sizeof(cl_uint), 64},
    {CL_DEVICE_MAX_CLOCK_FREQUENCY, sizeof(cl_uint), 1000},
    {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, sizeof(cl_uint), 3},
    {CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof(size_t), LARGEST_GROUP},
    {CL_DEVICE_MAX_PARAMETER_SIZE, sizeof(size_t), 1024},
    {CL_DEVICE_MAX_SAMPLERS, sizeof(cl_uint), 16},
    {CL_DEVICE_MAX_ON_DEVICE_QUEUES, sizeof(cl_uint), 1},
    {CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof(cl_uint), SUB_BUFFER_ALIGNMENT * 8},
    {CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(cl_ulong), LARGEST_ALLOCATION},
    {CL_DEVICE_GLOBAL_MEM_SIZE, sizeof(cl_ulong), 4 * LARGEST_ALLOCATION},
    {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, sizeof(cl_ulong), 1 << 20},
    {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, sizeof(cl_ulong), 1 << 16},
    {CL_DEVICE_LOCAL_MEM_SIZE, sizeof(cl_ulong), LOCAL_MEMORY_SIZE},
    {CL_DEVICE_LOCAL_MEM_TYPE, sizeof(cl_uint), CL_LOCAL},
    {CL_DEVICE_IMAGE2D_MAX_WIDTH, sizeof(size_t), LONGEST_IMAGE_SIDE},
    {CL_DEVICE_IMAGE2D_MAX_HEIGHT, sizeof(size_t), LONGEST_IMAGE_SIDE},
    {CL_DEVICE_PROFILING_TIMER_RESOLUTION, sizeof(size_t), 1},
    {CL_DEVICE_SINGLE_FP_CONFIG, sizeof(cl_bitfield), CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN},
    {CL_DEVICE_DOUBLE_FP_CONFIG, sizeof(cl_bitfield), CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN},
    {CL_DEVICE_EXECUTION_CAPABILITIES, sizeof(cl_bitfield), CL_EXEC_KERNEL},
    {CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, sizeof(cl_bitfield),
     CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE},
};

static cl_int answer_constant(struct query query, cl_device_info name)
{
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        if (constants[i].name == name)
            return constants[i].size == sizeof(cl_uint) ? answer_uint(query, constants[i].value)
                                                        : answer_ulong(query, constants[i].value);
    return CL_INVALID_VALUE;
}

cl_int driver_clGetDeviceInfo(cl_device_id handle, cl_device_info name, size_t size, void *value,
                              size_t *size_ret)
{
    static const size_t item_sizes[] = {LARGEST_GROUP, LARGEST_GROUP, LARGEST_GROUP};
    static const cl_device_partition_property partitions[] = {CL_DEVICE_PARTITION_EQUALLY,
                                                              CL_DEVICE_PARTITION_BY_COUNTS};
    struct query query = {size, value, size_ret};
    struct object *device = object_of(handle);
    switch (name) {
    case CL_DEVICE_NAME:
        return answer_text(query,
                           device->device.type == CL_DEVICE_TYPE_GPU ? "Test GPU" : "Test CPU");
    case CL_DEVICE_TYPE:
        return answer_ulong(query, device->device.type);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
    case CL_DEVICE_PARTITION_MAX_SUB_DEVICES:
        return answer_uint(query, device->device.units);
    case CL_DEVICE_PLATFORM:
        return answer_handle(query, object_ancestor(device, CLT_PLATFORM));
    case CL_DEVICE_PARENT_DEVICE:
        return answer_handle(query, device->kind == CLT_SUB_DEVICE ? device->parent : NULL);
    case CL_DEVICE_REFERENCE_COUNT:
        return answer_uint(query, device->references);
    case CL_DEVICE_PARTITION_PROPERTIES:
        return answer_bytes(query, partitions, sizeof partitions);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return answer_bytes(query, item_sizes, sizeof item_sizes);
    case CL_DEVICE_SVM_CAPABILITIES:
        return answer_ulong(query, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER |
                                       CL_DEVICE_SVM_FINE_GRAIN_BUFFER |
                                       (settings.svm_atomics ? CL_DEVICE_SVM_ATOMICS : 0) |
                                       (settings.system_svm ? CL_DEVICE_SVM_FINE_GRAIN_SYSTEM : 0));
    case CL_DEVICE_VENDOR:
        return answer_text(query, "cltrack");
    case CL_DEVICE_PROFILE:
        return answer_text(query, "FULL_PROFILE");
    case CL_DRIVER_VERSION:
        return answer_text(query, "1.0");
    case CL_DEVICE_VERSION:
        return answer_version(query, "OpenCL");
    case CL_DEVICE_OPENCL_C_VERSION:
        return answer_version(query, "OpenCL C");
    case CL_DEVICE_NUMERIC_VERSION:
        return driver_clGetPlatformInfo(NULL, CL_PLATFORM_NUMERIC_VERSION, size, value, size_ret);
    case CL_DEVICE_EXTENSIONS:
        return answer_text(query, driver_extensions);
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
        return answer_extension_versions(query);
    default:
        return answer_constant(query, name);
    }
}

/* Writes the compute units of each part, and returns the number of parts; 0 if they do not fit. */
static cl_uint split_units(cl_uint units, const cl_device_partition_property *how, cl_uint *parts)
{
    cl_uint count = 0;
    if (how[0] == CL_DEVICE_PARTITION_EQUALLY || how[0] == CL_DEVICE_PARTITION_EQUALLY_EXT) {
        for (; how[1] > 0 && units >= how[1]; units -= how[1])
            parts[count++] = how[1];
    } else if (how[0] == CL_DEVICE_PARTITION_BY_COUNTS ||
               how[0] == CL_DEVICE_PARTITION_BY_COUNTS_EXT) {
        for (; how[count + 1] > 0; units -= parts[count++]) {
            if (how[count + 1] > units)
                return 0;
            parts[count] = how[count + 1];
        }
    }
    return count;
}

cl_int driver_clCreateSubDevices(cl_device_id handle, const cl_device_partition_property *how,
                                 cl_uint capacity, cl_device_id *devices, cl_uint *count_ret)
{
    struct object *parent = object_of(handle);
    cl_uint parts[8];
    cl_uint count = how ? split_units(parent->device.units, how, parts) : 0;
    if (count == 0 || (devices && capacity < count))
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; devices && i < count; i++) {
        struct object *device = object_create(CLT_SUB_DEVICE, parent);
        device->device.type = parent->device.type;
        device->device.units = parts[i];
        devices[i] = (cl_device_id)device;
    }
    if (count_ret)
        *count_ret = count;
    return CL_SUCCESS;
}

cl_int driver_clCreateSubDevicesEXT(cl_device_id handle,
                                    const cl_device_partition_property_ext *how, cl_uint capacity,
                                    cl_device_id *devices, cl_uint *count_ret)
{
    return driver_clCreateSubDevices(handle, (const cl_device_partition_property *)how, capacity,
                                     devices, count_ret);
}
