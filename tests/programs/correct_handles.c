/* Correct uses of handles that a careless tracker would take for mistakes. */
#include "tests/programs/fixture.h"

static void null_outputs_and_handles(void)
{
    cl_mem buffer = make_buffer();
    int value = 0;
    OK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL));
    OK(clReleaseMemObject(buffer));
    CHECK(clReleaseMemObject(NULL) == CL_INVALID_MEM_OBJECT);
    EXPECT("failed-call", "", "clReleaseMemObject", 1, 0);
    CHECK(clRetainEvent(NULL) == CL_INVALID_EVENT);
    EXPECT("failed-call", "", "clRetainEvent", 1, 0);
    cl_device_id found;
    clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 1, &found, NULL);
}

static void null_buffer_as_argument(void)
{
    REQUIRE(shared_program());
    cl_mem buffer = make_buffer();
    cl_mem none = NULL;
    cl_kernel kernel = clCreateKernel(shared_program(), "idle", NULL);
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    OK(clSetKernelArg(kernel, 0, sizeof none, &none));
    OK(clReleaseMemObject(buffer));
    OK(launch(kernel));
    OK(clReleaseKernel(kernel));
}

static void failed_calls_create_nothing(void)
{
    cl_int status;
    CHECK(!clCreateBuffer(context, 0, 0, NULL, &status) && status == CL_INVALID_BUFFER_SIZE);
    EXPECT("failed-call", "", "clCreateBuffer", 1, 0);

    cl_mem buffer = make_buffer();
    cl_event event = make_event(queue);
    cl_event before = event;
    OK(clReleaseEvent(event));
    char byte;
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, BUFFER_BYTES, 1, &byte, 0, NULL, &event) ==
          CL_INVALID_VALUE);
    EXPECT("failed-call", "", "clEnqueueReadBuffer", 1, 0);
    CHECK(event == before);
    OK(clReleaseMemObject(buffer));
}

static void event_lies_next_to_the_wait_list(void)
{
    cl_mem buffer = make_buffer();
    cl_event events[3] = {NULL, make_event(queue), NULL};
    char byte = 0;
    OK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 1, &byte, 1, &events[1], &events[0]));
    OK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 1, &byte, 2, &events[0], &events[2]));
    for (int index = 0; index < 3; index++)
        OK(clReleaseEvent(events[index]));
    OK(clReleaseMemObject(buffer));
}

static void counting_and_spare_slots_create_nothing(void)
{
    REQUIRE(shared_program());
    cl_uint count = 0;
    OK(clCreateKernelsInProgram(shared_program(), 0, NULL, &count));
    CHECK(count == 2);
    cl_kernel kernels[5];
    memset(kernels, 0x58, sizeof kernels);
    OK(clCreateKernelsInProgram(shared_program(), 5, kernels, NULL));
    OK(clReleaseKernel(kernels[0]));
    OK(clReleaseKernel(kernels[1]));
}

static void spare_slots_for_sub_devices(void)
{
    REQUIRE(has_sub_devices());
    cl_device_partition_property how[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 0, 0};
    cl_uint count = 0;
    OK(clCreateSubDevices(device, how, 0, NULL, &count));
    cl_device_id parts[4];
    memset(parts, 0x58, sizeof parts);
    OK(clCreateSubDevices(device, how, 4, parts, NULL));
    OK(clReleaseDevice(parts[0]));
}

static void root_devices_have_no_count(void)
{
    REQUIRE(has_version(120));
    OK(clRetainDevice(device));
    for (int i = 0; i < 3; i++)
        OK(clReleaseDevice(device));
    OK(clRetainDevice(device));
    OK(clRetainDevice(device));
}

static void default_device_queue_is_shared(void)
{
    REQUIRE(has_device_queues());
    cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES,
                                        CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE |
                                            CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT,
                                        0};
    cl_command_queue first = clCreateCommandQueueWithProperties(context, device, properties, NULL);
    cl_command_queue again = clCreateCommandQueueWithProperties(context, device, properties, NULL);
    CHECK(first && again);
    OK(clReleaseCommandQueue(first));
    OK(clReleaseCommandQueue(again));
}

