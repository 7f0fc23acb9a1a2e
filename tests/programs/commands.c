/* The objects that each scenario about the order of commands starts from. */
#include "tests/programs/commands.h"

cl_command_queue second;
cl_mem buffer;
cl_event event;
char host[BUFFER_BYTES] __attribute__((aligned(4096)));

static cl_event gate;

bool begin(cl_command_queue_properties properties)
{
    cl_command_queue_properties offered = 0;
    OK(clGetDeviceInfo(device, CL_DEVICE_QUEUE_PROPERTIES, sizeof offered, &offered, NULL));
    if (properties & ~offered)
        return false;
    second = clCreateCommandQueue(context, device, properties, NULL);
    buffer = make_buffer();
    event = NULL;
    if (getenv("SHARE_ATOMICS"))
        clSVMFree(context, make_svm(CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS));
    return true;
}

void end(void)
{
    OK(clFlush(second));
    OK(clFinish(queue));
    OK(clFinish(second));
    if (event)
        OK(clReleaseEvent(event));
    if (buffer)
        OK(clReleaseMemObject(buffer));
    OK(clReleaseCommandQueue(second));
}

void close_gate(cl_command_queue on)
{
    gate = clCreateUserEvent(context, NULL);
    OK(clEnqueueBarrierWithWaitList(on, AFTER(gate), NULL));
}

void open_gate(void)
{
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clReleaseEvent(gate));
}

cl_mem make_part(size_t origin, size_t size)
{
    cl_buffer_region region = {origin, size};
    cl_mem part = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    CHECK(part != NULL);
    return part;
}

void *make_svm(cl_svm_mem_flags flags)
{
    void *pointer = clSVMAlloc(context, CL_MEM_READ_WRITE | flags, BUFFER_BYTES, 0);
    CHECK(pointer != NULL);
    return pointer;
}

cl_kernel make_svm_kernel(void *values)
{
    cl_kernel kernel = clCreateKernel(shared_program(), "idle", NULL);
    OK(clSetKernelArgSVMPointer(kernel, 0, values));
    return kernel;
}
