/* Chains on one thread: changes from inside a callback, and running out of memory. */
#include "core/alloc.h"
#include "tests/observers/chains.h"

static struct clt_chain chains[3];
static struct clt_link *first, *second;
static unsigned long calls, other_calls;

static void remove_both(const void *event, void *user)
{
    count_call(event, user);
    clt_chain_remove(first);
    clt_chain_remove(second);
}

Test(chain, skips_an_observer_that_is_removed_during_the_event)
{
    first = add_to(chains, 1, remove_both, &calls);
    second = add_to(chains, 1, count_call, &other_calls);
    dispatch(chains);
    dispatch(chains);
    cr_assert_eq(calls, 1);
    cr_assert_eq(other_calls, 0);
    cr_assert_not(clt_chain_is_observed(chains));
}

static void add_another(const void *event, void *user)
{
    (void)event;
    (void)user;
    if (!second)
        second = add_to(chains, 1, count_call, &other_calls);
}

Test(chain, makes_an_observer_that_is_added_during_an_event_wait_for_the_next)
{
    add_to(chains, 1, add_another, NULL);
    dispatch(chains);
    cr_assert_eq(other_calls, 0);
    dispatch(chains);
    cr_assert_eq(other_calls, 1);
}

static void dispatch_again(const void *event, void *user)
{
    count_call(event, user);
    cr_assert_not(clt_chain_dispatch(&chains[1], 1, NULL));
}

Test(chain, does_not_recurse_into_any_chain)
{
    add_to(chains, 2, dispatch_again, &calls);
    dispatch(chains);
    cr_assert_eq(calls, 1);
}

Test(chain, works_with_full_fences_where_the_kernel_lacks_the_heavy_one)
{
    add_to(chains, 1, count_call, &calls);
    first = add_to(chains, 1, count_call, &other_calls);
    clt_fence_is_asymmetric = false;
    dispatch(chains);
    clt_chain_remove(first);
    dispatch(chains);
    cr_assert_eq(calls, 2);
    cr_assert_eq(other_calls, 1);
}

Test(chain, refuses_a_removal_too_many)
{
    first = add_to(chains, 1, count_call, &calls);
    cr_assert(clt_chain_remove(first));
    cr_assert_not(clt_chain_remove(first));
}

Test(chain, joins_all_of_its_chains_or_none_when_memory_runs_out)
{
    add_to(chains, 3, count_call, &other_calls);
    unsigned long failures = 0;
    for (;; failures++) {
        clt_alloc_fail_at(failures + 1);
        first = add_to(chains, 3, count_call, &calls);
        clt_alloc_fail_at(0);
        for (size_t i = 0; i < 3; i++)
            dispatch(&chains[i]);
        if (first)
            break;
        cr_assert_eq(calls, 0);
    }
    cr_assert_geq(failures, 4);
    cr_assert_eq(calls, 3);
    cr_assert_eq(other_calls, 3 * (failures + 1));
}

Test(chain, removes_even_when_memory_runs_out)
{
    first = add_to(chains, 1, count_call, &calls);
    second = add_to(chains, 1, count_call, &other_calls);
    clt_alloc_fail_at(1);
    cr_assert(clt_chain_remove(first));
    dispatch(chains);
    cr_assert_eq(calls, 0);
    cr_assert_eq(other_calls, 1);
    cr_assert_eq(clt_chain_list(chains, NULL, 0), 1);
    clt_chain_remove(second);
    cr_assert_not(clt_chain_is_observed(chains));
}
