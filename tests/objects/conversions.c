/* What each type of parameter takes, refuses and converts. */
#include <float.h>
#include <math.h>

#include "tests/objects/fixture.h"

static clt_kernel built_with(const char *parameters, const char *options)
{
    const char *source = text_format("kernel void k(%s) {}", parameters);
    cl_program program = clCreateProgramWithSource(context.id, 1, &source, NULL, NULL);
    assert_ok(clBuildProgram(program, 0, NULL, options, NULL, NULL));
    assert_ok(clt_adopt(clt_program_wrap(program)));
    return clt_kernel_create(clt_program_wrap(program), "k");
}

static clt_kernel taking(const char *parameters)
{
    return built_with(parameters, "-cl-kernel-arg-info");
}

static void assert_bytes(clt_kernel kernel, unsigned index, const void *bytes, size_t size,
                         int line)
{
    char got[16] = {0};
    cr_assert_eq(test_driver()->argument(kernel.id, index, got, sizeof got), size, "line %d", line);
    cr_assert_arr_eq(got, bytes, size, "line %d", line);
}

#define assert_has(kernel, index, type, value)                                                     \
    assert_bytes(kernel, index, &(type){value}, sizeof(type), __LINE__)

#define assert_converts(given, type, value)                                                        \
    do {                                                                                           \
        clt_kernel kernel = taking(#type " n");                                                    \
        assert_ok(clt_kernel_bind(kernel, given));                                                 \
        assert_has(kernel, 0, cl_##type, value);                                                   \
    } while (0)

#define assert_does_not_fit(given, type)                                                           \
    assert_fails(clt_kernel_bind(taking(#type " n"), given), CL_INVALID_ARG_VALUE,                 \
                 "clSetKernelArg", "which does not fit")

OBJECT_TEST(conversions, go_as_for_a_prototype)
{
    assert_converts(10, float, 10);
    assert_converts(0.1, float, 0.1f);
    assert_converts(0.1f, double, 0.1f);
    assert_converts(0.1L, double, 0.1);
    assert_converts(INFINITY, double, INFINITY);
    assert_converts((size_t)4, int, 4);
    assert_converts((signed char)-3, long, -3);
    assert_converts((unsigned char)200, short, 200);
    assert_converts((bool)true, uint, 1);
    assert_converts(-2.75, int, -2);
    assert_converts(-0.5, uint, 0);
    assert_converts(UINT64_MAX, float, 0x1p64f);
    assert_converts(1.5, half, 0x3e00);
    assert_converts((cl_half)0x3c00, half, 0x3c00);
}

OBJECT_TEST(conversions, reach_each_limit_and_no_further)
{
    assert_converts(127, char, 127);
    assert_does_not_fit(128, char);
    assert_converts(-128, char, -128);
    assert_does_not_fit(-129, char);
    assert_converts(65535, ushort, 65535);
    assert_does_not_fit(65536, ushort);
    assert_does_not_fit(-1, uint);
    assert_does_not_fit(-1L, ulong);
    assert_does_not_fit(1u << 31, int);
    assert_converts((uint64_t)INT64_MAX, long, INT64_MAX);
    assert_does_not_fit((uint64_t)INT64_MAX + 1, long);
    assert_converts(-0x1p63, long, INT64_MIN);
    assert_does_not_fit(0x1p64, ulong);
    assert_does_not_fit(NAN, int);
    assert_converts((double)FLT_MAX, float, FLT_MAX);
    assert_does_not_fit(1e39, float);
    assert_does_not_fit(70000, half);
}

OBJECT_TEST(conversions, leave_raw_bytes_and_unknown_types_alone)
{
    clt_kernel kernel = taking("float a, real b");
    assert_ok(clt_kernel_bind(kernel, CLT_BYTES(&(int){10}, sizeof(int)), 10.0));
    assert_has(kernel, 0, int, 10);
    assert_has(kernel, 1, double, 10);
}

OBJECT_TEST(conversions, go_by_the_source_where_the_driver_is_silent)
{
    clt_kernel kernel = built_with("const unsigned a, __private unsigned short b, float "
                                   "c, SPACE float *d, local int *e",
                                   "-w");
    assert_ok(clt_kernel_bind(kernel, 1.0, 2, 3, CLT_LOCAL(8), CLT_LOCAL(4)));
    assert_has(kernel, 0, cl_uint, 1);
    assert_has(kernel, 1, cl_ushort, 2);
    assert_has(kernel, 2, cl_float, 3);
}

OBJECT_TEST(conversions, are_not_misled_by_names)
{
    const cl_int2 pair = {{1, 2}};
    clt_kernel kernel = built_with("global int *pipe, image_grid_t grid, integer n", "-w");
    assert_ok(clt_kernel_bind(kernel, new_buffer(8), CLT_LOCAL(8), pair));
    assert_bytes(kernel, 2, &pair, sizeof pair, __LINE__);
}

OBJECT_TEST(conversions, refuse_a_number_for_a_vector)
{
    assert_fails(clt_kernel_bind(taking("float2 v"), 1.0), CL_INVALID_ARG_VALUE, "clSetKernelArg",
                 "argument 0 (float2 v) of 'k' cannot take the double 1");
    assert_fails(clt_kernel_bind(taking("float4 v"), (cl_float2){{1}}), CL_INVALID_ARG_SIZE,
                 "clSetKernelArg", "cannot take a value of 8 bytes");
}

OBJECT_TEST(conversions, the_plain_setters_make_none_but_note_the_other_sort)
{
    clt_kernel kernel = taking("float a, int b");
    assert_ok(clt_kernel_args(kernel, 10, 2.f));
    assert_has(kernel, 0, int, 10);
    assert_has(kernel, 1, float, 2);
    clt_finding_event note = expect_findings(2, CLT_FINDING_UNCONVERTED_NUMBER);
    cr_assert_not(note.is_error);
    cr_assert_str_eq(note.cause, "argument 1 (int b) of 'k' gets the bytes of the float 2");

    assert_ok(clt_kernel_arg(kernel, 1, 7u));
    assert_ok(clt_kernel_arg(taking("half h"), 0, (cl_half)1));
    assert_ok(clt_kernel_set_arg(kernel, 0, CLT_ARG(10)));
    cr_assert_eq(CLT_ARG(10).type, CLT_ARG_BYTES);
}

OBJECT_TEST(conversions, a_handle_may_come_as_bytes_or_as_an_integer)
{
    clt_kernel kernel = taking("global float *x, local float *t");
    cl_mem handle = new_buffer(8).id;
    assert_ok(clt_kernel_set_arg(kernel, 0, (clt_arg){&handle, sizeof handle, CLT_ARG_BYTES}));
    assert_ok(clt_kernel_set_arg(kernel, 1, (clt_arg){NULL, 64, CLT_ARG_BYTES}));
    assert_ok(clt_kernel_arg(kernel, 0, (uintptr_t)handle));
    assert_has(kernel, 0, cl_mem, handle);
    assert_ok(clt_kernel_arg(kernel, 0, 0L));
    assert_has(kernel, 0, cl_mem, NULL);
}

OBJECT_TEST(conversions, an_object_must_be_of_the_declared_kind)
{
    clt_buffer buffer = new_buffer(8);
    clt_sampler sampler = clt_sampler_create(context, false, CL_ADDRESS_NONE, CL_FILTER_NEAREST);
    const char *call = "clSetKernelArg";
    assert_fails(clt_kernel_args(taking("image2d_t i"), buffer), CL_INVALID_ARG_VALUE, call,
                 "(read_only image2d_t i) of 'k' cannot take a buffer");
    assert_fails(clt_kernel_args(taking("sampler_t s"), buffer.id), CL_INVALID_ARG_VALUE, call,
                 "cannot take a buffer");
    assert_fails(clt_kernel_args(taking("global int *x"), sampler), CL_INVALID_ARG_VALUE, call,
                 "cannot take a sampler");
    assert_fails(clt_kernel_args(taking("local int *x"), buffer), CL_INVALID_ARG_VALUE, call,
                 "pass CLT_LOCAL(bytes)");
    assert_fails(clt_kernel_args(taking("pair p"), buffer), CL_INVALID_ARG_VALUE, call,
                 "(private pair p)");
    cr_assert_eq(test_driver()->calls(call), 0);
    assert_ok(clt_kernel_args(taking("my_sampler s"), sampler));
}

OBJECT_TEST(conversions, a_pointer_into_freed_svm_is_still_a_finding)
{
    clt_svm svm = clt_svm_allocate(context, CL_MEM_READ_WRITE, 64, 0);
    clt_release(svm);
    assert_fails(clt_kernel_args(taking("global int *x"), svm.id), CL_INVALID_ARG_VALUE,
                 "clSetKernelArgSVMPointer", "in no SVM allocation");
    expect_findings(1, CLT_FINDING_USE_AFTER_RELEASE);
}

OBJECT_TEST(conversions, a_refused_launch_fails_its_event_queue_and_outputs)
{
    clt_kernel kernel = taking("char n, global int *x");
    clt_buffer buffer = new_buffer(8);
    clt_event event;
    assert_fails(clt_queue_launch_with(queue, kernel, CLT_RANGE(1),
                                       CLT_WITH(clt_run_options, .event = &event), 300, buffer),
                 CL_INVALID_ARG_VALUE, "clSetKernelArg", "cannot take the int 300");
    cr_assert(clt_status(event) && clt_status(queue) && clt_status(buffer));
    cr_assert_eq(test_driver()->calls("clEnqueueNDRangeKernel"), 0);
    assert_ok(clt_clear_error(queue));
    assert_ok(clt_queue_launch(queue, kernel, CLT_RANGE(1), 3, buffer));

    test_driver()->fail("clSetKernelArg", 1, CL_OUT_OF_RESOURCES);
    assert_fails(clt_queue_launch(queue, kernel, CLT_RANGE(1), (cl_char)3, buffer),
                 CL_OUT_OF_RESOURCES, "clSetKernelArg",
                 "argument 0 (char n) of 'k' could not be set");
    cr_assert_eq(test_driver()->calls("clEnqueueNDRangeKernel"), 1);

    clt_release(kernel);
    assert_ok(clt_clear_error(queue));
    cr_assert_eq(clt_queue_launch(queue, kernel, CLT_RANGE(1), 3, buffer), CL_INVALID_KERNEL);
    expect_findings(1, CLT_FINDING_USE_AFTER_RELEASE);
}

static void assert_suggests(clt_kernel kernel, clt_range global, size_t x, size_t y, size_t z)
{
    size_t local[3];
    assert_ok(clt_queue_suggest_local(queue, kernel, global, local));
    cr_assert(local[0] == x && local[1] == y && local[2] == z, "%zu, %zu, %zu", local[0], local[1],
              local[2]);
}

/* The test driver prefers multiples of 32. */
OBJECT_TEST(local_size, divides_the_range_and_suits_the_device)
{
    clt_kernel kernel = new_scale_kernel();
    assert_suggests(kernel, CLT_RANGE(1 << 20), 256, 1, 1);
    assert_suggests(kernel, CLT_RANGE(96 * 5), 160, 1, 1);
    assert_suggests(kernel, CLT_RANGE(1000), 250, 1, 1);
    assert_suggests(kernel, CLT_RANGE(1009), 1, 1, 1);
    assert_suggests(kernel, CLT_RANGE(1024, 1024), 32, 8, 1);
    assert_suggests(kernel, CLT_RANGE(2, 3, 5), 2, 3, 5);
    const char *fixed = "__attribute__((reqd_work_group_size(4, 2, 1))) kernel void k(int n) {}";
    assert_suggests(clt_kernel_create(clt_program_build(context, fixed, NULL), "k"),
                    CLT_RANGE(64, 64), 4, 2, 1);

    size_t local[3] = {7, 7, 7};
    assert_fails(clt_queue_suggest_local(queue, kernel, CLT_RANGE(-1), local),
                 CL_INVALID_GLOBAL_WORK_SIZE, "clGetKernelWorkGroupInfo", "negative");
    cr_assert_eq(local[0], 0);
}
