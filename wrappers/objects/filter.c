/* Filters, the lists that they give, and the choice of the best device. */
#include <stdlib.h>
#include <string.h>

#include "wrappers/objects/platform.h"

/* Each test stores its answer, and returns an error only if it could not find one. */

static bool contains(const char *text, const char *part)
{
    return !part || strcasestr(text, part);
}

static bool has_all(const char *extensions, const char *wanted)
{
    return !wanted || !*wanted || clt_text_has_words(extensions, wanted);
}

/* What both kinds of filter ask of both kinds of capabilities. */
#define DESCRIBES(filter, caps)                                                                    \
    (contains((caps)->name, (filter)->name) && contains((caps)->vendor, (filter)->vendor) &&       \
     has_all((caps)->extensions, (filter)->extensions) &&                                          \
     clt_cl_version_at_least((caps)->version, (filter)->version.major, (filter)->version.minor))

static cl_int check_depth(unsigned depth, enum clt_function function)
{
    if (depth < CLT_FILTER_CHAIN_MAX)
        return CL_SUCCESS;
    return clt_fail(CL_INVALID_VALUE, function,
                    "more than %d filters are chained by `also`: do they form a loop?",
                    CLT_FILTER_CHAIN_MAX);
}

static cl_int has_device_of_type(clt_platform platform, cl_device_type type, bool *has)
{
    size_t count;
    clt_device *devices = clt_all_devices(platform, type, &count);
    cl_int status = devices ? CL_SUCCESS : clt_failure_code();
    free(devices);
    *has = count > 0;
    return status;
}

static cl_int test_platform(clt_platform platform, const clt_platform_filter *filter, bool *matches)
{
    *matches = true;
    for (unsigned depth = 0; filter && *matches; filter = filter->also, depth++) {
        CLT_TRY(check_depth(depth, CLT_FN_clGetPlatformIDs));
        CLT_TRY(CLT_VALIDATE_SIZE(filter, CLT_FN_clGetPlatformIDs));
        const clt_platform_caps *caps = clt_platform_capabilities(platform);
        if (!caps)
            return clt_failure_code();
        *matches = DESCRIBES(filter, caps);
        if (*matches && filter->type)
            CLT_TRY(has_device_of_type(platform, filter->type, matches));
        *matches = *matches && (!filter->accept || filter->accept(platform, filter->user));
    }
    return CL_SUCCESS;
}

/* Comes before test_device, and spares the platforms that are ruled out any further call. */
static cl_int test_home(clt_platform platform, const clt_device_filter *filter, bool *matches)
{
    *matches = true;
    for (unsigned depth = 0; filter && *matches; filter = filter->also, depth++) {
        CLT_TRY(check_depth(depth, CLT_FN_clGetDeviceIDs));
        CLT_TRY(CLT_VALIDATE_SIZE(filter, CLT_FN_clGetDeviceIDs));
        if (!clt_is_empty(filter->platform.id, filter->platform.generation)) {
            CLT_TRY(CLT_USE(filter->platform, CLT_FN_clGetDeviceIDs));
            *matches = clt_same(filter->platform, platform);
        }
        if (*matches && filter->platform_name)
            CLT_TRY(test_platform(platform, &(clt_platform_filter){.name = filter->platform_name},
                                  matches));
    }
    return CL_SUCCESS;
}

static cl_int test_device(clt_device device, const clt_device_filter *filter, bool *matches)
{
    for (*matches = true; filter && *matches; filter = filter->also) {
        const clt_device_caps *caps = clt_device_capabilities(device);
        if (!caps)
            return clt_failure_code();
        *matches = DESCRIBES(filter, caps) && (!filter->type || (filter->type & caps->type)) &&
                   (!filter->accept || filter->accept(device, filter->user));
    }
    return CL_SUCCESS;
}

bool clt_platform_matches(clt_platform platform, const clt_platform_filter *filter)
{
    bool matches = false;
    return CLT_USE(platform, CLT_FN_clGetPlatformInfo) == CL_SUCCESS &&
           test_platform(platform, filter, &matches) == CL_SUCCESS && matches;
}

bool clt_device_matches(clt_device device, const clt_device_filter *filter)
{
    const clt_device_caps *caps = clt_device_capabilities(device);
    bool matches = false;
    return caps && test_home(caps->platform, filter, &matches) == CL_SUCCESS && matches &&
           test_device(device, filter, &matches) == CL_SUCCESS && matches;
}

