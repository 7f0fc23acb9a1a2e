/* Correct programs that look as if a wait were missing. */
#include <pthread.h>

#include "tests/programs/commands.h"

static void staging_buffer(void)
{
    begin(0);
    cl_mem staging = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, HALF, NULL, NULL);
    char *pinned = clEnqueueMapBuffer(queue, staging, CL_TRUE, CL_MAP_WRITE, 0, HALF, 0, 0, 0, 0);
    memset(pinned, 1, HALF);
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, HALF, pinned, AT_ONCE, NULL));
    OK(clEnqueueUnmapMemObject(queue, staging, pinned, AT_ONCE, NULL));
    FILL(queue, staging, 0, HALF, AT_ONCE, NULL);
    OK(clReleaseMemObject(staging));
    end();
}

static void mapped_svm_as_the_host_side(void)
{
    REQUIRE(has_svm() && begin(0));
    void *svm = make_svm(0);
    OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, svm, HALF, AT_ONCE, NULL));
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, HALF, svm, AT_ONCE, NULL));
    OK(clEnqueueSVMUnmap(queue, svm, AT_ONCE, NULL));
    OK(clEnqueueSVMFree(queue, 1, &svm, NULL, NULL, AT_ONCE, NULL));
    end();
}

static void disjoint_halves(void)
{
    REQUIRE(shared_program() && begin(0));
    FILL(queue, buffer, 0, HALF, AT_ONCE, NULL);
    FILL(second, buffer, HALF, HALF, AT_ONCE, NULL);
    cl_mem low = make_part(0, HALF), high = make_part(HALF, HALF);
    cl_kernel kernel = make_kernel(low);
    void *mapped = clEnqueueMapBuffer(second, high, CL_TRUE, CL_MAP_WRITE, 0, HALF, 0, 0, 0, 0);
    LAUNCH(queue, kernel, AT_ONCE, NULL);
    OK(clEnqueueUnmapMemObject(second, high, mapped, AT_ONCE, NULL));
    end();
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(low));
    OK(clReleaseMemObject(high));
}

static void read_then_send(void)
{
    begin(0);
    memset(host, 1, 64);
    close_gate(queue);
    FILL(queue, buffer, 0, 64, AT_ONCE, NULL);
    OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 64, host, AT_ONCE, NULL));
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, HALF, 64, host, AT_ONCE, NULL));
    open_gate();
    end();
}

static void write_launch_read_back(void)
{
    REQUIRE(shared_program() && begin(0));
    cl_kernel kernel = make_kernel(buffer);
    for (cl_bool blocks = 0; blocks < 2; blocks++) {
        OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 64, host, AT_ONCE, NULL));
        LAUNCH(queue, kernel, AT_ONCE, NULL);
        FILL(queue, buffer, 16, 16, AT_ONCE, NULL);
        memset(host + 64, 1, 64);
        OK(clEnqueueReadBuffer(queue, buffer, blocks, 0, 64, host, AT_ONCE, NULL));
        OK(clFinish(queue));
        memset(host, 2, 64);
    }
    end();
    OK(clReleaseKernel(kernel));
}

static void kernels_that_only_read(void)
{
    REQUIRE(shared_program() && begin(0));
    cl_mem table = clCreateBuffer(context, CL_MEM_READ_ONLY, 64, NULL, NULL);
    cl_kernel kernel = clCreateKernel(shared_program(), "idle", NULL);
    OK(clSetKernelArg(kernel, 0, sizeof table, &table));
    LAUNCH(queue, kernel, AT_ONCE, NULL);
    LAUNCH(second, kernel, AT_ONCE, NULL);
    end();
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(table));
}

static void const_argument(void)
{
    REQUIRE(on_platform("Portable") && begin(0));
    const char *source = "kernel void look(global const int *a, constant int *b) {}";
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    OK(clBuildProgram(program, 1, &device, "-cl-kernel-arg-info", NULL, NULL));
    cl_kernel kernel;
    OK(clCreateKernelsInProgram(program, 1, &kernel, NULL));
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    OK(clSetKernelArg(kernel, 1, sizeof buffer, &buffer));
    LAUNCH(queue, kernel, AT_ONCE, NULL);
    LAUNCH(second, kernel, AT_ONCE, NULL);
    end();
    OK(clReleaseKernel(kernel));
    OK(clReleaseProgram(program));
}

