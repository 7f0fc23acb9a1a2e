/* Platforms, devices, filters and contexts; and drivers of early versions. */
#include "tests/objects/fixture.h"

static void prepare_three_platforms(void)
{
    setenv("TEST_DRIVER_PLATFORMS", "3,0,1", 1);
    prepare_for(DRIVER_TEST);
}

#define DEVICE_TEST(name) TEST_BETWEEN(prepare_three_platforms, devices, name)

static size_t count_devices(const clt_device_filter *filter)
{
    size_t count;
    cr_assert(kept(clt_device_list(filter, &count)), "%s", clt_last_error()->message);
    return count;
}

static size_t count_platforms(const clt_platform_filter *filter)
{
    size_t count;
    cr_assert(kept(clt_platform_list(filter, &count)), "%s", clt_last_error()->message);
    return count;
}

#define DEVICES(...) count_devices(CLT_WITH(clt_device_filter, __VA_ARGS__))
#define PLATFORMS(...) count_platforms(CLT_WITH(clt_platform_filter, __VA_ARGS__))

static bool is_not(clt_device candidate, void *other)
{
    return !clt_same(candidate, *(clt_device *)other);
}

static clt_device a_cpu(void)
{
    return clt_device_best(CLT_WITH(clt_device_filter, .type = CL_DEVICE_TYPE_CPU));
}

DEVICE_TEST(filters_combine)
{
    clt_device cpu = a_cpu();
    const clt_device_filter not_that = {.accept = is_not, .user = &cpu};
    cr_assert_eq(count_devices(NULL), 4);
    cr_assert_eq(DEVICES(.type = CL_DEVICE_TYPE_CPU), 2);
    cr_assert_eq(DEVICES(.type = CL_DEVICE_TYPE_DEFAULT), 2);
    cr_assert_eq(DEVICES(.type = CL_DEVICE_TYPE_CPU, .also = &not_that), 1);
    cr_assert_eq(DEVICES(.name = "gpu", .vendor = "TRACK", .version = {3, 0}), 2);
    cr_assert_eq(DEVICES(.name = "gpu", .platform = clt_device_platform(cpu)), 1);
    cr_assert_eq(DEVICES(.extensions = "cl_khr_fp64 cl_khr_icd"), 4);
    cr_assert_eq(DEVICES(.extensions = "cl_khr_fp64 cl_khr_fp"), 0);
    cr_assert_eq(
        DEVICES(.version = {3, 1}) + DEVICES(.vendor = "x") + DEVICES(.platform_name = "Empty"), 0);
    cr_assert(clt_device_matches(cpu, NULL) && !clt_device_matches(cpu, &not_that));

    cr_assert_eq(count_platforms(NULL), 3);
    cr_assert_eq(PLATFORMS(.type = CL_DEVICE_TYPE_CPU), 1);
    cr_assert_eq(PLATFORMS(.name = "empty"), 1);
    cr_assert_eq(
        PLATFORMS(.name = "empty", .also = &(clt_platform_filter){.type = CL_DEVICE_TYPE_ALL}), 0);
}

DEVICE_TEST(a_loop_of_filters_is_an_error)
{
    clt_device_filter loop = {.also = &loop};
    assert_fails(clt_status(clt_device_best(&loop)), CL_INVALID_VALUE, "clGetDeviceIDs", "loop");
}

DEVICE_TEST(the_best_is_a_gpu)
{
    cr_assert_str_eq(clt_device_capabilities(clt_device_best(NULL))->name, "Test GPU");
}

DEVICE_TEST(an_id_always_gives_the_same_object)
{
    clt_device cpu = a_cpu();
    clt_platform home = clt_device_platform(cpu);
    cr_assert(clt_same(clt_platform_wrap(home.id), home));
    cr_assert(clt_same(clt_device_wrap(cpu.id), cpu));
    cr_assert(clt_same(clt_platform_device(home, cpu.id), cpu));
    assert_ok(clt_retain(cpu));
    assert_ok(clt_release(cpu));
    assert_ok(clt_release(cpu));
    cr_assert(clt_same(a_cpu(), cpu));

    clt_platform *empty =
        kept(clt_platform_list(CLT_WITH(clt_platform_filter, .name = "empty"), NULL));
    assert_fails(clt_status(clt_platform_device(*empty, cpu.id)), CL_INVALID_DEVICE,
                 "clGetDeviceIDs", "not of the platform 'Empty test platform'");
    assert_fails(clt_status(clt_context_create_for(*empty, CL_DEVICE_TYPE_ALL)),
                 CL_DEVICE_NOT_FOUND, "clGetDeviceIDs", "has no device");
    cr_assert_eq(clt_status(clt_platform_wrap((cl_platform_id)&cpu)), CL_INVALID_PLATFORM);
    cr_assert_eq(clt_status(clt_device_wrap((cl_device_id)&cpu)), CL_INVALID_DEVICE);
    expect_failures(2);
}

