/*
 * Observer chains: lists of callbacks that rewrite themselves as observers come and go.
 *
 * A chain points to an immutable version, or to none while it is unobserved. A rewrite publishes a
 * new version with one store. See dispatch.h for the readers' side.
 */
#ifndef CLT_OBSERVERS_CHAIN_LAYOUT_H
#define CLT_OBSERVERS_CHAIN_LAYOUT_H

#include <stddef.h>
#include <stdint.h>

#include "core/atomic.h"

typedef void (*clt_chain_callback)(const void *event, void *user);

/* What an observer asks for. */
struct clt_link_request {
    clt_chain_callback callback;
    void *user;
    uint64_t guard; /* accepts an event if it has every bit of the event's key, which is never 0 */
    int priority;   /* the highest runs first; equals run in the order of their adding */
    bool fallback;  /* runs only for an event that no other kind of observer accepted */
    bool passive;   /* does not count as accepting */
};

/* One observer, in one chain or in a run of them. Only `request` is for readers. */
struct clt_link {
    struct clt_link_request request; /* its guard is 0 once it is removed */
    const struct clt_chain_owner *owner;
    struct clt_chain *chains;
    size_t chain_count;
    size_t registrations;
    size_t references; /* one for each version that lists it, and one until its removal is over */
    struct clt_link *next;
};

struct clt_chain_version {
    uint32_t count;
    uint32_t first_fallback; /* or `count` */
    struct clt_chain_version *next_retired;
    struct clt_link *links[];
};

struct clt_chain {
    struct clt_chain_version *version;
    struct clt_link *single; /* its only link, if it has one and light fences need no instruction */
};

enum clt_chain_change {
    CLT_CHANGE_ADDED,
    CLT_CHANGE_MERGED,
    CLT_CHANGE_UNMERGED,
    CLT_CHANGE_REMOVED,
};

struct clt_chain_rewrite {
    const struct clt_chain *chain;
    const struct clt_link *link; /* to compare only: it may be gone */
    enum clt_chain_change change;
    size_t links_before;
    size_t links_after;
};

/* What gives a chain its meaning. */
struct clt_chain_owner {
    /* Called, under the chains' lock, when a chain gains its first observer or loses its last. */
    void (*observed)(const struct clt_chain *chain);
    /*
     * Called on the rewriting thread with no lock held. A rewrite made inside an observer is told
     * once that dispatch has ended; one made during this call is not told.
     */
    void (*rewritten)(const struct clt_chain_rewrite *rewrite);
};

static inline bool clt_chain_is_observed(const struct clt_chain *chain)
{
    return clt_unlikely(clt_load(chain->version) != NULL);
}

#endif
