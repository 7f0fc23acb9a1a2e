/* Suggests the size of a launch's work-groups. */
#include <stdlib.h>
#include <string.h>

#include "wrappers/objects/commands/range.h"
#include "wrappers/objects/context.h"

#define QUERY CLT_FN_clGetKernelWorkGroupInfo

/* Larger groups seldom run faster, and leave a device fewer to choose from. */
#define ITEMS_MAX 256

struct search {
    size_t global[3];
    size_t most[3]; /* items along each axis */
    size_t items;   /* the most in all */
    size_t multiple;
    size_t best[3];
};

/* Whole multiples first, then more items, then whole multiples along x, then the squarest. */
static uint64_t merit(const struct search *search, const size_t size[3])
{
    size_t items = size[0] * size[1] * size[2];
    return (uint64_t)(items % search->multiple == 0) << 48 | items << 32 |
           (size[0] % search->multiple == 0) << 16 | (3 * ITEMS_MAX - size[0] - size[1] - size[2]);
}

static void try_axis(struct search *search, size_t size[3], unsigned axis, size_t items)
{
    if (axis == 3) {
        if (merit(search, size) >= merit(search, search->best))
            memcpy(search->best, size, sizeof search->best);
        return;
    }
    for (size[axis] = 1; size[axis] <= items && size[axis] <= search->most[axis]; size[axis]++)
        if (search->global[axis] % size[axis] == 0)
            try_axis(search, size, axis + 1, items / size[axis]);
}

static cl_int ask_limits(struct search *search, clt_kernel kernel, clt_device device)
{
    CLT_TRY(
        clt_info_size(clt_kernel_on(kernel, device), CL_KERNEL_WORK_GROUP_SIZE, &search->items));
    const struct clt_context_facts *facts = clt_context_facts_at(kernel.generation, QUERY);
    if (!facts)
        return clt_failure_code();
    if (clt_cl_version_at_least(facts->promised, 1, 1))
        CLT_TRY(clt_info_size(clt_kernel_on(kernel, device),
                              CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, &search->multiple));
    size_t count;
    size_t *most = clt_info_array(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, size_t, &count);
    if (!most)
        return clt_failure_code();
    memcpy(search->most, most, (count < 3 ? count : 3) * sizeof *most);
    free(most);
    return CL_SUCCESS;
}

cl_int clt_queue_suggest_local(clt_queue queue, clt_kernel kernel, clt_range global,
                               size_t local[3])
{
    if (!local)
        return clt_fail(CL_INVALID_VALUE, QUERY, "there is nowhere to put the size");
    /* After a failure, a launch that is given this lets the driver choose. */
    memset(local, 0, sizeof(size_t[3]));
    CLT_TRY(clt_range_check(&global, QUERY));
    clt_device device = clt_queue_device(queue);
    size_t required[3];
    CLT_TRY(clt_info_value(clt_kernel_on(kernel, device), CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                           &required));
    struct search search = {.most = {1, 1, 1}, .best = {1, 1, 1}};
    if (!required[0]) {
        CLT_TRY(ask_limits(&search, kernel, device));
        search.multiple += !search.multiple;
        for (size_t axis = 0; axis < 3; axis++)
            search.global[axis] = axis < global.dimensions ? global.size[axis] : 1;
        try_axis(&search, (size_t[3]){0}, 0, search.items < ITEMS_MAX ? search.items : ITEMS_MAX);
    }
    memcpy(local, required[0] ? required : search.best, sizeof required);
    return CL_SUCCESS;
}
