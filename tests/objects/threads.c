/* The object API on several threads. */
#include <pthread.h>
#include <unistd.h>

#include "tests/objects/fixture.h"

#define THREADS 4

static void run_threads(int count, void *(*work)(void *), void *argument)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < count; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, work, argument), 0);
    for (int i = 0; i < count; i++) {
        void *complaint;
        pthread_join(threads[i], &complaint);
        cr_assert_null(complaint, "%s", (char *)complaint);
    }
}

static void *fail_once(void *result)
{
    if (clt_last_error()->code != CL_SUCCESS)
        return "a new thread has an error";
    *(clt_buffer *)result = clt_buffer_create(context, 0, 0, NULL);
    return NULL;
}

OBJECT_TEST(threads, each_has_its_own_error_but_an_object_takes_its_cause_along)
{
    clt_buffer failed;
    run_threads(1, fail_once, &failed);
    run_threads(1, fail_once, &failed);
    assert_error(CL_SUCCESS, "", "");
    assert_fails(clt_queue_read(queue, failed, NULL), CL_INVALID_BUFFER_SIZE, "clCreateBuffer",
                 "cannot have 0 bytes");
}

static void *churn(void *argument)
{
    clt_buffer shared = *(clt_buffer *)argument;
    char memory[256];
    CLT_SCOPED clt_queue own = clt_queue_create(context, device, 0);
    for (int round = 0; round < 200; round++) {
        clt_retain(shared);
        CLT_SCOPED clt_buffer view = clt_buffer_clone_with(shared, memory);
        CLT_SCOPED clt_buffer part = clt_buffer_sub(view, 0, 128, 8);
        CLT_SCOPED clt_svm svm = clt_svm_allocate(clt_context_of(own), CL_MEM_READ_WRITE, 8, 0);
        clt_queue_unmap(own, shared, clt_queue_map(own, shared, CL_MAP_READ, NULL), NULL);
        if (clt_queue_read(own, part, NULL) != CL_SUCCESS || clt_release(shared) != CL_SUCCESS)
            return kept(strdup(clt_last_error()->message));
        if (clt_queue_read(own, clt_buffer_sub(shared, 0, 1, 1), NULL) !=
            CL_MISALIGNED_SUB_BUFFER_OFFSET)
            return "the wrong cause came back";
        clt_clear_error(own);
    }
    return NULL;
}

OBJECT_TEST(threads, share_a_buffer_and_fail_apart)
{
    clt_buffer shared = new_buffer(256);
    run_threads(THREADS, churn, &shared);
    cr_assert_eq(test_driver()->references(shared.id), 1);
    expect_failures(THREADS * 200);
}

static void *release_queue(void *unused)
{
    (void)unused;
    return clt_release(queue) == CL_SUCCESS ? NULL : "the release failed";
}

/* Lets another thread try to release the queue while this one is about to wait for it. */
static void start_release(const char *function, void *releaser)
{
    if (strcmp(function, "clFinish") != 0)
        return;
    test_driver()->on_call(NULL, NULL);
    pthread_create(releaser, NULL, release_queue, NULL);
    usleep(50000);
}

OBJECT_TEST(threads, a_queue_outlasts_the_wait_of_a_thread_that_frees_svm)
{
    clt_svm svm = clt_svm_allocate(context, CL_MEM_READ_WRITE, 8, 0);
    pthread_t releaser;
    test_driver()->on_call(start_release, &releaser);
    assert_ok(clt_release(svm));
    void *complaint;
    pthread_join(releaser, &complaint);
    cr_assert(!complaint && !clt_is_held(queue));
}
