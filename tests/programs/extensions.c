/* Objects of extensions, most of them made through pointers that bypass the loader. */
#include "tests/programs/fixture.h"

#include <CL/cl_gl.h>

#define SEMAPHORE_TYPE 0x203D
#define SEMAPHORE_TYPE_BINARY 1

typedef cl_int (*old_copy_function)(void *, cl_command_queue, cl_mem, cl_mem, size_t, size_t,
                                    size_t, cl_uint, const void *, void *, void *);
typedef cl_int (*new_copy_function)(void *, cl_command_queue, const void *, cl_mem, cl_mem, size_t,
                                    size_t, size_t, cl_uint, const void *, void *, void *);
typedef cl_int (*enqueue_commands_function)(cl_uint, cl_command_queue *, void *, cl_uint,
                                            const cl_event *, cl_event *);

static cl_int call_on(const char *function, void *handle)
{
    return ((handle_function)extension_function(function))(handle);
}

static cl_int record_copy(void *commands, cl_mem from, cl_mem to)
{
    void *copy = extension_function("clCommandCopyBufferKHR");
    if (extension_version("cl_khr_command_buffer") < CL_MAKE_VERSION(0, 9, 5))
        return ((old_copy_function)copy)(commands, NULL, from, to, 0, 0, 64, 0, NULL, NULL, NULL);
    return ((new_copy_function)copy)(commands, NULL, NULL, from, to, 0, 0, 64, 0, NULL, NULL, NULL);
}

static void command_buffer_runs_without_a_queue_list(void)
{
    REQUIRE(extension_version("cl_khr_command_buffer"));
    create_commands_function create = extension_function("clCreateCommandBufferKHR");
    enqueue_commands_function enqueue = extension_function("clEnqueueCommandBufferKHR");
    cl_mem from = make_buffer(), to = make_buffer();
    void *commands = create(1, &queue, NULL, NULL);
    OK(record_copy(commands, from, to));
    OK(call_on("clFinalizeCommandBufferKHR", commands));
    cl_event event;
    MARK("created");
    OK(enqueue(0, NULL, commands, 0, NULL, &event));
    EXPECT("leak", "event", "clEnqueueCommandBufferKHR", 1, 0);
    OK(clFinish(queue));
    OK(call_on("clReleaseCommandBufferKHR", commands));
    OK(clReleaseMemObject(from));
    OK(clReleaseMemObject(to));
}

static void command_buffer_records_a_dead_buffer(void)
{
    REQUIRE(extension_version("cl_khr_command_buffer"));
    create_commands_function create = extension_function("clCreateCommandBufferKHR");
    MARK("created");
    void *commands = create(1, &queue, NULL, NULL);
    EXPECT("leak", "command-buffer", "clCreateCommandBufferKHR", 1, 0);
    cl_mem from = make_buffer(), to = make_buffer();
    MARK("released");
    clReleaseMemObject(to);
    CHECK(record_copy(commands, from, to) == CL_INVALID_MEM_OBJECT);
    EXPECT("use-after-release", "buffer", "clCommandCopyBufferKHR", 1, BUFFER_BYTES);
    OK(clReleaseMemObject(from));
}

static void semaphores(void)
{
    REQUIRE(extension_version("cl_khr_semaphore"));
    create_semaphore_function create = extension_function("clCreateSemaphoreWithPropertiesKHR");
    cl_ulong properties[] = {SEMAPHORE_TYPE, SEMAPHORE_TYPE_BINARY, 0};
    void *balanced = create(context, properties, NULL);
    REQUIRE(balanced);
    OK(call_on("clRetainSemaphoreKHR", balanced));
    OK(call_on("clReleaseSemaphoreKHR", balanced));
    OK(call_on("clReleaseSemaphoreKHR", balanced));
    MARK("created");
    create(context, properties, NULL);
    EXPECT("leak", "semaphore", "clCreateSemaphoreWithPropertiesKHR", 1, 0);
}

static void unified_shared_memory(void)
{
    REQUIRE(extension_version("cl_intel_unified_shared_memory"));
    allocate_host_function allocate = extension_function("clHostMemAllocINTEL");
    free_function release = extension_function("clMemFreeINTEL");
    void *pointer = allocate(context, NULL, 128, 0, NULL);
    MARK("released");
    OK(release(context, pointer));
    MARK("used");
    CHECK(release(context, pointer) == CL_INVALID_VALUE);
    EXPECT("double-release", "usm", "clMemFreeINTEL", 1, 128);
    MARK("created");
    allocate(context, NULL, 256, 0, NULL);
    EXPECT("leak", "usm", "clHostMemAllocINTEL", 1, 256);
}

static void accelerators(void)
{
    REQUIRE(extension_version("cl_intel_accelerator") && on_test_driver());
    void *(*create)(cl_context, cl_uint, size_t, const void *, cl_int *) =
        extension_function("clCreateAcceleratorINTEL");
    OK(call_on("clReleaseAcceleratorINTEL", create(context, 0, 0, NULL, NULL)));
    MARK("created");
    create(context, 0, 0, NULL, NULL);
    EXPECT("leak", "accelerator", "clCreateAcceleratorINTEL", 1, 0);
}

static void vendor_buffer(void)
{
    REQUIRE(extension_version("cl_nv_create_buffer"));
    cl_mem (*create)(cl_context, cl_mem_flags, cl_ulong, size_t, void *, cl_int *) =
        extension_function("clCreateBufferNV");
    OK(clReleaseMemObject(create(context, CL_MEM_READ_WRITE, 0, 64, NULL, NULL)));
    MARK("created");
    create(context, CL_MEM_READ_WRITE, 0, 96, NULL, NULL);
    EXPECT("leak", "buffer", "clCreateBufferNV", 1, 96);
}

static void handing_back_to_gl_drops_no_reference(void)
{
    REQUIRE(extension_version("cl_khr_gl_sharing") && on_test_driver());
    cl_mem shared = clCreateFromGLBuffer(context, CL_MEM_READ_WRITE, 1, NULL);
    for (int round = 0; round < 2; round++) {
        OK(clEnqueueAcquireGLObjects(queue, 1, &shared, 0, NULL, NULL));
        OK(clEnqueueReleaseGLObjects(queue, 1, &shared, 0, NULL, NULL));
    }
    OK(clReleaseMemObject(shared));
}

const struct scenario program_scenarios[] = {
    SCENARIO(command_buffer_runs_without_a_queue_list),
    SCENARIO(command_buffer_records_a_dead_buffer),
    SCENARIO(semaphores),
    SCENARIO(unified_shared_memory),
    SCENARIO(accelerators),
    SCENARIO(vendor_buffer),
    SCENARIO(handing_back_to_gl_drops_no_reference),
    {0},
};
