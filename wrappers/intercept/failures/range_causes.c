/* A launch's global and local sizes, against each other and the kernel's and device's limits. */
#include <inttypes.h>
#include <string.h>

#include "core/alloc.h"
#include "wrappers/intercept/failures/causes.h"

#define DIMENSIONS_MAX 3

struct launch {
    const struct clt_failed_call *failed;
    const void *kernel;
    cl_device_id device;
    unsigned dimensions;
    const size_t *global, *local;
    struct clt_line *line;
};

static bool ask_kernel(const struct launch *launch, cl_uint name, void *value, size_t size)
{
    return clt_query_on_device(
        CLT_QUERY(launch->failed, clGetKernelWorkGroupInfo, launch->kernel, name), launch->device,
        value, size, NULL);
}

static void add_sizes(struct clt_line *line, const char *before, const size_t *sizes, size_t count)
{
    clt_line_add(line, "%s%s", before, sizes ? "" : "NULL");
    for (size_t i = 0; sizes && i < count; i++)
        clt_line_add(line, "%s%zu", i ? " x " : "", sizes[i]);
}

static void add_local(const struct launch *launch)
{
    add_sizes(launch->line, "the local size is ", launch->local, launch->dimensions);
}

static bool explain_required_size(const struct launch *launch)
{
    size_t required[DIMENSIONS_MAX] = {0}, given[DIMENSIONS_MAX] = {1, 1, 1};
    ask_kernel(launch, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, required, sizeof required);
    if (launch->local)
        memcpy(given, launch->local, launch->dimensions * sizeof *given);
    if (!required[0] || memcmp(given, required, sizeof given) == 0)
        return false;
    add_local(launch);
    add_sizes(launch->line, ", and the kernel requires ", required, DIMENSIONS_MAX);
    return true;
}

static bool explain_group_limit(const struct launch *launch)
{
    size_t limit = 0, items = 1;
    ask_kernel(launch, CL_KERNEL_WORK_GROUP_SIZE, &limit, sizeof limit);
    for (unsigned i = 0; launch->local && i < launch->dimensions; i++)
        if (__builtin_mul_overflow(items, launch->local[i], &items))
            items = SIZE_MAX;
    if (!limit || items <= limit)
        return false;
    add_local(launch);
    clt_line_add(launch->line, ", and CL_KERNEL_WORK_GROUP_SIZE allows %zu work-items in all",
                 limit);
    return true;
}

static bool explain_item_limits(const struct launch *launch)
{
    size_t bytes = 0;
    size_t *limits = clt_query_all(
        CLT_QUERY(launch->failed, clGetDeviceInfo, launch->device, CL_DEVICE_MAX_WORK_ITEM_SIZES),
        &bytes);
    bool is_past = false;
    for (unsigned i = 0; launch->local && i < launch->dimensions; i++)
        is_past |= launch->dimensions <= bytes / sizeof *limits && launch->local[i] > limits[i];
    if (is_past) {
        add_local(launch);
        add_sizes(launch->line, ", and CL_DEVICE_MAX_WORK_ITEM_SIZES is ", limits,
                  launch->dimensions);
    }
    clt_free(limits);
    return is_past;
}

static bool explain_division(const struct launch *launch)
{
    for (unsigned i = 0; launch->local && launch->global && i < launch->dimensions; i++) {
        if (launch->local[i] && launch->global[i] % launch->local[i] == 0)
            continue;
        add_local(launch);
        add_sizes(launch->line, ", which does not divide the global size of ", launch->global,
                  launch->dimensions);
        return true;
    }
    return false;
}

static bool explain_local_memory(const struct launch *launch)
{
    cl_ulong needed = 0, limit = 0;
    ask_kernel(launch, CL_KERNEL_LOCAL_MEM_SIZE, &needed, sizeof needed);
    clt_query_value(
        CLT_QUERY(launch->failed, clGetDeviceInfo, launch->device, CL_DEVICE_LOCAL_MEM_SIZE),
        &limit, sizeof limit);
    if (!limit || needed <= limit)
        return false;
    clt_line_add(launch->line,
                 "the kernel needs %" PRIu64 " bytes of local memory, and the device has %" PRIu64,
                 (uint64_t)needed, (uint64_t)limit);
    return true;
}

static bool explain_global_size(const struct launch *launch)
{
    bool is_empty = !launch->global;
    for (unsigned i = 0; launch->global && i < launch->dimensions; i++)
        is_empty |= !launch->global[i];
    if (is_empty)
        add_sizes(launch->line, "the global size is ", launch->global, launch->dimensions);
    return is_empty;
}

static bool explain(const struct launch *launch)
{
    switch (launch->failed->status) {
    case CL_INVALID_GLOBAL_WORK_SIZE:
        return explain_global_size(launch);
    case CL_INVALID_WORK_ITEM_SIZE:
        return explain_item_limits(launch);
    /* Division comes last, since some devices do not ask for it. */
    case CL_INVALID_WORK_GROUP_SIZE:
        return explain_required_size(launch) || explain_group_limit(launch) ||
               explain_item_limits(launch) || explain_division(launch);
    case CL_OUT_OF_RESOURCES:
        return explain_local_memory(launch) || explain_group_limit(launch);
    default:
        return false;
    }
}

void clt_explain_range(const struct clt_failed_call *failed, struct clt_cause *cause)
{
    struct launch launch = {
        .failed = failed,
        .kernel = clt_kernel_of(failed),
        .dimensions = (unsigned)clt_number_named(failed, "work_dim"),
        .global = clt_pointer_named(failed, "global_work_size"),
        .local = clt_pointer_named(failed, "local_work_size"),
        .line = &cause->line,
    };
    if (!clt_parameter_named(failed, "local_work_size"))
        return;
    launch.device = clt_device_of(failed);
    if (launch.dimensions >= 1 && launch.dimensions <= DIMENSIONS_MAX)
        explain(&launch);
    else if (failed->status == CL_INVALID_WORK_DIMENSION)
        clt_line_add(launch.line, "work_dim is %u", launch.dimensions);
}
