/*
 * Memory that is mapped, freed or changed under a command, and queues that are left alone, each
 * with its corrected twin. The frees must be refused, or a real driver crashes.
 */
#include <sys/mman.h>

#include "tests/programs/commands.h"

#define MAP(flags, offset, size)                                                                   \
    clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, offset, size, AT_ONCE, NULL, NULL)

static void unmap_if(bool is_time, void *pointer)
{
    if (is_time && pointer)
        OK(clEnqueueUnmapMemObject(queue, buffer, pointer, AT_ONCE, NULL));
}

static void launch_on_mapped(void)
{
    REQUIRE(shared_program() && begin(0));
    cl_kernel kernel = make_kernel(buffer);
    AT("other");
    void *mapped = MAP(CL_MAP_WRITE, 0, 64);
    unmap_if(FIXED, mapped);
    AT("used");
    LAUNCH(queue, kernel, AT_ONCE, NULL);
    unmap_if(!FIXED, mapped);
    end();
    OK(clReleaseKernel(kernel));
    FINDS("mapped-use", "buffer", "clEnqueueNDRangeKernel", BUFFER_BYTES);
}

static void write_to_mapped(void)
{
    begin(0);
    AT("other");
    void *mapped = MAP(CL_MAP_READ, 0, 64);
    unmap_if(FIXED, mapped);
    AT("used");
    OK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 4, host, AT_ONCE, NULL));
    unmap_if(!FIXED, mapped);
    end();
    FINDS("mapped-use", "buffer", "clEnqueueWriteBuffer", BUFFER_BYTES);
}

static void overlapping_maps(void)
{
    begin(0);
    AT("other");
    void *low = MAP(CL_MAP_WRITE, 0, 2048);
    AT("used");
    void *high = MAP(CL_MAP_WRITE, FIXED ? 2048 : 1024, 2048);
    unmap_if(true, low);
    unmap_if(true, high);
    end();
    FINDS("mapped-use", "buffer", "clEnqueueMapBuffer", BUFFER_BYTES);
}

static void fill_of_mapped_svm(void)
{
    REQUIRE(has_svm() && begin(0));
    void *svm = make_svm(0);
    AT("other");
    OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, svm, 64, AT_ONCE, NULL));
    OK(FIXED ? clEnqueueSVMUnmap(queue, svm, AT_ONCE, NULL) : CL_SUCCESS);
    AT("used");
    OK(clEnqueueSVMMemFill(queue, svm, ZERO, 64, AT_ONCE, NULL));
    OK(FIXED ? CL_SUCCESS : clEnqueueSVMUnmap(queue, svm, AT_ONCE, NULL));
    end();
    clSVMFree(context, svm);
    FINDS("mapped-use", "svm", "clEnqueueSVMMemFill", BUFFER_BYTES);
}

static void svm_freed_under_launch(void)
{
    REQUIRE(has_svm() && begin(0));
    char *svm = make_svm(0);
    cl_kernel kernel = make_svm_kernel(svm);
    close_gate(queue);
    AT("other");
    LAUNCH(queue, kernel, AT_ONCE, NULL);
    AT("used");
    clSVMFree(context, FIXED ? NULL : svm);
    open_gate();
    end();
    clSVMFree(context, svm);
    OK(clReleaseKernel(kernel));
    FINDS("freed-in-use", "svm", "clSVMFree", BUFFER_BYTES);
}

static void svm_freed_under_buffer(void)
{
    REQUIRE(has_svm());
    void *svm = make_svm(0);
    AT("other");
    cl_mem hosted = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, BUFFER_BYTES, svm, NULL);
    AT("used");
    clSVMFree(context, FIXED ? NULL : svm);
    OK(clReleaseMemObject(hosted));
    clSVMFree(context, svm);
    FINDS("freed-in-use", "svm", "clSVMFree", BUFFER_BYTES);
}

static void free_enqueued_beside_fill(void)
{
    REQUIRE(on_test_driver() && begin(0));
    void *svm = make_svm(0);
    AT("other");
    OK(clEnqueueSVMMemFill(queue, svm, ZERO, 64, AT_ONCE, &event));
    AT("used");
    OK(clEnqueueSVMFree(second, 1, &svm, NULL, NULL, IF_FIXED(event), NULL));
    end();
    FINDS("freed-in-use", "svm", "clEnqueueSVMFree", BUFFER_BYTES);
}

