/* Adding observers to chains, and removing them. */
#ifndef CLT_OBSERVERS_CHAIN_CHAIN_H
#define CLT_OBSERVERS_CHAIN_CHAIN_H

#include "observers/chain/layout.h"

/*
 * Adds an observer to `count` adjacent chains. A request that differs from a standing one in
 * nothing but priority merges with it. Returns NULL, with nothing changed, when there is no memory.
 */
struct clt_link *clt_chain_add(const struct clt_chain_owner *owner, struct clt_chain *chains,
                               size_t count, const struct clt_link_request *request);

/*
 * Undoes one add; false if `link` is not standing. Outside an observer, the last removal waits for
 * the threads that are inside this link's callback, and for no others. It cannot fail.
 */
bool clt_chain_remove(struct clt_link *link);

struct clt_link_summary {
    struct clt_link_request request;
    size_t registrations;
};

/* Copies up to `capacity` observers in running order, and returns how many there are. */
size_t clt_chain_list(const struct clt_chain *chain, struct clt_link_summary *links,
                      size_t capacity);

#endif
