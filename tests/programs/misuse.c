/* Every kind of misuse. On a real driver, run it with on-misuse=refuse. */
#include "tests/programs/fixture.h"

static void release_twice(void)
{
    MARK("created");
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
    MARK("released");
    clReleaseMemObject(buffer);
    MARK("used");
    cl_int status = clReleaseMemObject(buffer);
    EXPECT("double-release", "buffer", "clReleaseMemObject", 1, 64);
    CHECK(status == CL_INVALID_MEM_OBJECT);
}

static void release_a_parent_that_only_its_child_holds(void)
{
    cl_mem buffer = make_buffer();
    cl_mem part = make_sub_buffer(buffer);
    MARK("released");
    clReleaseMemObject(buffer);
    cl_mem lent;
    OK(clGetMemObjectInfo(part, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof lent, &lent, NULL));
    MARK("used");
    clReleaseMemObject(lent);
    EXPECT("double-release", "buffer", "clReleaseMemObject", 1, BUFFER_BYTES);
    OK(clReleaseMemObject(part));
}

static void free_svm_twice(void)
{
    REQUIRE(has_svm());
    void *pointer = clSVMAlloc(context, CL_MEM_READ_WRITE, 256, 0);
    MARK("released");
    clSVMFree(context, pointer);
    MARK("used");
    clSVMFree(context, pointer);
    EXPECT("double-release", "svm", "clSVMFree", 1, 256);
}

static void use_svm_once_nothing_holds_its_free_back(void)
{
    REQUIRE(has_svm() && !has_system_svm()); /* where any address may be mapped */
    void *pointer = clSVMAlloc(context, CL_MEM_READ_WRITE, 256, 0);
    cl_event user = clCreateUserEvent(context, NULL);
    MARK("released");
    clEnqueueSVMFree(queue, 1, &pointer, NULL, NULL, 1, &user, NULL);
    OK(clSetUserEventStatus(user, CL_COMPLETE));
    OK(clFinish(queue));
    OK(clReleaseEvent(user));
    MARK("used");
    clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, pointer, 256, 0, NULL, NULL);
    EXPECT("use-after-release", "svm", "clEnqueueSVMMap", 1, 256);
}

static void unmap_twice(void)
{
    cl_mem buffer = make_buffer();
    void *bytes = map_buffer(buffer);
    MARK("released");
    clEnqueueUnmapMemObject(queue, buffer, bytes, 0, NULL, NULL);
    MARK("used");
    clEnqueueUnmapMemObject(queue, buffer, bytes, 0, NULL, NULL);
    EXPECT("double-release", "mapping", "clEnqueueUnmapMemObject", 1, 64);
    OK(clFinish(queue));
    OK(clReleaseMemObject(buffer));
}

static void unmap_with_a_moved_pointer(void)
{
    MARK("created");
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 256, NULL, NULL);
    char *bytes = map_buffer(buffer);
    MARK("used");
    cl_int status = clEnqueueUnmapMemObject(queue, buffer, bytes + 16, 0, NULL, NULL);
    EXPECT("bad-pointer", "buffer", "clEnqueueUnmapMemObject", 1, 256);
    CHECK(status == CL_INVALID_VALUE);
    OK(clEnqueueUnmapMemObject(queue, buffer, bytes, 0, NULL, NULL));
    OK(clFinish(queue));
    OK(clReleaseMemObject(buffer));
}

static void unmap_an_image_with_the_pointer_of_a_buffer(void)
{
    REQUIRE(has_images());
    cl_mem image = make_image();
    cl_mem buffer = make_buffer();
    void *bytes = map_buffer(buffer);
    size_t size;
    OK(clGetMemObjectInfo(image, CL_MEM_SIZE, sizeof size, &size, NULL));
    MARK("used");
    clEnqueueUnmapMemObject(queue, image, bytes, 0, NULL, NULL);
    EXPECT("bad-pointer", "image", "clEnqueueUnmapMemObject", 1, size);
    OK(clEnqueueUnmapMemObject(queue, buffer, bytes, 0, NULL, NULL));
    OK(clFinish(queue));
    OK(clReleaseMemObject(buffer));
    OK(clReleaseMemObject(image));
}

