/* What the tests of the wrappers share. */
#include "tests/intercept/fixture.h"

#include <fcntl.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "core/ledger/layout.h"

cl_platform_id platform;
cl_device_id device;
cl_context context;
cl_command_queue queue;
unsigned findings[CLT_FINDING_COUNT];

static void count_finding(const clt_finding_event *event, void *user)
{
    (void)user;
    findings[event->id]++;
}

void configure(enum driver driver, const char *options)
{
    driver_select(driver);
    setenv("CLTRACK_OPTIONS", text_format("log-path=/dev/null:%s", options), 1);
}

void use_layer(void)
{
    setenv("OPENCL_LAYERS", library_path(), 1);
}

void start(enum driver driver, const char *options)
{
    char *layers = getenv("OPENCL_LAYERS");
    layers = layers ? text_format("%s", layers) : NULL;
    configure(driver, options);
    if (layers)
        setenv("OPENCL_LAYERS", layers, 1);
    OK(clGetPlatformIDs(1, &platform, NULL));
    cr_assert(clt_on_finding(count_finding, NULL, NULL));
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    cr_assert(queue);
}

void *fetch(const char *name)
{
    void *function = clGetExtensionFunctionAddressForPlatform(platform, name);
    cr_assert(function, "the driver lacks %s", name);
    return function;
}

cl_mem new_buffer(size_t size)
{
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, NULL);
    cr_assert(buffer);
    return buffer;
}

cl_kernel new_kernel(cl_program *program)
{
    const char *source = "kernel void k(global int *x) { *x = 1; }";
    *program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    OK(clBuildProgram(*program, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel = clCreateKernel(*program, "k", NULL);
    cr_assert(kernel);
    return kernel;
}

clt_object_info info_of(const void *handle)
{
    clt_object_info info = {.size = sizeof info};
    clt_lookup(handle, &info);
    return info;
}

unsigned all_findings(void)
{
    unsigned sum = 0;
    for (int id = 0; id < CLT_FINDING_COUNT; id++)
        sum += findings[id];
    return sum;
}

char *copy_file(const char *path, const char *name)
{
    char *copy = scratch_path(name);
    int from = open(path, O_RDONLY);
    int to = open(copy, O_WRONLY | O_CREAT, 0700);
    cr_assert_gt(sendfile(to, from, NULL, 1 << 30), 0, "cannot copy %s", path);
    close(from);
    close(to);
    return copy;
}

unsigned ledger_gaps(void)
{
    for (int descriptor = 0; descriptor < 2048; descriptor++) {
        char path[32];
        char target[64] = "";
        struct clt_ledger_header header;
        snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
        if (readlink(path, target, sizeof target - 1) > 0 && strstr(target, CLT_LEDGER_NAME) &&
            pread(descriptor, &header, sizeof header, sizeof(struct clt_block)) == sizeof header)
            return header.gaps;
    }
    cr_assert_fail("this process has no ledger");
    return 0;
}
