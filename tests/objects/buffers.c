/* Host memory, sub-buffers, views and mappings. */
#include <sys/mman.h>

#include "tests/objects/fixture.h"

OBJECT_TEST(buffers, a_host_flag_needs_a_pointer)
{
    assert_fails(clt_status(clt_buffer_create(context, CL_MEM_USE_HOST_PTR, 8, NULL)),
                 CL_INVALID_HOST_PTR, "clCreateBuffer", "CL_MEM_USE_HOST_PTR needs host memory");
    assert_fails(clt_queue_read(queue, clt_buffer_create(context, 0, 8, NULL), NULL),
                 CL_INVALID_VALUE, "clEnqueueReadBuffer", "no host memory");
}

OBJECT_TEST(buffers, sub_buffers_know_their_place_and_parents_list_them)
{
    clt_buffer parent = new_buffer(1024);
    clt_buffer low = clt_buffer_sub(parent, 0, 128, 16);
    clt_buffer high = clt_buffer_sub(parent, 0, 512, 512);
    cl_mem raw = clCreateSubBuffer(parent.id, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                   &(cl_buffer_region){256, 8}, NULL);
    cr_assert(clt_same(clt_buffer_parent(high), parent));
    cr_assert_null(clt_buffer_parent(parent).id);
    cr_assert_eq(clt_buffer_origin(parent), 0);
    cr_assert_eq(clt_buffer_origin(low), 128);
    cr_assert_eq(clt_buffer_size(low), 16);
    cr_assert_eq(clt_buffer_host(high), (char *)clt_buffer_host(parent) + 512);
    cr_assert_eq(clt_buffer_host(clt_buffer_wrap(raw)), (char *)clt_buffer_host(parent) + 256);

    size_t count;
    clt_buffer *children = kept(clt_buffer_children(parent, &count));
    cr_assert(count == 3 && clt_same(children[0], low) && children[1].id == raw &&
              clt_same(children[2], high));
    clt_release(low);
    clReleaseMemObject(raw);
    children = kept(clt_buffer_children(parent, &count));
    cr_assert(count == 1 && clt_same(children[0], high));
}

OBJECT_TEST(buffers, wrapping_finds_the_memory_of_use_host_ptr)
{
    static char memory[256];
    cl_mem raw = clCreateBuffer(context.id, CL_MEM_USE_HOST_PTR, sizeof memory, memory, NULL);
    cl_mem part =
        clCreateSubBuffer(raw, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){128, 8}, NULL);
    clReleaseMemObject(raw);
    cr_assert_eq(clt_buffer_host(clt_buffer_wrap(part)), memory + 128);
    clReleaseMemObject(part);
}

int __asan_address_is_poisoned(const volatile void *address) __attribute__((weak));

/* For a block so large that freeing it unmaps it, unless AddressSanitizer holds it back. */
static bool is_freed(void *block)
{
    return msync(block, 1, MS_ASYNC) != 0 ||
           (__asan_address_is_poisoned && __asan_address_is_poisoned(block));
}

OBJECT_TEST(buffers, allocated_memory_lasts_as_long_as_the_driver_has_the_buffer)
{
    const size_t size = 33 << 20;
    clt_buffer buffer = clt_buffer_allocate(context, CL_MEM_USE_HOST_PTR, size);
    char *host = clt_buffer_host(buffer);
    cr_assert(host && (uintptr_t)host % 4096 == 0 && host[size - 1] == 0);
    test_driver()->run_callbacks(TEST_CALLBACKS_HELD);
    clRetainMemObject(buffer.id);
    assert_ok(clt_release(context));
    cr_assert_not(is_freed(host));
    clReleaseMemObject(buffer.id);
    cr_assert_not(is_freed(host));
    test_driver()->drain();
    cr_assert(is_freed(host));
}

OBJECT_TEST(buffers, a_view_has_other_host_memory)
{
    char other[256] = "other";
    clt_buffer buffer = new_buffer(sizeof other);
    clt_buffer view = clt_buffer_clone_with(buffer, other);
    cr_assert(view.id == buffer.id && !clt_same(view, buffer));
    cr_assert_eq(clt_buffer_size(view), sizeof other);
    cr_assert_eq(clt_buffer_host(clt_buffer_sub(view, 0, 128, 8)), other + 128);
    assert_ok(clt_queue_write(queue, view, NULL));
    assert_ok(clt_queue_read(queue, buffer, NULL));
    cr_assert_str_eq(clt_buffer_host(buffer), "other");
    assert_ok(clt_kernel_args(new_scale_kernel(), view, 1.f));
}

