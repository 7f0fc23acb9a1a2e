/* Side data, and the list of queues. */
#include "wrappers/objects/support/object_state.h"

#include <utlist.h>

#include "core/alloc.h"
#include "core/fork.h"
#include "wrappers/objects/support/object.h"
#include "wrappers/objects/support/sticky_error.h"
#include "wrappers/objects/support/view.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t unclaimed = PTHREAD_COND_INITIALIZER;

static struct clt_object_state *queues;

/* The child has a new ledger, which has none of the parent's queues. */
static void in_child(void)
{
    queues = NULL;
    pthread_cond_init(&unclaimed, NULL);
}

CLT_ON_FORK(CLT_FORK_OBJECTS, &lock, in_child)

void clt_objects_lock(void)
{
    pthread_mutex_lock(&lock);
}

void clt_objects_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

static void destroy(struct clt_attachment *attachment)
{
    struct clt_object_state *side = (struct clt_object_state *)attachment;
    clt_objects_lock();
    clt_sticky_error_forget(side);
    clt_view_end_all(side);
    if (side->context)
        DL_DELETE(queues, side);
    clt_objects_unlock();
    if (side->details)
        side->free_details(side->details);
    clt_free(side);
}

struct clt_object_state *clt_object_state_of(uint64_t generation)
{
    struct clt_object_state *side = clt_object_state_peek(generation);
    if (side || !(side = clt_alloc(sizeof *side)))
        return side;
    side->attachment.destroy = destroy;
    side->generation = generation;
    if (clt_kind_at(generation) == CLT_QUEUE)
        side->context = clt_parent_at(generation);
    if (side->context) {
        clt_objects_lock();
        DL_APPEND(queues, side);
        clt_objects_unlock();
    }
    struct clt_attachment *attached = clt_api_attach(generation, &side->attachment);
    if (attached != &side->attachment)
        destroy(&side->attachment);
    return (struct clt_object_state *)attached;
}

cl_int clt_object_state_set_host(uint64_t generation, void *host, enum clt_function function)
{
    if (!host)
        return CL_SUCCESS;
    struct clt_object_state *side = clt_object_state_of(generation);
    if (!side)
        return clt_fail_for_memory(function);
    clt_store_release(side->host, host);
    return CL_SUCCESS;
}

void *clt_object_state_publish(uint64_t generation, void *details, void (*free_details)(void *),
                               enum clt_function function)
{
    struct clt_object_state *side = clt_object_state_of(generation);
    if (!side) {
        free_details(details);
        clt_fail_for_memory(function);
        return NULL;
    }
    clt_objects_lock();
    if (!side->details) {
        side->free_details = free_details;
        clt_store_release(side->details, details);
    }
    void *published = side->details;
    clt_objects_unlock();
    if (published != details)
        free_details(details);
    return published;
}

static struct clt_object_state *find_queue(uint64_t queue)
{
    struct clt_object_state *side;
    DL_SEARCH_SCALAR(queues, side, generation, queue);
    return side;
}

bool clt_object_state_claim_queue(uint64_t queue)
{
    clt_objects_lock();
    struct clt_object_state *side;
    while ((side = find_queue(queue)) && side->is_claimed &&
           !pthread_equal(side->claimant, pthread_self()))
        pthread_cond_wait(&unclaimed, &lock);
    bool claims = side && !side->is_claimed;
    if (claims) {
        side->is_claimed = true;
        side->claimant = pthread_self();
    }
    clt_objects_unlock();
    return claims;
}

void clt_object_state_unclaim_queue(uint64_t queue)
{
    clt_objects_lock();
    struct clt_object_state *side = find_queue(queue);
    if (side)
        side->is_claimed = false;
    pthread_cond_broadcast(&unclaimed);
    clt_objects_unlock();
}

/* The list may change whenever the lock is let go, so a walk goes by generation. */
static uint64_t next_queue(uint64_t context, uint64_t after)
{
    uint64_t least = 0;
    clt_objects_lock();
    for (const struct clt_object_state *side = queues; side; side = side->next) {
        if (side->context == context && side->generation > after &&
            (!least || side->generation < least))
            least = side->generation;
    }
    clt_objects_unlock();
    return least;
}

cl_int clt_object_state_finish_queues(uint64_t context)
{
    struct clt_failure *first = NULL;
    for (uint64_t queue = 0; (queue = next_queue(context, queue));) {
        if (!clt_object_state_claim_queue(queue))
            continue;
        cl_command_queue id = clt_object_at(queue).id;
        if (clt_id_is_held(queue))
            clt_failure_note(&first, clt_driver(clFinish(id), CLT_FN_clFinish));
        clt_object_state_unclaim_queue(queue);
    }
    return clt_failure_restore(first);
}
