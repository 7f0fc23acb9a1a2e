/* Platforms. */
#include "wrappers/objects/platform.h"

#include <stdlib.h>

#include "core/alloc.h"
#include "model/errors.h"
#include "wrappers/objects/support/object_state.h"
#include "wrappers/objects/support/query.h"

void *clt_wrap_listed(clt_kind kind, void *const *handles, size_t count, enum clt_function function)
{
    struct clt_value *values = clt_array_new(count, sizeof *values, function);
    for (size_t i = 0; values && i < count; i++) {
        values[i] = (struct clt_value){handles[i], clt_api_find(handles[i], clt_type_of(kind))};
        if (!values[i].generation) {
            free(values);
            clt_fail(CL_OUT_OF_HOST_MEMORY, function, "cltrack had no memory to record a %s",
                     clt_kind_name(kind));
            return NULL;
        }
    }
    return values;
}

/* Lists the platforms or, given one, its devices. Finding none is no failure. */
static cl_int list_ids(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                       void **handles, cl_uint *count)
{
    cl_int status = platform
                        ? clGetDeviceIDs(platform, type, capacity, (cl_device_id *)handles, count)
                        : clGetPlatformIDs(capacity, (cl_platform_id *)handles, count);
    if (status != (platform ? CL_DEVICE_NOT_FOUND : CL_PLATFORM_NOT_FOUND_KHR))
        return clt_driver(status, platform ? CLT_FN_clGetDeviceIDs : CLT_FN_clGetPlatformIDs);
    *count = 0;
    return CL_SUCCESS;
}

static void *list(cl_platform_id platform, cl_device_type type, size_t *count)
{
    enum clt_function function = platform ? CLT_FN_clGetDeviceIDs : CLT_FN_clGetPlatformIDs;
    cl_uint capacity = 0;
    cl_uint found = 0;
    if (list_ids(platform, type, 0, NULL, &capacity) != CL_SUCCESS)
        return clt_array_result(NULL, 0, count);
    void **handles = clt_array_new(capacity, sizeof *handles, function);
    void *values = NULL;
    if (handles &&
        (!capacity || list_ids(platform, type, capacity, handles, &found) == CL_SUCCESS)) {
        found = found < capacity ? found : capacity;
        values = clt_wrap_listed(platform ? CLT_DEVICE : CLT_PLATFORM, handles, found, function);
    }
    free(handles);
    return clt_array_result(values, found, count);
}

clt_platform *clt_all_platforms(size_t *count)
{
    return list(NULL, 0, count);
}

clt_device *clt_all_devices(clt_platform platform, cl_device_type type, size_t *count)
{
    return list(platform.id, type, count);
}

clt_platform clt_platform_wrap(cl_platform_id id)
{
    if (!clt_api_find(id, CLT_TYPE_PLATFORM)) {
        clt_platform *platforms = clt_all_platforms(NULL);
        if (!platforms)
            return CLT_FAILED(clt_platform);
        free(platforms);
    }
    return CLT_AS(clt_platform, clt_wrap(CLT_PLATFORM, id));
}

static void free_caps(void *details)
{
    clt_platform_caps *caps = details;
    const char *texts[] = {caps->name, caps->vendor, caps->profile, caps->version_text,
                           caps->extensions};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        free((char *)texts[i]);
    clt_free(caps);
}

static cl_int read_caps(const clt_subject *platform, clt_platform_caps *caps)
{
    CLT_TRY(clt_ask_text(platform, CL_PLATFORM_NAME, &caps->name));
    CLT_TRY(clt_ask_text(platform, CL_PLATFORM_VENDOR, &caps->vendor));
    CLT_TRY(clt_ask_text(platform, CL_PLATFORM_PROFILE, &caps->profile));
    CLT_TRY(clt_ask_text(platform, CL_PLATFORM_VERSION, &caps->version_text));
    CLT_TRY(clt_ask_text(platform, CL_PLATFORM_EXTENSIONS, &caps->extensions));
    clt_cl_version_parse(caps->version_text, &caps->version);
    caps->version_flags = clt_cl_version_flags(caps->version);
    return CL_SUCCESS;
}

const clt_platform_caps *clt_platform_capabilities(clt_platform platform)
{
    if (CLT_USE(platform, CLT_FN_clGetPlatformInfo) != CL_SUCCESS)
        return NULL;
    clt_platform_caps *caps = clt_object_state_details(platform.generation);
    if (caps)
        return caps;
    caps = clt_alloc(sizeof *caps);
    if (!caps) {
        clt_fail_for_memory(CLT_FN_clGetPlatformInfo);
        return NULL;
    }
    clt_subject subject = CLT_SUBJECT(platform);
    if (read_caps(&subject, caps) == CL_SUCCESS)
        return clt_object_state_publish(platform.generation, caps, free_caps,
                                        CLT_FN_clGetPlatformInfo);
    free_caps(caps);
    return NULL;
}

bool clt_platform_has_extension(clt_platform platform, const char *extension)
{
    const clt_platform_caps *caps = clt_platform_capabilities(platform);
    return caps && clt_text_has_words(caps->extensions, extension);
}

clt_device clt_platform_device(clt_platform platform, cl_device_id id)
{
    const clt_platform_caps *asked = clt_platform_capabilities(platform);
    if (!asked)
        return CLT_FAILED(clt_device);
    clt_device device = clt_device_wrap(id);
    const clt_device_caps *caps = clt_device_capabilities(device);
    if (caps && clt_same(caps->platform, platform))
        return device;
    if (caps)
        clt_fail(CL_INVALID_DEVICE, CLT_FN_clGetDeviceIDs,
                 "the device '%s' is not of the platform '%s': clt_device_wrap finds it on any",
                 caps->name, asked->name);
    return CLT_FAILED(clt_device);
}
