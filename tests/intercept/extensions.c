/* Function pointers that a program fetches from a driver. */
#include "core/ledger/layout.h"
#include "tests/intercept/fixture.h"

static void track_each_call_once(void)
{
    start(DRIVER_TEST, "");
    cl_mem buffer = FETCH(clCreateBufferNV)(context, 0, 0, 96, NULL, NULL);
    cr_assert_eq(info_of(buffer).bytes, 96);
    cr_assert_str_eq(clt_site_function(info_of(buffer).created), "clCreateBufferNV");
    cr_assert_eq(fetch("clCreateBufferNV"), fetch("clCreateBufferNV"));

    /* The loader answers these names with functions of its own. */
    cl_device_partition_property_ext halves[] = {0x4050, 4, 0};
    cl_device_id parts[2];
    OK(FETCH(clCreateSubDevicesEXT)(device, halves, 2, parts, NULL));
    cl_device_id part = parts[0];
    OK(FETCH(clRetainDeviceEXT)(part));
    cr_assert_eq(info_of(part).references, 2);
    OK(((clt_pointer_clRetainDeviceEXT)clGetExtensionFunctionAddress("clRetainDeviceEXT"))(part));
    cr_assert_eq(info_of(part).references, 3);

    /* A driver may hand out core functions too. */
    OK(FETCH(clRetainMemObject)(buffer));
    cr_assert_eq(info_of(buffer).references, 2);
    cr_assert_eq(all_findings(), 0);
    cr_assert_eq(ledger_gaps(), 0);
}

Test(extensions, are_tracked_once_by_the_exports)
{
    track_each_call_once();
}

Test(extensions, are_tracked_once_by_the_layer)
{
    use_layer();
    track_each_call_once();
}

Test(extensions, outside_the_model_count_only_once_they_are_called)
{
    start(DRIVER_TEST, "");
    cr_assert_null(clGetExtensionFunctionAddressForPlatform(platform, "clCreateThingACME"));
    cr_assert_null(clGetExtensionFunctionAddressForPlatform(platform, NULL));
    cr_assert_not_null(clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD"));
    cr_assert_eq(ledger_gaps(), 0);
    clt_pointer_clCreateBuffer create = fetch("clCreateBufferUnlistedTEST");
    for (int i = 0; i < 100; i++)
        cr_assert_eq(fetch("clCreateBufferUnlistedTEST"), create);
    cr_assert_eq(ledger_gaps(), 0);
    cl_int error = 1;
    size_t size = 0;
    cl_mem buffer = create(context, CL_MEM_READ_WRITE, 321, NULL, &error);
    clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
    cr_assert(error == CL_SUCCESS && size == 321);
    cr_assert_eq(ledger_gaps(), CLT_GAP_UNMODELLED);
}

Test(extensions, buffer_or_image_on_svm_adds_nothing_to_the_peak)
{
    start(DRIVER_TEST, "");
    static char plain[64];
    char *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 4096, 0);
    cr_assert(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 1024, shared, NULL));
    cr_assert(clCreateImage2D(context, CL_MEM_USE_HOST_PTR,
                              &(cl_image_format){CL_RGBA, CL_UNORM_INT8}, 4, 4, 0, shared + 1024,
                              NULL));
    cr_assert_eq(clt_usage_of_memory().peak_bytes, 4096);
    cr_assert(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 128, shared, NULL));
    cr_assert(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof plain, plain, NULL));
    cr_assert_eq(clt_usage_of_memory().peak_bytes, 4096 + 128 + sizeof plain);
}

Test(extensions, reach_the_driver_that_they_were_fetched_from)
{
    enum {
        DRIVERS = 7,
        WRAPPERS = 6
    };
    configure(DRIVER_TEST, "");
    char *copies[DRIVERS];
    for (int i = 0; i < DRIVERS; i++) {
        copies[i] = copy_file(test_driver_path(), text_format("driver%d.so", i));
        scratch_file(text_format("%d.icd", i), copies[i]);
    }
    setenv("OCL_ICD_VENDORS", scratch_path(""), 1);
    cl_platform_id platforms[DRIVERS];
    OK(clGetPlatformIDs(DRIVERS, platforms, NULL));

    for (int i = 0; i < DRIVERS; i++) {
        cr_assert_eq(ledger_gaps(), 0);
        platform = platforms[i];
        OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
        context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
        cl_mem buffer = FETCH(clCreateBufferNV)(context, 0, 0, 8, NULL, NULL);
        cr_assert(buffer);
        cr_assert_eq(info_of(buffer).state, i < WRAPPERS ? CLT_STATE_HELD : CLT_STATE_UNKNOWN);
    }
    cr_assert_eq(ledger_gaps(), CLT_GAP_UNWRAPPED);
    for (int i = 0; i < DRIVERS; i++) {
        setenv("OCL_ICD_VENDORS", copies[i], 1);
        cr_assert_eq(test_driver()->calls("clCreateBufferNV"), 1);
    }
}

static cl_int record_copy(bool earlier, cl_command_buffer_khr commands, cl_mem from, cl_mem to)
{
    void *copy = fetch("clCommandCopyBufferKHR");
    if (earlier)
        return ((clt_earlier_clCommandCopyBufferKHR)copy)(commands, NULL, from, to, 0, 0, 8, 0,
                                                          NULL, NULL, NULL);
    return ((clt_pointer_clCommandCopyBufferKHR)copy)(commands, NULL, NULL, from, to, 0, 0, 8, 0,
                                                      NULL, NULL, NULL);
}

static void check_command_buffers(const char *version, bool earlier)
{
    setenv("TEST_DRIVER_COMMAND_BUFFER", version, 1);
    start(DRIVER_TEST, "");
    cl_command_buffer_khr commands = FETCH(clCreateCommandBufferKHR)(1, &queue, NULL, NULL);
    cl_mem from = new_buffer(8);
    cl_mem to = new_buffer(8);
    OK(record_copy(earlier, commands, from, to));
    cr_assert_eq(all_findings(), 0);

    cl_mem dead = new_buffer(8);
    OK(clReleaseMemObject(dead));
    cr_assert_eq(record_copy(earlier, commands, from, dead), CL_INVALID_MEM_OBJECT);
    cr_assert_eq(record_copy(earlier, commands, dead, to), CL_INVALID_MEM_OBJECT);
    cr_assert_eq(findings[CLT_FINDING_USE_AFTER_RELEASE], 2);

    cl_event event;
    OK(FETCH(clFinalizeCommandBufferKHR)(commands));
    OK(FETCH(clEnqueueCommandBufferKHR)(0, NULL, commands, 0, NULL, &event));
    cr_assert_eq(info_of(event).parent, queue);
}

Test(command_buffers, have_no_properties_before_0_9_5)
{
    check_command_buffers("0.9.4", true);
}

Test(command_buffers, have_properties_from_0_9_5)
{
    check_command_buffers("0.9.5", false);
}
