/* What lifetime events and findings carry, and their order. */
#include <time.h>
#include <unistd.h>

#include "tests/driver/control.h"
#include "tests/observers/fixture.h"

TestSuite(lifetimes, .init = open_test_driver);

static cl_mem make_part(cl_mem buffer)
{
    return clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){0, 128},
                             NULL);
}

static void keep_object(const clt_object_event *event, void *copy)
{
    *(clt_object_event *)copy = *event;
}

Test(lifetimes, describe_the_object_and_the_call)
{
    clt_object_event seen;
    clt_on_created(keep_object, &seen, NULL);
    cl_mem buffer = make_buffer(4096);
    cr_assert(seen.owns_memory);
    cr_assert_eq(seen.parent, context);

    cl_mem part = make_part(buffer);
    clt_object_info info = {.size = sizeof info};
    clt_lookup(part, &info);
    cr_assert_eq(seen.size, sizeof seen);
    cr_assert_eq(seen.handle, part);
    cr_assert_eq(seen.parent, buffer);
    cr_assert_eq(seen.kind, CLT_SUB_BUFFER);
    cr_assert_eq(seen.bytes, 128);
    cr_assert_eq(seen.references, 1);
    cr_assert_eq(seen.generation, info.generation);
    cr_assert_not(seen.owns_memory);
    cr_assert_str_eq(clt_site_function(seen.site), "clCreateSubBuffer");
}

static void tell_count(const clt_object_event *event, void *user)
{
    (void)user;
    tell("%s %u", clt_site_function(event->site), event->references);
}

Test(lifetimes, give_the_count_after_each_retain_and_release)
{
    cl_mem buffer = make_buffer(64);
    clt_on_retained(tell_count, NULL, NULL);
    clt_on_released(tell_count, NULL, NULL);
    clRetainMemObject(buffer);
    clReleaseMemObject(buffer);
    clReleaseMemObject(buffer);
    assert_story("clRetainMemObject 2; clReleaseMemObject 1; clReleaseMemObject 0");
}

Test(lifetimes, destroy_a_child_before_the_parents_that_it_kept_alive)
{
    cl_mem buffer = make_buffer(4096);
    cl_mem part = make_part(buffer);
    clReleaseCommandQueue(queue);
    tell_lifetimes();
    clReleaseContext(context);
    clReleaseMemObject(buffer);
    assert_story("released context; released buffer");
    clReleaseMemObject(part);
    assert_story("released sub-buffer; destroyed sub-buffer; destroyed buffer; destroyed context");
}

Test(lifetimes, give_the_reference_back_when_a_release_fails)
{
    cl_mem buffer = make_buffer(64);
    tell_lifetimes();
    test_driver()->fail("clReleaseMemObject", 1, CL_OUT_OF_RESOURCES);
    clReleaseMemObject(buffer);
    assert_story("released buffer; retained buffer");
}

static void make_a_twin(const clt_object_event *event, void *twin)
{
    *(cl_mem *)twin = make_buffer(event->bytes);
}

Test(lifetimes, track_what_a_callback_does_without_telling_of_it)
{
    cl_mem twin = NULL;
    tell_lifetimes();
    clt_on_created(make_a_twin, &twin, NULL);
    make_buffer(64);
    assert_story("created buffer");
    cr_assert_eq(clt_lookup(twin, NULL), CLT_STATE_HELD);
}

static void ask_the_driver(const clt_object_event *event, void *size)
{
    clGetMemObjectInfo(event->handle, CL_MEM_SIZE, sizeof(size_t), size, NULL);
}

static void tell_finding(const clt_finding_event *event, void *user)
{
    (void)user;
    tell("%s of a %s in %s, %s", clt_finding_name(event->id), clt_kind_name(event->kind),
         clt_site_function(event->used), event->is_error ? "error" : "note");
}

Test(lifetimes, leave_the_handle_good_while_its_last_release_is_told)
{
    size_t size = 0;
    clt_on_released(ask_the_driver, &size, NULL);
    clt_on_finding(tell_finding, NULL, NULL);
    clReleaseMemObject(make_buffer(192));
    cr_assert_eq(size, 192);
    cr_assert_eq(test_driver()->stale_calls(), 0);
    assert_story("");
}

Test(lifetimes, tell_each_occurrence_of_a_finding_that_the_guard_accepts)
{
    cl_mem buffer = make_buffer(64);
    clReleaseMemObject(buffer);
    clt_on_finding(
        tell_finding, NULL,
        &(clt_observer_options){.findings = CLT_FINDING_BIT(CLT_FINDING_DOUBLE_RELEASE)});
    clRetainMemObject(buffer);
    for (int i = 0; i < 2; i++)
        clReleaseMemObject(buffer);
    assert_story("double-release of a buffer in clReleaseMemObject, error; "
                 "double-release of a buffer in clReleaseMemObject, error");
}

Test(lifetimes, tell_an_observer_of_no_finding_id_that_is_newer_than_its_headers)
{
    cl_mem buffer = make_buffer(64);
    clt_observer *old = (clt_on_finding)(tell_finding, NULL, NULL);
    clEnqueueUnmapMemObject(queue, buffer, &buffer, 0, NULL, NULL);
    clRetainEvent((cl_event)buffer);
    assert_story("wrong-kind of a buffer in clRetainEvent, error");
    clt_observer_remove(old);
    clt_on_finding(tell_finding, NULL, NULL);
    clEnqueueUnmapMemObject(queue, buffer, &buffer, 0, NULL, NULL);
    assert_story("bad-pointer of a buffer in clEnqueueUnmapMemObject, error");
}

static void check_origin(const clt_object_event *event, void *time)
{
    (void)event;
    cr_expect_eq(clt_origin_process(), (uint32_t)getpid());
    cr_expect_eq(clt_origin_thread(), (uint32_t)gettid());
    cr_expect_not(clt_is_replay());
    *(uint64_t *)time = clt_origin_time();
}

Test(lifetimes, know_their_process_thread_and_time)
{
    uint64_t during = 0;
    clt_on_created(check_origin, &during, NULL);
    struct timespec before;
    clock_gettime(CLOCK_MONOTONIC, &before);
    make_buffer(64);
    cr_assert_geq(during, (uint64_t)before.tv_sec * 1000000000 + (uint64_t)before.tv_nsec);
    cr_assert_leq(during, clt_origin_time());
}