static void use_again_and_again(void)
{
    MARK("created");
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
    MARK("released");
    clReleaseCommandQueue(own);
    for (volatile int round = 0; round < 5; round++) {
        MARK("used");
        CHECK(clFlush(own) == CL_INVALID_COMMAND_QUEUE);
    }
    EXPECT("use-after-release", "queue", "clFlush", 5, 0);
}

static void dead_event_in_a_list(void)
{
    cl_event events[] = {make_event(queue), make_event(queue)};
    MARK("released");
    clReleaseEvent(events[1]);
    MARK("used");
    CHECK(clWaitForEvents(2, events) == CL_INVALID_EVENT);
    EXPECT("use-after-release", "event", "clWaitForEvents", 1, 0);
    OK(clReleaseEvent(events[0]));
}

static void dead_parent_after_its_last_child(void)
{
    cl_mem buffer = make_buffer();
    cl_mem part = make_sub_buffer(buffer);
    MARK("released");
    clReleaseMemObject(buffer);
    OK(clReleaseMemObject(part));
    MARK("used");
    clRetainMemObject(buffer);
    EXPECT("use-after-release", "buffer", "clRetainMemObject", 1, BUFFER_BYTES);
}

static void dead_buffer_as_argument(void)
{
    REQUIRE(shared_program());
    cl_kernel kernel = clCreateKernel(shared_program(), "idle", NULL);
    cl_mem buffer = make_buffer();
    MARK("released");
    clReleaseMemObject(buffer);
    MARK("used");
    clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
    EXPECT("use-after-release", "buffer", "clSetKernelArg", 1, BUFFER_BYTES);
    OK(clReleaseKernel(kernel));
}

static void event_as_a_buffer(void)
{
    MARK("created");
    cl_event event = clCreateUserEvent(context, NULL);
    MARK("used");
    CHECK(clReleaseMemObject((cl_mem)event) == CL_INVALID_MEM_OBJECT);
    EXPECT("wrong-kind", "event", "clReleaseMemObject", 1, 0);
    OK(clSetUserEventStatus(event, CL_COMPLETE));
    OK(clReleaseEvent(event));
}

static void image_as_a_buffer(void)
{
    REQUIRE(has_images());
    cl_mem image = make_image();
    char byte;
    MARK("used");
    clEnqueueReadBuffer(queue, image, CL_TRUE, 0, 1, &byte, 0, NULL, NULL);
    EXPECT("wrong-kind", "image", "clEnqueueReadBuffer", 1, 16 * 16 * 4);
    OK(clReleaseMemObject(image));
}

static void launch_with_an_argument_whose_address_is_reused(void)
{
    REQUIRE(shared_program());
    MARK("created");
    cl_mem values = clCreateBuffer(context, CL_MEM_READ_WRITE, 16, NULL, NULL);
    cl_kernel kernel = make_kernel(values);
    MARK("released");
    clReleaseMemObject(values);
    cl_mem successor = make_buffer();
    MARK("used");
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){4}, NULL, 0, NULL, NULL);
    EXPECT("stale-argument", "buffer", "clEnqueueNDRangeKernel", 1, 16);
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(successor));
}

const struct scenario program_scenarios[] = {
    SCENARIO(release_twice),
    SCENARIO(release_a_parent_that_only_its_child_holds),
    SCENARIO(free_svm_twice),
    SCENARIO(use_svm_once_nothing_holds_its_free_back),
    SCENARIO(unmap_twice),
    SCENARIO(unmap_with_a_moved_pointer),
    SCENARIO(unmap_an_image_with_the_pointer_of_a_buffer),
    SCENARIO(use_again_and_again),
    SCENARIO(dead_event_in_a_list),
    SCENARIO(dead_parent_after_its_last_child),
    SCENARIO(dead_buffer_as_argument),
    SCENARIO(event_as_a_buffer),
    SCENARIO(image_as_a_buffer),
    SCENARIO(launch_with_an_argument_whose_address_is_reused),
    {0},
};
