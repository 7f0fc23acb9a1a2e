/* Scenarios for plug-ins to watch and for traces to record. */
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>

#include "tests/programs/program.h"

#define THREADS 4
#define ROUNDS 10000
#define LONG_SOURCE_SIZE 300000

static char **arguments;

static cl_device_id find_device(void)
{
    cl_platform_id platform;
    cl_device_id device;
    OK(clGetPlatformIDs(1, &platform, NULL));
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    return device;
}

static cl_context open_context(void)
{
    cl_device_id device = find_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    CHECK(context);
    return context;
}

static cl_mem make_buffer(cl_context context, size_t size)
{
    cl_int error;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, &error);
    OK(error);
    return buffer;
}

static void leak(void)
{
    cl_context context = open_context();
    make_buffer(context, 4096);
    OK(clReleaseContext(context));
}

/* These are there under the command, where cltrack stands in for the loader. */
static void annotate(cl_mem named, cl_mem ignored)
{
    cl_int (*set_name)(const void *, const char *) = dlsym(RTLD_DEFAULT, "clt_set_name");
    cl_int (*ignore)(const void *) = dlsym(RTLD_DEFAULT, "clt_ignore");
    CHECK(set_name && ignore);
    OK(set_name(named, "tile <1>"));
    OK(ignore(ignored));
}

static void launch_and_leak_the_event(cl_context context, cl_command_queue queue, cl_mem buffer)
{
    const char *sources[] = {"kernel void fill(global int *out, int value)and no more",
                             "\n{ out[get_global_id(0)] = value; }"};
    const size_t lengths[] = {strlen(sources[0]) - strlen("and no more"), 0};
    cl_program program = clCreateProgramWithSource(context, 2, sources, lengths, NULL);
    OK(clBuildProgram(program, 0, NULL, "-DUNUSED=1", NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "fill", NULL);
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    OK(clSetKernelArg(kernel, 1, sizeof(cl_int), &(cl_int){-7}));
    cl_event event;
    OK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, (size_t[]){8, 2}, NULL, 0, NULL, &event));
    OK(clWaitForEvents(1, &event));
    OK(clReleaseKernel(kernel));
    OK(clReleaseProgram(program));
}

/* Most shapes of argument, leaks that keep others alive, and misuse. Run with on-misuse=refuse. */
static void tour(void)
{
    cl_device_id device = find_device();
    cl_device_id part;
    const cl_device_partition_property one[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 0, 0};
    OK(clCreateSubDevices(device, one, 1, &part, NULL));
    CHECK(clCreateContext(NULL, 1, &part, NULL, NULL, NULL));
    OK(clReleaseDevice(part));

    cl_context context = open_context();
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem volume = make_buffer(context, 65536);
    cl_mem tile = clCreateSubBuffer(volume, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                    &(cl_buffer_region){4096, 128}, NULL);
    annotate(tile, make_buffer(context, 32));
    OK(clRetainMemObject(tile));
    OK(clRetainMemObject(tile));
    launch_and_leak_the_event(context, queue, volume);

    char rows[32];
    const size_t origin[3] = {0}, region[3] = {16, 2, 1};
    OK(clEnqueueReadBufferRect(queue, volume, CL_TRUE, origin, origin, region, 0, 0, 0, 0, rows, 0,
                               NULL, NULL));
    CHECK(clEnqueueMapBuffer(queue, tile, CL_TRUE, CL_MAP_READ, 0, 64, 0, NULL, NULL, NULL));
    CHECK(!clCreateBuffer(context, CL_MEM_READ_WRITE, 0, NULL, NULL));

    cl_mem scratch = make_buffer(context, 1 << 20);
    for (int i = 0; i < 3; i++)
        clReleaseMemObject(scratch);
    clFinish((cl_command_queue)context);
    OK(clReleaseMemObject(volume));
    OK(clReleaseCommandQueue(queue));
    OK(clReleaseContext(context));
}

static void killed(void)
{
    tour();
    raise(SIGKILL);
}

/* Three processes that each leak: this one, a forked child, and a child that runs anew. */
static void family(void)
{
    leak();
    for (int child = 0; child < 2; child++) {
        pid_t pid = fork();
        if (pid == 0 && child == 0) {
            leak();
            exit(0);
        }
        if (pid == 0)
            CHECK(execl(arguments[0], arguments[0], "leak", NULL) == 0);
        CHECK(waitpid(pid, NULL, 0) == pid);
    }
}

/* The second argument is the path of late_releaser. */
static void late(void)
{
    cl_context context = open_context();
    cl_mem *buffer = dlsym(dlopen(arguments[2], RTLD_NOW), "late_buffer");
    CHECK(buffer);
    *buffer = make_buffer(context, 64);
    OK(clReleaseContext(context));
}

static void on_threads(void *(*work)(void *))
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, work, NULL) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void *open_and_close(void *unused)
{
    OK(clReleaseContext(open_context()));
    return unused;
}

static void rush(void)
{
    on_threads(open_and_close);
}

static void *churn(void *unused)
{
    cl_context context = open_context();
    for (int round = 0; round < ROUNDS; round++)
        OK(clReleaseMemObject(make_buffer(context, 64)));
    OK(clReleaseContext(context));
    return unused;
}

static void flood(void)
{
    on_threads(churn);
}

static void long_source(void)
{
    static char source[LONG_SOURCE_SIZE];
    memset(source, ' ', sizeof source);
    cl_context context = open_context();
    OK(clReleaseProgram(clCreateProgramWithSource(context, 1, &(const char *){source},
                                                  &(size_t){sizeof source}, NULL)));
    OK(clReleaseContext(context));
}

/* Leaks at a steady pace, for long enough to count as growth. */
static void grow(void)
{
    cl_context context = open_context();
    for (int round = 0; round < 60; round++) {
        make_buffer(context, 1024);
        usleep(20000);
    }
    OK(clReleaseContext(context));
}

/* Leaks once, and again when its input ends. */
static void pause_between(void)
{
    leak();
    dprintf(STDOUT_FILENO, "paused\n");
    while (getchar() != EOF)
        continue;
    leak();
}

int main(int argc, char **argv)
{
    static const struct scenario scenarios[] = {
        {"leak", leak},
        {"tour", tour},
        {"killed", killed},
        {"family", family},
        {"late", late},
        {"rush", rush},
        {"long", long_source},
        {"flood", flood},
        {"grow", grow},
        {"pause", pause_between},
        {0},
    };
    arguments = argv;
    CHECK(argc > 1);
    run_scenario(scenarios, argv[1]);
    return 0;
}
