/* Workloads of plain OpenCL calls, which every contender can run. */
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <stdint.h>
#include <stdlib.h>

#include "handover.h"

#define INLINE inline __attribute__((always_inline))

/* A real driver's queue is drained this often. */
#define LAUNCHES_IN_FLIGHT 1024
#define BATCH 16

static INLINE void use(cl_mem buffer)
{
    size_t size;
    BENCH_CHECK(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL));
}

static INLINE cl_mem create(struct bench_thread *thread)
{
    cl_int status;
    cl_mem buffer = clCreateBuffer(thread->context, CL_MEM_READ_WRITE, 64, NULL, &status);
    bench_check(status, "clCreateBuffer");
    return buffer;
}

static INLINE cl_event enqueue(struct bench_thread *thread, cl_kernel kernel, cl_mem to,
                               cl_mem from, const cl_event *after)
{
    const size_t items = 1;
    const cl_float factor = 2;
    cl_event event;
    BENCH_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &to));
    BENCH_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &from));
    BENCH_CHECK(clSetKernelArg(kernel, 2, sizeof factor, &factor));
    BENCH_CHECK(clEnqueueNDRangeKernel(thread->queue, kernel, 1, NULL, &items, NULL, after != NULL,
                                       after, &event));
    return event;
}

static INLINE void launch(struct bench_thread *thread)
{
    BENCH_CHECK(clReleaseEvent(
        enqueue(thread, thread->kernel, thread->buffer, thread->second_buffer, NULL)));
}

static void run_use(struct bench_thread *thread, size_t rounds)
{
    while (rounds--)
        use(thread->buffer);
}

static void run_retain(struct bench_thread *thread, size_t rounds)
{
    while (rounds--) {
        BENCH_CHECK(clRetainMemObject(thread->buffer));
        BENCH_CHECK(clReleaseMemObject(thread->buffer));
    }
}

static void run_create(struct bench_thread *thread, size_t rounds)
{
    while (rounds--)
        BENCH_CHECK(clReleaseMemObject(create(thread)));
}

static void run_batches(struct bench_thread *thread, size_t rounds)
{
    cl_mem buffers[BATCH];
    while (rounds) {
        size_t count = rounds < BATCH ? rounds : BATCH;
        for (size_t i = 0; i < count; i++)
            buffers[i] = create(thread);
        for (size_t i = 0; i < count; i++)
            BENCH_CHECK(clReleaseMemObject(buffers[i]));
        rounds -= count;
    }
}

static void run_handover(struct bench_thread *thread, size_t rounds)
{
    while (rounds) {
        struct handover_batch *batch = handover_take(thread);
        for (batch->count = 0; rounds && batch->count < HANDOVER_BATCH; rounds--)
            batch->buffers[batch->count++] = create(thread);
        handover_give(thread, rounds == 0);
    }
}

