/* What events cost: `size` empty observers are added, and with "removed" taken away again. */
#include <cltrack/observers.h>
#include <stdlib.h>

#include "harness.h"

#define OBSERVERS_MAX 16
#define EVENTS_MAX 4

static clt_observer *observers[OBSERVERS_MAX * EVENTS_MAX];
static size_t count;

static void on_object(const clt_object_event *event, void *user)
{
    (void)event;
    (void)user;
}

static void on_call(const clt_clGetMemObjectInfo_event *event, void *user)
{
    (void)event;
    (void)user;
}

static void keep(clt_observer *observer)
{
    if (!observer || count == sizeof observers / sizeof *observers)
        bench_fail("adding that many observers", (long)count);
    observers[count++] = observer;
}

/* Each has its own user pointer, or they would merge. */
static void observe_lifetimes(struct bench_thread *thread)
{
    for (size_t i = 0; thread->index == 0 && i < thread->size; i++) {
        keep(clt_on_created(on_object, &observers[count], NULL));
        keep(clt_on_released(on_object, &observers[count], NULL));
        keep(clt_on_destroyed(on_object, &observers[count], NULL));
    }
}

static void observe_calls(struct bench_thread *thread)
{
    for (size_t i = 0; thread->index == 0 && i < thread->size; i++) {
        keep(clt_on_clGetMemObjectInfo_entry(on_call, &observers[count], NULL));
        keep(clt_on_clGetMemObjectInfo_exit(on_call, &observers[count], NULL));
    }
}

static void observe_and_remove(struct bench_thread *thread)
{
    observe_lifetimes(thread);
    observe_calls(thread);
    while (thread->index == 0 && count > 0)
        clt_observer_remove(observers[--count]);
}

/* Three events a round. */
static void run_lifetimes(struct bench_thread *thread, size_t rounds)
{
    while (rounds--) {
        cl_int status;
        cl_mem buffer = clCreateBuffer(thread->context, CL_MEM_READ_WRITE, 64, NULL, &status);
        bench_check(status, "clCreateBuffer");
        BENCH_CHECK(clReleaseMemObject(buffer));
    }
}

/* Two events a round. */
static void run_calls(struct bench_thread *thread, size_t rounds)
{
    size_t size;
    while (rounds--)
        BENCH_CHECK(clGetMemObjectInfo(thread->buffer, CL_MEM_SIZE, sizeof size, &size, NULL));
}

int main(int argc, char **argv)
{
    static const struct bench_workload workloads[] = {
        {"lifetimes", observe_lifetimes, run_lifetimes},
        {"lifetimes-removed", observe_and_remove, run_lifetimes},
        {"calls", observe_calls, run_calls},
        {"calls-removed", observe_and_remove, run_calls},
    };
    return bench_main(argc, argv, workloads, sizeof workloads / sizeof *workloads);
}