OBJECT_TEST(buffers, a_view_never_releases_its_buffer)
{
    char other[8];
    clt_buffer buffer = new_buffer(sizeof other);
    clt_buffer early = clt_buffer_clone_with(buffer, other);
    clt_buffer late = clt_buffer_clone_with(early, other);
    assert_fails(clt_retain(early), CL_INVALID_OPERATION, "clRetainMemObject", "no reference");
    assert_ok(clt_release(early));
    assert_ok(clt_release(early));
    cr_assert_eq(test_driver()->references(buffer.id), 1);
    assert_fails(clt_status(early), CL_INVALID_MEM_OBJECT, "clGetMemObjectInfo", "view has been");
    assert_ok(clt_status(late));

    clt_release(buffer);
    assert_ok(clt_release(late));
    cr_assert_eq(test_driver()->calls("clReleaseMemObject"), 1);
    assert_fails(clt_queue_read(queue, late, NULL), CL_INVALID_MEM_OBJECT, "clEnqueueReadBuffer",
                 "buffer has been released");
    expect_findings(1, CLT_FINDING_USE_AFTER_RELEASE);
}

OBJECT_TEST(buffers, a_view_that_is_forgotten_is_still_refused)
{
    char other[8];
    clt_buffer buffer = new_buffer(sizeof other);
    clt_buffer first = clt_buffer_clone_with(buffer, other);
    clt_release(first);
    for (int i = 0; i < 2000; i++)
        clt_release(clt_buffer_clone_with(buffer, other));
    assert_fails(clt_queue_read(queue, first, NULL), CL_INVALID_MEM_OBJECT, "clEnqueueReadBuffer",
                 "view has been released");
}

OBJECT_TEST(buffers, a_cascade_unmaps_what_the_api_mapped_even_without_its_queue)
{
    clt_buffer buffer = new_buffer(64);
    void *first = clt_queue_map(queue, buffer, CL_MAP_READ, NULL);
    cr_assert(first && clt_queue_map(queue, buffer, CL_MAP_READ, NULL) == first);
    clt_release(queue);
    assert_ok(clt_release(buffer));
    cr_assert_eq(test_driver()->calls("clEnqueueUnmapMemObject"), 2);
}

OBJECT_TEST(buffers, a_raw_unmap_is_not_repeated)
{
    clt_buffer buffer = new_buffer(64);
    void *pointer = clt_queue_map(queue, buffer, CL_MAP_READ, NULL);
    assert_ok(clEnqueueUnmapMemObject(queue.id, buffer.id, pointer, 0, NULL, NULL));
    assert_fails(clt_queue_unmap(queue, buffer, pointer, NULL), CL_INVALID_VALUE,
                 "clEnqueueUnmapMemObject", "is not a mapping");
    expect_findings(1, CLT_FINDING_DOUBLE_RELEASE);
    clt_release(buffer);
    cr_assert_eq(test_driver()->calls("clEnqueueUnmapMemObject"), 1);
}

OBJECT_TEST(buffers, a_failed_queue_still_unmaps)
{
    clt_buffer buffer = new_buffer(64);
    void *pointer = clt_queue_map(queue, buffer, CL_MAP_READ, NULL);
    clt_queue_read(queue, buffer, CLT_WITH(clt_transfer_options, .origin = 60, .bytes = 5));
    assert_fails(clt_queue_unmap(queue, buffer, pointer, NULL), CL_INVALID_VALUE,
                 "clEnqueueReadBuffer", "5 bytes at origin 60 do not fit the buffer's 64");
    cr_assert_eq(test_driver()->calls("clEnqueueUnmapMemObject"), 1);
}

OBJECT_TEST(buffers, regions_that_pass_the_end_or_overflow_are_refused)
{
    const clt_region_options bad[] = {
        {.region = {16, 5}},
        {.region = {16, 4}, .source.origin = {1}},
        {.region = {16, 2}, .source.row_pitch = 8},
        {.region = {8, 4}, .target.row_pitch = 32},
        {.region = {1, 3}, .source.row_pitch = SIZE_MAX / 2 + 1},
        {.region = {2}, .source.origin = {SIZE_MAX}},
        {.region = {1, 1}, .source = {{0, 0, (size_t)1 << 62}, 1, 4}},
        {.region = {0}},
    };
    clt_buffer buffer = new_buffer(64);
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        cr_assert_eq(clt_queue_read_rect(queue, buffer, &bad[i]), CL_INVALID_VALUE, "region %zu",
                     i);
        expect_failures(1);
        clt_clear_error(queue);
    }
    cr_assert_eq(test_driver()->calls("clEnqueueReadBufferRect"), 0);
    assert_ok(clt_queue_read_rect(queue, buffer, CLT_WITH(clt_region_options, .region = {16, 4})));
}

static unsigned long finishes_at_free;

static void count_finishes(const char *function, void *user)
{
    (void)user;
    if (strcmp(function, "clSVMFree") == 0)
        finishes_at_free = test_driver()->calls("clFinish");
}

OBJECT_TEST(buffers, svm_is_freed_only_after_every_queue_has_finished)
{
    clt_svm svm = clt_svm_allocate(context, CL_MEM_READ_WRITE, 64, 0);
    cr_assert(clt_same(clt_svm_wrap(svm.id), svm) && clt_svm_size(svm) == 64);
    clt_queue_create(context, device, 0);
    clt_release(clt_queue_create(context, device, 0));
    test_driver()->on_call(count_finishes, NULL);
    assert_fails(clt_retain(svm), CL_INVALID_OPERATION, "clSVMAlloc", "no reference count");
    assert_ok(clt_release(svm));
    cr_assert_eq(finishes_at_free, 3);
}
