/* use-after-fork: a child calls a driver whose threads and devices have stayed with its parent. */
#include "core/fork.h"
#include "registry/checks/checks.h"

static bool is_due;

static void after_fork(void)
{
    /* Only a driver that has started gives out a handle. */
    is_due = clt_index_was_ever_used();
    if (is_due)
        clt_check_arm(CLT_FINDING_USE_AFTER_FORK);
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

bool clt_check_use_after_fork(struct clt_call call, const clt_call_event *arguments)
{
    (void)arguments;
    if (clt_likely(!clt_load(is_due)))
        return true;
    /* A child that only exits runs its parent's destructors, which copy and release handles. */
    const uint8_t *meanings = clt_signatures[call.function].offsets;
    if (meanings[CLT_MEANING_RELEASES] || meanings[CLT_MEANING_RETAINS] ||
        !clt_exchange(is_due, false))
        return true;
    return clt_finding_report(call, &(struct clt_misuse){.id = CLT_FINDING_USE_AFTER_FORK});
}
