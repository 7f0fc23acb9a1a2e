/* Tells the leaks that the program can still reach from those that it has lost. */
#ifndef CLT_REGISTRY_REACHABILITY_H
#define CLT_REGISTRY_REACHABILITY_H

#include "registry/store/state.h"

/* For the end of exit. If anything leaked, it flags the reachable records or else notes a gap. */
void clt_reachability_scan(void);

static inline bool clt_is_reachable(clt_object_id id)
{
    return clt_load(clt_id_record(id)->flags) & CLT_RECORD_REACHABLE;
}

#endif
