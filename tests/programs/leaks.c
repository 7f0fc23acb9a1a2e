/* Leaks of every core kind, each announced with the line that made it. */
#include "tests/programs/fixture.h"

static void leak_context(void)
{
    MARK("created");
    clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    EXPECT("leak", "context", "clCreateContext", 1, 0);
}

static void leak_queue(void)
{
    MARK("created");
    clCreateCommandQueue(context, device, 0, NULL);
    EXPECT("leak", "queue", "clCreateCommandQueue", 1, 0);
}

static void leak_buffers_at_one_site(void)
{
    /* Volatile, or the compiler may unroll the loop into several sites. */
    for (volatile size_t size = 100; size <= 300; size += 100) {
        MARK("created");
        clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, NULL);
    }
    EXPECT("leak", "buffer", "clCreateBuffer", 3, 600);
}

static void leak_sub_buffer(void)
{
    cl_mem buffer = make_buffer();
    cl_buffer_region region = {BUFFER_BYTES / 2, 128};
    MARK("created");
    clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    EXPECT("leak", "sub-buffer", "clCreateSubBuffer", 1, 128);
    OK(clReleaseMemObject(buffer));
}

static void leak_image_and_sampler(void)
{
    REQUIRE(has_images());
    cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    MARK("created");
    clCreateImage2D(context, CL_MEM_READ_ONLY, &format, 16, 8, 0, NULL, NULL);
    EXPECT("leak", "image", "clCreateImage2D", 1, 16 * 8 * 4);
    MARK("created");
    clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, NULL);
    EXPECT("leak", "sampler", "clCreateSampler", 1, 0);
}

static void leak_pipe(void)
{
    REQUIRE(has_pipes());
    MARK("created");
    clCreatePipe(context, 0, 4, 32, NULL, NULL);
    EXPECT("leak", "pipe", "clCreatePipe", 1, 128);
}

static void leak_program(void)
{
    MARK("created");
    clCreateProgramWithSource(context, 1, &kernel_source, NULL, NULL);
    EXPECT("leak", "program", "clCreateProgramWithSource", 1, 0);
}

static void leak_program_of_a_failed_link(void)
{
    REQUIRE(on_test_driver() && has_version(120));
    const char *source = "unresolved";
    cl_program part = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    cl_int status;
    MARK("created");
    clLinkProgram(context, 0, NULL, NULL, 1, &part, NULL, NULL, &status);
    EXPECT("leak", "program", "clLinkProgram", 1, 0);
    CHECK(status == CL_LINK_PROGRAM_FAILURE);
    EXPECT("failed-call", "", "clLinkProgram", 1, 0);
    OK(clReleaseProgram(part));
}

static void leak_kernels(void)
{
    REQUIRE(shared_program());
    MARK("created");
    clCreateKernel(shared_program(), "add", NULL);
    EXPECT("leak", "kernel", "clCreateKernel", 1, 0);
    cl_kernel kernels[4];
    MARK("created");
    clCreateKernelsInProgram(shared_program(), 4, kernels, NULL);
    EXPECT("leak", "kernel", "clCreateKernelsInProgram", 2, 0);
}

static void leak_event_of_a_launch(void)
{
    REQUIRE(shared_program());
    cl_mem values = make_buffer();
    cl_kernel kernel = make_kernel(values);
    cl_event event;
    MARK("created");
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){4}, NULL, 0, NULL, &event);
    EXPECT("leak", "event", "clEnqueueNDRangeKernel", 1, 0);
    OK(clWaitForEvents(1, &event));
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(values));
}

static void leak_a_map_in_each_frame(void)
{
    REQUIRE(on_test_driver() || on_platform("Portable"));
    cl_mem buffer = make_buffer();
    for (int frame = 0; frame < 100; frame++) {
        if (frame == 0)
            MARK("created");
        clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, 32, 0, NULL, NULL, NULL);
    }
    EXPECT("leak", "mapping", "clEnqueueMapBuffer", 100, 100 * 32);
    OK(clReleaseMemObject(buffer));
}

static void leak_mapping(void)
{
    cl_mem buffer = make_buffer();
    MARK("created");
    clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, 64, 0, NULL, NULL, NULL);
    EXPECT("leak", "mapping", "clEnqueueMapBuffer", 1, 64);
    OK(clReleaseMemObject(buffer));
}

static void leak_svm(void)
{
    REQUIRE(has_svm());
    MARK("created");
    clSVMAlloc(context, CL_MEM_READ_WRITE, 512, 0);
    EXPECT("leak", "svm", "clSVMAlloc", 1, 512);
}

static void forget_to_free(cl_command_queue on, cl_uint count, void **pointers, void *user)
{
    (void)on, (void)count, (void)pointers, (void)user;
}

static void leak_svm_through_a_free_callback(void)
{
    REQUIRE(has_svm());
    MARK("created");
    void *pointer = clSVMAlloc(context, CL_MEM_READ_WRITE, 256, 0);
    EXPECT("leak", "svm", "clSVMAlloc", 1, 256);
    OK(clEnqueueSVMFree(queue, 1, &pointer, forget_to_free, NULL, 0, NULL, NULL));
    OK(clFinish(queue));
}

static void leak_sub_device(void)
{
    REQUIRE(has_sub_devices());
    cl_device_partition_property how[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 0, 0};
    cl_device_id part;
    MARK("created");
    clCreateSubDevices(device, how, 1, &part, NULL);
    EXPECT("leak", "sub-device", "clCreateSubDevices", 1, 0);
}

static void leak_by_retaining(void)
{
    MARK("created");
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 48, NULL, NULL);
    OK(clRetainMemObject(buffer));
    MARK("retained");
    clRetainMemObject(buffer);
    EXPECT("leak", "buffer", "clCreateBuffer", 1, 48);
    OK(clReleaseMemObject(buffer));
    OK(clReleaseMemObject(buffer));
}

static void create_in_callback(cl_mem buffer, void *user)
{
    (void)buffer, (void)user;
    MARK("created");
    clCreateUserEvent(context, NULL);
    EXPECT("leak", "event", "clCreateUserEvent", 1, 0);
    signal_done();
}

static void leak_inside_a_callback(void)
{
    cl_mem buffer = make_buffer();
    OK(clSetMemObjectDestructorCallback(buffer, create_in_callback, NULL));
    OK(clReleaseMemObject(buffer));
    wait_until_done();
}

const struct scenario program_scenarios[] = {
    SCENARIO(leak_context),
    SCENARIO(leak_queue),
    SCENARIO(leak_buffers_at_one_site),
    SCENARIO(leak_sub_buffer),
    SCENARIO(leak_image_and_sampler),
    SCENARIO(leak_pipe),
    SCENARIO(leak_program),
    SCENARIO(leak_program_of_a_failed_link),
    SCENARIO(leak_kernels),
    SCENARIO(leak_event_of_a_launch),
    SCENARIO(leak_mapping),
    SCENARIO(leak_a_map_in_each_frame),
    SCENARIO(leak_svm),
    SCENARIO(leak_svm_through_a_free_callback),
    SCENARIO(leak_sub_device),
    SCENARIO(leak_by_retaining),
    SCENARIO(leak_inside_a_callback),
    {0},
};