static void queries_lend_without_a_reference(void)
{
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    cl_context own = clCreateContextFromType(properties, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL);
    cl_device_id devices[16];
    size_t size;
    OK(clGetContextInfo(own, CL_CONTEXT_DEVICES, sizeof devices, devices, &size));
    cl_command_queue last = clCreateCommandQueue(own, devices[size / sizeof *devices - 1], 0, NULL);
    cl_context lent;
    OK(clGetCommandQueueInfo(last, CL_QUEUE_CONTEXT, sizeof lent, &lent, NULL));
    CHECK(lent == own);
    OK(clReleaseCommandQueue(last));
    OK(clReleaseContext(own));
}

static void parents_may_go_first(void)
{
    cl_context own = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue own_queue = clCreateCommandQueue(own, device, 0, NULL);
    cl_mem buffer = clCreateBuffer(own, CL_MEM_READ_WRITE, BUFFER_BYTES, NULL, NULL);
    cl_mem part = make_sub_buffer(buffer);
    OK(clReleaseContext(own));
    OK(clReleaseMemObject(buffer));
    char byte = 0;
    OK(clEnqueueWriteBuffer(own_queue, part, CL_TRUE, 0, 1, &byte, 0, NULL, NULL));
    OK(clReleaseMemObject(part));
    OK(clReleaseCommandQueue(own_queue));
}

static void context_of_a_sub_device(void)
{
    REQUIRE(has_sub_devices());
    cl_device_id part = make_sub_device();
    cl_context own = clCreateContext(NULL, 1, &part, NULL, NULL, NULL);
    /* On PoCL this is the root device. */
    cl_device_id lent;
    OK(clGetContextInfo(own, CL_CONTEXT_DEVICES, sizeof lent, &lent, NULL));
    OK(clRetainDevice(lent));
    OK(clReleaseDevice(lent));
    OK(clReleaseContext(own));
    OK(clReleaseDevice(part));
}

static void addresses_come_back_as_any_kind(void)
{
    for (int round = 0; round < 200; round++) {
        OK(clReleaseMemObject(make_buffer()));
        OK(clReleaseEvent(make_event(queue)));
        cl_program program = clCreateProgramWithSource(context, 1, &kernel_source, NULL, NULL);
        OK(clRetainProgram(program));
        OK(clReleaseProgram(program));
        OK(clReleaseProgram(program));
    }
}

static void scalar_equals_a_dead_handle(void)
{
    REQUIRE(has_version(120) && shared_program());
    cl_mem values = make_buffer();
    cl_mem other = make_buffer();
    cl_kernel kernel = make_kernel(values);
    cl_ulong amount = (uintptr_t)other;
    OK(clSetKernelArg(kernel, 1, sizeof amount, &amount));
    OK(clReleaseMemObject(other));
    OK(launch(kernel));
    OK(clSetKernelArg(kernel, 1, sizeof amount, &amount));
    OK(launch(kernel));
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(values));
}

static void replaced_argument_is_not_stale(void)
{
    REQUIRE(shared_program());
    cl_mem first = make_buffer();
    cl_kernel kernel = make_kernel(first);
    OK(clReleaseMemObject(first));
    int values[] = {1, 2, 3, 4};
    cl_mem second = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    OK(clSetKernelArg(kernel, 0, sizeof second, &second));
    OK(launch(kernel));
    OK(clEnqueueReadBuffer(queue, second, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
    CHECK(on_test_driver() || (values[0] == 4 && values[3] == 7));
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(second));
}

static void mappings_share_a_pointer(void)
{
    cl_mem buffer = make_buffer();
    cl_mem part = make_sub_buffer(buffer);
    void *first = map_buffer(buffer);
    void *again = map_buffer(buffer);
    void *of_part = map_buffer(part);
    OK(clEnqueueUnmapMemObject(queue, buffer, first, 0, NULL, NULL));
    OK(clEnqueueUnmapMemObject(queue, part, of_part, 0, NULL, NULL));
    OK(clEnqueueUnmapMemObject(queue, buffer, again, 0, NULL, NULL));
    OK(clFinish(queue));
    OK(clReleaseMemObject(part));
    OK(clReleaseMemObject(buffer));
}

static void svm_is_freed_either_way(void)
{
    REQUIRE(has_svm());
    clSVMFree(context, NULL);
    char *first = clSVMAlloc(context, CL_MEM_READ_WRITE, 256, 0);
    void *second = clSVMAlloc(context, CL_MEM_READ_WRITE, 256, 0);
    OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, first, 256, 0, NULL, NULL));
    OK(clEnqueueSVMUnmap(queue, first, 0, NULL, NULL));
    OK(clEnqueueSVMMemFill(queue, first + 128, &(int){7}, sizeof(int), 128, 0, NULL, NULL));
    OK(clEnqueueSVMFree(queue, 1, &second, NULL, NULL, 0, NULL, NULL));
    OK(clFinish(queue));
    clSVMFree(context, first);
}

