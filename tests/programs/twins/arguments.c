/* Kernel arguments of the wrong kind, freed ones behind pointers, and handles in property lists. */
#include "tests/programs/twins/twins.h"

#define DEVICE_HANDLE_LIST 0x2051
#define EXPORT_HANDLE_TYPES 0x203F
#define SEMAPHORE_DEVICES 0x2053

static cl_sampler make_sampler(void)
{
    return clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, NULL);
}

/* Of a program of its own, which the kernel keeps alive. */
static cl_kernel build_kernel(const char *source, const char *options)
{
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    OK(clBuildProgram(program, 1, &device, options, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "run", NULL);
    OK(clReleaseProgram(program));
    return kernel;
}

TWINS(set_a_sampler_for_a_buffer)
{
    REQUIRE(shared_program() && has_version(120) && has_images());
    cl_kernel kernel = make_idle_kernel();
    cl_mem buffer = make_buffer();
    cl_sampler sampler = make_sampler();
    const void *value = fixed ? (void *)&buffer : &sampler;
    BAD_MARK("used");
    TRY(clSetKernelArg(kernel, 0, sizeof buffer, value), CL_INVALID_MEM_OBJECT);
    BAD_EXPECT("wrong-kind", "sampler", "clSetKernelArg", 1, 0);
    OK(clReleaseKernel(kernel));
    OK(clReleaseSampler(sampler));
    OK(clReleaseMemObject(buffer));
}

TWINS(set_a_buffer_for_other_kinds)
{
    REQUIRE(on_test_driver() && has_pipes());
    cl_kernel kernel = build_kernel("kernel void run(image2d_t a, sampler_t b, pipe int c) {}", "");
    cl_mem buffer = make_buffer(), image = make_image();
    cl_mem pipe = clCreatePipe(context, 0, 4, 4, NULL, NULL);
    cl_sampler sampler = make_sampler();
    BAD_MARK("used");
    TRY(clSetKernelArg(kernel, 0, 8, fixed ? &image : &buffer), CL_INVALID_MEM_OBJECT);
    BAD_EXPECT("wrong-kind", "buffer", "clSetKernelArg", 1, BUFFER_BYTES);
    BAD_MARK("used");
    TRY(clSetKernelArg(kernel, 1, 8, fixed ? (void *)&sampler : &buffer), CL_INVALID_SAMPLER);
    BAD_EXPECT("wrong-kind", "buffer", "clSetKernelArg", 1, BUFFER_BYTES);
    BAD_MARK("used");
    TRY(clSetKernelArg(kernel, 2, 8, fixed ? &pipe : &buffer), CL_INVALID_MEM_OBJECT);
    BAD_EXPECT("wrong-kind", "buffer", "clSetKernelArg", 1, BUFFER_BYTES);
    OK(clReleaseKernel(kernel));
    OK(clReleaseSampler(sampler));
    OK(clReleaseMemObject(pipe));
    OK(clReleaseMemObject(image));
    OK(clReleaseMemObject(buffer));
}

TWINS(set_pointers_and_handles_by_each_others_call)
{
    REQUIRE(has_svm());
    cl_kernel kernel = make_idle_kernel();
    cl_mem buffer = make_buffer();
    char *bytes = make_svm(context), *inside = bytes + 128;
    OK(clSetKernelArgSVMPointer(kernel, 0, bytes));
    BAD_MARK("used");
    TRY(clSetKernelArg(kernel, 0, 8, fixed ? (void *)&buffer : &bytes), CL_INVALID_MEM_OBJECT);
    BAD_EXPECT("wrong-kind", "svm", "clSetKernelArg", 1, SVM_BYTES);
    BAD_MARK("used");
    TRY(clSetKernelArg(kernel, 0, 8, fixed ? (void *)&buffer : &inside), CL_INVALID_MEM_OBJECT);
    BAD_EXPECT("wrong-kind", "svm", "clSetKernelArg", 1, SVM_BYTES);
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    BAD_MARK("used");
    TRY(clSetKernelArgSVMPointer(kernel, 0, fixed ? (void *)bytes : buffer), CL_INVALID_ARG_VALUE);
    BAD_EXPECT("wrong-kind", "buffer", "clSetKernelArgSVMPointer", 1, BUFFER_BYTES);
    OK(clReleaseKernel(kernel));
    clSVMFree(context, bytes);
    OK(clReleaseMemObject(buffer));
}

CORRECT(pass_handles_and_pointers_as_numbers)
{
    REQUIRE(shared_program() && has_version(120));
    cl_context second = make_context();
    cl_mem buffer = make_buffer(), foreign = clCreateBuffer(second, 0, 64, NULL, NULL);
    char *bytes = has_svm() ? make_svm(second) : NULL;
    cl_kernel kernel = make_kernel(buffer);
    const void *numbers[] = {bytes, second, queue, foreign};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        OK(clSetKernelArg(kernel, 1, sizeof(cl_ulong), &numbers[i]));
    OK(clReleaseMemObject(foreign));
    OK(launch(kernel));
    OK(clReleaseKernel(kernel));
    if (bytes)
        clSVMFree(second, bytes);
    OK(clReleaseMemObject(buffer));
    OK(clReleaseContext(second));
}

/* The argument may be a number, so the wrong kind is nothing, and the wrong context a note. */
TWINS(set_arguments_of_which_the_driver_tells_nothing)
{
    REQUIRE(on_test_driver());
    cl_kernel kernel = build_kernel("kernel void run(ulong number) {}", "-DX=1");
    cl_context second = make_context();
    cl_mem buffer = clCreateBuffer(fixed ? context : second, 0, 64, NULL, NULL);
    OK(clSetKernelArg(kernel, 0, sizeof second, &second));
    BAD_MARK("used");
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    BAD_EXPECT("context-mismatch", "buffer", "clSetKernelArg", 1, 64);
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(buffer));
    OK(clReleaseContext(second));
}

