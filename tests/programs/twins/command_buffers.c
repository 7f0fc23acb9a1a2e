/* Arguments that a command buffer has recorded, and their updates in both forms. */
#include "tests/programs/twins/twins.h"

#define COMMAND_BUFFER_FLAGS 0x1293
#define COMMAND_BUFFER_MUTABLE 2

struct new_argument {
    cl_uint index;
    size_t size;
    const void *value;
};

struct config {
    void *command;
    cl_uint argument_count, pointer_count, info_count, dimensions;
    const struct new_argument *arguments, *pointers, *infos;
    const size_t *sizes[3];
};

typedef cl_int (*record_function)(void *, cl_command_queue, const void *, cl_kernel, cl_uint,
                                  const size_t *, const size_t *, const size_t *, cl_uint,
                                  const void *, void *, void **);
typedef cl_int (*run_function)(cl_uint, void *, void *, cl_uint, const cl_event *, cl_event *);
typedef cl_int (*old_update_function)(void *, const void *);
typedef cl_int (*new_update_function)(void *, cl_uint, const cl_uint *, const void **);
typedef void *(*remap_function)(void *, cl_bool, cl_uint, const cl_command_queue *, cl_uint,
                                void *const *, void **, cl_int *);

static cl_version update_version(void)
{
    return extension_version("cl_khr_command_buffer_mutable_dispatch");
}

/* PoCL 7.1 updates only a launch whose properties allow it, and crashes on recording those. */
static bool can_update(void)
{
    return update_version() && on_test_driver();
}

/* A finalized launch on `values`, whose kernel is released. With `command` it is mutable. */
static void *record_launch(cl_mem values, void **command, bool is_marked)
{
    create_commands_function create = extension_function("clCreateCommandBufferKHR");
    record_function record = extension_function("clCommandNDRangeKernelKHR");
    cl_ulong mutable[] = {COMMAND_BUFFER_FLAGS, COMMAND_BUFFER_MUTABLE, 0};
    void *commands = create(1, &queue, command ? mutable : NULL, NULL);
    cl_kernel kernel = make_kernel(values);
    if (is_marked)
        BAD_MARK("other");
    OK(record(commands, NULL, NULL, kernel, 1, NULL, &(size_t){4}, NULL, 0, NULL, NULL, command));
    /* PoCL 3.1 would run the launch with this later argument. */
    if (on_test_driver())
        OK(clSetKernelArg(kernel, 0, sizeof values, &(cl_mem){NULL}));
    OK(clReleaseKernel(kernel));
    OK(((handle_function)extension_function("clFinalizeCommandBufferKHR"))(commands));
    return commands;
}

static cl_int update(void *commands, struct config config)
{
    void *function = extension_function("clUpdateMutableCommandsKHR");
    if (update_version() >= CL_MAKE_VERSION(0, 9, 2))
        return ((new_update_function)function)(commands, 1, &(cl_uint){0},
                                               &(const void *){&config});
    struct {
        cl_uint type;
        const void *next;
        struct config config;
    } dispatch = {1, NULL, config};
    struct {
        cl_uint type;
        const void *next;
        cl_uint count;
        const void *list;
    } base = {0, NULL, 1, &dispatch};
    return ((old_update_function)function)(commands, &base);
}

static cl_int update_buffer(void *commands, void *command, cl_mem values)
{
    struct new_argument argument = {0, sizeof values, &values};
    return update(commands, (struct config){command, 1, .arguments = &argument});
}

static void run_and_release(void *commands)
{
    run_function run = extension_function("clEnqueueCommandBufferKHR");
    BAD_MARK("used");
    TRY(run(0, NULL, commands, 0, NULL, NULL), CL_INVALID_KERNEL_ARGS);
    OK(clFinish(queue));
    OK(((handle_function)extension_function("clReleaseCommandBufferKHR"))(commands));
}

TWINS(run_a_recorded_launch_with_a_released_argument)
{
    REQUIRE(extension_version("cl_khr_command_buffer"));
    cl_mem buffer = make_buffer();
    void *commands = record_launch(buffer, NULL, true);
    if (!fixed)
        OK(clReleaseMemObject(buffer));
    run_and_release(commands);
    BAD_EXPECT("stale-argument", "buffer", "clEnqueueCommandBufferKHR", 1, BUFFER_BYTES);
    if (fixed)
        OK(clReleaseMemObject(buffer));
}

TWINS(release_the_argument_that_an_update_gave)
{
    REQUIRE(can_update());
    cl_mem before = make_buffer(), after = make_buffer();
    void *command, *commands = record_launch(before, &command, true);
    OK(update_buffer(commands, command, after));
    BAD_MARK("released");
    OK(clReleaseMemObject(fixed ? before : after));
    run_and_release(commands);
    BAD_EXPECT("stale-argument", "buffer", "clEnqueueCommandBufferKHR", 1, BUFFER_BYTES);
    OK(clReleaseMemObject(fixed ? after : before));
}

TWINS(update_with_a_released_buffer)
{
    REQUIRE(can_update());
    cl_mem kept = make_buffer(), gone = make_buffer();
    void *command, *commands = record_launch(kept, &command, false);
    BAD_MARK("released");
    OK(clReleaseMemObject(gone));
    TRY(update_buffer(commands, command, fixed ? kept : gone), CL_INVALID_MEM_OBJECT);
    BAD_EXPECT("use-after-release", "buffer", "clUpdateMutableCommandsKHR", 1, BUFFER_BYTES);
    OK(((handle_function)extension_function("clReleaseCommandBufferKHR"))(commands));
    OK(clReleaseMemObject(kept));
}

TWINS(free_svm_that_an_update_gave_to_a_remapped_launch)
{
    REQUIRE(can_update());
    remap_function remap = extension_function("clRemapCommandBufferKHR");
    cl_mem buffer = make_buffer();
    char *bytes = make_svm(context);
    void *first, *command, *original = record_launch(buffer, &first, true);
    void *commands = remap(original, CL_TRUE, 1, &queue, 1, &first, &command, NULL);
    OK(((handle_function)extension_function("clReleaseCommandBufferKHR"))(original));
    struct new_argument pointer = {0, 0, bytes + 8};
    OK(update(commands, (struct config){command, .pointer_count = 1, .pointers = &pointer}));
    OK(clReleaseMemObject(buffer));
    if (!fixed)
        clSVMFree(context, bytes);
    run_and_release(commands);
    BAD_EXPECT("stale-argument", "svm", "clEnqueueCommandBufferKHR", 1, SVM_BYTES);
    if (fixed)
        clSVMFree(context, bytes);
}

TWINS(free_svm_that_an_update_declared)
{
    REQUIRE(can_update());
    cl_mem buffer = make_buffer();
    char *bytes = make_svm(context);
    void *command, *commands = record_launch(buffer, &command, false);
    struct new_argument info = {CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof bytes, &bytes};
    OK(update(commands, (struct config){command, .info_count = 1, .infos = &info}));
    info.size = 0;
    if (fixed)
        OK(update(commands, (struct config){command, .info_count = 1, .infos = &info}));
    BAD_MARK("released");
    clSVMFree(context, bytes);
    run_and_release(commands);
    BAD_EXPECT("stale-argument", "svm", "clEnqueueCommandBufferKHR", 1, SVM_BYTES);
    OK(clReleaseMemObject(buffer));
}