static void svm_is_used_while_a_user_event_holds_its_free_back(void)
{
    REQUIRE(has_svm() && shared_program());
    cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
    cl_kernel kernel = clCreateKernel(shared_program(), "idle", NULL);
    void *pointer = clSVMAlloc(context, CL_MEM_READ_WRITE, 256, 0);
    cl_event user = clCreateUserEvent(context, NULL);
    OK(clSetKernelArgSVMPointer(kernel, 0, pointer));
    OK(clEnqueueSVMFree(other, 1, &pointer, NULL, NULL, 1, &user, NULL));
    OK(launch(kernel));
    clEnqueueSVMMemFill(queue, pointer, &(int){0}, sizeof(int), 256, 0, NULL, NULL);
    OK(clFinish(queue));
    OK(clSetUserEventStatus(user, CL_COMPLETE));
    OK(clFinish(other));
    OK(clReleaseEvent(user));
    OK(clReleaseKernel(kernel));
    OK(clReleaseCommandQueue(other));
}

/* What a driver does after a termination is its own affair, and some hang. */
static void terminated_commands_may_not_have_run(void)
{
    REQUIRE(on_test_driver() && has_svm());
    cl_mem buffers[] = {make_buffer(), make_buffer(), make_buffer()};
    void *mapped = map_buffer(buffers[0]);
    void *pointer = clSVMAlloc(context, CL_MEM_READ_WRITE, 256, 0);
    cl_event user = clCreateUserEvent(context, NULL);
    OK(clEnqueueSVMFree(queue, 1, &pointer, NULL, NULL, 1, &user, NULL));
    OK(clEnqueueUnmapMemObject(queue, buffers[0], mapped, 1, &user, NULL));
    CHECK(
        clEnqueueMapBuffer(queue, buffers[1], CL_FALSE, CL_MAP_READ, 0, 64, 1, &user, NULL, NULL));
    OK(clSetUserEventStatus(user, -1));
    CHECK(
        clEnqueueMapBuffer(queue, buffers[2], CL_FALSE, CL_MAP_READ, 0, 64, 1, &user, NULL, NULL));
    OK(clReleaseEvent(user));
    clSVMFree(context, pointer);
    clEnqueueUnmapMemObject(queue, buffers[0], mapped, 0, NULL, NULL);
    EXPECT("failed-call", "", "clEnqueueUnmapMemObject", 1, 0);
    for (int i = 0; i < 3; i++)
        OK(clReleaseMemObject(buffers[i]));
}

const struct scenario program_scenarios[] = {
    SCENARIO(null_outputs_and_handles),
    SCENARIO(null_buffer_as_argument),
    SCENARIO(failed_calls_create_nothing),
    SCENARIO(event_lies_next_to_the_wait_list),
    SCENARIO(counting_and_spare_slots_create_nothing),
    SCENARIO(spare_slots_for_sub_devices),
    SCENARIO(root_devices_have_no_count),
    SCENARIO(default_device_queue_is_shared),
    SCENARIO(queries_lend_without_a_reference),
    SCENARIO(parents_may_go_first),
    SCENARIO(context_of_a_sub_device),
    SCENARIO(addresses_come_back_as_any_kind),
    SCENARIO(scalar_equals_a_dead_handle),
    SCENARIO(replaced_argument_is_not_stale),
    SCENARIO(mappings_share_a_pointer),
    SCENARIO(svm_is_freed_either_way),
    SCENARIO(svm_is_used_while_a_user_event_holds_its_free_back),
    SCENARIO(terminated_commands_may_not_have_run),
    {0},
};
