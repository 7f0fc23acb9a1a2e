/* What an argument of an OpenCL call must be. */
#ifndef CLT_REGISTRY_STORE_HANDLE_TYPE_H
#define CLT_REGISTRY_STORE_HANDLE_TYPE_H

#include <cltrack/kinds.h>

/* Each handle type has four codes: the first accepts all four, the others only themselves. */
enum clt_handle_type {
    CLT_TYPE_PLATFORM = 1 << 2,
    CLT_TYPE_DEVICE = 2 << 2, /* or a sub-device */
    CLT_TYPE_CONTEXT = 3 << 2,
    CLT_TYPE_QUEUE = 4 << 2,
    CLT_TYPE_MEM = 5 << 2,
    CLT_TYPE_BUFFER, /* or a sub-buffer */
    CLT_TYPE_IMAGE,
    CLT_TYPE_PIPE,
    CLT_TYPE_SAMPLER = 6 << 2,
    CLT_TYPE_PROGRAM = 7 << 2,
    CLT_TYPE_KERNEL = 8 << 2,
    CLT_TYPE_EVENT = 9 << 2,
    CLT_TYPE_ALLOCATION = 10 << 2, /* SVM or USM: a driver with both lets either call free both */
    CLT_TYPE_MAPPING = 11 << 2,
    CLT_TYPE_COMMAND_BUFFER = 12 << 2,
    CLT_TYPE_SEMAPHORE = 13 << 2,
    CLT_TYPE_ACCELERATOR = 14 << 2,
};

/* The narrowest expectation that an object of `kind` meets. */
static inline enum clt_handle_type clt_type_of(clt_kind kind)
{
    static const uint8_t codes[CLT_KIND_COUNT] = {
        [CLT_PLATFORM] = CLT_TYPE_PLATFORM,
        [CLT_DEVICE] = CLT_TYPE_DEVICE,
        [CLT_SUB_DEVICE] = CLT_TYPE_DEVICE,
        [CLT_CONTEXT] = CLT_TYPE_CONTEXT,
        [CLT_QUEUE] = CLT_TYPE_QUEUE,
        [CLT_BUFFER] = CLT_TYPE_BUFFER,
        [CLT_SUB_BUFFER] = CLT_TYPE_BUFFER,
        [CLT_IMAGE] = CLT_TYPE_IMAGE,
        [CLT_PIPE] = CLT_TYPE_PIPE,
        [CLT_SAMPLER] = CLT_TYPE_SAMPLER,
        [CLT_PROGRAM] = CLT_TYPE_PROGRAM,
        [CLT_KERNEL] = CLT_TYPE_KERNEL,
        [CLT_EVENT] = CLT_TYPE_EVENT,
        [CLT_SVM] = CLT_TYPE_ALLOCATION,
        [CLT_USM] = CLT_TYPE_ALLOCATION,
        [CLT_MAPPING] = CLT_TYPE_MAPPING,
        [CLT_COMMAND_BUFFER] = CLT_TYPE_COMMAND_BUFFER,
        [CLT_SEMAPHORE] = CLT_TYPE_SEMAPHORE,
        [CLT_ACCELERATOR] = CLT_TYPE_ACCELERATOR,
    };
    return (enum clt_handle_type)codes[kind];
}

/* The bits of a code that `type` does not care about. */
static inline unsigned clt_type_slack(enum clt_handle_type type)
{
    return type == CLT_TYPE_MEM ? 3 : 0;
}

static inline bool clt_type_accepts(enum clt_handle_type type, clt_kind kind)
{
    return (clt_type_of(kind) & ~clt_type_slack(type)) == type;
}

#endif
