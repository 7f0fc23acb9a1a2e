/* Passes clocks along queues and edges, and gives each command its turn. */
#include "registry/commands/order.h"

#include <utlist.h>

#include "registry/commands/findings/backlog.h"
#include "registry/commands/findings/hosted.h"
#include "registry/commands/findings/mappings.h"
#include "registry/commands/findings/races.h"
#include "registry/commands/findings/sources.h"
#include "registry/commands/state/guard.h"

/* Above the number that makes a backlog, which is thus noted first. */
#define DEFERRED_MAX 131072

struct clt_edge {
    struct clt_node *follower;
    struct clt_edge *next;
};

static size_t deferred_count;
static struct clt_node *spare; /* saves the usual command an allocation */

static void after_fork(void)
{
    deferred_count = 0;
    spare = NULL;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

struct clt_queue_order *clt_queue_order_new(clt_object_id id, clt_object_id context,
                                            bool is_in_order)
{
    struct clt_queue_order *queue = clt_guard_alloc(sizeof *queue);
    if (queue)
        *queue = (struct clt_queue_order){1, .is_in_order = is_in_order, id, context, .flushed = 0};
    return queue;
}

void clt_queue_order_release(void *shadow)
{
    struct clt_queue_order *queue = shadow;
    if (--queue->references)
        return;
    clt_clock_free(&queue->judged);
    clt_clock_free(&queue->barrier);
    clt_clock_free(&queue->freeing);
    clt_free(queue);
}

/* A node's followers keep it, and it keeps them, until it has had its turn. */
void clt_node_release(void *shadow)
{
    struct clt_node *node = shadow;
    if (--node->references)
        return;
    if (node->queue)
        clt_queue_order_release(node->queue);
    clt_clock_free(&node->clock);
    if (spare)
        clt_free(node);
    else
        spare = node;
}

void clt_node_follow(struct clt_node *node, struct clt_node *earlier)
{
    clt_clock_join(&node->clock, &earlier->clock);
    node->flags |= earlier->flags & CLT_NODE_IS_TERMINATED;
    struct clt_edge *edge = earlier->unmet ? clt_guard_alloc(sizeof *edge) : NULL;
    if (!edge)
        return;
    if (!earlier->followers)
        clt_node_retain(earlier);
    edge->follower = clt_node_retain(node);
    node->unmet++;
    LL_PREPEND(earlier->followers, edge);
}

static void follow_deferred(struct clt_node *node, const struct clt_queue_order *queue)
{
    if (!(node->flags & CLT_NODE_FOLLOWS_ALL)) {
        if (queue->deferred_barrier)
            clt_node_follow(node, queue->deferred_barrier);
        return;
    }
    for (struct clt_node *each = queue->deferred->prev;; each = each->prev) {
        clt_node_follow(node, each);
        if (each->flags & CLT_NODE_FOLLOWS_ALL || each == queue->deferred)
            return;
    }
}

static const struct clt_clock *clock_before(const struct clt_node *node)
{
    return node->flags & CLT_NODE_FOLLOWS_ALL ? &node->queue->judged : &node->queue->barrier;
}

struct clt_node *clt_node_new(struct clt_queue_order *queue, unsigned flags)
{
    struct clt_node *node = spare ? spare : clt_guard_alloc(sizeof *node);
    spare = NULL;
    if (!node)
        return NULL;
    node->references = node->unmet = 1;
    node->flags = flags | (queue && queue->is_in_order ? CLT_NODE_FOLLOWS_ALL : 0);
    node->clock = (struct clt_clock){0};
    node->queue = queue;
    node->by = (struct clt_enqueued){0};
    if (!queue)
        return node;
    queue->references++;
    node->by.queue = queue->id;
    node->by.context = queue->context;
    clt_clock_join(&node->clock, clock_before(node));
    if (clt_unlikely(queue->deferred))
        follow_deferred(node, queue);
    return node;
}

static void judge(const struct clt_footprint *footprints, size_t count,
                  const struct clt_enqueued *by, const struct clt_clock *clock)
{
    bool is_hosted = false;
    for (size_t i = 1; i < count; i++)
        is_hosted |= footprints[i].memory->host.to != 0;
    if (clt_unlikely(is_hosted))
        clt_hosted_judge(footprints, count, by);
    for (const struct clt_footprint *each = footprints; count--; each++) {
        clt_races_judge(each, by, clock);
        if (clt_unlikely(each->memory->mappings))
            clt_mappings_judge(each, by);
        if (each->memory == &clt_host_memory && !each->is_write && by->stamp.tick)
            clt_sources_date(by);
    }
}

static void take_turn(struct clt_node *node, const struct clt_footprint *footprints, size_t count)
{
    struct clt_queue_order *queue = node->queue;
    if (clt_unlikely(node->flags & CLT_NODE_IS_TERMINATED)) {
        for (size_t i = 0; i < count; i++)
            clt_mappings_skip(&footprints[i]);
        clt_sources_date(&node->by);
    } else {
        node->by.stamp = clt_clock_advance(&node->clock, queue->chain, queue->context);
        queue->chain = node->by.stamp.chain;
        judge(footprints, count, &node->by, &node->clock);
    }
    clt_clock_join(&queue->judged, &node->clock);
    if (node->flags & CLT_NODE_IS_BARRIER)
        clt_clock_join(&queue->barrier, &node->clock);
    if (node->flags & CLT_NODE_CALLS_BACK)
        clt_clock_join(&queue->freeing, &node->clock);
}

static CLT_COLD void defer(struct clt_node *node, const struct clt_footprint *footprints,
                           size_t count)
{
    if (++deferred_count > DEFERRED_MAX)
        clt_guard_stop(CLT_GAP_COMMANDS);
    node->footprints = count ? clt_guard_alloc(count * sizeof *footprints) : NULL;
    node->footprint_count = node->footprints ? count : 0;
    for (size_t i = 0; i < node->footprint_count; i++) {
        struct clt_footprint *copy = &node->footprints[i];
        *copy = footprints[i];
        copy->by = node->by;
        clt_memory_retain(copy->memory);
        DL_APPEND(copy->memory->deferred, copy);
    }
    DL_APPEND(node->queue->deferred, node);
    if (node->flags & CLT_NODE_IS_BARRIER)
        node->queue->deferred_barrier = node;
}

static void resume(struct clt_node *node)
{
    deferred_count--;
    DL_DELETE(node->queue->deferred, node);
    if (node->queue->deferred_barrier == node)
        node->queue->deferred_barrier = NULL;
    take_turn(node, node->footprints, node->footprint_count);
    for (size_t i = 0; i < node->footprint_count; i++) {
        struct clt_footprint *each = &node->footprints[i];
        DL_DELETE(each->memory->deferred, each);
        clt_memory_release(each->memory);
    }
    clt_free(node->footprints);
}

void clt_node_submit(struct clt_node *node, const struct clt_footprint *footprints, size_t count)
{
    node->flags |= CLT_NODE_IS_COMMAND;
    if (clt_likely(--node->unmet == 0))
        take_turn(node, footprints, count);
    else
        defer(node, footprints, count);
    clt_backlog_count(clt_timeline.pending + deferred_count, &node->by);
}

/* Returns `ready` with the followers that waited only for `node` before it, oldest first. */
static struct clt_node *pass_on(struct clt_node *node, struct clt_node *ready)
{
    struct clt_edge *edges = node->followers, *edge, *next;
    node->followers = NULL;
    LL_FOREACH_SAFE (edges, edge, next) {
        struct clt_node *follower = edge->follower;
        clt_node_follow(follower, node);
        if (--follower->unmet == 0) {
            follower->next_ready = ready;
            ready = follower;
        } else {
            clt_node_release(follower);
        }
        clt_free(edge);
    }
    if (edges)
        clt_node_release(node);
    return ready;
}

void clt_node_open(struct clt_node *node)
{
    if (--node->unmet)
        return;
    for (struct clt_node *ready = pass_on(node, NULL); (node = ready);) {
        if (node->flags & CLT_NODE_IS_COMMAND)
            resume(node);
        ready = pass_on(node, node->next_ready);
        clt_node_release(node);
    }
}

void clt_node_judge_ended(const struct clt_node *node, const struct clt_footprint *footprints,
                          size_t count)
{
    /* What another thread has put in its queue meanwhile is before it or after it. */
    struct clt_clock clock = {0};
    clt_clock_join(&clock, &node->clock);
    clt_clock_join(&clock, clock_before(node));
    judge(footprints, count, &node->by, &clock);
    clt_clock_free(&clock);
}
