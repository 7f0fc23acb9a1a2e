/* One byte for each function, which is 0 while its calls need only be checked and recorded. */
#ifndef CLT_INTERCEPT_CALL_FLAGS_H
#define CLT_INTERCEPT_CALL_FLAGS_H

#include "core/atomic.h"
#include "model/findings.h"
#include "model/names.h"

enum clt_call_flag {
    CLT_CALL_FLAG_START = 1 << 0, /* a loader has attached, and no call has come through since */
    CLT_CALL_FLAG_OBSERVED = 1 << 1,
    CLT_CALL_FLAG_FAIL = 1 << 2,
    CLT_CALL_FLAG_QUARANTINE = 1 << 3,
};

extern CLT_HIDDEN uint8_t clt_call_flags[CLT_FUNCTION_COUNT];

static inline void clt_call_flags_set(unsigned function, enum clt_call_flag hook, bool on)
{
    if (on)
        __atomic_or_fetch(&clt_call_flags[function], hook, __ATOMIC_SEQ_CST);
    else
        __atomic_and_fetch(&clt_call_flags[function], ~hook, __ATOMIC_SEQ_CST);
}

/*
 * Has the next call start the tracker. That cannot be done while a loader initializes its layers:
 * a plug-in that called OpenCL would re-enter the loader.
 */
void clt_call_flags_arm(void);

/* Starts the tracker, and sets the hooks that its options ask for. Repeatable. */
void clt_call_flags_start(void);

/* Notes a gap in the ledger, now or as soon as there is one. */
void clt_call_flags_note_gap(enum clt_gap gap);

static inline unsigned clt_call_flags_of(unsigned function)
{
    if (clt_unlikely(clt_load_acquire(clt_call_flags[function]) & CLT_CALL_FLAG_START))
        clt_call_flags_start();
    return clt_load_acquire(clt_call_flags[function]);
}

#endif
