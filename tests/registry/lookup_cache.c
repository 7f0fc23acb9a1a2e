/* What a thread remembers of records, to save lookups, never outlives its truth. */
#include "tests/registry/fixture.h"

TestSuite(lookup_cache, .init = start_with_context);

static void *const buffer = HANDLE(1);
static void *const other = HANDLE(2);
static void *const kernel = HANDLE(3);
static void *const queue = HANDLE(4);
static void *const event = HANDLE(5);

static struct clt_release_ticket begin_release(void *handle, clt_kind kind)
{
    return clt_track_release_begin(CALL(clReleaseMemObject), handle, clt_type_of(kind));
}

/* Whether a release as `kind` ends the object's life. */
static bool destroys(void *handle, clt_kind kind)
{
    struct clt_release_ticket ticket = begin_release(handle, kind);
    clt_track_release_end(ticket, true);
    return ticket.step == CLT_RELEASE_LAST;
}

/* Leaves a held object whose parent its thread remembers, at an address that it has reused. */
static void warm_up(clt_kind kind, void *handle, void *parent)
{
    for (int round = 0; round < 2; round++) {
        create(kind, handle, parent, 0);
        cr_assert(destroys(handle, kind));
    }
    create(kind, handle, parent, 0);
    cr_assert(clt_cached_is(&clt_thread_state_peek()->parents[kind].object, parent));
}

Test(lookup_cache, only_a_last_release_without_children_destroys)
{
    warm_up(CLT_BUFFER, buffer, CONTEXT);
    cr_assert_not(destroys(buffer, CLT_EVENT));
    cr_assert_not(destroys(NULL, CLT_BUFFER));
    retain(buffer);
    cr_assert_not(destroys(buffer, CLT_BUFFER));
    create(CLT_SUB_BUFFER, other, buffer, 1);
    cr_assert_not(destroys(buffer, CLT_BUFFER));
    retain(buffer);
    release(other);

    cr_assert(destroys(buffer, CLT_BUFFER));
    cr_assert_not(destroys(buffer, CLT_BUFFER));
    cr_assert_eq(clt_usage_of(CLT_BUFFER).live_count, 0);
    use(buffer, CLT_TYPE_MEM);
    cr_assert_eq(occurrences(CLT_FINDING_USE_AFTER_RELEASE), 1);
    cr_assert_str_eq(clt_site_function(newest_finding()->released), "clReleaseMemObject");
}

Test(lookup_cache, forgets_an_object_whose_address_went_to_another_kind)
{
    warm_up(CLT_BUFFER, buffer, CONTEXT);
    cr_assert(destroys(buffer, CLT_BUFFER));
    create(CLT_SAMPLER, buffer, CONTEXT, 0);
    cr_assert_not(destroys(buffer, CLT_BUFFER));
    cr_assert_eq(info_of(buffer).kind, CLT_SAMPLER);
}

Test(lookup_cache, rolls_back_a_release_that_the_driver_refused)
{
    warm_up(CLT_BUFFER, buffer, CONTEXT);
    struct clt_release_ticket ticket = begin_release(buffer, CLT_BUFFER);
    cr_assert_eq(ticket.step, CLT_RELEASE_LAST);
    clt_track_release_end(ticket, false);
    cr_assert_eq(info_of(buffer).references, 1);
    cr_assert(destroys(buffer, CLT_BUFFER));
    cr_assert_eq(all_occurrences(), 0);
}

static void use_the_address_once(unsigned number)
{
    (void)number;
    create(CLT_BUFFER, buffer, CONTEXT, 0);
    release(buffer);
}

Test(lookup_cache, does_not_revive_a_record_that_was_replaced_while_it_died)
{
    warm_up(CLT_BUFFER, buffer, CONTEXT);
    struct clt_release_ticket ticket = begin_release(buffer, CLT_BUFFER);
    cr_assert_eq(ticket.step, CLT_RELEASE_LAST);
    run_threads(1, use_the_address_once);
    clt_track_release_end(ticket, true);

    create(CLT_BUFFER, buffer, CONTEXT, 77);
    cr_assert_eq(info_of(buffer).bytes, 77);
    release(buffer);
    cr_assert_eq(all_occurrences(), 0);
}

Test(lookup_cache, survives_growth_of_the_index)
{
    warm_up(CLT_BUFFER, buffer, CONTEXT);
    uintptr_t table = clt_index_table;
    for (int i = 10; clt_index_table == table; i++)
        create(CLT_SAMPLER, HANDLE(i), CONTEXT, 0);
    cr_assert(destroys(buffer, CLT_BUFFER));
    cr_assert_not(clt_index_says_held(buffer, CLT_TYPE_MEM));
    create(CLT_BUFFER, buffer, CONTEXT, 0);
    cr_assert(use(buffer, CLT_TYPE_MEM));
    cr_assert_eq(all_occurrences(), 0);
}

Test(lookup_cache, follows_a_queue_through_release_and_reuse_of_its_address)
{
    for (int life = 0; life < 3; life++) {
        create(CLT_QUEUE, queue, CONTEXT, 0);
        warm_up(CLT_EVENT, event, queue);
        release(queue);
        cr_assert_eq(clt_usage_of(CLT_QUEUE).live_count, 1);
        cr_assert(destroys(event, CLT_EVENT));
        cr_assert_eq(clt_usage_of(CLT_QUEUE).live_count, 0);
    }
}

static bool is_set(void *handle, unsigned index, void *value)
{
    return clt_track_argument_is_set(clt_caller_of(clt_thread_current, NULL), handle, index, value,
                                     false);
}

Test(lookup_cache, keeps_the_arguments_of_many_kernels_apart)
{
    const int kernels = 4 << CLT_KERNEL_CACHE_BITS;
    create(CLT_BUFFER, buffer, CONTEXT, 0);
    for (int i = 0; i < kernels; i++) {
        clt_track_create_kernel(CALL(clCreateKernel), HANDLE(10 + i), NULL, "add");
        set_argument(HANDLE(10 + i), i % 2, buffer);
    }
    int remembered = 0;
    for (int i = 0; i < kernels; i++) {
        cr_assert_not(is_set(HANDLE(10 + i), 1 - i % 2, buffer));
        remembered += is_set(HANDLE(10 + i), i % 2, buffer);
    }
    cr_assert_gt(remembered, 1 << CLT_KERNEL_CACHE_BITS >> 1);
}

Test(lookup_cache, knows_an_argument_only_while_both_objects_live)
{
    clt_track_create_kernel(CALL(clCreateKernel), kernel, NULL, "add");
    create(CLT_BUFFER, buffer, CONTEXT, 0);
    set_argument(kernel, 1, buffer);
    cr_assert(is_set(kernel, 1, buffer));
    cr_assert_not(is_set(kernel, 0, buffer));
    cr_assert_not(is_set(kernel, 1, NULL));
    cr_assert_not(is_set(kernel, CLT_CHUNK_SLOTS, NULL));

    release(buffer);
    create(CLT_BUFFER, buffer, CONTEXT, 0);
    cr_assert_not(is_set(kernel, 1, buffer));
    launch(kernel);
    cr_assert_eq(occurrences(CLT_FINDING_STALE_ARGUMENT), 1);

    set_argument(kernel, 1, buffer);
    release(kernel);
    cr_assert_not(is_set(kernel, 1, buffer));
    clt_track_create_kernel(CALL(clCreateKernel), kernel, NULL, "add");
    cr_assert_not(is_set(kernel, 1, buffer));
}
