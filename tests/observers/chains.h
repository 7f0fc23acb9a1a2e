/* What the tests of the bare chains share. */
#ifndef TESTS_OBSERVERS_CHAINS_H
#define TESTS_OBSERVERS_CHAINS_H

#include <criterion/criterion.h>

#include "observers/chain/chain.h"
#include "observers/chain/dispatch.h"

#define EVERY_KEY UINT64_MAX

static inline void ignore_observed(const struct clt_chain *chain)
{
    (void)chain;
}

static inline void ignore_rewrite(const struct clt_chain_rewrite *rewrite)
{
    (void)rewrite;
}

static inline struct clt_link *add_to(struct clt_chain *chains, size_t count,
                                      clt_chain_callback callback, void *user)
{
    static const struct clt_chain_owner owner = {ignore_observed, ignore_rewrite};
    struct clt_link_request request = {.callback = callback, .user = user, .guard = EVERY_KEY};
    return clt_chain_add(&owner, chains, count, &request);
}

static inline void dispatch(const struct clt_chain *chain)
{
    clt_chain_dispatch(chain, 1, NULL);
}

static inline void count_call(const void *event, void *counter)
{
    (void)event;
    clt_add(*(unsigned long *)counter, 1);
}

#endif
