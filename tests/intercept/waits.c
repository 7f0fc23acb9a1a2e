/* Who waits for a user event, where a callback ends, and whose driver a child has. */
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/intercept/fixture.h"

static cl_event gate;

static void start_with_gate(void)
{
    start(DRIVER_TEST, "on-misuse=refuse");
    gate = clCreateUserEvent(context, NULL);
}

static void release_during_the_wait(const char *function, void *user)
{
    (void)function, (void)user;
    test_driver()->on_call(NULL, NULL);
    cr_assert_eq(clReleaseEvent(gate), CL_INVALID_EVENT);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
}

Test(abandoned_event, includes_one_that_only_a_thread_waits_for)
{
    start_with_gate();
    test_driver()->on_call(release_during_the_wait, NULL);
    OK(clWaitForEvents(1, &gate));
    OK(clReleaseEvent(gate));
    cr_assert_eq(findings[CLT_FINDING_ABANDONED_EVENT], 1);
    cr_assert_eq(info_of(gate).state, CLT_STATE_DEAD);
}

static void release_gate(cl_event event, cl_int status, void *user)
{
    (void)event, (void)status, (void)user;
    OK(clReleaseEvent(gate));
}

Test(abandoned_event, is_not_one_that_is_being_set)
{
    start_with_gate();
    cl_event command;
    OK(clEnqueueMarkerWithWaitList(queue, 1, &gate, &command));
    OK(clSetEventCallback(command, CL_COMPLETE, release_gate, NULL));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    cr_assert_eq(info_of(gate).state, CLT_STATE_DEAD);
    cr_assert_eq(all_findings(), 0);
}

Test(abandoned_event, is_not_one_whose_command_was_rejected)
{
    start_with_gate();
    test_driver()->fail("clEnqueueBarrierWithWaitList", 1, CL_OUT_OF_RESOURCES);
    cr_assert_eq(clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL), CL_OUT_OF_RESOURCES);
    OK(clReleaseEvent(gate));
    cr_assert_eq(findings[CLT_FINDING_ABANDONED_EVENT], 0);
    cr_assert_eq(info_of(gate).state, CLT_STATE_DEAD);
}

Test(abandoned_event, is_a_note_once_commands_may_have_been_terminated)
{
    start_with_gate();
    cl_event both[] = {gate, clCreateUserEvent(context, NULL)};
    OK(clEnqueueBarrierWithWaitList(queue, 2, both, NULL));
    OK(clSetUserEventStatus(both[1], -1));
    OK(clReleaseEvent(gate));
    cr_assert_eq(findings[CLT_FINDING_ABANDONED_EVENT], 1);
}

static void end_thread(cl_event event, cl_int status, void *user)
{
    (void)event, (void)status;
    pthread_exit(user);
}

static void *call_back(void *unused)
{
    clSetEventCallback(gate, CL_COMPLETE, end_thread, &gate);
    return unused;
}

static void *finish(void *unused)
{
    return clFinish(queue) == CL_SUCCESS ? &gate : unused;
}

Test(blocking_callback, is_not_left_to_the_next_thread_by_one_that_exits_in_a_callback)
{
    start_with_gate();
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    void *(*const bodies[])(void *) = {call_back, finish};
    for (int i = 0; i < 2; i++) {
        pthread_t thread;
        void *result;
        cr_assert(!pthread_create(&thread, NULL, bodies[i], NULL) &&
                  !pthread_join(thread, &result));
        cr_assert_eq(result, &gate);
    }
    cr_assert_eq(all_findings(), 0);
}

static void count_finding(const clt_finding_event *event, void *count)
{
    *(int *)count += event->id == CLT_FINDING_USE_AFTER_FORK;
}

/* The number of findings in a child that makes two calls. */
static int findings_in_a_child(void)
{
    pid_t child = fork();
    if (child == 0) {
        int count = 0;
        clt_on_finding(count_finding, &count, NULL);
        for (int i = 0; i < 2; i++)
            clGetPlatformIDs(1, &platform, NULL);
        _exit(count);
    }
    int status;
    cr_assert(waitpid(child, &status, 0) == child && WIFEXITED(status));
    return WEXITSTATUS(status);
}

Test(use_after_fork, needs_a_parent_that_has_called_the_driver)
{
    configure(DRIVER_TEST, "");
    clt_mark_now();
    cr_assert_eq(findings_in_a_child(), 0);
    OK(clGetPlatformIDs(1, &platform, NULL));
    cr_assert_eq(findings_in_a_child(), 1);
}