DEVICE_TEST(a_context_has_devices_of_one_platform)
{
    size_t count;
    clt_device *gpus = kept(clt_device_list(CLT_WITH(clt_device_filter, .name = "GPU"), &count));
    assert_fails(clt_status(clt_context_create(gpus, count)), CL_INVALID_DEVICE, "clCreateContext",
                 "another platform");
    assert_fails(clt_status(clt_context_create(NULL, 0)), CL_INVALID_VALUE, "clCreateContext",
                 "at least one");
    clt_platform home = clt_device_platform(a_cpu());
    context = clt_context_create_for(home, CL_DEVICE_TYPE_CPU);
    clt_device *members = kept(clt_context_devices(context, &count));
    cr_assert(count == 2 && clt_same(members[0], a_cpu()));
    cr_assert(clt_same(clt_context_platform(context), home));
    cr_assert(clt_same(clt_queue_device(clt_queue_create(context, members[1], 0)), members[1]));
}

DEVICE_TEST(sub_devices_go_with_their_parent)
{
    device = clt_device_best(NULL);
    size_t count;
    clt_device *halves =
        kept(clt_device_split(device, clt_device_capabilities(device)->compute_units / 2, &count));
    cr_assert_eq(count, 2);
    cr_assert(clt_same(clt_device_parent(halves[1]), device) && !clt_device_parent(device).id);
    cr_assert(kept(clt_device_split(halves[0], 1, NULL)));
    context = clt_context_create(&halves[1], 1);
    assert_ok(clt_release(device));
    cr_assert_eq(test_driver()->live(CLT_SUB_DEVICE), 1);
    assert_ok(clt_status(clt_buffer_sub(new_buffer(8), 0, 0, 1)));
}

Test(no_driver, gives_empty_lists_and_advice)
{
    prepare_for(DRIVER_NONE);
    cr_assert_eq(count_platforms(NULL) + count_devices(NULL), 0);
    assert_fails(clt_status(clt_device_best(NULL)), CL_DEVICE_NOT_FOUND, "clGetDeviceIDs",
                 "install a driver");
}

/* The test driver aborts on a call that its version lacks. Returns how many were refused. */
static int try_later_features(const char *version)
{
    setenv("TEST_DRIVER_VERSION", version, 1);
    open_on_test_driver();
    char memory[256] = {0};
    const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    clt_buffer buffer = clt_buffer_create(context, 0, sizeof memory, memory);
    clt_image image = clt_image_create_2d(context, 0, format, 2, 2, NULL);
    clt_kernel kernel = new_scale_kernel();
    clt_event event = {0};
    const clt_command_options chain = {.wait = &event, .wait_count = 1, .event = &event};
    assert_ok(clt_status(clt_image_create_3d(context, 0, format, 2, 2, 2, NULL)));
    assert_ok(clt_queue_barrier(queue, &chain));
    assert_ok(clt_queue_marker(queue, &chain));

    int refused = 0;
#define TRY(status)                                                                                \
    clt_clear_last_error();                                                                        \
    (void)(status);                                                                                \
    refused += clt_last_error()->code == CL_INVALID_OPERATION;                                     \
    clt_clear_error(queue)
    TRY(clt_buffer_allocate(context, 0, 8));
    TRY(clt_buffer_sub(buffer, 0, 0, 8));
    TRY(clt_event_create(context));
    TRY(clt_queue_read_rect(queue, buffer, CLT_WITH(clt_region_options, .region = {1})));
    TRY(clt_queue_fill(queue, buffer, "x", 1, NULL));
    TRY(clt_queue_fill_image(queue, image, memory, NULL));
    TRY(clt_program_compile(context, SCALE_SOURCE, NULL));
    TRY(clt_info_equals(clt_kernel_parameter(kernel, 0), CL_KERNEL_ARG_NAME, "x"));
    TRY(free(clt_device_split(device, 1, NULL)));
    TRY(clt_svm_allocate(context, CL_MEM_READ_WRITE, 8, 0));
    TRY(clt_kernel_clone(kernel));
    expect_failures(refused);
    clt_release(device);
    close_on_test_driver();
    return refused;
}

Test(early_versions, opencl_1_0_gets_no_later_call)
{
    cr_assert_eq(try_later_features("1.0"), 11);
}

Test(early_versions, opencl_1_1_gets_no_later_call)
{
    cr_assert_eq(try_later_features("1.1"), 7);
}

Test(early_versions, opencl_1_2_gets_no_later_call)
{
    cr_assert_eq(try_later_features("1.2"), 2);
}

Test(early_versions, opencl_2_0_gets_no_later_call)
{
    cr_assert_eq(try_later_features("2.0"), 1);
}
