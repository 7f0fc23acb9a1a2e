/* The index as it grows, the bounds on history, and many threads on one parent. */
#include "tests/registry/fixture.h"

#include "registry/store/thread_state.h"

TestSuite(scale, .init = start_with_context);

/* The first table grows at about 115,000 entries. */
#define PAST_FIRST_TABLE 130000

static void churn_while_growing(unsigned number)
{
    if (number == 0) {
        for (int i = 0; i < PAST_FIRST_TABLE; i++)
            create(CLT_BUFFER, HANDLE(1000 + i), CONTEXT, 1);
        return;
    }
    void *handle = HANDLE(number);
    while (clt_lookup(HANDLE(1000 + PAST_FIRST_TABLE - 1), NULL) != CLT_STATE_HELD) {
        create(CLT_EVENT, handle, CONTEXT, 0);
        use(handle, CLT_TYPE_EVENT);
        release(handle);
        if (clt_index_says_held(handle, CLT_TYPE_EVENT))
            cr_assert_fail("a hint outlived its object");
    }
}

Test(scale, growth_loses_nothing_under_other_threads)
{
    run_threads(2, churn_while_growing);
    for (int i = 0; i < PAST_FIRST_TABLE; i++)
        use(HANDLE(1000 + i), CLT_TYPE_BUFFER);
    cr_assert_eq(all_occurrences(), 0);
    cr_assert_eq(clt_each_child(CONTEXT, NULL, NULL), PAST_FIRST_TABLE);
}

static void cycle(int first, int count)
{
    for (int i = first; i < first + count; i++) {
        create(CLT_BUFFER, HANDLE(i), CONTEXT, 1);
        release(HANDLE(i));
    }
}

Test(scale, history_is_bounded_when_addresses_are_never_reused)
{
    cycle(0, 2 * CLT_HISTORY_LENGTH);
    uint64_t size = clt_ledger->size;
    cycle(2 * CLT_HISTORY_LENGTH, 2 * CLT_HISTORY_LENGTH);
    cr_assert_leq(clt_ledger->size, size + CLT_LEDGER_BLOCK_SIZE);
    cr_assert_eq(clt_lookup(HANDLE(3 * CLT_HISTORY_LENGTH), NULL), CLT_STATE_DEAD);
    cr_assert_eq(clt_lookup(HANDLE(3 * CLT_HISTORY_LENGTH - 1), NULL), CLT_STATE_UNKNOWN);
}

Test(scale, one_reused_address_does_not_push_out_history)
{
    cycle(0, 1);
    for (int i = 0; i < 2 * CLT_HISTORY_LENGTH; i++)
        cycle(1, 1);
    cr_assert_eq(clt_lookup(HANDLE(0), NULL), CLT_STATE_DEAD);
}

#define BATCH 2000
static int batch_start;

static void release_batch(unsigned number)
{
    (void)number;
    for (int i = 0; i < BATCH; i++)
        release(HANDLE(batch_start + i));
}

Test(scale, records_flow_back_from_a_thread_that_only_releases)
{
    uint64_t size = 0;
    for (int round = 0; round < 16; round++, batch_start += BATCH) {
        for (int i = 0; i < BATCH; i++)
            create(CLT_EVENT, HANDLE(batch_start + i), CONTEXT, 0);
        run_threads(1, release_batch);
        size = round == 7 ? clt_ledger->size : size;
    }
    cr_assert_leq(clt_ledger->size, size + CLT_LEDGER_BLOCK_SIZE);
}

/* More than have a shard of their own. */
#define THREADS 40

static void outlive_context(unsigned number)
{
    if (number == 0)
        release(CONTEXT);
    for (int i = 0; i < 50; i++) {
        create(CLT_BUFFER, HANDLE(1000 + number), CONTEXT, 1);
        if (info_of(HANDLE(1000 + number)).parent != CONTEXT)
            cr_assert_fail("the context died before its children");
        release(HANDLE(1000 + number));
    }
    release(HANDLE(number));
}

Test(scale, context_dies_with_its_last_child_on_any_thread)
{
    for (int round = 0; round < 5; round++) {
        for (int i = 0; i < THREADS; i++)
            create(CLT_BUFFER, HANDLE(i), CONTEXT, 1);
        run_threads(THREADS, outlive_context);
        cr_assert_eq(clt_lookup(CONTEXT, NULL), CLT_STATE_DEAD);
        cr_assert_eq(clt_usage_of(CLT_BUFFER).live_count, 0);
        create(CLT_CONTEXT, CONTEXT, NULL, 0);
    }
}

static void share_one_mapping(unsigned number)
{
    (void)number;
    for (int i = 0; i < 3000; i++) {
        retain(HANDLE(1));
        clt_track_map(CALL(clEnqueueMapBuffer), HANDLE(1), HANDLE(2), 1);
        clt_track_release_end(
            clt_track_unmap_begin(CALL(clEnqueueUnmapMemObject), HANDLE(1), HANDLE(2)), true);
        release(HANDLE(1));
    }
}

Test(scale, threads_share_references_and_mappings)
{
    create(CLT_BUFFER, HANDLE(1), CONTEXT, 1);
    run_threads(4, share_one_mapping);
    cr_assert_eq(all_occurrences(), 0);
    cr_assert_eq(info_of(HANDLE(1)).references, 1);
    cr_assert_eq(release(HANDLE(1)), CLT_RELEASE_LAST);
}