static void usm_freed_under_copy(void)
{
    REQUIRE(on_test_driver());
    allocate_host_function allocate = extension_function("clHostMemAllocINTEL");
    free_function free_now = extension_function("clMemFreeINTEL");
    cl_int (*copy)(void *, cl_bool, void *, const void *, size_t, cl_uint, void *, void *) =
        extension_function("clEnqueueMemcpyINTEL");
    void *usm = allocate(context, NULL, 64, 0, NULL);
    AT("other");
    OK(copy(queue, CL_FALSE, usm, host, 64, AT_ONCE, NULL));
    AT("used");
    CHECK(FIXED || free_now(context, usm) != CL_SUCCESS);
    OK(((free_function)extension_function("clMemBlockingFreeINTEL"))(context, usm));
    FINDS("freed-in-use", "usm", "clMemFreeINTEL", 64);
}

static void source_reused(void)
{
    begin(0);
    close_gate(queue);
    AT("used");
    OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, BUFFER_BYTES, host, AT_ONCE, NULL));
    if (!FIXED)
        host[HALF + 1]++;
    open_gate();
    AT("other");
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, host, AT_ONCE, NULL));
    end();
    FINDS("host-changed", "", "clEnqueueWriteBuffer", 0);
}

static void source_unmapped(void)
{
    REQUIRE(on_test_driver() && begin(0));
    void *pages = mmap(NULL, HALF, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    AT("used");
    OK(clEnqueueWriteBuffer(queue, buffer, FIXED, 0, HALF, pages, AT_ONCE, NULL));
    CHECK(mprotect(pages, HALF, PROT_NONE) == 0);
    end();
    munmap(pages, HALF);
    FINDS("host-changed", "", "clEnqueueWriteBuffer", 0);
}

static void buffers_on_one_array(void)
{
    AT("other");
    cl_mem one = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, HALF, host, NULL);
    cl_mem two = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, HALF, host + FIXED * HALF, NULL);
    AT("used");
    OK(clEnqueueCopyBuffer(queue, one, two, 0, 64, 64, AT_ONCE, NULL));
    OK(clFinish(queue));
    OK(clReleaseMemObject(one));
    OK(clReleaseMemObject(two));
    FINDS("host-overlap", "buffer", "clEnqueueCopyBuffer", HALF);
}

/* Other drivers may wait for ever. */
static bool starts_unflushed(void)
{
    return on_test_driver() || on_platform("Portable");
}

static void other_queue_not_flushed(void)
{
    REQUIRE(starts_unflushed() && begin(0));
    AT("other");
    FILL(second, buffer, 0, 64, AT_ONCE, &event);
    OK(FIXED ? clFlush(second) : CL_SUCCESS);
    AT("used");
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 64, host, AFTER(event), NULL));
    end();
    FINDS("missing-flush", "", "clEnqueueReadBuffer", 0);
}

static void poll_without_flush(void)
{
    REQUIRE(starts_unflushed() && begin(0));
    AT("other");
    FILL(queue, buffer, 0, 64, AT_ONCE, &event);
    OK(FIXED ? clFlush(queue) : CL_SUCCESS);
    AT("used");
    for (cl_int s = 1; s > 0; clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, 4, &s, NULL))
        continue;
    FILL(second, buffer, 0, 64, AT_ONCE, NULL);
    end();
    FINDS("missing-flush", "", "clGetEventInfo", 0);
}

static void released_buffers_pile_up(void)
{
    enum {
        BYTES = 32 << 20
    };
    for (int i = 0; i < 3; i++) {
        cl_mem each = clCreateBuffer(context, 0, BYTES, NULL, NULL);
        AT("other");
        FILL(queue, each, 0, 64, AT_ONCE, NULL);
        AT("used");
        OK(clReleaseMemObject(each));
        OK(FIXED || i == 2 ? clFinish(queue) : CL_SUCCESS);
    }
    FINDS("backlog", "buffer", "clReleaseMemObject", BYTES);
}

static void commands_pile_up(void)
{
    REQUIRE(on_test_driver());
    int count = FIXED ? 100000 : 100001;
    AT("used");
    for (int i = 0; i < count; clEnqueueBarrier(queue))
        i++;
    OK(clFinish(queue));
    FINDS("backlog", "", "clEnqueueBarrier", 0);
}

const struct scenario program_scenarios[] = {
    SCENARIO(launch_on_mapped),
    SCENARIO(write_to_mapped),
    SCENARIO(overlapping_maps),
    SCENARIO(fill_of_mapped_svm),
    SCENARIO(svm_freed_under_launch),
    SCENARIO(svm_freed_under_buffer),
    SCENARIO(free_enqueued_beside_fill),
    SCENARIO(usm_freed_under_copy),
    SCENARIO(source_reused),
    SCENARIO(source_unmapped),
    SCENARIO(buffers_on_one_array),
    SCENARIO(other_queue_not_flushed),
    SCENARIO(poll_without_flush),
    SCENARIO(released_buffers_pile_up),
    SCENARIO(commands_pile_up),
    {0},
};
