/*
 * What comes before what. A command has its turn, and is judged, once all before it have had
 * theirs: at once, unless it lies behind an unset user event or an unsignalled semaphore.
 */
#ifndef CLT_REGISTRY_COMMANDS_ORDER_H
#define CLT_REGISTRY_COMMANDS_ORDER_H

#include "registry/commands/state/memory.h"

/* The shadow of a queue. */
struct clt_queue_order {
    unsigned references;
    unsigned chain; /* of its latest command */
    bool is_in_order;
    clt_object_id id, context;
    struct clt_clock judged;           /* its commands that have had their turn */
    struct clt_clock barrier;          /* the barriers among those, if it is out of order */
    struct clt_clock freeing;          /* those among them that call back */
    struct clt_node *deferred;         /* the others, oldest first */
    struct clt_node *deferred_barrier; /* the latest barrier among these */
    uint64_t flushed;                  /* the serial up to which its commands are flushed */
};

enum clt_node_flag {
    CLT_NODE_FOLLOWS_ALL = 1 << 0, /* that its queue has so far */
    CLT_NODE_IS_BARRIER = 1 << 1,  /* all later commands of its queue follow it */
    CLT_NODE_CALLS_BACK = 1 << 2,
    CLT_NODE_IS_COMMAND = 1 << 3, /* and not a gate or a wait of the host's */
    CLT_NODE_IS_TERMINATED = 1 << 4,
};

/* A command, a user event, or a wait of the host's. It is also the shadow of an event. */
struct clt_node {
    unsigned references;
    unsigned unmet; /* what it still waits for, and 1 until it is opened */
    unsigned flags;
    struct clt_clock clock; /* what is known to come before it, and from its turn on itself */
    struct clt_queue_order *queue;
    struct clt_enqueued by;
    /* The rest is private to order.c. */
    struct clt_edge *followers;
    struct clt_footprint *footprints; /* while it is deferred */
    size_t footprint_count;
    struct clt_node *prev, *next, *next_ready;
};

/* The flags of a marker or a barrier whose wait list has `wait_count` entries. 0 for other calls.
 */
static inline unsigned clt_node_flags_of(const clt_call_event *call, size_t wait_count)
{
    enum clt_orders orders = clt_signatures[clt_function_of(call)].orders;
    return (orders && !wait_count ? CLT_NODE_FOLLOWS_ALL : 0) |
           (orders == CLT_ORDERS_BARRIER ? CLT_NODE_IS_BARRIER : 0);
}

/* A queue with one reference, or NULL. */
struct clt_queue_order *clt_queue_order_new(clt_object_id id, clt_object_id context,
                                            bool is_in_order);
/* These two are also the types of shadows. */
void clt_queue_order_release(void *shadow);
void clt_node_release(void *shadow);

static inline struct clt_node *clt_node_retain(struct clt_node *node)
{
    node->references++;
    return node;
}

/* A node with one reference, after what `queue` puts before it, if that is not NULL. Or NULL. */
struct clt_node *clt_node_new(struct clt_queue_order *queue, unsigned flags);

/* Before the node is opened or submitted. */
void clt_node_follow(struct clt_node *node, struct clt_node *earlier);

/* Lets a node that is no command have its turn, and then those that waited only for it. */
void clt_node_open(struct clt_node *node);

/* The same for a command, which joins its queue. */
void clt_node_submit(struct clt_node *node, const struct clt_footprint *footprints, size_t count);

/* Judges a blocking command that has ended. Its node has stood for the wait, from its start. */
void clt_node_judge_ended(const struct clt_node *node, const struct clt_footprint *footprints,
                          size_t count);

#endif