static void run_sub_buffer(struct bench_thread *thread, size_t rounds)
{
    const cl_buffer_region region = {4096, 4096};
    while (rounds--) {
        cl_int status;
        cl_mem part =
            clCreateSubBuffer(thread->buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
        bench_check(status, "clCreateSubBuffer");
        BENCH_CHECK(clReleaseMemObject(part));
    }
}

static void run_launch(struct bench_thread *thread, size_t rounds)
{
    while (rounds--) {
        launch(thread);
        if (rounds % LAUNCHES_IN_FLIGHT == 0)
            BENCH_CHECK(clFinish(thread->queue));
    }
}

static void prepare_frame(struct bench_thread *thread)
{
    cl_int status;
    thread->data = clCreateKernel(thread->program, "scale", &status);
    bench_check(status, "clCreateKernel");
}

/* Two kernels, chained by an event, with a new buffer between them. */
static void run_frame(struct bench_thread *thread, size_t rounds)
{
    while (rounds--) {
        cl_mem between = create(thread);
        cl_event first = enqueue(thread, thread->kernel, between, thread->buffer, NULL);
        cl_event second = enqueue(thread, thread->data, thread->second_buffer, between, &first);
        BENCH_CHECK(clWaitForEvents(1, &second));
        BENCH_CHECK(clReleaseEvent(first));
        BENCH_CHECK(clReleaseEvent(second));
        BENCH_CHECK(clReleaseMemObject(between));
    }
}

static void run_swap(struct bench_thread *thread, size_t rounds)
{
    while (rounds--) {
        cl_mem former = thread->buffer;
        thread->buffer = thread->second_buffer;
        thread->second_buffer = former;
        launch(thread);
    }
    BENCH_CHECK(clFinish(thread->queue));
}

static void run_write(struct bench_thread *thread, size_t rounds)
{
    static char source[BENCH_BUFFER_SIZE];
    while (rounds--) {
        BENCH_CHECK(clEnqueueWriteBuffer(thread->queue, thread->buffer, CL_FALSE, 0, thread->size,
                                         source, 0, NULL, NULL));
        BENCH_CHECK(clFinish(thread->queue));
    }
}

/* With a second context alive, each call's objects are compared. */
static void prepare_contexts(struct bench_thread *thread)
{
    cl_int status;
    thread->data = clCreateContext(NULL, 1, &thread->device, NULL, NULL, &status);
    bench_check(status, "clCreateContext");
}

/* With a second queue alive, what holds each command up is followed. */
static void prepare_queues(struct bench_thread *thread)
{
    cl_int status;
    thread->data = clCreateCommandQueue(thread->context, thread->device, 0, &status);
    bench_check(status, "clCreateCommandQueue");
}

static void run_hoard(struct bench_thread *thread, size_t rounds)
{
    while (rounds--)
        create(thread);
}

/* --- `size` live buffers, used in random order --- */

static uint32_t random_below(uint32_t bound)
{
    static __thread uint64_t state;
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((state >> 32) * bound >> 32);
}

struct crowd {
    size_t next;
    cl_mem buffers[];
};

static void prepare_crowd(struct bench_thread *thread)
{
    struct crowd *crowd = calloc(1, sizeof *crowd + thread->size * sizeof(cl_mem));
    if (!crowd || thread->size == 0)
        bench_fail("making that many buffers", (long)thread->size);
    for (size_t i = 0; i < thread->size; i++) {
        size_t other = random_below(i + 1);
        crowd->buffers[i] = crowd->buffers[other];
        crowd->buffers[other] = create(thread);
    }
    thread->data = crowd;
}

static void run_crowd(struct bench_thread *thread, size_t rounds)
{
    struct crowd *crowd = thread->data;
    size_t next = crowd->next;
    while (rounds--) {
        use(crowd->buffers[next]);
        next = next + 1 < thread->size ? next + 1 : 0;
    }
    crowd->next = next;
}

/* --- For scale: loads that each wait for the last, in random order over `size` bytes --- */

struct line {
    _Alignas(64) struct line *next;
};

static void prepare_chase(struct bench_thread *thread)
{
    size_t count = thread->size / sizeof(struct line) + 1;
    struct line *lines = aligned_alloc(sizeof *lines, count * sizeof *lines);
    if (!lines)
        bench_fail("allocating that many bytes", (long)thread->size);
    lines->next = lines;
    for (size_t i = 1; i < count; i++) {
        struct line *before = &lines[random_below(i)];
        lines[i].next = before->next;
        before->next = &lines[i];
    }
    thread->data = lines;
}

static void run_chase(struct bench_thread *thread, size_t rounds)
{
    struct line *line = thread->data;
    while (rounds--)
        line = line->next;
    thread->data = line;
}

/*
 * --- 1,000 stacks, in random order ---
 *
 * Three frames of ten calls each lead to one helper. Every stack has its frames at the same
 * addresses, which is the hardest case for a cache.
 */

#define STACKS 1000
#define FORKS 3

typedef void helper(struct bench_thread *thread);

/* The comments differ, which stops the compiler from merging the calls. */
#define BRANCH(n)                                                                                  \
    case n:                                                                                        \
        next(thread, choice / 10, forks - 1, last);                                                \
        __asm__ volatile("/* " #n " */");                                                          \
        break;

static __attribute__((noinline)) void finish(struct bench_thread *thread, unsigned choice,
                                             unsigned forks, helper *last)
{
    (void)choice;
    (void)forks;
    last(thread);
}

static __attribute__((noinline)) void fork_ten_ways(struct bench_thread *thread, unsigned choice,
                                                    unsigned forks, helper *last)
{
    __typeof__(finish) *next = forks > 1 ? fork_ten_ways : finish;
    __asm__("" : "+r"(next));
    switch (choice % 10) {
        BRANCH(0)
        BRANCH(1)
        BRANCH(2)
        BRANCH(3)
        BRANCH(4)
        BRANCH(5)
        BRANCH(6)
        BRANCH(7)
        BRANCH(8)
        BRANCH(9)
    default:
        __builtin_unreachable();
    }
}

static void prepare_stacks(struct bench_thread *thread)
{
    (void)thread;
    bench_spare_frames(FORKS + 1);
}

static void launch_once(struct bench_thread *thread)
{
    launch(thread);
}

static void leak_once(struct bench_thread *thread)
{
    create(thread);
}

static void run_stacks(struct bench_thread *thread, size_t rounds)
{
    while (rounds--)
        fork_ten_ways(thread, random_below(STACKS), FORKS, launch_once);
    BENCH_CHECK(clFinish(thread->queue));
}

static void run_leaks(struct bench_thread *thread, size_t rounds)
{
    while (rounds--)
        fork_ten_ways(thread, rounds % STACKS, FORKS, leak_once);
}

/* --- A million stacks, each met once --- */

#define MANY_FORKS 6

static void prepare_new_stacks(struct bench_thread *thread)
{
    (void)thread;
    bench_spare_frames(MANY_FORKS + 1);
}

static void run_new_stacks(struct bench_thread *thread, size_t rounds)
{
    while (rounds--)
        fork_ten_ways(thread, rounds, MANY_FORKS, launch_once);
}

int main(int argc, char **argv)
{
    static const struct bench_workload workloads[] = {
        {"use", NULL, run_use},
        {"retain", NULL, run_retain},
        {"create", NULL, run_create},
        {"batches", NULL, run_batches},
        {"handover", handover_prepare, run_handover},
        {"sub-buffer", NULL, run_sub_buffer},
        {"launch", NULL, run_launch},
        {"frame", prepare_frame, run_frame},
        {"swap", NULL, run_swap},
        {"write", NULL, run_write},
        {"contexts", prepare_contexts, run_launch},
        {"queues", prepare_queues, run_launch},
        {"hoard", NULL, run_hoard},
        {"crowd", prepare_crowd, run_crowd},
        {"chase", prepare_chase, run_chase},
        {"stacks", prepare_stacks, run_stacks},
        {"leaks", prepare_stacks, run_leaks},
        {"new-stacks", prepare_new_stacks, run_new_stacks},
    };
    return bench_main(argc, argv, workloads, sizeof workloads / sizeof *workloads);
}
