/* Objects of two contexts in one call. */
#include "tests/programs/twins/twins.h"

typedef cl_int (*copy_function)(cl_command_queue, cl_bool, void *, const void *, size_t, cl_uint,
                                const cl_event *, cl_event *);

TWINS(read_a_buffer_of_another_context)
{
    BAD_MARK("context");
    cl_context second = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    BAD_MARK("other_context");
    cl_context third = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    BAD_MARK("created");
    cl_mem buffer = clCreateBuffer(second, CL_MEM_READ_WRITE, 64, NULL, NULL);
    BAD_MARK("other");
    cl_command_queue reader = clCreateCommandQueue(fixed ? second : third, device, 0, NULL);
    int value;
    BAD_MARK("used");
    cl_int status = clEnqueueReadBuffer(reader, buffer, CL_TRUE, 0, 4, &value, 0, NULL, NULL);
    BAD_EXPECT("context-mismatch", "buffer", "clEnqueueReadBuffer", 1, 64);
    TRY(status, CL_INVALID_CONTEXT);
    OK(clReleaseCommandQueue(reader));
    OK(clReleaseMemObject(buffer));
    OK(clReleaseContext(second));
    OK(clReleaseContext(third));
}

TWINS(wait_for_events_of_two_contexts)
{
    cl_context second = make_context();
    cl_event events[] = {make_event(queue), clCreateUserEvent(fixed ? context : second, NULL)};
    OK(clSetUserEventStatus(events[1], CL_COMPLETE));
    BAD_MARK("used");
    TRY(clWaitForEvents(2, events), CL_INVALID_CONTEXT);
    BAD_EXPECT("context-mismatch", "event", "clWaitForEvents", 1, 0);
    cl_mem buffer = make_buffer();
    BAD_MARK("used");
    cl_int status = clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 1, "", 1, &events[1], NULL);
    BAD_EXPECT("context-mismatch", "event", "clEnqueueWriteBuffer", 1, 0);
    TRY(status, CL_INVALID_CONTEXT);
    OK(clReleaseMemObject(buffer));
    OK(clFinish(queue));
    OK(clReleaseEvent(events[0]));
    OK(clReleaseEvent(events[1]));
    OK(clReleaseContext(second));
}

TWINS(launch_on_a_queue_of_another_context)
{
    REQUIRE(shared_program());
    cl_context second = make_context();
    cl_command_queue runner = clCreateCommandQueue(fixed ? context : second, device, 0, NULL);
    cl_mem buffer = make_buffer();
    cl_kernel kernel = make_kernel(buffer);
    BAD_MARK("used");
    cl_int status = clEnqueueNDRangeKernel(runner, kernel, 1, NULL, &(size_t){4}, NULL, 0, 0, NULL);
    BAD_EXPECT("context-mismatch", "kernel", "clEnqueueNDRangeKernel", 1, 0);
    TRY(status, CL_INVALID_CONTEXT);
    OK(clFinish(runner));
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(buffer));
    OK(clReleaseCommandQueue(runner));
    OK(clReleaseContext(second));
}

TWINS(set_a_buffer_of_another_context)
{
    REQUIRE(shared_program() && has_version(120));
    cl_context second = make_context();
    cl_mem buffer = clCreateBuffer(fixed ? context : second, 0, BUFFER_BYTES, NULL, NULL);
    cl_mem part = make_sub_buffer(buffer);
    cl_kernel kernel = make_idle_kernel();
    for (int i = 0; i < 2; i++) {
        if (i == 0)
            BAD_MARK("used");
        TRY(clSetKernelArg(kernel, 0, sizeof part, &part), CL_INVALID_CONTEXT);
    }
    BAD_EXPECT("context-mismatch", "sub-buffer", "clSetKernelArg", 2, BUFFER_BYTES / 2);
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(part));
    OK(clReleaseMemObject(buffer));
    OK(clReleaseContext(second));
}

