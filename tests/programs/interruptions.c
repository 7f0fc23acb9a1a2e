/* Signals and forks that come while a thread is inside an OpenCL call. For the do-nothing driver.
 */
#include "tests/programs/program.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/wait.h>

#define FORKS 60

static cl_device_id device;
static cl_context context;
static cl_mem buffer;
static atomic_bool stopping;
static pthread_t worker;
static volatile unsigned sink;

static cl_mem make_buffer(void)
{
    return clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
}

static void open_context(void)
{
    cl_platform_id platform;
    OK(clGetPlatformIDs(1, &platform, NULL));
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    buffer = make_buffer();
}

static void close_context(void)
{
    OK(clReleaseMemObject(buffer));
    OK(clReleaseContext(context));
}

/* --- exit() from a signal handler --- */

static void on_alarm(int signal)
{
    (void)signal;
    exit(0); /* NOLINT(bugprone-signal-handler,cert-sig30-c): as programs do */
}

static void use_and_close(void)
{
    for (int i = 0; i < 300; i++)
        OK(clReleaseMemObject(make_buffer()));
    close_context();
    dprintf(STDOUT_FILENO, "closed\n");
}

static void set_alarm(void)
{
    atexit(use_and_close);
    signal(SIGALRM, on_alarm);
    ualarm(2000 + getpid() % 997 * 5, 0);
}

static void exit_while_growing(void)
{
    open_context();
    set_alarm();
    for (;;)
        make_buffer();
}

/* Each `path` gives another stack. */
static __attribute__((noinline)) void descend(unsigned path, int depth)
{
    if (depth == 0) {
        clReleaseMemObject(make_buffer());
    } else if (path & 1) {
        descend(path >> 1, depth - 1);
        sink++;
    } else {
        descend(path >> 1, depth - 1);
        sink += 2;
    }
}

static void exit_among_new_stacks(void)
{
    open_context();
    set_alarm();
    for (unsigned path = 0;; path++)
        descend(path, 20);
}

static void exit_while_reusing(void)
{
    open_context();
    set_alarm();
    for (;;)
        descend(0, 0);
}

/* Writes and launches on a queue and a buffer of its own, for as long as `goes_on` says. */
static void launch_while(bool (*goes_on)(void))
{
    const char *source = "kernel void scale(global float *x) {}";
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "scale", NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem own = make_buffer();
    do {
        OK(clEnqueueWriteBuffer(queue, own, CL_TRUE, 0, 4, source, 0, NULL, NULL));
        OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &own));
        OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL));
    } while (goes_on());
    OK(clFinish(queue));
    OK(clReleaseMemObject(own));
    OK(clReleaseCommandQueue(queue));
    OK(clReleaseKernel(kernel));
    OK(clReleaseProgram(program));
}

static bool is_running(void)
{
    return !stopping;
}

static void launch_once(void)
{
    stopping = true;
    launch_while(is_running);
}

static void exit_while_launching(void)
{
    open_context();
    set_alarm();
    atexit(launch_once);
    launch_while(is_running);
}

/* --- Forks --- */

static void release_in_child(void)
{
    OK(clReleaseMemObject(buffer));
    MARK("created");
    clCreateBuffer(context, CL_MEM_READ_WRITE, 5, NULL, NULL);
}

static void use_around_fork(void)
{
    OK(clReleaseMemObject(make_buffer()));
}

static void await_child(pid_t child)
{
    int status;
    CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

static void calls_in_older_fork_handlers(void)
{
    pthread_atfork(use_around_fork, use_around_fork, release_in_child);
    open_context();
    pid_t child = fork();
    if (child == 0)
        exit(0);
    await_child(child);
    close_context();
}

static void calls_after_a_fork_without_handlers(void)
{
    open_context();
    pid_t (*bare_fork)(void) = (pid_t(*)(void))dlsym(RTLD_DEFAULT, "_Fork");
    REQUIRE(bare_fork);
    pid_t child = bare_fork();
    if (child == 0) {
        release_in_child();
        exit(0);
    }
    await_child(child);
    close_context();
}

static void *call_through(void *library)
{
    void (*call)(void (*)(void)) = (void (*)(void (*)(void)))dlsym(library, "call_back");
    while (!stopping)
        call(use_around_fork);
    return NULL;
}

/* The library has no build id, so each stack through it has the dynamic linker asked. */
static void children_open_libraries(void)
{
    open_context();
    void *library = dlopen(getenv("CALLING_LIBRARY"), RTLD_NOW);
    CHECK(library && pthread_create(&worker, NULL, call_through, library) == 0);
    for (int i = 0; i < FORKS; i++) {
        pid_t child = fork();
        if (child == 0) {
            alarm(20);
            _exit(!dlopen(getenv("OTHER_LIBRARY"), RTLD_NOW));
        }
        await_child(child);
    }
    stopping = true;
    pthread_join(worker, NULL);
    close_context();
}

static void *keep_launching(void *unused)
{
    launch_while(is_running);
    return unused;
}

static void children_launch(void)
{
    open_context();
    pthread_create(&worker, NULL, keep_launching, NULL);
    for (int i = 0; i < 20; i++) {
        pid_t child = fork();
        if (child == 0) {
            alarm(20);
            open_context();
            launch_once();
            close_context();
            exit(0);
        }
        await_child(child);
    }
    stopping = true;
    pthread_join(worker, NULL);
    close_context();
}

int main(int argc, char **argv)
{
    static const struct scenario scenarios[] = {
        SCENARIO(exit_while_growing),
        SCENARIO(exit_among_new_stacks),
        SCENARIO(exit_while_reusing),
        SCENARIO(exit_while_launching),
        SCENARIO(children_launch),
        SCENARIO(calls_in_older_fork_handlers),
        SCENARIO(calls_after_a_fork_without_handlers),
        SCENARIO(children_open_libraries),
        {0},
    };
    CHECK(argc == 2);
    run_scenario(scenarios, argv[1]);
    return 0;
}