TWINS(launch_with_a_pointer_into_freed_svm)
{
    REQUIRE(has_svm());
    cl_mem buffer = make_buffer();
    cl_kernel kernel = make_kernel(buffer);
    char *bytes = make_svm(context), *kept = make_svm(context);
    OK(clSetKernelArgSVMPointer(kernel, 0, bytes + 256));
    BAD_MARK("released");
    clSVMFree(context, bytes);
    if (fixed)
        OK(clSetKernelArgSVMPointer(kernel, 0, kept + 256));
    TRY(launch(kernel), CL_INVALID_KERNEL_ARGS);
    BAD_EXPECT("stale-argument", "svm", "clEnqueueNDRangeKernel", 1, SVM_BYTES);
    OK(clReleaseKernel(kernel));
    clSVMFree(context, kept);
    OK(clReleaseMemObject(buffer));
}

TWINS(launch_with_freed_svm_in_execution_info)
{
    REQUIRE(has_svm());
    cl_mem buffer = make_buffer();
    cl_kernel kernel = make_kernel(buffer);
    char *all[40];
    for (size_t i = 0; i < 40; i++)
        all[i] = make_svm(context);
    all[39] += 8;
    BAD_MARK("other");
    OK(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof all, all));
    if (fixed)
        OK(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof *all, all));
    cl_kernel clone = on_test_driver() ? clCloneKernel(kernel, NULL) : NULL;
    BAD_MARK("released");
    clSVMFree(context, all[39] - 8);
    TRY(launch(clone ? clone : kernel), CL_INVALID_KERNEL_ARGS);
    BAD_EXPECT("stale-argument", "svm", "clEnqueueNDRangeKernel", 1, SVM_BYTES);
    if (clone)
        OK(clReleaseKernel(clone));
    OK(clReleaseKernel(kernel));
    for (size_t i = 0; i < 39; i++)
        clSVMFree(context, all[i]);
    OK(clReleaseMemObject(buffer));
}

static cl_ulong device_to_name(void)
{
    cl_device_id part = make_sub_device();
    OK(clReleaseDevice(part));
    return (uintptr_t)(fixed ? device : part);
}

TWINS(name_a_released_device_for_a_buffer)
{
    REQUIRE(on_test_driver() && has_version(300));
    cl_ulong list[] = {DEVICE_HANDLE_LIST, (uintptr_t)device, device_to_name(), 0, 0};
    cl_int status;
    BAD_MARK("used");
    cl_mem buffer = clCreateBufferWithProperties(context, list, 0, 64, NULL, &status);
    BAD_EXPECT("use-after-release", "sub-device", "clCreateBufferWithProperties", 1, 0);
    TRY(status, CL_INVALID_DEVICE);
    if (buffer)
        OK(clReleaseMemObject(buffer));
}

TWINS(name_a_released_device_after_another_list)
{
    REQUIRE(on_test_driver() && has_version(300));
    create_semaphore_function create = extension_function("clCreateSemaphoreWithPropertiesKHR");
    cl_ulong list[] = {EXPORT_HANDLE_TYPES, 1, 0, SEMAPHORE_DEVICES, device_to_name(), 0, 0};
    cl_int status;
    BAD_MARK("used");
    void *semaphore = create(context, list, &status);
    BAD_EXPECT("use-after-release", "sub-device", "clCreateSemaphoreWithPropertiesKHR", 1, 0);
    TRY(status, CL_INVALID_DEVICE);
    if (semaphore)
        OK(((handle_function)extension_function("clReleaseSemaphoreKHR"))(semaphore));
}
