/* Uses that drivers allow but that are not portable, and objects whose creation nobody could see.
 */
#include "tests/programs/fixture.h"

/* It comes first, so that the new object cannot lie where one that was seen has died. */
static void buffer_straight_from_the_driver(void)
{
    cl_mem buffer = make_buffer_unseen();
    MARK("used");
    OK(clReleaseMemObject(buffer));
    EXPECT("unknown-handle", "buffer", "clReleaseMemObject", 1, 0);
}

static void sub_buffer_keeps_its_buffer(void)
{
    cl_mem buffer = make_buffer();
    cl_mem part = make_sub_buffer(buffer);
    MARK("released");
    clReleaseMemObject(buffer);
    size_t size;
    MARK("used");
    OK(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL));
    EXPECT("kept-alive-use", "buffer", "clGetMemObjectInfo", 1, BUFFER_BYTES);
    OK(clReleaseMemObject(part));
}

static void image_keeps_its_buffer(void)
{
    REQUIRE(has_version(120) && has_images());
    cl_mem buffer = make_buffer();
    cl_image_desc description = {
        .image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = 16, .buffer = buffer};
    cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    cl_mem image = clCreateImage(context, CL_MEM_READ_ONLY, &format, &description, NULL, NULL);
    CHECK(image != NULL);
    OK(clReleaseMemObject(buffer));
    cl_mem_flags flags;
    MARK("used");
    OK(clGetMemObjectInfo(buffer, CL_MEM_FLAGS, sizeof flags, &flags, NULL));
    EXPECT("kept-alive-use", "buffer", "clGetMemObjectInfo", 1, BUFFER_BYTES);
    OK(clReleaseMemObject(image));
}

static void kernel_keeps_its_program(void)
{
    REQUIRE(shared_program());
    cl_program program = clCreateProgramWithSource(context, 1, &kernel_source, NULL, NULL);
    OK(clBuildProgram(program, 1, &device, NULL, NULL, NULL));
    cl_kernel first = clCreateKernel(program, "add", NULL);
    OK(clReleaseProgram(program));
    MARK("used");
    cl_kernel second = clCreateKernel(program, "idle", NULL);
    EXPECT("kept-alive-use", "program", "clCreateKernel", 1, 0);
    OK(clReleaseKernel(first));
    OK(clReleaseKernel(second));
}

static void event_keeps_its_queue(void)
{
    REQUIRE(!on_platform("Oclgrind")); /* which frees the queue */
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
    cl_event event = make_event(own);
    OK(clReleaseCommandQueue(own));
    cl_context lent;
    MARK("used");
    OK(clGetCommandQueueInfo(own, CL_QUEUE_CONTEXT, sizeof lent, &lent, NULL));
    EXPECT("kept-alive-use", "queue", "clGetCommandQueueInfo", 1, 0);
    OK(clReleaseEvent(event));
}

static void context_keeps_its_sub_device(void)
{
    /* PoCL's context holds the root device in its place. */
    REQUIRE(has_sub_devices() && on_test_driver());
    cl_device_id part = make_sub_device();
    cl_context own = clCreateContext(NULL, 1, &part, NULL, NULL, NULL);
    OK(clReleaseDevice(part));
    MARK("used");
    cl_command_queue own_queue = clCreateCommandQueue(own, part, 0, NULL);
    EXPECT("kept-alive-use", "sub-device", "clCreateCommandQueue", 1, 0);
    OK(clReleaseCommandQueue(own_queue));
    OK(clReleaseContext(own));
}

/* As the C++ bindings do. Once it is retained again, its uses and its release are in order. */
static void released_context_is_retained_from_its_child(void)
{
    cl_context own = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_mem buffer = clCreateBuffer(own, CL_MEM_READ_WRITE, 64, NULL, NULL);
    OK(clReleaseContext(own));
    cl_context lent;
    OK(clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof lent, &lent, NULL));
    MARK("used");
    OK(clRetainContext(lent));
    EXPECT("kept-alive-use", "context", "clRetainContext", 1, 0);
    OK(clReleaseMemObject(buffer));
    OK(clReleaseMemObject(clCreateBuffer(lent, CL_MEM_READ_WRITE, 64, NULL, NULL)));
    OK(clReleaseContext(lent));
}

static void event_aliases_the_wait_list(void)
{
    REQUIRE(!on_platform("Portable Computing Language")); /* which aborts */
    cl_mem buffer = make_buffer();
    cl_event first = make_event(queue);
    cl_event event = first;
    char byte = 0;
    MARK("used");
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 1, &byte, 1, &event, &event));
    EXPECT("event-alias", "event", "clEnqueueWriteBuffer", 1, 0);
    OK(clWaitForEvents(1, &event));
    OK(clReleaseEvent(event));
    OK(clReleaseEvent(first));
    OK(clReleaseMemObject(buffer));
}

/* It comes last: from here on, no dead address proves anything. */
static void unlisted_creator_reuses_a_dead_address(void)
{
    REQUIRE(has_version(120) && on_test_driver());
    __typeof__(clCreateBuffer) *create = extension_function("clCreateBufferUnlistedTEST");
    cl_mem dead = make_buffer();
    OK(clReleaseMemObject(dead));
    cl_mem unseen = create(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
    CHECK(unseen == dead);
    MARK("used");
    OK(clReleaseMemObject(unseen));
    EXPECT("unknown-handle", "buffer", "clReleaseMemObject", 1, 0);
}

const struct scenario program_scenarios[] = {
    SCENARIO(buffer_straight_from_the_driver),
    SCENARIO(sub_buffer_keeps_its_buffer),
    SCENARIO(image_keeps_its_buffer),
    SCENARIO(kernel_keeps_its_program),
    SCENARIO(event_keeps_its_queue),
    SCENARIO(context_keeps_its_sub_device),
    SCENARIO(released_context_is_retained_from_its_child),
    SCENARIO(event_aliases_the_wait_list),
    SCENARIO(unlisted_creator_reuses_a_dead_address),
    {0},
};
