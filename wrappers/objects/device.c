/* Devices, their capabilities, and sub-devices. */
#include "wrappers/objects/device.h"

#include <limits.h>
#include <stdlib.h>

#include "core/alloc.h"
#include "wrappers/objects/platform.h"
#include "wrappers/objects/support/object_state.h"
#include "wrappers/objects/support/query.h"

clt_cl_version clt_earlier_version(clt_cl_version a, clt_cl_version b)
{
    return clt_cl_version_at_least(a, b.major, b.minor) ? b : a;
}

cl_int clt_version_need(clt_cl_version promised, clt_cl_version needed, enum clt_function function)
{
    if (clt_cl_version_at_least(promised, needed.major, needed.minor))
        return CL_SUCCESS;
    return clt_fail(CL_INVALID_OPERATION, function,
                    "this needs OpenCL %u.%u, and the platform or a device has only %u.%u",
                    needed.major, needed.minor, promised.major, promised.minor);
}

cl_int clt_device_need(clt_object_id device, clt_cl_version needed, enum clt_function function)
{
    const struct clt_device_facts *facts = clt_device_facts_at(device);
    return facts ? clt_version_need(facts->promised, needed, function) : clt_failure_code();
}

static void free_facts(void *details)
{
    const clt_device_caps *caps = &((struct clt_device_facts *)details)->caps;
    const char *texts[] = {caps->name,         caps->vendor,         caps->profile,
                           caps->version_text, caps->c_version_text, caps->driver_version,
                           caps->il_versions,  caps->extensions};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        free((char *)texts[i]);
    clt_free(details);
}

static cl_int read_identity(const clt_subject *device, clt_device_caps *caps)
{
    CLT_TRY(clt_ask_text(device, CL_DEVICE_NAME, &caps->name));
    CLT_TRY(clt_ask_text(device, CL_DEVICE_VENDOR, &caps->vendor));
    CLT_TRY(clt_ask_text(device, CL_DEVICE_PROFILE, &caps->profile));
    CLT_TRY(clt_ask_text(device, CL_DRIVER_VERSION, &caps->driver_version));
    CLT_TRY(clt_ask_text(device, CL_DEVICE_VERSION, &caps->version_text));
    CLT_TRY(clt_ask_text(device, CL_DEVICE_EXTENSIONS, &caps->extensions));
    CLT_TRY(CLT_ASK(device, CL_DEVICE_TYPE, &caps->type));
    CLT_TRY(CLT_ASK(device, CL_DEVICE_VENDOR_ID, &caps->vendor_id));
    clt_cl_version_parse(caps->version_text, &caps->version);
    caps->version_flags = clt_cl_version_flags(caps->version);
    caps->doubles = clt_text_has_words(caps->extensions, "cl_khr_fp64");
    return CL_SUCCESS;
}

static cl_int read_limits(const clt_subject *device, clt_device_caps *caps)
{
    cl_uint alignment_bits = 0;
    CLT_TRY(CLT_ASK(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, &alignment_bits));
    caps->alignment = alignment_bits < CHAR_BIT ? 1 : alignment_bits / CHAR_BIT;
    CLT_TRY(CLT_ASK(device, CL_DEVICE_MAX_COMPUTE_UNITS, &caps->compute_units));
    CLT_TRY(CLT_ASK(device, CL_DEVICE_MAX_CLOCK_FREQUENCY, &caps->clock_mhz));
    CLT_TRY(CLT_ASK(device, CL_DEVICE_GLOBAL_MEM_SIZE, &caps->global_memory));
    CLT_TRY(CLT_ASK(device, CL_DEVICE_LOCAL_MEM_SIZE, &caps->local_memory));
    CLT_TRY(CLT_ASK(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, &caps->max_allocation));
    CLT_TRY(CLT_ASK(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, &caps->max_work_group_size));
    CLT_TRY(CLT_ASK(device, CL_DEVICE_QUEUE_PROPERTIES, &caps->queue_properties));
    CLT_TRY(clt_ask_bool(device, CL_DEVICE_AVAILABLE, &caps->available));
    CLT_TRY(clt_ask_bool(device, CL_DEVICE_COMPILER_AVAILABLE, &caps->compiler));
    return clt_ask_bool(device, CL_DEVICE_IMAGE_SUPPORT, &caps->images);
}

/* A driver that does not know a query about a later feature lacks the feature, and is still usable.
 */
static cl_int knows(const clt_subject *device, cl_uint name, bool *known)
{
    size_t size;
    cl_int status = clGetDeviceInfo(device->object.id, name, 0, NULL, &size);
    *known = status == CL_SUCCESS;
    return status == CL_INVALID_VALUE ? CL_SUCCESS : clt_driver(status, CLT_FN_clGetDeviceInfo);
}

static cl_int ask_if(bool promised, const clt_subject *device, cl_uint name, void *value,
                     size_t size)
{
    if (promised)
        CLT_TRY(knows(device, name, &promised));
    return promised ? clt_ask(device, name, value, size) : CL_SUCCESS;
}

static cl_int ask_text_if(bool promised, const clt_subject *device, cl_uint name, const char **text)
{
    if (promised)
        CLT_TRY(knows(device, name, &promised));
    if (promised)
        return clt_ask_text(device, name, text);
    *text = clt_array_new(1, 1, CLT_FN_clGetDeviceInfo);
    return *text ? CL_SUCCESS : clt_failure_code();
}