clt_platform *clt_platform_list(const clt_platform_filter *filter, size_t *count)
{
    size_t total;
    size_t kept = 0;
    clt_platform *platforms = clt_all_platforms(&total);
    for (size_t i = 0; i < total; i++) {
        bool matches;
        if (test_platform(platforms[i], filter, &matches) != CL_SUCCESS) {
            free(platforms);
            return clt_array_result(NULL, 0, count);
        }
        if (matches)
            platforms[kept++] = platforms[i];
    }
    return clt_array_result(platforms, kept, count);
}

struct device_list {
    clt_device *devices;
    size_t count;
};

static cl_int add_devices(struct device_list *list, clt_platform platform,
                          const clt_device_filter *filter)
{
    bool matches;
    CLT_TRY(test_home(platform, filter, &matches));
    if (!matches)
        return CL_SUCCESS;
    /* Only the driver knows its default device, which need not say so in its own type. */
    bool wants_default = filter && filter->type == CL_DEVICE_TYPE_DEFAULT;
    clt_device_filter any_type = wants_default ? *filter : (clt_device_filter){0};
    any_type.type = 0;
    size_t count;
    clt_device *found =
        clt_all_devices(platform, wants_default ? filter->type : CL_DEVICE_TYPE_ALL, &count);
    if (!found)
        return clt_failure_code();
    clt_device *larger = realloc(list->devices, (list->count + count + 1) * sizeof *larger);
    cl_int status = larger ? CL_SUCCESS : clt_fail_for_memory(CLT_FN_clGetDeviceIDs);
    list->devices = larger ? larger : list->devices;
    for (size_t i = 0; i < count && status == CL_SUCCESS; i++) {
        status = test_device(found[i], wants_default ? &any_type : filter, &matches);
        if (matches)
            list->devices[list->count++] = found[i];
    }
    free(found);
    return status;
}

clt_device *clt_device_list(const clt_device_filter *filter, size_t *count)
{
    size_t platform_count;
    clt_platform *platforms = clt_all_platforms(&platform_count);
    struct device_list list = {0};
    if (platforms)
        list.devices = clt_array_new(0, sizeof(clt_device), CLT_FN_clGetDeviceIDs);
    for (size_t i = 0; list.devices && i < platform_count; i++) {
        if (add_devices(&list, platforms[i], filter) != CL_SUCCESS) {
            free(list.devices);
            list.devices = NULL;
        }
    }
    free(platforms);
    return clt_array_result(list.devices, list.count, count);
}

static int type_rank(cl_device_type type)
{
    if (type & CL_DEVICE_TYPE_GPU)
        return 3;
    if (type & CL_DEVICE_TYPE_ACCELERATOR)
        return 2;
    return type & CL_DEVICE_TYPE_CPU ? 1 : 0;
}

static bool is_better(const clt_device_caps *a, const clt_device_caps *b)
{
    if (a->compiler != b->compiler)
        return a->compiler;
    if (type_rank(a->type) != type_rank(b->type))
        return type_rank(a->type) > type_rank(b->type);
    return (clt_object_id)a->compute_units * a->clock_mhz >
           (clt_object_id)b->compute_units * b->clock_mhz;
}

static cl_int choose(const clt_device *devices, size_t count, bool is_filtered, clt_device *best)
{
    const clt_device_caps *best_caps = NULL;
    for (size_t i = 0; i < count; i++) {
        const clt_device_caps *caps = clt_device_capabilities(devices[i]);
        if (!caps)
            return clt_failure_code();
        if (caps->available && (!best_caps || is_better(caps, best_caps))) {
            *best = devices[i];
            best_caps = caps;
        }
    }
    if (best_caps)
        return CL_SUCCESS;
    return clt_fail_quietly(
        CL_DEVICE_NOT_FOUND, CLT_FN_clGetDeviceIDs, "%s",
        is_filtered ? "no available device matches the filter: `cltrack devices` lists them"
                    : "no OpenCL device is available: install a driver, such as PoCL");
}

clt_device clt_device_best(const clt_device_filter *filter)
{
    size_t count;
    clt_device *devices = clt_device_list(filter, &count);
    clt_device best = {0};
    if (!devices || choose(devices, count, filter != NULL, &best) != CL_SUCCESS)
        best = CLT_FAILED(clt_device);
    free(devices);
    return best;
}
