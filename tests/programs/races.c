/* Commands that nothing orders, each with its corrected twin. */
#include "tests/programs/commands.h"

static void two_queues(void)
{
    begin(0);
    close_gate(queue);
    AT("other");
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 64, host, AT_ONCE, &event));
    AT("used");
    OK(clEnqueueReadBuffer(second, buffer, CL_FALSE, 32, 64, host + HALF, IF_FIXED(event), NULL));
    open_gate();
    end();
    FINDS("race", "buffer", "clEnqueueReadBuffer", BUFFER_BYTES);
}

static void out_of_order_queue(void)
{
    REQUIRE(begin(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
    AT("other");
    FILL(second, buffer, 0, 64, AT_ONCE, NULL);
    OK((FIXED ? clEnqueueBarrierWithWaitList : clEnqueueMarkerWithWaitList)(second, AT_ONCE, NULL));
    AT("used");
    OK(clEnqueueReadBuffer(second, buffer, CL_TRUE, 0, 64, host, AT_ONCE, NULL));
    end();
    FINDS("race", "buffer", "clEnqueueReadBuffer", BUFFER_BYTES);
}

static void launch_and_fill(void)
{
    REQUIRE(shared_program() && begin(0));
    cl_kernel kernel = make_kernel(buffer);
    AT("other");
    LAUNCH(queue, kernel, AT_ONCE, &event);
    AT("used");
    FILL(second, buffer, 0, 64, IF_FIXED(event), NULL);
    end();
    OK(clReleaseKernel(kernel));
    FINDS("race", "buffer", "clEnqueueFillBuffer", BUFFER_BYTES);
}

static void overlapping_sub_buffers(void)
{
    begin(0);
    cl_mem low = make_part(0, FIXED ? HALF : HALF + 4), high = make_part(HALF, HALF);
    AT("other");
    FILL(queue, low, FIXED ? HALF - 4 : HALF, 4, AT_ONCE, NULL);
    AT("used");
    FILL(second, high, 0, HALF, AT_ONCE, NULL);
    OK(clReleaseMemObject(low));
    OK(clReleaseMemObject(high));
    end();
    FINDS("race", "buffer", "clEnqueueFillBuffer", BUFFER_BYTES);
}

static void interleaved_rectangles(void)
{
    begin(0);
    const size_t *left = SIZES(0), *right = SIZES(FIXED ? 16 : 15), *size = SIZES(16, 8, 2);
    AT("other");
    OK(clEnqueueWriteBufferRect(queue, buffer, 0, left, left, size, 32, 0, 0, 0, host, 0, 0, 0));
    AT("used");
    OK(clEnqueueWriteBufferRect(second, buffer, 0, right, left, size, 32, 0, 0, 0, host, 0, 0, 0));
    end();
    FINDS("race", "buffer", "clEnqueueWriteBufferRect", BUFFER_BYTES);
}

static void tiles_of_an_image(void)
{
    REQUIRE(has_images() && begin(0));
    cl_mem image = make_image();
    const size_t *tile = SIZES(8, 16, 1), *next = SIZES(FIXED ? 8 : 7);
    AT("other");
    OK(clEnqueueWriteImage(queue, image, CL_FALSE, SIZES(0), tile, 0, 0, host, AT_ONCE, NULL));
    AT("used");
    OK(clEnqueueCopyImageToBuffer(second, image, buffer, next, tile, 0, AT_ONCE, NULL));
    end();
    OK(clReleaseMemObject(image));
    FINDS("race", "image", "clEnqueueCopyImageToBuffer", 1024);
}

static void image_and_its_buffer(void)
{
    REQUIRE(has_images() && !on_platform("rusticl") && begin(0));
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = 64, .buffer = buffer};
    cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    cl_mem image = clCreateImage(context, 0, &format, &shape, NULL, NULL);
    AT("other");
    FILL(queue, buffer, FIXED ? 64 : 60, 4, AT_ONCE, NULL);
    AT("used");
    OK(clEnqueueReadImage(second, image, CL_TRUE, SIZES(0), SIZES(16, 1, 1), 0, 0, host, 0, 0, 0));
    OK(clReleaseMemObject(image));
    end();
    FINDS("race", "buffer", "clEnqueueReadImage", BUFFER_BYTES);
}

static void read_into_own_host_memory(void)
{
    begin(0);
    cl_mem hosted = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, HALF, host, NULL);
    AT("other");
    OK(clEnqueueCopyBuffer(queue, hosted, buffer, 0, 0, HALF, AT_ONCE, &event));
    OK(clFlush(queue));
    AT("used");
    OK(clEnqueueReadBuffer(second, hosted, CL_TRUE, 0, HALF, host, IF_FIXED(event), NULL));
    end();
    OK(clReleaseMemObject(hosted));
    FINDS("race", "buffer", "clEnqueueReadBuffer", HALF);
}

static void migration(void)
{
    begin(0);
    AT("other");
    FILL(queue, buffer, 0, 64, AT_ONCE, &event);
    AT("used");
    OK(clEnqueueMigrateMemObjects(second, 1, &buffer, 0, IF_FIXED(event), NULL));
    end();
    FINDS("race", "buffer", "clEnqueueMigrateMemObjects", BUFFER_BYTES);
}

static void two_reads_into_one_array(void)
{
    begin(0);
    AT("other");
    OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 64, host, AT_ONCE, &event));
    AT("used");
    OK(clEnqueueReadBuffer(second, buffer, CL_FALSE, 0, 64, host + 32, IF_FIXED(event), NULL));
    end();
    FINDS("race", "", "clEnqueueReadBuffer", 0);
}

