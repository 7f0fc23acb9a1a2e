/*
 * A memory fence in two unequal halves. A light fence on a hot path and a heavy one on a rare path
 * order memory between those two threads as two full fences would.
 */
#ifndef CLT_CORE_FENCE_H
#define CLT_CORE_FENCE_H

#include "core/atomic.h"

/* True until membarrier turns out to be missing or unsafe. Otherwise both are full fences. */
extern CLT_HIDDEN bool clt_fence_is_asymmetric;

/* Makes light fences light. Repeatable. */
void clt_fence_init(void);

void clt_fence_full(void);
void clt_fence_heavy(void);

static inline void clt_fence_light(void)
{
    if (clt_unlikely(!clt_load(clt_fence_is_asymmetric)))
        clt_fence_full();
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

#endif
