/* The objects that most scenarios start from. No call here is newer than the platform. */
#include "tests/programs/fixture.h"

#include <CL/cl_icd.h>
#include <errno.h>
#include <semaphore.h>

cl_platform_id platform;
cl_device_id device;
cl_context context;
cl_command_queue queue;

const char *kernel_source = "kernel void add(global int *values, ulong amount)\n"
                            "{ values[get_global_id(0)] += (int)amount; }\n"
                            "kernel void idle(global int *values) {}\n";

static cl_program program;
static sem_t done;

void fixture_open(void)
{
    cl_platform_id platforms[8];
    cl_uint count = 0;
    OK(clGetPlatformIDs(8, platforms, &count));
    device = NULL;
    for (cl_uint i = 0; i < count && i < 8 && !device; i++) {
        platform = platforms[i];
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    }
    CHECK(device != NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    CHECK(context && queue);
    program = NULL;
    sem_init(&done, 0, 0);
}

void fixture_close(void)
{
    OK(clFinish(queue));
    if (program)
        OK(clReleaseProgram(program));
    OK(clReleaseCommandQueue(queue));
    OK(clReleaseContext(context));
}

int fixture_main(const struct scenario *scenarios, char **argv)
{
    fixture_open();
    run_scenarios(scenarios, argv + 1);
    fixture_close();
    return 0;
}

bool on_platform(const char *part)
{
    char name[256];
    OK(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL));
    return strstr(name, part);
}

bool on_test_driver(void)
{
    return on_platform("Test platform");
}

bool has_version(unsigned version)
{
    char text[256];
    OK(clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof text, text, NULL));
    const char *number = text + strlen("OpenCL ");
    return (number[0] - '0') * 100U + (number[2] - '0') * 10U >= version;
}

static cl_uint device_number(cl_device_info name, unsigned since)
{
    cl_uint value = 0;
    if (has_version(since))
        clGetDeviceInfo(device, name, sizeof value, &value, NULL);
    return value;
}

bool has_images(void)
{
    return device_number(CL_DEVICE_IMAGE_SUPPORT, 100);
}

bool has_pipes(void)
{
    return device_number(CL_DEVICE_PIPE_SUPPORT, 300);
}

bool has_sub_devices(void)
{
    return device_number(CL_DEVICE_PARTITION_MAX_SUB_DEVICES, 120) > 1;
}

bool has_device_queues(void)
{
    return device_number(CL_DEVICE_MAX_ON_DEVICE_QUEUES, 200) > 0;
}

static cl_device_svm_capabilities svm_abilities(void)
{
    cl_device_svm_capabilities abilities = 0;
    if (has_version(200))
        clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, sizeof abilities, &abilities, NULL);
    return abilities;
}

bool has_svm(void)
{
    return svm_abilities() & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
}

bool has_fine_svm(void)
{
    return svm_abilities() & CL_DEVICE_SVM_FINE_GRAIN_BUFFER;
}

bool has_system_svm(void)
{
    return svm_abilities() & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM;
}

cl_version extension_version(const char *name)
{
    cl_name_version list[256];
    size_t size = 0;
    if (has_version(300))
        clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, sizeof list, list, &size);
    for (size_t i = 0; i < size / sizeof *list; i++)
        if (strcmp(list[i].name, name) == 0)
            return list[i].version ? list[i].version : 1;
    return 0;
}

void *extension_function(const char *name)
{
    void *function = clGetExtensionFunctionAddressForPlatform(platform, name);
    CHECK(function != NULL);
    return function;
}

cl_mem make_buffer(void)
{
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, BUFFER_BYTES, NULL, NULL);
    CHECK(buffer != NULL);
    return buffer;
}

cl_mem make_buffer_unseen(void)
{
    __typeof__(clCreateBuffer) *create = (*(const cl_icd_dispatch **)context)->clCreateBuffer;
    return create(context, CL_MEM_READ_WRITE, BUFFER_BYTES, NULL, NULL);
}

void release_unseen(cl_mem buffer)
{
    OK((*(const cl_icd_dispatch **)context)->clReleaseMemObject(buffer));
}

cl_mem make_sub_buffer(cl_mem buffer)
{
    cl_buffer_region region = {0, BUFFER_BYTES / 2};
    cl_mem part = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    CHECK(part != NULL);
    return part;
}

cl_mem make_image(void)
{
    cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    cl_mem image = clCreateImage2D(context, CL_MEM_READ_ONLY, &format, 16, 16, 0, NULL, NULL);
    CHECK(image != NULL);
    return image;
}

cl_event make_event(cl_command_queue on)
{
    cl_event event;
    OK(clEnqueueMarker(on, &event));
    OK(clFinish(on));
    return event;
}

cl_device_id make_sub_device(void)
{
    cl_device_partition_property how[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 0, 0};
    cl_device_id part;
    OK(clCreateSubDevices(device, how, 1, &part, NULL));
    return part;
}

cl_program shared_program(void)
{
    if (program)
        return program;
    program = clCreateProgramWithSource(context, 1, &kernel_source, NULL, NULL);
    const char *options = has_version(120) ? "-cl-kernel-arg-info" : "";
    if (clBuildProgram(program, 1, &device, options, NULL, NULL) != CL_SUCCESS) {
        OK(clReleaseProgram(program));
        program = NULL;
    }
    return program;
}

cl_kernel make_kernel(cl_mem values)
{
    cl_kernel kernel = clCreateKernel(shared_program(), "add", NULL);
    OK(clSetKernelArg(kernel, 0, sizeof values, &values));
    OK(clSetKernelArg(kernel, 1, sizeof(cl_ulong), &(cl_ulong){3}));
    return kernel;
}

void *map_buffer(cl_mem buffer)
{
    void *bytes = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, 64, 0, 0, 0, NULL);
    CHECK(bytes != NULL);
    return bytes;
}

cl_int launch(cl_kernel kernel)
{
    cl_int status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){4}, NULL, 0, 0, NULL);
    OK(clFinish(queue));
    return status;
}

void signal_done(void)
{
    sem_post(&done);
}

void wait_until_done(void)
{
    CHECK(TEMP_FAILURE_RETRY(sem_wait(&done)) == 0);
}