TWINS(use_svm_of_another_context)
{
    REQUIRE(has_svm());
    cl_context second = make_context(), owner = fixed ? context : second;
    char *bytes = make_svm(owner), host[8];
    BAD_MARK("used");
    TRY(clEnqueueSVMMemFill(queue, bytes + 8, "x", 1, 8, 0, NULL, NULL), CL_INVALID_CONTEXT);
    BAD_EXPECT("context-mismatch", "svm", "clEnqueueSVMMemFill", 1, SVM_BYTES);
    BAD_MARK("used");
    TRY(clEnqueueSVMMemcpy(queue, CL_TRUE, host, bytes + 8, 8, 0, NULL, NULL), CL_INVALID_CONTEXT);
    BAD_EXPECT("context-mismatch", "svm", "clEnqueueSVMMemcpy", 1, SVM_BYTES);
    OK(clFinish(queue));
    clSVMFree(owner, bytes);
    OK(clReleaseContext(second));
}

/* It is only a note on a device that takes any pointer, so no other driver is given it. */
TWINS(give_a_kernel_svm_of_another_context)
{
    REQUIRE(has_svm() && (fixed || on_test_driver()));
    cl_context second = make_context(), owner = fixed ? context : second;
    char *bytes = make_svm(owner);
    cl_kernel kernel = make_idle_kernel();
    BAD_MARK("used");
    TRY(clSetKernelArgSVMPointer(kernel, 0, bytes + 8), CL_INVALID_CONTEXT);
    BAD_EXPECT("context-mismatch", "svm", "clSetKernelArgSVMPointer", 1, SVM_BYTES);
    BAD_MARK("used");
    TRY(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, 8, &bytes), CL_INVALID_CONTEXT);
    BAD_EXPECT("context-mismatch", "svm", "clSetKernelExecInfo", 1, SVM_BYTES);
    OK(clReleaseKernel(kernel));
    clSVMFree(owner, bytes);
    OK(clReleaseContext(second));
}

TWINS(free_svm_through_another_context)
{
    REQUIRE(has_svm());
    cl_context second = make_context(), owner = fixed ? context : second;
    void *first = make_svm(owner), *last = make_svm(owner);
    BAD_MARK("used");
    clSVMFree(context, first);
    BAD_EXPECT("context-mismatch", "svm", "clSVMFree", 1, SVM_BYTES);
    BAD_MARK("used");
    cl_int status = clEnqueueSVMFree(queue, 1, &last, NULL, NULL, 0, NULL, NULL);
    BAD_EXPECT("context-mismatch", "svm", "clEnqueueSVMFree", 1, SVM_BYTES);
    TRY(status, CL_INVALID_CONTEXT);
    OK(clFinish(queue));
    if (status != CL_SUCCESS) {
        clSVMFree(owner, first);
        clSVMFree(owner, last);
    }
    OK(clReleaseContext(second));
}

CORRECT(use_memory_of_another_context_as_host_memory)
{
    REQUIRE(has_svm());
    cl_context second = make_context();
    cl_command_queue mapper = clCreateCommandQueue(second, device, 0, NULL);
    char *bytes = make_svm(second);
    cl_mem buffer = make_buffer();
    OK(clEnqueueSVMMap(mapper, CL_TRUE, CL_MAP_WRITE, bytes, SVM_BYTES, 0, NULL, NULL));
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 64, bytes, 0, NULL, NULL));
    OK(clEnqueueSVMUnmap(mapper, bytes, 0, NULL, NULL));
    OK(clFinish(mapper));
    OK(clReleaseMemObject(buffer));
    clSVMFree(second, bytes);
    OK(clReleaseCommandQueue(mapper));
    OK(clReleaseContext(second));
}

/* Host USM may be good in any context, so this is a note, and is never refused. */
TWINS(copy_usm_of_another_context)
{
    REQUIRE(extension_version("cl_intel_unified_shared_memory") && (fixed || on_test_driver()));
    allocate_host_function allocate = extension_function("clHostMemAllocINTEL");
    copy_function copy = extension_function("clEnqueueMemcpyINTEL");
    cl_context second = make_context(), owner = fixed ? context : second;
    void *bytes = allocate(owner, NULL, 64, 0, NULL);
    BAD_MARK("used");
    OK(copy(queue, CL_TRUE, bytes, "1234567", 8, 0, NULL, NULL));
    BAD_EXPECT("context-mismatch", "usm", "clEnqueueMemcpyINTEL", 1, 64);
    OK(((free_function)extension_function("clMemFreeINTEL"))(owner, bytes));
    OK(clReleaseContext(second));
}
