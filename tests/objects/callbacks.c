/* A context's error callback, and destructor callbacks. */
#include "tests/objects/fixture.h"

static void note_error(const char *message, const void *details, size_t size, void *user)
{
    *(char **)user = text_format("%s, %zu, %p", message, size, *(void *const *)details);
}

OBJECT_TEST(callbacks, a_context_passes_on_the_drivers_errors)
{
    char *told = "";
    CLT_SCOPED clt_context own = clt_context_create_with_options(
        &device, 1, CLT_WITH(clt_context_options, .on_error = note_error, .user = &told));
    clt_device other = clt_device_best(CLT_WITH(clt_device_filter, .type = CL_DEVICE_TYPE_CPU));
    cr_assert_eq(clt_status(clt_queue_create(own, other, 0)), CL_INVALID_DEVICE);
    expect_failures(1);
    cr_assert_str_eq(told,
                     text_format("foreign device, %zu, %p", sizeof other.id, (void *)other.id));
    CLT_SCOPED clt_context plain = clt_context_create_with_options(&device, 1, NULL);
    assert_ok(clt_status(plain));
}

static const char *ended = "";
static clt_object last_ended;

static void note_end(clt_object object, void *name)
{
    ended = text_format("%s%s ", ended, (const char *)name);
    last_ended = object;
}

OBJECT_TEST(callbacks, memory_ends_after_its_children_and_a_context_after_all)
{
    clt_buffer buffer = new_buffer(256);
    clt_buffer part = clt_buffer_sub(buffer, 0, 0, 8);
    clt_image image =
        clt_image_create_2d(context, 0, (cl_image_format){CL_RGBA, CL_FLOAT}, 3, 2, NULL);
    /* The buffer's own host memory lasts through its callbacks. */
    char *name = memcpy(clt_buffer_host(buffer), "first", sizeof "first");
    assert_ok(clt_on_destroy(buffer, note_end, name));
    assert_ok(clt_on_destroy(clt_buffer_clone_with(buffer, (char[256]){0}), note_end, "second"));
    assert_ok(clt_on_destroy(image, note_end, "image"));
    assert_ok(clt_on_destroy(context, note_end, "context"));

    clRetainMemObject(part.id);
    assert_ok(clt_release(buffer));
    cr_assert_str_eq(ended, "");
    clReleaseMemObject(part.id);
    cr_assert(clt_same(last_ended, buffer));
    assert_ok(clt_release(context));
    cr_assert_str_eq(ended, "second first image context ");
    cr_assert(clt_same(last_ended, context));
}

OBJECT_TEST(callbacks, a_destructor_that_cannot_be_set_is_an_error)
{
    const char *call = "clSetMemObjectDestructorCallback";
    clt_buffer buffer = new_buffer(4);
    assert_fails(clt_on_destroy(queue, note_end, ""), CL_INVALID_OPERATION, "clt_on_destroy",
                 "of no queue");
    assert_fails(clt_on_destroy(buffer, NULL, ""), CL_INVALID_VALUE, call, "callback is NULL");
    test_driver()->fail(call, 1, CL_OUT_OF_RESOURCES);
    assert_fails(clt_on_destroy(buffer, note_end, ""), CL_OUT_OF_RESOURCES, call, "");
}

Test(early_versions, a_contexts_destructor_needs_opencl_3_0)
{
    setenv("TEST_DRIVER_VERSION", "2.2", 1);
    open_on_test_driver();
    assert_fails(clt_on_destroy(context, note_end, ""), CL_INVALID_OPERATION,
                 "clSetContextDestructorCallback", "3.0");
    close_on_test_driver();
}
