/* Calls that fail for their handles, sizes and flags, and probing that is no finding. */
#include "tests/programs/twins.h"

static char host[BUFFER_BYTES];

static void release_if_made(cl_mem memory)
{
    if (memory)
        OK(clReleaseMemObject(memory));
}

static void probing(void)
{
    cl_device_id found;
    char text[2];
    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CUSTOM, 1, &found, NULL) != CL_SUCCESS ||
          !on_test_driver());
    CHECK(clGetDeviceInfo(device, 0x7fff, 0, NULL, &(size_t){0}) == CL_INVALID_VALUE);
    CHECK(clGetPlatformInfo(platform, CL_PLATFORM_NAME, 1, text, NULL) == CL_INVALID_VALUE);
    cl_event event = clCreateUserEvent(context, NULL);
    if (on_test_driver() || on_platform("Portable"))
        CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof(cl_ulong),
                                      &(cl_ulong){0}, NULL) == CL_PROFILING_INFO_NOT_AVAILABLE);
    OK(clSetUserEventStatus(event, CL_COMPLETE));
    OK(clReleaseEvent(event));
}

TWINS(null_event_in_a_wait_list)
{
    REQUIRE(!on_platform("Oclgrind")); /* which reads through it */
    cl_event events[2] = {make_event(queue)};
    events[1] = fixed ? events[0] : NULL;
    cl_mem buffer = make_buffer();
    MARK("used");
    cl_int status = clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 8, host, 2, events, NULL);
    EXPECT_FAILURE(status, "clEnqueueReadBuffer", CL_INVALID_EVENT_WAIT_LIST,
                   "event_wait_list[1] is NULL");
    OK(clReleaseMemObject(buffer));
    OK(clReleaseEvent(events[0]));
}

TWINS(count_without_a_list)
{
    REQUIRE(!on_platform("Oclgrind")); /* which reads through it */
    cl_mem buffer = make_buffer();
    MARK("used");
    cl_int status = clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 8, host, !fixed, NULL, NULL);
    EXPECT_FAILURE(status, "clEnqueueReadBuffer", CL_INVALID_EVENT_WAIT_LIST,
                   "num_events_in_wait_list is 1, but event_wait_list is NULL");
    OK(clReleaseMemObject(buffer));
}

/* The failure of this call is no second finding. */
static void dead_event_in_a_wait_list(void)
{
    REQUIRE(on_test_driver());
    cl_event events[2] = {make_event(queue), make_event(queue)};
    OK(clReleaseEvent(events[1]));
    MARK("used");
    CHECK(clWaitForEvents(2, events) == CL_INVALID_EVENT);
    CAUSE("it is event_list[1]");
    EXPECT("use-after-release", "event", "clWaitForEvents", 1, 0);
    OK(clReleaseEvent(events[0]));
}

/* The loader reads through the first entry, and real drivers through all. */
static void uninitialised_event_in_a_wait_list(void)
{
    REQUIRE(on_test_driver());
    cl_event events[2] = {make_event(queue), (cl_event)(uintptr_t)0x5a5a5a5a5a5a5a5a};
    MARK("used");
    CHECK(clWaitForEvents(2, events) == CL_INVALID_EVENT);
    CAUSE("it is event_list[1], and 0x5a5a5a5a5a5a5a5a is no address");
    EXPECT("unknown-handle", "event", "clWaitForEvents", 1, 0);
    CAUSE("event_list[1] is 0x5a5a5a5a5a5a5a5a, which is no object that cltrack knows");
    EXPECT("failed-call", "", "clWaitForEvents", 1, 0);
    OK(clReleaseEvent(events[0]));
}

TWINS(wait_for_a_failed_event)
{
    cl_event event = clCreateUserEvent(context, NULL);
    OK(clSetUserEventStatus(event, fixed ? CL_COMPLETE : -7));
    MARK("used");
    cl_int status = clWaitForEvents(1, &event);
    EXPECT_FAILURE(status, "clWaitForEvents", CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                   "entry 0 of the wait list ended with status -7");
    OK(clReleaseEvent(event));
}

