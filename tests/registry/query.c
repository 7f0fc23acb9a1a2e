/* The public questions and annotations. */
#include "tests/registry/fixture.h"

#include <string.h>
#include <unistd.h>

#include "registry/store/thread_state.h"

TestSuite(query, .init = start_with_context);

static void *const buffer = HANDLE(1);
static void *const child = HANDLE(2);

Test(query, lookup_describes_a_sub_buffer)
{
    create(CLT_BUFFER, buffer, CONTEXT, 1024);
    clt_track_create(CALL(clCreateSubBuffer), CLT_SUB_BUFFER, child, buffer, 128, 256);
    clt_object_info info = info_of(child);
    cr_assert_eq(info.handle, child);
    cr_assert_eq(info.kind, CLT_SUB_BUFFER);
    cr_assert_eq(info.parent, buffer);
    cr_assert_eq(info.origin, 256);
    cr_assert_eq(info.bytes, 128);
    cr_assert_eq(info.thread, (uint32_t)gettid());
    cr_assert_str_eq(clt_site_function(info.created), "clCreateSubBuffer");

    clt_stack_frame frame;
    cr_assert_gt(clt_site_frames(info.created, &frame, 1), 0);
    cr_assert_not_null(frame.module);
    cr_assert_eq(clt_lookup(HANDLE(99), &info), CLT_STATE_UNKNOWN);
    cr_assert_eq(clt_lookup(NULL, &info), CLT_STATE_UNKNOWN);
}

Test(query, lookup_fills_no_more_than_an_older_caller_has)
{
    create(CLT_BUFFER, buffer, CONTEXT, 1024);
    clt_object_info info = {.size = offsetof(clt_object_info, bytes), .bytes = 7};
    clt_lookup(buffer, &info);
    cr_assert_eq(info.kind, CLT_BUFFER);
    cr_assert_eq(info.bytes, 7);
}

static bool add_bytes(const clt_object_info *info, void *sum)
{
    *(size_t *)sum += info->bytes;
    return true;
}

static bool release_and_stop(const clt_object_info *info, void *unused)
{
    (void)unused;
    release(info->handle);
    return false;
}

Test(query, walks_select_by_kind_and_by_parent)
{
    create(CLT_BUFFER, buffer, CONTEXT, 1);
    create(CLT_SUB_BUFFER, child, buffer, 2);
    create(CLT_IMAGE, HANDLE(3), CONTEXT, 4);
    size_t sum = 0;
    cr_assert_eq(clt_each_child(CONTEXT, add_bytes, &sum), 2);
    cr_assert_eq(sum, 5);
    sum = 0;
    clt_each_object(CLT_KIND_BIT(CLT_SUB_BUFFER) | CLT_KIND_BIT(CLT_IMAGE), add_bytes, &sum);
    cr_assert_eq(sum, 6);
    cr_assert_eq(clt_each_child(CONTEXT, release_and_stop, NULL), 1);
}

Test(query, child_that_moves_to_another_parent_leaves_the_old_list)
{
    create(CLT_BUFFER, buffer, CONTEXT, 1);
    create(CLT_SUB_BUFFER, child, buffer, 1);
    create(CLT_SUB_BUFFER, HANDLE(3), buffer, 1);
    release(child);
    create(CLT_BUFFER, child, CONTEXT, 1);
    cr_assert_eq(clt_each_child(buffer, NULL, NULL), 1);
    cr_assert_eq(clt_each_child(CONTEXT, NULL, NULL), 2);
}

Test(query, peaks_are_exact_on_one_thread)
{
    for (int i = 0; i < 100; i++)
        create(CLT_BUFFER, HANDLE(i), CONTEXT, 50000);
    create(CLT_SUB_BUFFER, HANDLE(200), HANDLE(99), 10);
    create(CLT_IMAGE, HANDLE(201), HANDLE(99), 20);
    create(CLT_IMAGE, HANDLE(202), CONTEXT, 40);
    for (int i = 0; i < 90; i++)
        release(HANDLE(i));
    clt_usage buffers = clt_usage_of(CLT_BUFFER);
    cr_assert_eq(buffers.live_count, 10);
    cr_assert_eq(buffers.live_bytes, 500000);
    cr_assert_eq(buffers.peak_count, 100);
    cr_assert_eq(buffers.peak_bytes, 5000000);
    cr_assert_eq(clt_usage_of_memory().peak_bytes, 5000040);
}

