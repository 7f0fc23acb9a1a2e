/* What an argument of an OpenCL call must be. */
#ifndef CLT_REGISTRY_STORE_HANDLE_TYPE_H
#define CLT_REGISTRY_STORE_HANDLE_TYPE_H

#include <cltrack/kinds.h>

/* Each handle type has four codes: the first accepts all four, the others only themselves. */
enum clt_expect {
    CLT_EXPECT_PLATFORM = 1 << 2,
    CLT_EXPECT_DEVICE = 2 << 2, /* or a sub-device */
    CLT_EXPECT_CONTEXT = 3 << 2,
    CLT_EXPECT_QUEUE = 4 << 2,
    CLT_EXPECT_MEM = 5 << 2,
    CLT_EXPECT_BUFFER, /* or a sub-buffer */
    CLT_EXPECT_IMAGE,
    CLT_EXPECT_PIPE,
    CLT_EXPECT_SAMPLER = 6 << 2,
    CLT_EXPECT_PROGRAM = 7 << 2,
    CLT_EXPECT_KERNEL = 8 << 2,
    CLT_EXPECT_EVENT = 9 << 2,
    CLT_EXPECT_ALLOCATION = 10 << 2, /* SVM or USM: a driver with both lets either call free both */
    CLT_EXPECT_MAPPING = 11 << 2,
    CLT_EXPECT_COMMAND_BUFFER = 12 << 2,
    CLT_EXPECT_SEMAPHORE = 13 << 2,
    CLT_EXPECT_ACCELERATOR = 14 << 2,
};

/* The narrowest expectation that an object of `kind` meets. */
static inline enum clt_expect clt_expect_of(clt_kind kind)
{
    static const uint8_t codes[CLT_KIND_COUNT] = {
        [CLT_PLATFORM] = CLT_EXPECT_PLATFORM,
        [CLT_DEVICE] = CLT_EXPECT_DEVICE,
        [CLT_SUB_DEVICE] = CLT_EXPECT_DEVICE,
        [CLT_CONTEXT] = CLT_EXPECT_CONTEXT,
        [CLT_QUEUE] = CLT_EXPECT_QUEUE,
        [CLT_BUFFER] = CLT_EXPECT_BUFFER,
        [CLT_SUB_BUFFER] = CLT_EXPECT_BUFFER,
        [CLT_IMAGE] = CLT_EXPECT_IMAGE,
        [CLT_PIPE] = CLT_EXPECT_PIPE,
        [CLT_SAMPLER] = CLT_EXPECT_SAMPLER,
        [CLT_PROGRAM] = CLT_EXPECT_PROGRAM,
        [CLT_KERNEL] = CLT_EXPECT_KERNEL,
        [CLT_EVENT] = CLT_EXPECT_EVENT,
        [CLT_SVM] = CLT_EXPECT_ALLOCATION,
        [CLT_USM] = CLT_EXPECT_ALLOCATION,
        [CLT_MAPPING] = CLT_EXPECT_MAPPING,
        [CLT_COMMAND_BUFFER] = CLT_EXPECT_COMMAND_BUFFER,
        [CLT_SEMAPHORE] = CLT_EXPECT_SEMAPHORE,
        [CLT_ACCELERATOR] = CLT_EXPECT_ACCELERATOR,
    };
    return (enum clt_expect)codes[kind];
}

/* The bits of a code that `expect` does not care about. */
static inline unsigned clt_expect_slack(enum clt_expect expect)
{
    return expect == CLT_EXPECT_MEM ? 3 : 0;
}

static inline bool clt_expect_accepts(enum clt_expect expect, clt_kind kind)
{
    return (clt_expect_of(kind) & ~clt_expect_slack(expect)) == expect;
}

#endif
