/*
 * A wait across queues is a debt until the other queue is flushed. That may come later, so a debt
 * is noted only when the host waits for it.
 */
#include "registry/commands/flushes.h"

#include <utlist.h>

#include "registry/commands/findings/conflict.h"
#include "registry/commands/state/guard.h"

#define DEBTS_MAX 256

/* One flush pays all, so the earliest that is open stands for its pair of queues. */
struct debt {
    struct clt_queue_order *waiter, *awaited;
    struct clt_enqueued own, other;
    struct debt *next;
};

static struct debt *debts;

static void after_fork(void)
{
    debts = NULL;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static bool is_unflushed(const struct clt_queue_order *queue, const struct clt_enqueued *by)
{
    return queue && by->serial > queue->flushed &&
           !(by->stamp.tick && clt_stamp_is_done(by->stamp));
}

static void forget(struct debt **link)
{
    struct debt *debt = *link;
    *link = debt->next;
    clt_queue_order_release(debt->waiter);
    clt_queue_order_release(debt->awaited);
    clt_free(debt);
}

void clt_flushes_depend(const struct clt_node *node, const struct clt_node *earlier)
{
    if (earlier->queue == node->queue || !is_unflushed(earlier->queue, &earlier->by))
        return;
    size_t count = 0;
    for (struct debt **link = &debts, *each; (each = *link);) {
        if (!is_unflushed(each->awaited, &each->other))
            forget(link);
        else if ((each->waiter == node->queue && each->awaited == earlier->queue) ||
                 ++count == DEBTS_MAX)
            return;
        else
            link = &each->next;
    }
    struct debt *debt = clt_guard_alloc(sizeof *debt);
    if (!debt)
        return;
    *debt = (struct debt){node->queue, earlier->queue, node->by, earlier->by, debts};
    debt->waiter->references++;
    debt->awaited->references++;
    debts = debt;
}

static bool is_needed(const struct debt *debt, const struct clt_node *node)
{
    if (debt->own.serial == node->by.serial ||
        (debt->other.stamp.tick && debt->awaited != node->queue &&
         clt_clock_includes(&node->clock, debt->other.stamp)))
        return true;
    return debt->waiter == node->queue && node->flags & CLT_NODE_FOLLOWS_ALL &&
           debt->own.serial < node->by.serial;
}

void clt_flushes_await(const struct clt_node *node)
{
    for (struct debt **link = &debts, *each; (each = *link);) {
        bool is_open = is_unflushed(each->awaited, &each->other);
        if (is_open && !is_needed(each, node)) {
            link = &each->next;
            continue;
        }
        if (is_open)
            clt_conflict_note(&(struct clt_conflict){CLT_CONFLICT_AWAITED, .own.by = each->own,
                                                     .other.by = each->other});
        forget(link);
    }
}

void clt_flushes_poll(const struct clt_node *node, clt_ref site)
{
    if (!is_unflushed(node->queue, &node->by)) {
        clt_flushes_await(node);
        return;
    }
    clt_conflict_note(
        &(struct clt_conflict){CLT_CONFLICT_POLLED, .own.by.site = site, .other.by = node->by});
    /* How often a loop asks is a matter of timing, so it counts once. */
    node->queue->flushed = node->by.serial;
}
