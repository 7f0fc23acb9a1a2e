/* The gates of user events and queues, which registry/layout.h describes. */
#ifndef CLT_REGISTRY_STORE_GATE_H
#define CLT_REGISTRY_STORE_GATE_H

#include "registry/store/details.h"

/* A live record's gate, or 0 if it has none. */
static inline clt_ref clt_gate_peek(const struct clt_record *record)
{
    const struct clt_details *details = clt_details_peek(record);
    return details ? clt_load_acquire(details->gate) : 0;
}

static inline struct clt_gate *clt_gate_at(clt_ref gate)
{
    return gate ? clt_ledger_at(gate) : NULL;
}

/* The gate of a record that cannot die meanwhile, made if need be. NULL without memory. */
static inline struct clt_gate *clt_gate_of(struct clt_record *record)
{
    struct clt_details *details = clt_details_peek(record);
    if (clt_unlikely(!details) && !(details = clt_details_of(record)))
        return NULL;
    clt_ref none = 0;
    if (clt_unlikely(!clt_load(details->gate)))
        clt_cas(details->gate, &none, clt_ledger_alloc_lines(sizeof(struct clt_gate)));
    return clt_gate_at(clt_load_acquire(details->gate));
}

/* The gate of a user event that is neither set nor released, or else NULL. */
static inline struct clt_gate *clt_gate_if_unset(const struct clt_record *record)
{
    struct clt_gate *gate = clt_gate_at(clt_gate_peek(record));
    return gate && clt_load_acquire(gate->state) == CLT_GATE_UNSET ? gate : NULL;
}

#endif