Test(query, site_keeps_its_share_of_the_peak_after_release)
{
    struct clt_call call = clt_call_keep(CALL(clCreateBuffer));
    for (int round = 0; round < 3; round++) {
        size_t bytes = round == 1 ? 500 : 100;
        clt_track_create(call, CLT_BUFFER, buffer, CONTEXT, bytes, 0);
        clt_track_create(call, CLT_BUFFER, child, CONTEXT, bytes, 0);
        release(buffer);
        release(child);
    }
    const struct clt_ledger_site *site = clt_ledger_at(call.site);
    cr_assert_eq(clt_summary->peak_bytes, 1000);
    cr_assert_eq(site->peak_epoch, clt_summary->peak_epoch);
    cr_assert_eq(site->peak_bytes, 1000);
}

Test(query, name_lasts_until_the_address_is_reused)
{
    char too_long[CLT_NAME_MAX + 2] = "";
    memset(too_long, 'x', CLT_NAME_MAX + 1);
    create(CLT_BUFFER, buffer, CONTEXT, 1);
    cr_assert_eq(clt_set_name(buffer, too_long + 1), CL_SUCCESS);
    cr_assert_eq(strlen(info_of(buffer).name), CLT_NAME_MAX);
    cr_assert_eq(clt_set_name(buffer, "weights"), CL_SUCCESS);
    cr_assert_eq(clt_set_name(buffer, too_long), CL_INVALID_VALUE);
    release(buffer);
    cr_assert_eq(clt_set_name(buffer, "late"), CL_INVALID_VALUE);
    use(buffer, CLT_TYPE_MEM);
    cr_assert_str_eq(clt_ledger_text(newest_finding()->name), "weights");
    create(CLT_BUFFER, buffer, CONTEXT, 1);
    cr_assert_str_empty(info_of(buffer).name);
}

Test(query, mark_sees_what_is_made_since_and_still_held)
{
    create(CLT_BUFFER, HANDLE(10), CONTEXT, 1);
    clt_mark mark = clt_mark_now();
    create(CLT_BUFFER, buffer, CONTEXT, 2);
    create(CLT_SUB_BUFFER, child, buffer, 4);
    create(CLT_BUFFER, HANDLE(3), CONTEXT, 8);
    clt_track_create(CALL(clGetDeviceIDs), CLT_DEVICE, HANDLE(4), NULL, 0, 0);
    release(buffer);
    cr_assert_eq(clt_ignore(HANDLE(3)), CL_SUCCESS);
    size_t sum = 0;
    cr_assert_eq(clt_each_held_since(mark, add_bytes, &sum), 1);
    cr_assert_eq(sum, 4);
    cr_assert_eq(clt_each_held_since(CLT_MARK_START, NULL, NULL), 3);
}

static void create_on_thread(unsigned number)
{
    create(CLT_BUFFER, HANDLE(20 + number), CONTEXT, 1);
}

Test(query, disable_scopes_nest_and_belong_to_one_thread)
{
    clt_disable_end();
    clt_disable_begin();
    clt_disable_begin();
    clt_disable_end();
    create(CLT_BUFFER, buffer, CONTEXT, 1);
    use(buffer, CLT_TYPE_EVENT);
    run_threads(1, create_on_thread);
    clt_disable_end();
    create(CLT_BUFFER, child, CONTEXT, 1);
    cr_assert(info_of(buffer).ignored);
    cr_assert_not(info_of(HANDLE(20)).ignored);
    cr_assert_not(info_of(child).ignored);
    cr_assert_eq(all_occurrences(), 0);
}