static cl_int read_later_features(const clt_subject *device, unsigned promised,
                                  clt_device_caps *caps)
{
    CLT_TRY(ask_text_if(caps->compiler && (promised & CLT_OPENCL_1_1), device,
                        CL_DEVICE_OPENCL_C_VERSION, &caps->c_version_text));
    if (!clt_cl_version_parse(caps->c_version_text, &caps->c_version) && caps->compiler)
        caps->c_version = (clt_cl_version){1, 0};
    CLT_TRY(ask_if(promised & CLT_OPENCL_1_2, device, CL_DEVICE_PARTITION_MAX_SUB_DEVICES,
                   &caps->max_sub_devices, sizeof caps->max_sub_devices));
    CLT_TRY(ask_if(promised & CLT_OPENCL_2_0, device, CL_DEVICE_SVM_CAPABILITIES, &caps->svm,
                   sizeof caps->svm));
    return ask_text_if((promised & CLT_OPENCL_2_1) ||
                           clt_text_has_words(caps->extensions, "cl_khr_il_program"),
                       device, CL_DEVICE_IL_VERSION, &caps->il_versions);
}

static cl_int read_facts(const clt_subject *device, struct clt_device_facts *facts)
{
    cl_platform_id platform_id = NULL;
    CLT_TRY(CLT_ASK(device, CL_DEVICE_PLATFORM, &platform_id));
    facts->caps.platform = clt_platform_wrap(platform_id);
    const clt_platform_caps *platform = clt_platform_capabilities(facts->caps.platform);
    if (!platform)
        return clt_failure_code();
    CLT_TRY(read_identity(device, &facts->caps));
    CLT_TRY(read_limits(device, &facts->caps));
    facts->promised = clt_earlier_version(platform->version, facts->caps.version);
    return read_later_features(device, clt_cl_version_flags(facts->promised), &facts->caps);
}

const struct clt_device_facts *clt_device_facts_at(clt_object_id device)
{
    struct clt_device_facts *facts = clt_object_state_details(device);
    if (facts)
        return facts;
    facts = clt_alloc(sizeof *facts);
    if (!facts) {
        clt_fail_for_memory(CLT_FN_clGetDeviceInfo);
        return NULL;
    }
    clt_subject subject = clt_subject_of(clt_object_at(device));
    if (read_facts(&subject, facts) == CL_SUCCESS)
        return clt_object_state_publish(device, facts, free_facts, CLT_FN_clGetDeviceInfo);
    free_facts(facts);
    return NULL;
}

const clt_device_caps *clt_device_capabilities(clt_device device)
{
    if (CLT_USE(device, CLT_FN_clGetDeviceInfo) != CL_SUCCESS)
        return NULL;
    const struct clt_device_facts *facts = clt_device_facts_at(device.generation);
    return facts ? &facts->caps : NULL;
}

clt_device clt_device_wrap(cl_device_id id)
{
    if (!clt_api_find(id, CLT_TYPE_DEVICE)) {
        clt_device *devices = clt_device_list(NULL, NULL);
        if (!devices)
            return CLT_FAILED(clt_device);
        free(devices);
    }
    return CLT_AS(clt_device, clt_wrap(CLT_DEVICE, id));
}

bool clt_device_has_extension(clt_device device, const char *extension)
{
    const clt_device_caps *caps = clt_device_capabilities(device);
    return caps && clt_text_has_words(caps->extensions, extension);
}

clt_platform clt_device_platform(clt_device device)
{
    const clt_device_caps *caps = clt_device_capabilities(device);
    return caps ? caps->platform : CLT_FAILED(clt_platform);
}

clt_device clt_device_parent(clt_device device)
{
    if (CLT_USE(device, CLT_FN_clGetDeviceInfo) != CL_SUCCESS)
        return CLT_FAILED(clt_device);
    bool is_root = clt_kind_at(device.generation) == CLT_DEVICE;
    return CLT_AS(clt_device, clt_object_at(is_root ? 0 : clt_parent_at(device.generation)));
}

static cl_int count_parts(clt_device device, const intptr_t *properties, cl_uint *count)
{
    const enum clt_function function = CLT_FN_clCreateSubDevices;
    CLT_TRY(CLT_USE(device, function));
    CLT_TRY(clt_device_need(device.generation, (clt_cl_version){1, 2}, function));
    const clt_device_caps *caps = clt_device_capabilities(device);
    if (!caps->max_sub_devices)
        return clt_fail(CL_INVALID_OPERATION, function, "'%s' cannot be partitioned", caps->name);
    if (!properties || (properties[0] == CL_DEVICE_PARTITION_EQUALLY && !properties[1]))
        return clt_fail(CL_INVALID_VALUE, function, "a sub-device needs at least one compute unit");
    return clt_driver(clCreateSubDevices(device.id, properties, 0, NULL, count), function);
}

clt_device *clt_device_partition(clt_device device, const intptr_t *properties, size_t *count)
{
    const enum clt_function function = CLT_FN_clCreateSubDevices;
    cl_uint parts = 0;
    if (count_parts(device, properties, &parts) != CL_SUCCESS)
        return clt_array_result(NULL, 0, count);
    cl_device_id *handles = clt_array_new(parts, sizeof *handles, function);
    clt_device *devices = NULL;
    if (handles && clt_driver(clCreateSubDevices(device.id, properties, parts, handles, NULL),
                              function) == CL_SUCCESS)
        devices = clt_own_all(CLT_DEVICE, (void *const *)handles, parts, function);
    free(handles);
    return clt_array_result(devices, parts, count);
}

clt_device *clt_device_split(clt_device device, cl_uint units, size_t *count)
{
    return clt_device_partition(device, (const intptr_t[]){CL_DEVICE_PARTITION_EQUALLY, units, 0},
                                count);
}