static void inside_svm(void)
{
    REQUIRE(has_svm() && begin(0));
    char *svm = make_svm(0);
    AT("other");
    OK(clEnqueueSVMMemFill(queue, svm + 128, ZERO, 128, AT_ONCE, NULL));
    AT("used");
    OK(clEnqueueSVMMemcpy(second, CL_TRUE, host, svm, FIXED ? 128 : 129, AT_ONCE, NULL));
    end();
    clSVMFree(context, svm);
    FINDS("race", "svm", "clEnqueueSVMMemcpy", BUFFER_BYTES);
}

static void user_event_set_too_early(void)
{
    begin(0);
    close_gate(second);
    AT("other");
    FILL(second, buffer, 0, 64, AT_ONCE, NULL);
    AT("used");
    FILL(queue, buffer, 0, 64, AT_ONCE, NULL);
    if (FIXED)
        OK(clFinish(queue));
    open_gate();
    end();
    FINDS("race", "buffer", "clEnqueueFillBuffer", BUFFER_BYTES);
}

static void semaphore_signalled_too_early(void)
{
    REQUIRE(on_test_driver() && begin(0));
    typedef cl_int (*enqueue)(cl_command_queue, cl_uint, void **, void *, cl_uint, void *, void *);
    enqueue await = extension_function("clEnqueueWaitSemaphoresKHR");
    enqueue signal = extension_function("clEnqueueSignalSemaphoresKHR");
    create_semaphore_function create = extension_function("clCreateSemaphoreWithPropertiesKHR");
    void *semaphore = create(context, (const cl_ulong[]){0x203D, 1, 0}, NULL);
    OK(await(second, 1, &semaphore, NULL, AT_ONCE, NULL));
    AT("other");
    FILL(second, buffer, 0, 64, AT_ONCE, NULL);
    OK(FIXED ? CL_SUCCESS : signal(queue, 1, &semaphore, NULL, AT_ONCE, NULL));
    AT("used");
    FILL(queue, buffer, 0, 64, AT_ONCE, NULL);
    OK(FIXED ? signal(queue, 1, &semaphore, NULL, AT_ONCE, NULL) : CL_SUCCESS);
    end();
    OK(((handle_function)extension_function("clReleaseSemaphoreKHR"))(semaphore));
    FINDS("race", "buffer", "clEnqueueFillBuffer", BUFFER_BYTES);
}

/* These have the form of the extension's version 0.9.0. */
typedef cl_int (*record_fill)(void *, void *, cl_mem, const void *, size_t, size_t, size_t, cl_uint,
                              const cl_uint *, cl_uint *, void *);
typedef cl_int (*replay)(cl_uint, void *, void *, cl_uint, const cl_event *, cl_event *);

static bool has_command_buffers(void)
{
    return extension_version("cl_khr_command_buffer") == CL_MAKE_VERSION(0, 9, 0);
}

static void *make_commands(void)
{
    create_commands_function create = extension_function("clCreateCommandBufferKHR");
    return create(1, &second, NULL, NULL);
}

static void command_buffer_and_queue(void)
{
    REQUIRE(has_command_buffers() && begin(0));
    void *commands = make_commands();
    record_fill fill = extension_function("clCommandFillBufferKHR");
    OK(fill(commands, NULL, buffer, ZERO, 0, 64, AT_ONCE, NULL, NULL));
    OK(((handle_function)extension_function("clFinalizeCommandBufferKHR"))(commands));
    AT("other");
    OK(((replay)extension_function("clEnqueueCommandBufferKHR"))(0, 0, commands, 0, 0, &event));
    AT("used");
    FILL(queue, buffer, 0, 64, IF_FIXED(event), NULL);
    end();
    OK(((handle_function)extension_function("clReleaseCommandBufferKHR"))(commands));
    FINDS("race", "buffer", "clEnqueueFillBuffer", BUFFER_BYTES);
}

static void within_a_command_buffer(void)
{
    REQUIRE(on_test_driver() && begin(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
    void *commands = make_commands();
    record_fill fill = extension_function("clCommandFillBufferKHR");
    cl_uint point = 1;
    AT("other");
    OK(fill(commands, NULL, buffer, ZERO, 0, 64, AT_ONCE, &point, NULL));
    AT("used");
    OK(fill(commands, NULL, buffer, ZERO, 0, 64, IF_FIXED(point), NULL, NULL));
    OK(((handle_function)extension_function("clFinalizeCommandBufferKHR"))(commands));
    OK(((replay)extension_function("clEnqueueCommandBufferKHR"))(0, 0, commands, AT_ONCE, NULL));
    end();
    OK(((handle_function)extension_function("clReleaseCommandBufferKHR"))(commands));
    FINDS("race", "buffer", "clCommandFillBufferKHR", BUFFER_BYTES);
}

const struct scenario program_scenarios[] = {
    SCENARIO(two_queues),
    SCENARIO(out_of_order_queue),
    SCENARIO(launch_and_fill),
    SCENARIO(overlapping_sub_buffers),
    SCENARIO(interleaved_rectangles),
    SCENARIO(tiles_of_an_image),
    SCENARIO(image_and_its_buffer),
    SCENARIO(read_into_own_host_memory),
    SCENARIO(migration),
    SCENARIO(two_reads_into_one_array),
    SCENARIO(inside_svm),
    SCENARIO(user_event_set_too_early),
    SCENARIO(semaphore_signalled_too_early),
    SCENARIO(command_buffer_and_queue),
    SCENARIO(within_a_command_buffer),
    {0},
};