TWINS(times_without_profiling)
{
    cl_command_queue own =
        clCreateCommandQueue(context, device, fixed ? CL_QUEUE_PROFILING_ENABLE : 0, NULL);
    REQUIRE(own);
    cl_event event = make_event(own);
    cl_ulong end;
    MARK("used");
    cl_int status = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, 8, &end, NULL);
    EXPECT_FAILURE(status, "clGetEventProfilingInfo", CL_PROFILING_INFO_NOT_AVAILABLE,
                   "made without CL_QUEUE_PROFILING_ENABLE");
    OK(clReleaseEvent(event));
    OK(clReleaseCommandQueue(own));
}

TWINS(empty_buffer_and_its_null_handle)
{
    cl_int status;
    MARK("used");
    cl_mem buffer = clCreateBuffer(context, 0, fixed ? 8 : 0, NULL, &status);
    EXPECT_FAILURE(status, "clCreateBuffer", CL_INVALID_BUFFER_SIZE, "size is 0");
    MARK("used");
    status = clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 8, host, 0, NULL, NULL);
    EXPECT_FAILURE(status, "clEnqueueWriteBuffer", CL_INVALID_MEM_OBJECT,
                   "buffer is NULL, and an earlier clCreateBuffer failed with CL_INVALID_BUFFER");
    MARK("used");
    status = clReleaseMemObject(buffer);
    EXPECT_FAILURE(status, "clReleaseMemObject", CL_INVALID_MEM_OBJECT, "memobj is NULL, and");
}

TWINS(buffer_past_the_limit)
{
    cl_ulong limit;
    OK(clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof limit, &limit, NULL));
    REQUIRE(!on_platform("Oclgrind")); /* which tries to allocate it */
    cl_int status;
    MARK("used");
    cl_mem buffer = clCreateBuffer(context, 0, fixed ? 8 : limit + 1, NULL, &status);
    EXPECT_FAILURE(status, "clCreateBuffer", CL_INVALID_BUFFER_SIZE,
                   "size is %llu, and CL_DEVICE_MAX_MEM_ALLOC_SIZE is %llu bytes", limit + 1ULL,
                   limit + 0ULL);
    release_if_made(buffer);
}

TWINS(image_past_the_limit)
{
    REQUIRE(has_images());
    size_t limit;
    OK(clGetDeviceInfo(device, CL_DEVICE_IMAGE2D_MAX_WIDTH, sizeof limit, &limit, NULL));
    cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    cl_int status;
    MARK("used");
    cl_mem image = clCreateImage2D(context, 0, &format, limit + !fixed, 2, 0, NULL, &status);
    EXPECT_FAILURE(status, "clCreateImage2D", CL_INVALID_IMAGE_SIZE,
                   "the image is %zu x 2, and the devices take 1 x 1 to %zu x", limit + 1, limit);
    release_if_made(image);
}

TWINS(flags_against_the_host_pointer)
{
    const cl_mem_flags copy = CL_MEM_COPY_HOST_PTR, use = CL_MEM_USE_HOST_PTR;
    const struct {
        cl_mem_flags flags;
        void *host;
        cl_int error;
        const char *cause;
    } cases[] = {
        {0, host, CL_INVALID_HOST_PTR, "host memory is given without"},
        {copy, NULL, CL_INVALID_HOST_PTR, "CL_MEM_COPY_HOST_PTR needs host memory"},
        {copy | use, host, CL_INVALID_VALUE, "both CL_MEM_USE_HOST_PTR and CL_MEM_COPY_HOST_PTR"},
    };
#define TRY(each)                                                                                  \
    do {                                                                                           \
        cl_int status;                                                                             \
        release_if_made(clCreateBuffer(context, fixed ? copy : (each).flags, 8,                    \
                                       fixed ? host : (each).host, &status));                      \
        EXPECT_FAILURE(status, "clCreateBuffer", (each).error, "%s", (each).cause);                \
    } while (0)
    MARK("used");
    TRY(cases[0]);
    MARK("used");
    TRY(cases[1]);
    MARK("used");
    TRY(cases[2]);
}

