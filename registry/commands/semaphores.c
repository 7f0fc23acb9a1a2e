/* Each pair of a signal and a wait meets in a gate, which the first of the two makes. */
#include "registry/commands/semaphores.h"

#include "registry/commands/state/guard.h"
#include "registry/commands/state/shadow.h"

struct semaphore {
    struct clt_node *gate;
    bool is_signalled; /* else it is awaited, if there is a gate */
};

static void drop_semaphore(void *shadow)
{
    struct semaphore *semaphore = shadow;
    if (semaphore->gate)
        clt_node_release(semaphore->gate);
    clt_free(semaphore);
}

void clt_semaphores_add(clt_object_id id)
{
    struct semaphore *semaphore = clt_guard_alloc(sizeof *semaphore);
    if (semaphore)
        clt_shadow_set(id, semaphore, drop_semaphore);
}

/* The gate for one side, with a reference for the caller. NULL if the order cannot be told. */
static struct clt_node *meet(const struct clt_node *node, const void *handle, bool signals)
{
    struct semaphore *semaphore = clt_shadow_of(clt_id_of_handle(handle), drop_semaphore);
    struct clt_node *gate = semaphore ? semaphore->gate : NULL;
    if (!semaphore || (gate && semaphore->is_signalled == signals)) {
        clt_shadow_doubt(node->by.context);
        return NULL;
    }
    semaphore->is_signalled = signals;
    semaphore->gate = gate ? NULL : clt_node_new(NULL, 0);
    return semaphore->gate ? clt_node_retain(semaphore->gate) : gate;
}

void clt_semaphores_await(struct clt_node *node, const void *semaphore)
{
    struct clt_node *gate = meet(node, semaphore, false);
    if (gate) {
        clt_node_follow(node, gate);
        clt_node_release(gate);
    }
}

void clt_semaphores_signal(struct clt_node *node, const void *semaphore)
{
    struct clt_node *gate = meet(node, semaphore, true);
    if (gate) {
        clt_node_follow(gate, node);
        clt_node_open(gate);
        clt_node_release(gate);
    }
}