static void CL_CALLBACK reuse_source(cl_event ended, cl_int status, void *source)
{
    (void)ended, (void)status;
    ++*(char *)source;
    signal_done();
}

static void completion_callback(void)
{
    begin(0);
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 64, host, AT_ONCE, &event));
    OK(clSetEventCallback(event, CL_COMPLETE, reuse_source, host));
    OK(clFlush(queue));
    wait_until_done();
    FILL(second, buffer, 0, 64, AT_ONCE, NULL);
    end();
}

static void CL_CALLBACK reuse_on_destruction(cl_mem destroyed, void *source)
{
    (void)destroyed;
    reuse_source(NULL, 0, source);
}

static void destructor_callback(void)
{
    cl_mem target = make_buffer();
    OK(clEnqueueWriteBuffer(queue, target, CL_FALSE, 0, 64, host, AT_ONCE, NULL));
    OK(clSetMemObjectDestructorCallback(target, reuse_on_destruction, host));
    OK(clFlush(queue));
    OK(clReleaseMemObject(target));
    wait_until_done();
    OK(clFinish(queue));
}

static void *finish_queue(void *unused)
{
    OK(clFinish(queue));
    return unused;
}

static void wait_on_another_thread(void)
{
    begin(0);
    FILL(queue, buffer, 0, 64, AT_ONCE, NULL);
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, finish_queue, NULL) == 0);
    pthread_join(thread, NULL);
    FILL(second, buffer, 0, 64, AT_ONCE, NULL);
    end();
}

/* Each reads into its own array and sends that on, through a queue that the others finish too. */
static void *relay(void *unused)
{
    cl_mem own = make_buffer();
    int values[2];
    for (int round = 0; round < 200; round++) {
        values[0] = round;
        OK(clEnqueueWriteBuffer(queue, own, CL_FALSE, 0, 4, &values[0], AT_ONCE, NULL));
        OK(clEnqueueReadBuffer(queue, own, CL_FALSE, 0, 4, &values[1], AT_ONCE, NULL));
        OK(clEnqueueWriteBuffer(queue, own, CL_FALSE, 4, 4, &values[1], AT_ONCE, NULL));
        OK(clFinish(queue));
    }
    OK(clReleaseMemObject(own));
    return unused;
}

static void threads_on_one_queue(void)
{
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        CHECK(pthread_create(&threads[i], NULL, relay, NULL) == 0);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
}

static void more_at_once_than_are_followed(void)
{
    REQUIRE(on_test_driver() && begin(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
    for (int round = 0; round < 2; round++) {
        for (size_t offset = 0; offset < HALF; offset += 4)
            FILL(second, buffer, offset, 4, AT_ONCE, NULL);
        OK(clEnqueueBarrierWithWaitList(second, AT_ONCE, NULL));
    }
    end();
}

static void terminated_commands(void)
{
    REQUIRE(on_test_driver() && begin(0));
    event = clCreateUserEvent(context, NULL);
    FILL(queue, buffer, 0, 64, AFTER(event), NULL);
    OK(clSetUserEventStatus(event, -1));
    FILL(second, buffer, 0, 64, AT_ONCE, NULL);
    end();
}

static void CL_CALLBACK free_svm(cl_command_queue on, cl_uint count, void **pointers, void *unused)
{
    (void)on, (void)count, (void)unused;
    clSVMFree(context, pointers[0]);
    signal_done();
}

static void free_in_its_callback(void)
{
    REQUIRE(has_svm() && begin(0));
    void *svm = make_svm(0);
    OK(clEnqueueSVMMemFill(second, svm, ZERO, 64, AT_ONCE, &event));
    OK(clEnqueueSVMFree(queue, 1, &svm, free_svm, NULL, AFTER(event), NULL));
    end();
    wait_until_done();
}

/* After a limit or a terminated command, sources are not checked. */
const struct scenario program_scenarios[] = {
    SCENARIO(staging_buffer),
    SCENARIO(mapped_svm_as_the_host_side),
    SCENARIO(disjoint_halves),
    SCENARIO(read_then_send),
    SCENARIO(write_launch_read_back),
    SCENARIO(kernels_that_only_read),
    SCENARIO(const_argument),
    SCENARIO(completion_callback),
    SCENARIO(destructor_callback),
    SCENARIO(wait_on_another_thread),
    SCENARIO(threads_on_one_queue),
    SCENARIO(more_at_once_than_are_followed),
    SCENARIO(terminated_commands),
    SCENARIO(free_in_its_callback),
    {0},
};
