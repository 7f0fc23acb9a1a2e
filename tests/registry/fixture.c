/* Plays the wrappers' part, with made-up handles and no driver. */
#include "tests/registry/fixture.h"

#include <pthread.h>

#define THREADS_MAX 64

void start_with_context(void)
{
    clt_track_start();
    create(CLT_CONTEXT, CONTEXT, NULL, 0);
}

void create(clt_kind kind, void *handle, void *parent, size_t bytes)
{
    clt_track_create(CALL(clCreateBuffer), kind, handle, parent, bytes, 0);
}

void retain(void *handle)
{
    clt_track_retain(CALL(clRetainMemObject), handle);
}

enum clt_release_step release(void *handle)
{
    clt_object_info info = {.size = sizeof info, .kind = CLT_BUFFER};
    clt_lookup(handle, &info);
    struct clt_release_ticket ticket =
        clt_track_release_begin(CALL(clReleaseMemObject), handle, clt_type_of(info.kind));
    clt_track_release_end(ticket, true);
    return ticket.step;
}

bool use(void *handle, enum clt_handle_type expect)
{
    return clt_index_says_held(handle, expect) ||
           clt_check_handle(CALL(clGetMemObjectInfo), handle, expect, CLT_USE_PASSED);
}

void set_argument(void *kernel, unsigned index, void *value)
{
    clt_track_argument_end(CALL(clSetKernelArg),
                           clt_track_argument_begin(clt_thread_state_peek(), CALL(clSetKernelArg),
                                                    kernel, index, value, false),
                           index, true);
}

void launch(void *kernel)
{
    clt_track_launch(clt_thread_state_peek(), CALL(clEnqueueNDRangeKernel), kernel);
}

clt_object_info info_of(const void *handle)
{
    clt_object_info info = {.size = sizeof info};
    clt_lookup(handle, &info);
    return info;
}

uint64_t occurrences(clt_finding_id id)
{
    uint64_t count = 0;
    for (clt_ref ref = clt_summary->findings; ref;) {
        const struct clt_ledger_finding *finding = clt_ledger_at(ref);
        count += finding->id == id ? finding->count : 0;
        ref = finding->next;
    }
    return count;
}

uint64_t all_occurrences(void)
{
    uint64_t count = 0;
    for (int id = 0; id < CLT_FINDING_COUNT; id++)
        count += occurrences((clt_finding_id)id);
    return count;
}

const struct clt_ledger_finding *newest_finding(void)
{
    cr_assert(clt_summary->findings, "there is no finding");
    return clt_ledger_at(clt_summary->findings);
}

struct task {
    pthread_t thread;
    pthread_barrier_t *barrier;
    void (*body)(unsigned number);
    unsigned number;
};

static void *run_task(void *argument)
{
    struct task *task = argument;
    /* Each takes a state before any can end and pass its own on. */
    clt_thread_state_self();
    pthread_barrier_wait(task->barrier);
    task->body(task->number);
    return NULL;
}

void run_threads(unsigned count, void (*body)(unsigned number))
{
    struct task tasks[THREADS_MAX];
    pthread_barrier_t barrier;
    cr_assert_leq(count, THREADS_MAX);
    pthread_barrier_init(&barrier, NULL, count);
    for (unsigned i = 0; i < count; i++) {
        tasks[i] = (struct task){.barrier = &barrier, .body = body, .number = i};
        cr_assert_eq(pthread_create(&tasks[i].thread, NULL, run_task, &tasks[i]), 0);
    }
    for (unsigned i = 0; i < count; i++)
        pthread_join(tasks[i].thread, NULL);
    pthread_barrier_destroy(&barrier);
}
