/* The event stream of a program that uses every kind of object that PoCL has. */
#include <CL/cl_ext.h>

#include "tests/observers/fixture.h"
#include "tests/support/drivers.h"

#define OK(call) cr_assert_eq(call, CL_SUCCESS)

static long balance[CLT_KIND_COUNT];
static clt_kinds kinds_seen;

static void weigh(const clt_object_event *event, void *step)
{
    balance[event->kind] += *(const long *)step;
    kinds_seen |= CLT_KIND_BIT(event->kind);
}

static void assert_balance_is_the_registrys(void)
{
    for (clt_kind kind = 0; kind < CLT_KIND_COUNT; kind++) {
        cr_assert_eq((size_t)balance[kind], clt_each_object(CLT_KIND_BIT(kind), NULL, NULL), "%s",
                     clt_kind_name(kind));
        cr_assert_eq((uint64_t)balance[kind], clt_usage_of(kind).live_count);
    }
}

#define assert_step(expected)                                                                      \
    do {                                                                                           \
        assert_story(expected);                                                                    \
        assert_balance_is_the_registrys();                                                         \
    } while (0)

static void use_devices(void)
{
    OK(clGetPlatformIDs(1, &platform, NULL));
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_device_id part;
    const cl_device_partition_property one[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 0, 0};
    OK(clCreateSubDevices(device, one, 1, &part, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    OK(clReleaseDevice(part));
    assert_step("created platform; created device; created sub-device; created context; "
                "created queue; released sub-device; destroyed sub-device");
}

static void use_memory(void)
{
    cl_mem buffer = make_buffer(4096);
    cl_mem part = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                    &(cl_buffer_region){0, 1024}, NULL);
    OK(clReleaseMemObject(buffer));
    void *view = clEnqueueMapBuffer(queue, part, CL_TRUE, CL_MAP_READ, 0, 64, 0, NULL, NULL, NULL);
    assert_step("created buffer; created sub-buffer; released buffer; created mapping");
    OK(clEnqueueUnmapMemObject(queue, part, view, 0, NULL, NULL));
    OK(clFinish(queue));
    OK(clReleaseMemObject(part));
    assert_step("released mapping; destroyed mapping; released sub-buffer; destroyed sub-buffer; "
                "destroyed buffer");

    cl_mem image = clCreateImage(
        context, CL_MEM_READ_WRITE, &(cl_image_format){CL_RGBA, CL_UNSIGNED_INT8},
        &(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 4},
        NULL, NULL);
    cl_sampler sampler =
        clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, NULL);
    void *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 256, 0);
    OK(clRetainSampler(sampler));
    assert_step("created image; created sampler; created svm; retained sampler");
    clSVMFree(context, shared);
    OK(clReleaseSampler(sampler));
    OK(clReleaseSampler(sampler));
    OK(clReleaseMemObject(image));
    assert_step("released svm; destroyed svm; released sampler; released sampler; "
                "destroyed sampler; released image; destroyed image");
}

static void use_a_command_buffer(void)
{
    cl_command_buffer_khr (*create)(cl_uint, const cl_command_queue *, const void *, cl_int *) =
        clGetExtensionFunctionAddressForPlatform(platform, "clCreateCommandBufferKHR");
    cl_int (*release)(cl_command_buffer_khr) =
        clGetExtensionFunctionAddressForPlatform(platform, "clReleaseCommandBufferKHR");
    if (!create || !release)
        cr_skip_test("this PoCL has no command buffers");
    OK(release(create(1, &queue, NULL, NULL)));
    assert_step("created command-buffer; released command-buffer; destroyed command-buffer");
}

static void launch_and_close(void)
{
    const char *source = "kernel void idle(void) {}";
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "idle", NULL);
    cl_event event;
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, &event));
    OK(clFinish(queue));
    OK(clReleaseProgram(program));
    OK(clReleaseCommandQueue(queue));
    OK(clReleaseContext(context));
    assert_step("created program; created kernel; created event; released program; "
                "released queue; released context");
    OK(clReleaseKernel(kernel));
    OK(clReleaseEvent(event));
    assert_step("released kernel; destroyed kernel; destroyed program; released event; "
                "destroyed event; destroyed queue; destroyed context");
}

Test(on_pocl, every_kind_gives_the_expected_events_and_they_add_up_to_the_registry)
{
    static long up = 1, down = -1;
    silence_reports();
    driver_select(DRIVER_POCL);
    tell_lifetimes();
    clt_on_created(weigh, &up, NULL);
    clt_on_destroyed(weigh, &down, NULL);

    use_devices();
    use_memory();
    use_a_command_buffer();
    launch_and_close();

    clt_kinds lacking = CLT_KIND_BIT(CLT_PIPE) | CLT_KIND_BIT(CLT_USM) |
                        CLT_KIND_BIT(CLT_SEMAPHORE) | CLT_KIND_BIT(CLT_ACCELERATOR);
    cr_assert_eq(kinds_seen, (CLT_KIND_BIT(CLT_KIND_COUNT) - 1) & ~lacking);
}
