/* The short cuts are taken in the usual case, and what they remember never outlives its truth. */
#include "tests/registry/fixture.h"

#include "registry/lifetime/quick_release.h"

TestSuite(short_cut, .init = start_with_context);

static void *const buffer = HANDLE(1);
static void *const other = HANDLE(2);
static void *const kernel = HANDLE(3);
static void *const queue = HANDLE(4);
static void *const event = HANDLE(5);

static bool begin_quickly(void *handle, clt_kind kind, struct clt_quick_release *ticket)
{
    return clt_quick_release_begin(CALL(clReleaseMemObject), handle, kind, ticket);
}

static bool release_quickly(void *handle, clt_kind kind)
{
    struct clt_quick_release ticket;
    if (!begin_quickly(handle, kind, &ticket))
        return false;
    clt_quick_release_end(&ticket, kind, true);
    return true;
}

/* Leaves a held object that its thread remembers, at an address that it has reused. */
static void warm_up(clt_kind kind, void *handle, void *parent)
{
    for (int round = 0; round < 2; round++) {
        create(kind, handle, parent, 0);
        cr_assert(release_quickly(handle, kind));
    }
    create(kind, handle, parent, 0);
    cr_assert_eq(clt_quick_lane(clt_thread_state_peek(), kind)->key, (uintptr_t)handle);
}

Test(short_cut, takes_only_a_last_release_without_children)
{
    warm_up(CLT_BUFFER, buffer, CONTEXT);
    cr_assert_not(release_quickly(buffer, CLT_EVENT));
    cr_assert_not(release_quickly(NULL, CLT_BUFFER));
    retain(buffer);
    cr_assert_not(release_quickly(buffer, CLT_BUFFER));
    release(buffer);
    create(CLT_SUB_BUFFER, other, buffer, 1);
    cr_assert_not(release_quickly(buffer, CLT_BUFFER));
    release(other);

    cr_assert(release_quickly(buffer, CLT_BUFFER));
    cr_assert_not(release_quickly(buffer, CLT_BUFFER));
    cr_assert_eq(clt_usage_of(CLT_BUFFER).live_count, 0);
    use(buffer, CLT_TYPE_MEM);
    cr_assert_eq(occurrences(CLT_FINDING_USE_AFTER_RELEASE), 1);
    cr_assert_str_eq(clt_site_function(newest_finding()->released), "clReleaseMemObject");
}

Test(short_cut, forgets_an_object_whose_address_went_to_another_kind)
{
    warm_up(CLT_BUFFER, buffer, CONTEXT);
    cr_assert(release_quickly(buffer, CLT_BUFFER));
    create(CLT_SAMPLER, buffer, CONTEXT, 0);
    cr_assert_not(release_quickly(buffer, CLT_BUFFER));
    cr_assert_eq(info_of(buffer).kind, CLT_SAMPLER);
}

Test(short_cut, rolls_back_a_release_that_the_driver_refused)
{
    struct clt_quick_release ticket;
    warm_up(CLT_BUFFER, buffer, CONTEXT);
    cr_assert(begin_quickly(buffer, CLT_BUFFER, &ticket));
    clt_quick_release_end(&ticket, CLT_BUFFER, false);
    cr_assert_eq(info_of(buffer).references, 1);
    cr_assert(release_quickly(buffer, CLT_BUFFER));
    cr_assert_eq(all_occurrences(), 0);
}

static void use_the_address_once(unsigned number)
{
    (void)number;
    create(CLT_BUFFER, buffer, CONTEXT, 0);
    release(buffer);
}

Test(short_cut, does_not_revive_a_record_that_was_replaced_while_it_died)
{
    struct clt_quick_release ticket;
    warm_up(CLT_BUFFER, buffer, CONTEXT);
    cr_assert(begin_quickly(buffer, CLT_BUFFER, &ticket));
    run_threads(1, use_the_address_once);
    clt_quick_release_end(&ticket, CLT_BUFFER, true);

    create(CLT_BUFFER, buffer, CONTEXT, 77);
    cr_assert_eq(info_of(buffer).bytes, 77);
    release(buffer);
    cr_assert_eq(all_occurrences(), 0);
}

Test(short_cut, survives_growth_of_the_index)
{
    warm_up(CLT_BUFFER, buffer, CONTEXT);
    uintptr_t table = clt_index_table;
    for (int i = 10; clt_index_table == table; i++)
        create(CLT_SAMPLER, HANDLE(i), CONTEXT, 0);
    cr_assert(release_quickly(buffer, CLT_BUFFER));
    cr_assert_not(clt_index_says_held(buffer, CLT_TYPE_MEM));
    create(CLT_BUFFER, buffer, CONTEXT, 0);
    cr_assert(use(buffer, CLT_TYPE_MEM));
    cr_assert_eq(all_occurrences(), 0);
}

Test(short_cut, follows_a_queue_through_release_and_reuse_of_its_address)
{
    for (int life = 0; life < 3; life++) {
        create(CLT_QUEUE, queue, CONTEXT, 0);
        warm_up(CLT_EVENT, event, queue);
        release(queue);
        cr_assert_eq(clt_usage_of(CLT_QUEUE).live_count, 1);
        cr_assert(release_quickly(event, CLT_EVENT));
        cr_assert_eq(clt_usage_of(CLT_QUEUE).live_count, 0);
    }
}

static void set_argument(unsigned index, void *value)
{
    clt_track_argument_end(
        clt_track_argument_begin(CALL(clSetKernelArg), kernel, index, value, false), true);
}

Test(short_cut, knows_an_argument_only_while_both_objects_live)
{
    clt_track_create_kernel(CALL(clCreateKernel), kernel, NULL, "add");
    create(CLT_BUFFER, buffer, CONTEXT, 0);
    set_argument(1, buffer);
    cr_assert(clt_quick_is_bound(kernel, 1, buffer));
    cr_assert_not(clt_quick_is_bound(kernel, 0, buffer));
    cr_assert_not(clt_quick_is_bound(kernel, 1, NULL));
    cr_assert_not(clt_quick_is_bound(kernel, CLT_CHUNK_SLOTS, NULL));

    release(buffer);
    create(CLT_BUFFER, buffer, CONTEXT, 0);
    cr_assert_not(clt_quick_is_bound(kernel, 1, buffer));
    clt_quick_launch(CALL(clEnqueueNDRangeKernel), kernel);
    cr_assert_eq(occurrences(CLT_FINDING_STALE_ARGUMENT), 1);

    set_argument(1, buffer);
    release(kernel);
    cr_assert_not(clt_quick_is_bound(kernel, 1, buffer));
    clt_track_create_kernel(CALL(clCreateKernel), kernel, NULL, "add");
    cr_assert_not(clt_quick_is_bound(kernel, 1, buffer));
}