TWINS(range_past_the_end)
{
    cl_mem whole = make_buffer(), part = make_sub_buffer(whole), other = make_buffer();
    MARK("used");
    cl_int status = clEnqueueCopyBuffer(queue, other, part, 0, 96, 4000 + !fixed, 0, NULL, NULL);
    EXPECT_FAILURE(status, "clEnqueueCopyBuffer", CL_INVALID_VALUE,
                   "4001 bytes at origin 96 do not fit the sub-buffer's 4096 bytes");
    const size_t origin[3] = {0, !fixed}, zero[3] = {0}, region[3] = {64, 64, 1};
    MARK("used");
    status = clEnqueueReadBufferRect(queue, part, CL_TRUE, origin, zero, region, 0, 0, 0, 0, host,
                                     0, NULL, NULL);
    EXPECT_FAILURE(status, "clEnqueueReadBufferRect", CL_INVALID_VALUE,
                   "4096 bytes at origin 64 do not fit");
    MARK("used");
    status = clEnqueueReadBuffer(queue, whole, CL_TRUE, 0, 8, fixed ? host : NULL, 0, NULL, NULL);
    EXPECT_FAILURE(status, "clEnqueueReadBuffer", CL_INVALID_VALUE, "ptr is NULL");
    OK(clReleaseMemObject(part));
    OK(clReleaseMemObject(whole));
    OK(clReleaseMemObject(other));
}

TWINS(sub_buffer_region)
{
    cl_uint bits;
    OK(clGetDeviceInfo(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof bits, &bits, NULL));
    cl_mem whole = make_buffer();
    cl_buffer_region region = {fixed ? bits / 8 : 4, 8};
    cl_int status;
    MARK("used");
    release_if_made(clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status));
    EXPECT_FAILURE(status, "clCreateSubBuffer", CL_MISALIGNED_SUB_BUFFER_OFFSET,
                   "origin 4 is not a multiple of %u bytes", bits / 8);
    region = (cl_buffer_region){0, BUFFER_BYTES + !fixed};
    MARK("used");
    release_if_made(clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status));
    EXPECT_FAILURE(status, "clCreateSubBuffer", CL_INVALID_VALUE,
                   "8193 bytes at origin 0 do not fit the buffer's 8192 bytes");
    OK(clReleaseMemObject(whole));
}

static cl_int free_if_made(void *pointer)
{
    if (pointer)
        clSVMFree(context, pointer);
    return pointer ? CL_SUCCESS : CL_OUT_OF_RESOURCES;
}

TWINS(svm_flags_and_alignment)
{
    REQUIRE(has_svm());
    cl_svm_mem_flags flags = CL_MEM_READ_WRITE;
    MARK("used");
    cl_int status = free_if_made(clSVMAlloc(context, flags, 256, fixed ? 16 : 24));
    EXPECT_FAILURE(status, "clSVMAlloc", CL_OUT_OF_RESOURCES, "alignment is 24, which is no power");
    flags = CL_MEM_READ_WRITE | (fixed ? 0 : CL_MEM_SVM_ATOMICS);
    MARK("used");
    status = free_if_made(clSVMAlloc(context, flags, 256, 0));
    EXPECT_FAILURE(status, "clSVMAlloc", CL_OUT_OF_RESOURCES, "ATOMICS without CL_MEM_SVM_FINE");
    flags = CL_MEM_READ_WRITE | (fixed ? 0 : CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS);
    MARK("used");
    status = free_if_made(clSVMAlloc(context, flags, 256, 0));
    EXPECT_FAILURE(status, "clSVMAlloc", CL_OUT_OF_RESOURCES, "the devices have %s",
                   has_fine_svm() ? "no SVM atomics" : "only coarse-grained SVM");
}

const struct scenario program_scenarios[] = {
    SCENARIO(probing),
    SCENARIO(null_event_in_a_wait_list),
    SCENARIO(count_without_a_list),
    SCENARIO(dead_event_in_a_wait_list),
    SCENARIO(uninitialised_event_in_a_wait_list),
    SCENARIO(wait_for_a_failed_event),
    SCENARIO(times_without_profiling),
    SCENARIO(empty_buffer_and_its_null_handle),
    SCENARIO(buffer_past_the_limit),
    SCENARIO(image_past_the_limit),
    SCENARIO(flags_against_the_host_pointer),
    SCENARIO(range_past_the_end),
    SCENARIO(sub_buffer_region),
    SCENARIO(svm_flags_and_alignment),
    {0},
};
