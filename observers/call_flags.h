/* One byte for each function. While it is 0, a call may take the function's fast entry. */
#ifndef CLT_OBSERVERS_CALL_FLAGS_H
#define CLT_OBSERVERS_CALL_FLAGS_H

#include <stdint.h>

#include "core/atomic.h"
#include "model/names.h"

/* The wrappers define the other bits. */
#define CLT_CALL_FLAG_OBSERVED 1
#define CLT_CALL_FLAG_CHECKED 2 /* one of its checks is armed */

extern CLT_HIDDEN uint8_t clt_call_flags[CLT_FUNCTION_COUNT];

static inline void clt_call_flags_set(unsigned function, unsigned flag, bool on)
{
    if (on)
        __atomic_or_fetch(&clt_call_flags[function], flag, __ATOMIC_SEQ_CST);
    else
        __atomic_and_fetch(&clt_call_flags[function], ~flag, __ATOMIC_SEQ_CST);
}

#endif
