/* Kernel arguments and launches. */
#include "tests/objects/every_macro.h"
#include "tests/objects/fixture.h"

int use_every_macro_in_cpp(clt_queue queue, clt_kernel kernel, clt_buffer buffer, clt_svm svm);

static void assert_argument(clt_kernel kernel, unsigned index, const void *bytes, size_t size)
{
    char got[16] = {0};
    cr_assert_eq(test_driver()->argument(kernel.id, index, got, sizeof got), size, "%u", index);
    if (bytes)
        cr_assert_arr_eq(got, bytes, size, "argument %u", index);
}

static void check_every_type(__typeof__(use_every_macro) *use)
{
    clt_kernel kernel =
        clt_kernel_create(clt_program_build(context, EVERY_TYPE_SOURCE, NULL), "every");
    clt_buffer buffer = new_buffer(64);
    clt_svm svm = clt_svm_allocate(context, CL_MEM_READ_WRITE, 64, 0);
    cr_assert_eq(use(queue, kernel, buffer, svm), 3, "%s", clt_last_error()->message);
    assert_ok(clt_last_error()->code);
    assert_argument(kernel, 0, &buffer.id, sizeof(cl_mem));
    assert_argument(kernel, 1, &buffer.id, sizeof(cl_mem));
    assert_argument(kernel, 2, &(cl_mem){NULL}, sizeof(cl_mem));
    assert_argument(kernel, 3, &svm.id, sizeof svm.id);
    assert_argument(kernel, 4, "E", 1);
    assert_argument(kernel, 5, &(cl_float4){{1, 2, 3, 4}}, sizeof(cl_float4));
    assert_argument(kernel, 6, &(struct pair){5, {6, 7}}, sizeof(struct pair));
    assert_argument(kernel, 7, NULL, 8);
    assert_argument(kernel, 8, &(float *){(float *)svm.id + 1}, sizeof svm.id);
    cr_assert_eq(test_driver()->calls("clSetKernelArgSVMPointer"), 4);
    cr_assert_eq(test_driver()->calls("clEnqueueNDRangeKernel"), 3);
    cr_assert_eq(test_driver()->live(CLT_BUFFER), 1);
}

OBJECT_TEST(arguments, go_by_type_in_c)
{
    check_every_type(use_every_macro);
}

OBJECT_TEST(arguments, go_by_type_in_cpp)
{
    check_every_type(use_every_macro_in_cpp);
}

OBJECT_TEST(arguments, a_failed_one_stops_launches_until_it_is_set)
{
    clt_kernel kernel = new_scale_kernel();
    clt_buffer good = new_buffer(64);
    assert_ok(clt_kernel_args(kernel, good, 1.f));
    clt_kernel_args(kernel, clt_buffer_create(context, 0, 0, NULL), 2.f);
    assert_ok(clt_kernel_arg(kernel, 1, 3.f));
    assert_fails(clt_queue_run(queue, kernel, CLT_RANGE(1), NULL), CL_INVALID_BUFFER_SIZE,
                 "clCreateBuffer", "0 bytes");
    cr_assert_eq(test_driver()->calls("clEnqueueNDRangeKernel"), 0);

    assert_ok(clt_kernel_arg(kernel, 0, good));
    assert_ok(clt_clear_error(queue));
    assert_ok(clt_queue_run(queue, kernel, CLT_RANGE(1), NULL));
}

OBJECT_TEST(arguments, errors_name_the_kernel_and_the_index)
{
    clt_kernel kernel = new_scale_kernel();
    clt_buffer buffer = new_buffer(64);
    assert_fails(clt_kernel_args(kernel, buffer, 1.f, 2, 3), CL_INVALID_ARG_INDEX, "clSetKernelArg",
                 "argument 2 of 'scale' does not exist");
    assert_fails(clt_kernel_args(kernel, context, 1.f), CL_INVALID_ARG_VALUE, "clSetKernelArg",
                 "argument 0 (global float *x) of 'scale' cannot take a context");
    assert_fails(clt_kernel_set_arg(kernel, 0, (clt_arg){.type = 9}), CL_INVALID_ARG_VALUE,
                 "clSetKernelArg", "CLT_ARG");
    assert_ok(clt_kernel_args(kernel, buffer, 1.f));
    assert_ok(clt_status(kernel));
}

OBJECT_TEST(arguments, a_released_one_is_refused_at_the_launch)
{
    clt_kernel kernel = new_scale_kernel();
    clt_buffer buffer = new_buffer(64);
    clt_kernel_args(kernel, buffer, 1.f);
    clt_release(buffer);
    assert_fails(clt_queue_run(queue, kernel, CLT_RANGE(1), NULL), CL_INVALID_KERNEL_ARGS,
                 "clEnqueueNDRangeKernel", "argument 0 has been released");
    cr_assert_eq(expect_findings(1, CLT_FINDING_STALE_ARGUMENT).argument, 0);
    cr_assert_eq(test_driver()->calls("clEnqueueNDRangeKernel"), 0);

    cl_mem raw = new_buffer(64).id;
    assert_ok(clSetKernelArg(kernel.id, 0, sizeof raw, &raw));
    clt_clear_error(queue);
    assert_ok(clt_queue_run(queue, kernel, CLT_RANGE(1), NULL));
}

