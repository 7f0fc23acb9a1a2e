/* Easy mistakes with arguments, transfers of a computed size and detached objects, on real drivers.
 */
#include "tests/objects/each_driver.h"
#include "tests/objects/fixture.h"

#define SOURCE                                                                                     \
    "kernel void sum(global float *x, float a, long b) { x[get_global_id(0)] = a + b; }\n"         \
    "kernel void staged(global float *x, local float *t) { t[0] = 5; x[0] = t[0]; }"

#define assert_refused(text, ...)                                                                  \
    do {                                                                                           \
        cl_int status = clt_queue_launch(queue, kernel, CLT_RANGE(4), __VA_ARGS__);                \
        cr_assert_neq(status, CL_SUCCESS);                                                         \
        assert_error(status, clt_last_error()->call, text);                                        \
        assert_ok(clt_clear_error(queue));                                                         \
    } while (0)

static void numbers_are_converted_and_mistakes_named(enum driver driver)
{
    open_on(driver);
    clt_program program = clt_program_build(context, SOURCE, NULL);
    clt_kernel kernel = clt_kernel_create(program, "sum");
    float values[4] = {0};
    clt_buffer x = clt_buffer_create(context, 0, sizeof values, values);

    clt_run_options options = {0};
    assert_ok(clt_queue_suggest_local(queue, kernel, CLT_RANGE(4), options.local));
    assert_ok(clt_queue_launch_with(queue, kernel, CLT_RANGE(4), &options, x, 10, 2.f));
    assert_refused("argument 2 (long b) of 'sum' is missing: 2 of 3", x, 1);
    assert_refused("argument 3 of 'sum' does not exist", x, 1, 2, 3);
    if (clt_device_capabilities(device)->svm & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) {
        assert_ok(clt_queue_launch(queue, kernel, CLT_RANGE(4), values, 1, 2));
        assert_ok(clt_queue_finish(queue));
        cr_assert_eq(values[3], 3);
    } else {
        assert_refused("argument 0 (global float *x) of 'sum' cannot take a host pointer", values,
                       1, 2);
        assert_refused("cannot take a host pointer", &x.id, 1, 2);
    }
    assert_refused("(float a) of 'sum' cannot take a pointer", x, &values[0], 2);
    assert_refused("(global float *x) of 'sum' cannot take the long 7", 7L, 1, 2);
    assert_refused("(long b) of 'sum' cannot take a buffer", x, 1, x);
    assert_refused("cannot take local memory", CLT_LOCAL(8), 1, 2);
    kernel = clt_kernel_create(program, "staged");
    assert_refused("(local float *t) of 'staged' cannot take the ulong 16", x, sizeof values);
    assert_ok(clt_queue_read(queue, x, NULL));
    cr_assert_eq(values[3], 12);
    close_all();
}

TEST_ON_EACH_DRIVER(numbers_are_converted_and_mistakes_named)

static void no_bytes_means_none(enum driver driver)
{
    open_on(driver);
    clt_buffer x = clt_buffer_create(context, 0, 4, NULL);
    char got[5] = "....";
    assert_ok(clt_queue_write_bytes(queue, x, "abcd", 4, NULL));
    assert_ok(clt_queue_write_bytes(queue, x, NULL, 0, NULL));
    assert_ok(clt_queue_read_bytes(queue, x, got, 0, CLT_WITH(clt_transfer_options, .origin = 4)));
    assert_ok(clt_queue_read_bytes(queue, x, got, 2, CLT_WITH(clt_transfer_options, .origin = 1)));
    cr_assert_str_eq(got, "bc..");

    /* It still orders what follows, and blocks. */
    clt_event first, second;
    assert_ok(clt_queue_read_bytes(queue, x, got, 4,
                                   CLT_WITH(clt_transfer_options, .async = true, .event = &first)));
    assert_ok(clt_queue_read_bytes(
        queue, x, NULL, 0,
        CLT_WITH(clt_transfer_options, .wait = &first, .wait_count = 1, .event = &second)));
    cr_assert_str_eq(got, "abcd");
    assert_ok(clt_event_wait(second));

    assert_fails(clt_queue_read_bytes(queue, x, got, 5, NULL), CL_INVALID_VALUE,
                 "clEnqueueReadBuffer", "5 bytes");
    clt_clear_error(queue);
    assert_fails(clt_queue_write_bytes(queue, x, NULL, 1, NULL), CL_INVALID_VALUE,
                 "clEnqueueWriteBuffer", "NULL");
    clt_clear_error(queue);
    assert_fails(clt_queue_read_bytes(queue, queue, got, 1, NULL), CL_INVALID_MEM_OBJECT,
                 "clEnqueueReadBuffer", "neither a buffer nor SVM");
    close_all();
}

TEST_ON_EACH_DRIVER(no_bytes_means_none)

static void a_detached_kernel_outlives_its_program(enum driver driver)
{
    open_on(driver);
    clt_program program = clt_program_build(context, SCALE_SOURCE, NULL);
    clt_kernel kernel = clt_kernel_create(program, "scale");
    assert_ok(clt_detach(kernel));
    assert_ok(clt_release(program));
    float value = 4;
    clt_buffer x = clt_buffer_create(context, CL_MEM_COPY_HOST_PTR, sizeof value, &value);
    clt_queue_launch(queue, kernel, CLT_RANGE(1), x, 3);
    assert_ok(clt_queue_read(queue, x, NULL));
    cr_assert_eq(value, 12);
    assert_ok(clt_release(kernel));
    close_all();
}

TEST_ON_EACH_DRIVER(a_detached_kernel_outlives_its_program)
