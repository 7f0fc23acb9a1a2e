/* Builds of a tiled matrix product: cold, into the program cache, and from it. */
#include <cltrack/objects.h>

#include "harness.h"

#define SIDE 16

static const char source[] =
    "kernel void multiply(global const float *a, global const float *b, global float *c)\n"
    "{\n"
    "    local float left[8][8], right[8][8];\n"
    "    size_t n = get_global_size(0), x = get_global_id(0), y = get_global_id(1);\n"
    "    size_t i = get_local_id(0), j = get_local_id(1);\n"
    "    float sum = 0;\n"
    "    for (size_t tile = 0; tile < n; tile += 8) {\n"
    "        left[j][i] = a[y * n + tile + i];\n"
    "        right[j][i] = b[(tile + j) * n + x];\n"
    "        barrier(CLK_LOCAL_MEM_FENCE);\n"
    "        for (int k = 0; k < 8; k++)\n"
    "            sum += left[j][k] * right[k][i];\n"
    "        barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    }\n"
    "    c[y * n + x] = tanh(sum);\n"
    "}\n";

static void use_cache(struct bench_thread *thread)
{
    BENCH_CHECK(clt_context_cache_programs(clt_context_wrap(thread->context), NULL));
}

static void launch(const struct bench_thread *thread, clt_program program)
{
    clt_queue queue = clt_queue_wrap(thread->queue);
    clt_kernel kernel = clt_kernel_create(program, "multiply");
    clt_kernel_args(kernel, thread->buffer, thread->buffer, thread->second_buffer);
    clt_queue_run(queue, kernel, CLT_RANGE(SIDE, SIDE), CLT_WITH(clt_run_options, .local = {8, 8}));
    BENCH_CHECK(clt_queue_finish(queue));
}

/* With a `size` of 1 a round also runs the kernel, since some drivers compile part of it then. */
static clt_cache_counts build(const struct bench_thread *thread, size_t rounds)
{
    clt_context context = clt_context_wrap(thread->context);
    while (rounds--) {
        CLT_SCOPED clt_program program = clt_program_build(context, source, NULL);
        BENCH_CHECK(clt_status(program));
        if (thread->size)
            launch(thread, program);
    }
    clt_cache_counts counts;
    BENCH_CHECK(clt_context_cache_counts(context, &counts));
    return counts;
}

static void run_cold(struct bench_thread *thread, size_t rounds)
{
    build(thread, rounds);
}

static void run_storing(struct bench_thread *thread, size_t rounds)
{
    if (!build(thread, rounds).stored)
        bench_fail("the build was not stored", 0);
}

static void run_cached(struct bench_thread *thread, size_t rounds)
{
    clt_cache_counts counts = build(thread, rounds);
    if (counts.stored || counts.uncached)
        bench_fail("the build did not come from the cache", 0);
}

int main(int argc, char **argv)
{
    static const struct bench_workload workloads[] = {
        {"cold", NULL, run_cold},
        {"storing", use_cache, run_storing},
        {"cached", use_cache, run_cached},
    };
    return bench_main(argc, argv, workloads, sizeof workloads / sizeof *workloads);
}