OBJECT_TEST(arguments, a_negative_range_is_refused)
{
    clt_kernel kernel = new_scale_kernel();
    clt_kernel_args(kernel, new_buffer(64), 1.f);
    assert_fails(clt_queue_run(queue, kernel, CLT_RANGE(4, -1), NULL), CL_INVALID_GLOBAL_WORK_SIZE,
                 "clEnqueueNDRangeKernel", "negative");
}

OBJECT_TEST(arguments, options_of_a_later_version_pass_unless_they_set_a_new_field)
{
    clt_kernel kernel = new_scale_kernel();
    clt_kernel_args(kernel, new_buffer(64), 1.f);
    struct {
        clt_run_options known;
        size_t later;
    } options = {.known.size = sizeof options};
    assert_ok(clt_queue_run(queue, kernel, CLT_RANGE(1), &options.known));
    options.later = 1;
    assert_fails(clt_queue_run(queue, kernel, CLT_RANGE(1), &options.known), CL_INVALID_VALUE,
                 "clEnqueueNDRangeKernel", "later cltrack");
    assert_fails(clt_queue_marker(queue, &(clt_command_options){.size = 1}), CL_INVALID_VALUE,
                 "clEnqueueMarkerWithWaitList", "`size` of 1");
}

static __attribute__((noinline)) clt_event launch(clt_kernel kernel, clt_buffer buffer)
{
    clt_event event;
    clt_kernel_args(kernel, buffer, 1.f);
    clt_queue_run(queue, kernel, CLT_RANGE(1), CLT_WITH(clt_run_options, .event = &event));
    return event;
}

/* The first rounds take the long way, and the later ones the short cuts. */
OBJECT_TEST(arguments, repeated_launches_are_tracked_like_the_first)
{
    clt_kernel kernel = new_scale_kernel();
    clt_event previous = {0};
    for (int round = 0; round < 4; round++) {
        clt_buffer buffer = new_buffer(8);
        clt_event event = launch(kernel, buffer);
        clt_object_info info = {.size = sizeof info};
        cr_assert_eq(clt_lookup(event.id, &info), CLT_STATE_HELD);
        cr_assert(info.generation == event.generation && info.parent == queue.id);
        cr_assert_str_eq(info.label, "scale");
        cr_assert_str_eq(clt_site_function(info.created), "clEnqueueNDRangeKernel");
        if (round > 0) {
            cr_assert_eq(previous.id, event.id);
            cr_assert_eq(clt_release(previous), CL_INVALID_EVENT);
            clt_finding_event finding = expect_findings(1, CLT_FINDING_DOUBLE_RELEASE);
            cr_assert(finding.created && finding.released);
        }
        test_driver()->fail("clReleaseEvent", 1, round == 3 ? CL_OUT_OF_RESOURCES : CL_SUCCESS);
        cr_assert_eq(clt_release(event), round == 3 ? CL_OUT_OF_RESOURCES : CL_SUCCESS);
        expect_failures(round == 3);
        cr_assert_eq(test_driver()->live(CLT_EVENT), 0);
        previous = event;

        clt_release(buffer);
        cr_assert_eq(clt_queue_run(queue, kernel, CLT_RANGE(1), NULL), CL_INVALID_KERNEL_ARGS);
        expect_findings(1, CLT_FINDING_STALE_ARGUMENT);
        clt_clear_error(queue);
    }
}

#define COUNTER_OF(function)                                                                       \
    static void count_##function(const clt_##function##_event *event, void *count)                 \
    {                                                                                              \
        (void)event;                                                                               \
        ++*(int *)count;                                                                           \
    }
COUNTER_OF(clSetKernelArg)
COUNTER_OF(clEnqueueNDRangeKernel)
COUNTER_OF(clReleaseEvent)

OBJECT_TEST(arguments, observers_see_every_call_of_a_launch)
{
    clt_kernel kernel = new_scale_kernel();
    clt_buffer buffer = new_buffer(8);
    static int calls;
    clt_release(launch(kernel, buffer));
    clt_on_clSetKernelArg_entry(count_clSetKernelArg, &calls, NULL);
    clt_on_clEnqueueNDRangeKernel_entry(count_clEnqueueNDRangeKernel, &calls, NULL);
    clt_on_clReleaseEvent_entry(count_clReleaseEvent, &calls, NULL);
    assert_ok(clt_release(launch(kernel, buffer)));
    cr_assert_eq(calls, 4);
}
