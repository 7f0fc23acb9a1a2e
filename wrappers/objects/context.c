/* Contexts. */
#include "wrappers/objects/context.h"

#include <cltrack/registry.h>
#include <stdlib.h>
#include <string.h>

#include "core/alloc.h"
#include "wrappers/objects/device.h"
#include "wrappers/objects/platform.h"
#include "wrappers/objects/support/object_state.h"
#include "wrappers/objects/support/query.h"

static void add_device(struct clt_context_facts *facts, clt_device device,
                       const struct clt_device_facts *own)
{
    bool is_first = facts->device_count == 0;
    facts->devices[facts->device_count++] = device;
    facts->platform = own->caps.platform;
    facts->promised =
        is_first ? own->promised : clt_earlier_version(facts->promised, own->promised);
    if (own->caps.alignment > facts->alignment)
        facts->alignment = own->caps.alignment;
    facts->images |= own->caps.images;
    facts->svm |= own->caps.svm != 0;
    facts->il |=
        *own->caps.il_versions || clt_text_has_words(own->caps.extensions, "cl_khr_il_program");
}

static cl_int add_devices(struct clt_context_facts *facts, const clt_device *devices, size_t count,
                          enum clt_function function)
{
    if (!count)
        return clt_fail(CL_INVALID_VALUE, function, "a context needs at least one device");
    for (size_t i = 0; i < count; i++) {
        const struct clt_device_facts *own = clt_device_facts_at(devices[i].generation);
        if (!own)
            return clt_failure_code();
        if (i > 0 && !clt_same(own->caps.platform, facts->platform))
            return clt_fail(CL_INVALID_DEVICE, function,
                            "'%s' is of another platform than the first device: give each "
                            "platform its own context",
                            own->caps.name);
        add_device(facts, devices[i], own);
    }
    return CL_SUCCESS;
}

static struct clt_context_facts *gather(const clt_device *devices, size_t count,
                                        enum clt_function function)
{
    struct clt_context_facts *facts = clt_alloc(sizeof *facts + count * sizeof *devices);
    if (!facts)
        clt_fail_for_memory(function);
    else if (add_devices(facts, devices, count, function) == CL_SUCCESS)
        return facts;
    clt_free(facts);
    return NULL;
}

static void free_facts(void *facts)
{
    clt_free(((struct clt_context_facts *)facts)->cache);
    clt_free(facts);
}

static struct clt_context_facts *publish(clt_object context, struct clt_context_facts *facts,
                                         enum clt_function function)
{
    facts->context = CLT_AS(clt_context, context);
    return clt_object_state_publish(context.generation, facts, free_facts, function);
}

static struct clt_context_facts *learn(clt_object context, enum clt_function function)
{
    clt_subject subject = clt_subject_of(context);
    size_t count;
    void **handles = clt_ask_array(&subject, CL_CONTEXT_DEVICES, sizeof *handles, &count);
    clt_device *devices = handles ? clt_wrap_listed(CLT_DEVICE, handles, count, function) : NULL;
    struct clt_context_facts *facts = devices ? gather(devices, count, function) : NULL;
    free(devices);
    free(handles);
    return facts ? publish(context, facts, function) : NULL;
}

struct clt_context_facts *clt_context_facts_at(clt_object_id object_id, enum clt_function function)
{
    clt_object_id context = clt_ancestor_at(object_id, CLT_CONTEXT);
    if (!context) {
        clt_fail(CL_INVALID_CONTEXT, function,
                 "cltrack did not see the context of this %s being made, so use a raw call",
                 clt_kind_name(clt_kind_at(object_id)));
        return NULL;
    }
    struct clt_context_facts *facts = clt_object_state_details(context);
    if (facts)
        return facts;
    /* Raw code may have released the context or its sub-devices, and this use is not its doing. */
    clt_disable_begin();
    facts = learn(clt_object_at(context), function);
    clt_disable_end();
    return facts;
}

struct clt_context_facts *clt_context_open(clt_context context, enum clt_function function)
{
    if (CLT_USE(context, function) != CL_SUCCESS)
        return NULL;
    return clt_context_facts_at(context.generation, function);
}

cl_int clt_context_need(clt_object_id object_id, clt_cl_version needed, enum clt_function function)
{
    const struct clt_context_facts *facts = clt_context_facts_at(object_id, function);
    return facts ? clt_version_need(facts->promised, needed, function) : clt_failure_code();
}

cl_int clt_command_need(const struct clt_command *command, unsigned major, unsigned minor)
{
    return clt_context_need(command->queue.generation, (clt_cl_version){major, minor},
                            command->function);
}

cl_int clt_context_need_images(clt_context context, enum clt_function function)
{
    const struct clt_context_facts *facts = clt_context_open(context, function);
    if (!facts)
        return clt_failure_code();
    if (!facts->images)
        return clt_fail(CL_INVALID_OPERATION, function, "no device of the context supports images");
    return CL_SUCCESS;
}

bool clt_context_has_made_svm(clt_object_id object_id)
{
    clt_object_id context = clt_ancestor_at(object_id, CLT_CONTEXT);
    const struct clt_context_facts *facts = context ? clt_object_state_details(context) : NULL;
    return facts && clt_load(facts->has_made_svm);
}

