/* Workloads of the object API, and the same launch in raw calls. */
#include <stdlib.h>

#include <cltrack/objects.h>

#include "harness.h"

struct objects {
    clt_context context;
    clt_queue queue;
    clt_kernel kernel;
    clt_buffer x;
    clt_buffer y;
};

static void prepare(struct bench_thread *thread)
{
    struct objects *objects = malloc(sizeof *objects);
    if (!objects)
        bench_fail("malloc", 0);
    *objects = (struct objects){
        clt_context_wrap(thread->context),      clt_queue_wrap(thread->queue),
        clt_kernel_wrap(thread->kernel),        clt_buffer_wrap(thread->buffer),
        clt_buffer_wrap(thread->second_buffer),
    };
    BENCH_CHECK(clt_last_error()->code);
    thread->data = objects;
}

static inline __attribute__((always_inline)) void launch_raw(const struct objects *objects,
                                                             cl_event *event)
{
    cl_kernel kernel = objects->kernel.id;
    BENCH_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &objects->x.id));
    BENCH_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &objects->y.id));
    BENCH_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_float), &(cl_float){2}));
    BENCH_CHECK(clEnqueueNDRangeKernel(objects->queue.id, kernel, 1, NULL, &(size_t){1}, NULL, 0,
                                       NULL, event));
}

static void run_raw_launch(struct bench_thread *thread, size_t rounds)
{
    while (rounds--) {
        cl_event event;
        launch_raw(thread->data, &event);
        BENCH_CHECK(clReleaseEvent(event));
    }
}

static void run_in_two_calls(struct bench_thread *thread, size_t rounds)
{
    const struct objects *objects = thread->data;
    while (rounds--) {
        clt_event event;
        BENCH_CHECK(clt_kernel_args(objects->kernel, objects->x, objects->y, (cl_float)2));
        BENCH_CHECK(clt_queue_run(objects->queue, objects->kernel, CLT_RANGE(1),
                                  CLT_WITH(clt_run_options, .event = &event)));
        BENCH_CHECK(clt_release(event));
    }
}

static void run_launch(struct bench_thread *thread, size_t rounds)
{
    const struct objects *objects = thread->data;
    while (rounds--) {
        clt_event event;
        BENCH_CHECK(clt_queue_launch_with(objects->queue, objects->kernel, CLT_RANGE(1),
                                          CLT_WITH(clt_run_options, .event = &event), objects->x,
                                          objects->y, 2.f));
        BENCH_CHECK(clt_release(event));
    }
}

/* clt_queue_launch makes no event. */
static void run_raw_plain(struct bench_thread *thread, size_t rounds)
{
    while (rounds--)
        launch_raw(thread->data, NULL);
}

static void run_plain(struct bench_thread *thread, size_t rounds)
{
    const struct objects *objects = thread->data;
    while (rounds--)
        BENCH_CHECK(clt_queue_launch(objects->queue, objects->kernel, CLT_RANGE(1), objects->x,
                                     objects->y, 2.f));
}

static void run_converted(struct bench_thread *thread, size_t rounds)
{
    const struct objects *objects = thread->data;
    while (rounds--)
        BENCH_CHECK(clt_queue_launch(objects->queue, objects->kernel, CLT_RANGE(1), objects->x,
                                     objects->y, 2));
}

/* A round makes a buffer with `size` sub-buffers, and releases them: by a cascade, or one by one.
 */
static void make_family(struct bench_thread *thread, size_t rounds, bool cascades)
{
    const struct objects *objects = thread->data;
    size_t alignment = clt_context_alignment(objects->context);
    clt_buffer *children = calloc(thread->size + 1, sizeof *children);
    if (!children)
        bench_fail("calloc", 0);
    while (rounds--) {
        clt_buffer parent = clt_buffer_create(objects->context, 0, alignment, NULL);
        for (size_t i = 0; i < thread->size; i++)
            children[i] = clt_buffer_sub(parent, 0, 0, alignment);
        for (size_t i = 0; !cascades && i < thread->size; i++)
            clt_release(children[i]);
        clt_release(parent);
        BENCH_CHECK(clt_last_error()->code);
    }
    free(children);
}

static void run_cascade(struct bench_thread *thread, size_t rounds)
{
    make_family(thread, rounds, true);
}

static void run_singly(struct bench_thread *thread, size_t rounds)
{
    make_family(thread, rounds, false);
}

int main(int argc, char **argv)
{
    static const struct bench_workload workloads[] = {
        {"raw-launch", prepare, run_raw_launch},
        {"launch", prepare, run_launch},
        {"two-calls", prepare, run_in_two_calls},
        {"raw-plain", prepare, run_raw_plain},
        {"plain", prepare, run_plain},
        {"converted", prepare, run_converted},
        {"cascade", prepare, run_cascade},
        {"singly", prepare, run_singly},
    };
    return bench_main(argc, argv, workloads, sizeof workloads / sizeof *workloads);
}
