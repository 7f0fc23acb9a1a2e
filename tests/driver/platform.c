/* Platforms, their root devices, and the entry through which a loader finds them. */
#include <pthread.h>

#include "tests/driver/driver.h"

#define DEVICES_MAX 8

const char driver_extensions[] =
    "cl_khr_icd cl_khr_fp64 cl_khr_gl_sharing cl_khr_gl_event cl_khr_egl_image cl_khr_egl_event "
    "cl_khr_il_program cl_khr_create_command_queue cl_khr_command_buffer "
    "cl_khr_command_buffer_mutable_dispatch cl_khr_semaphore cl_khr_external_memory "
    "cl_ext_device_fission cl_ext_migrate_memobject cl_arm_import_memory "
    "cl_arm_shared_virtual_memory cl_intel_accelerator cl_intel_unified_shared_memory "
    "cl_intel_create_buffer_with_properties cl_nv_create_buffer";

static struct object *platforms[8];
static cl_uint platform_count;

static struct object *create_platform(unsigned long device_count)
{
    struct object *platform = object_create(CLT_PLATFORM, NULL);
    struct object *devices[DEVICES_MAX];
    unsigned count = 0;
    for (; count < device_count && count < DEVICES_MAX; count++) {
        devices[count] = object_create(CLT_DEVICE, platform);
        devices[count]->device.type = count == 0 ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
        devices[count]->device.units = count == 0 ? 8 : 4;
    }
    object_set_members(platform, devices, count);
    return platform;
}

static void create_platforms(void)
{
    for (const char *text = settings.platforms; *text && platform_count < COUNT_OF(platforms);) {
        char *end;
        platforms[platform_count++] = create_platform(strtoul(text, &end, 10));
        text = *end ? end + 1 : end;
    }
}

static cl_int list_platforms(cl_uint capacity, cl_platform_id *found, cl_uint *count)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_platforms);
    if ((found && capacity == 0) || (!found && !count))
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; found && i < capacity && i < platform_count; i++)
        found[i] = (cl_platform_id)platforms[i];
    if (count)
        *count = platform_count;
    return CL_SUCCESS;
}

cl_int driver_clGetPlatformIDs(cl_uint capacity, cl_platform_id *found, cl_uint *count)
{
    return list_platforms(capacity, found, count);
}

struct object *platform_or_default(cl_platform_id platform)
{
    return platform ? object_of(platform) : platforms[0];
}

cl_int answer_version(struct query query, const char *prefix)
{
    char text[64];
    snprintf(text, sizeof text, "%s %u.%u test", prefix, settings.version / 100,
             settings.version / 10 % 10);
    return answer_text(query, text);
}

cl_int answer_extension_versions(struct query query)
{
    cl_name_version list[32] = {0};
    size_t count = 0;
    for (const char *name = driver_extensions; *name; count++) {
        size_t length = strcspn(name, " ");
        memcpy(list[count].name, name, length);
        bool versioned = strstr(list[count].name, "cl_khr_command_buffer");
        list[count].version =
            versioned ? settings.command_buffer_version : CL_MAKE_VERSION(1, 0, 0);
        name += length + strspn(name + length, " ");
    }
    return answer_bytes(query, list, count * sizeof *list);
}

cl_int driver_clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size,
                                void *value, size_t *size_ret)
{
    struct query query = {size, value, size_ret};
    switch (name) {
    case CL_PLATFORM_PROFILE:
        return answer_text(query, "FULL_PROFILE");
    case CL_PLATFORM_VERSION:
        return answer_version(query, "OpenCL");
    case CL_PLATFORM_NUMERIC_VERSION:
        return answer_uint(query,
                           CL_MAKE_VERSION(settings.version / 100, settings.version / 10 % 10, 0));
    case CL_PLATFORM_NAME:
        return answer_text(query, platform_or_default(platform)->member_count > 0
                                      ? "Test platform"
                                      : "Empty test platform");
    case CL_PLATFORM_VENDOR:
        return answer_text(query, "cltrack");
    case CL_PLATFORM_EXTENSIONS:
        return answer_text(query, driver_extensions);
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
        return answer_extension_versions(query);
    case CL_PLATFORM_HOST_TIMER_RESOLUTION:
        return answer_ulong(query, 1);
    case CL_PLATFORM_ICD_SUFFIX_KHR:
        return answer_text(query, "TEST");
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int driver_clGetDeviceIDs(cl_platform_id handle, cl_device_type type, cl_uint capacity,
                             cl_device_id *found, cl_uint *count)
{
    if ((found && capacity == 0) || (!found && !count))
        return CL_INVALID_VALUE;
    const struct object *platform = platform_or_default(handle);
    cl_uint matches = 0;
    for (unsigned i = 0; i < platform->member_count; i++) {
        cl_device_type types = platform->members[i]->device.type;
        if (!(type & (i == 0 ? types | CL_DEVICE_TYPE_DEFAULT : types)))
            continue;
        if (found && matches < capacity)
            found[matches] = (cl_device_id)platform->members[i];
        matches++;
    }
    if (count)
        *count = matches;
    return matches > 0 ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static cl_mem create_unlisted_buffer(cl_context context, cl_mem_flags flags, size_t size,
                                     void *host, cl_int *errcode_ret)
{
    cl_int status = CL_SUCCESS;
    void *buffer = memory_create(CLT_BUFFER, context, flags, size, host, &status);
    if (errcode_ret)
        *errcode_ret = status;
    return buffer;
}

void *driver_clGetExtensionFunctionAddress(const char *name)
{
    if (!name)
        return NULL;
    if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return (void *)list_platforms;
    if (strcmp(name, "clCreateBufferUnlistedTEST") == 0)
        return (void *)create_unlisted_buffer;

    for (unsigned i = 0; i < DRIVER_FUNCTION_COUNT; i++) {
        const struct driver_function *function = &driver_functions[i];
        if (strcmp(function->name, name) == 0)
            return settings.command_buffer_version < function->earlier_before
                       ? function->earlier_address
                       : function->address;
    }
    return NULL;
}

void *driver_clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name)
{
    return driver_clGetExtensionFunctionAddress(name);
}

EXPORTED void *clGetExtensionFunctionAddress(const char *name)
{
    return driver_clGetExtensionFunctionAddress(name);
}