/* A copy to free(), which names a platform. */
static cl_context_properties *with_platform(const cl_context_properties *properties,
                                            cl_platform_id platform)
{
    size_t length = 0;
    bool has_platform = false;
    for (; properties && properties[length]; length += 2)
        has_platform |= properties[length] == CL_CONTEXT_PLATFORM;
    cl_context_properties *copy = clt_array_new(length + 3, sizeof *copy, CLT_FN_clCreateContext);
    if (copy && length)
        memcpy(copy, properties, length * sizeof *copy);
    if (copy && !has_platform) {
        copy[length] = CL_CONTEXT_PLATFORM;
        copy[length + 1] = (cl_context_properties)platform;
    }
    return copy;
}

static clt_object create(const struct clt_context_facts *facts, const clt_context_options *options)
{
    cl_context_properties *properties = with_platform(options->properties, facts->platform.id);
    cl_device_id *handles =
        clt_array_new(facts->device_count, sizeof *handles, CLT_FN_clCreateContext);
    clt_object context;
    if (properties && handles) {
        for (size_t i = 0; i < facts->device_count; i++)
            handles[i] = facts->devices[i].id;
        cl_int status;
        cl_context handle =
            clCreateContext(properties, (cl_uint)facts->device_count, handles, options->on_error,
                            options->on_error ? options->user : NULL, &status);
        context = clt_own(CLT_CONTEXT, handle, status, CLT_FN_clCreateContext);
    } else {
        context = clt_failed();
    }
    free(handles);
    free(properties);
    return context;
}

clt_context clt_context_create_with_options(const clt_device *devices, size_t count,
                                            const clt_context_options *options)
{
    const enum clt_function function = CLT_FN_clCreateContext;
    if (CLT_VALIDATE_SIZE(options, function) != CL_SUCCESS)
        return CLT_FAILED(clt_context);
    const clt_context_options given = options ? *options : (clt_context_options){0};
    count = devices ? count : 0;
    for (size_t i = 0; i < count; i++) {
        if (CLT_USE(devices[i], function) != CL_SUCCESS)
            return CLT_FAILED(clt_context);
    }
    struct clt_context_facts *facts = gather(devices, count, function);
    clt_object context = facts ? create(facts, &given) : clt_failed();
    if (!context.id)
        clt_free(facts);
    else if (!publish(context, facts, function))
        context = clt_keep_if(context, clt_failure_code());
    return CLT_AS(clt_context, context);
}

clt_context clt_context_create_with(const clt_device *devices, size_t count,
                                    const cl_context_properties *properties)
{
    return clt_context_create_with_options(devices, count,
                                           CLT_WITH(clt_context_options, .properties = properties));
}

clt_context clt_context_create(const clt_device *devices, size_t count)
{
    return clt_context_create_with(devices, count, NULL);
}

clt_context clt_context_create_for(clt_platform platform, cl_device_type type)
{
    const clt_platform_caps *caps = clt_platform_capabilities(platform);
    size_t count = 0;
    clt_device *devices = caps ? clt_all_devices(platform, type, &count) : NULL;
    if (devices && !count)
        clt_fail_quietly(CL_DEVICE_NOT_FOUND, CLT_FN_clGetDeviceIDs,
                         "'%s' has no device of that type: `cltrack devices` lists them",
                         caps->name);
    clt_context context = count ? clt_context_create(devices, count) : CLT_FAILED(clt_context);
    free(devices);
    return context;
}

clt_context clt_context_wrap(cl_context id)
{
    return CLT_AS(clt_context, clt_wrap(CLT_CONTEXT, id));
}

clt_platform clt_context_platform(clt_context context)
{
    const struct clt_context_facts *facts = clt_context_open(context, CLT_FN_clGetContextInfo);
    return facts ? facts->platform : CLT_FAILED(clt_platform);
}

clt_device *clt_context_devices(clt_context context, size_t *count)
{
    const struct clt_context_facts *facts = clt_context_open(context, CLT_FN_clGetContextInfo);
    size_t length = facts ? facts->device_count : 0;
    clt_device *devices =
        facts ? clt_array_new(length, sizeof *devices, CLT_FN_clGetContextInfo) : NULL;
    if (devices)
        memcpy(devices, facts->devices, length * sizeof *devices);
    return clt_array_result(devices, length, count);
}

size_t clt_context_alignment(clt_context context)
{
    const struct clt_context_facts *facts = clt_context_open(context, CLT_FN_clGetContextInfo);
    return facts ? facts->alignment : 0;
}

clt_context clt_object_context(clt_object object)
{
    enum clt_function function = clt_class_of(object.kind)->info;
    if (clt_object_open(&object, function, CLT_INTENT_USE) != CL_SUCCESS)
        return CLT_FAILED(clt_context);
    clt_object_id context = clt_ancestor_at(object.generation, CLT_CONTEXT);
    if (context)
        return CLT_AS(clt_context, clt_object_at(context));
    clt_fail(CL_INVALID_CONTEXT, function, "the %s is in no context that cltrack knows",
             clt_kind_name(object.kind));
    return CLT_FAILED(clt_context);
}
