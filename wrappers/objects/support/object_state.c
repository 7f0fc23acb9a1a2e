/* Makes and destroys the states of objects, and keeps the list of queues. */
#include "wrappers/objects/support/object_state.h"

#include <utlist.h>

#include "core/alloc.h"
#include "core/fork.h"

static struct clt_object_state *queues;

/* The child has a new ledger, which has none of the parent's queues. */
static void in_child(void)
{
    queues = NULL;
}

CLT_ON_FORK(CLT_FORK_OBJECTS, NULL, in_child)

static void destroy(struct clt_attachment *attachment)
{
    struct clt_object_state *state = (struct clt_object_state *)attachment;
    clt_objects_lock();
    if (state->failure)
        state->forget_failure(state);
    if (state->views)
        state->end_views(state);
    if (state->context)
        DL_DELETE(queues, state);
    clt_objects_unlock();
    if (state->details)
        state->free_details(state->details);
    clt_free(state);
}

struct clt_object_state *clt_object_state_of(clt_object_id object_id)
{
    struct clt_object_state *state = clt_object_state_peek(object_id);
    if (state || !(state = clt_alloc(sizeof *state)))
        return state;
    state->attachment.destroy = destroy;
    state->object_id = object_id;
    /* A host may destroy its queue unseen, so no cascade waits for that. */
    if (clt_kind_at(object_id) == CLT_QUEUE && !clt_record_is_foreign(clt_id_record(object_id)))
        state->context = clt_parent_at(object_id);
    if (state->context) {
        clt_objects_lock();
        DL_APPEND(queues, state);
        clt_objects_unlock();
    }
    struct clt_attachment *attached = clt_api_attach(object_id, &state->attachment);
    if (attached != &state->attachment)
        destroy(&state->attachment);
    return (struct clt_object_state *)attached;
}

cl_int clt_object_state_set_host(clt_object_id object_id, void *host, enum clt_function function)
{
    if (!host)
        return CL_SUCCESS;
    struct clt_object_state *state = clt_object_state_of(object_id);
    if (!state)
        return clt_fail_for_memory(function);
    clt_store_release(state->host, host);
    return CL_SUCCESS;
}

void *clt_object_state_publish(clt_object_id object_id, void *details, void (*free_details)(void *),
                               enum clt_function function)
{
    struct clt_object_state *state = clt_object_state_of(object_id);
    if (!state) {
        free_details(details);
        clt_fail_for_memory(function);
        return NULL;
    }
    clt_objects_lock();
    if (!state->details) {
        state->free_details = free_details;
        clt_store_release(state->details, details);
    }
    void *published = state->details;
    clt_objects_unlock();
    if (published != details)
        free_details(details);
    return published;
}

static struct clt_object_state *find_queue(clt_object_id queue)
{
    struct clt_object_state *state;
    DL_SEARCH_SCALAR(queues, state, object_id, queue);
    return state;
}

bool clt_object_state_claim_queue(clt_object_id queue)
{
    clt_objects_lock();
    struct clt_object_state *state;
    for (unsigned tries = 0; (state = find_queue(queue)) && state->is_claimed &&
                             !pthread_equal(state->claimant, pthread_self());) {
        clt_objects_unlock();
        clt_back_off(&tries);
        clt_objects_lock();
    }
    bool claims = state && !state->is_claimed;
    if (claims) {
        state->is_claimed = true;
        state->claimant = pthread_self();
    }
    clt_objects_unlock();
    return claims;
}

void clt_object_state_unclaim_queue(clt_object_id queue)
{
    clt_objects_lock();
    struct clt_object_state *state = find_queue(queue);
    if (state)
        state->is_claimed = false;
    clt_objects_unlock();
}

/* The list may change whenever the lock is let go, so a walk goes by id. */
static clt_object_id next_queue(clt_object_id context, clt_object_id after)
{
    clt_object_id least = 0;
    clt_objects_lock();
    for (const struct clt_object_state *state = queues; state; state = state->next) {
        if (state->context == context && state->object_id > after &&
            (!least || state->object_id < least))
            least = state->object_id;
    }
    clt_objects_unlock();
    return least;
}

cl_int clt_object_state_finish_queues(clt_object_id context)
{
    struct clt_failure *first = NULL;
    for (clt_object_id queue = 0; (queue = next_queue(context, queue));) {
        if (!clt_object_state_claim_queue(queue))
            continue;
        cl_command_queue handle = clt_object_at(queue).id;
        if (clt_id_is_held(queue))
            clt_failure_note(&first, clt_driver(clFinish(handle), CLT_FN_clFinish));
        clt_object_state_unclaim_queue(queue);
    }
    return clt_failure_restore(first);
}
