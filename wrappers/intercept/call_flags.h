/* The flags that send a call to its general entry. */
#ifndef CLT_INTERCEPT_CALL_FLAGS_H
#define CLT_INTERCEPT_CALL_FLAGS_H

#include "observers/call_flags.h"

enum clt_call_flag {
    /*
     * A loader has attached, and no call has come through since. The tracker cannot start while a
     * loader initializes its layers: a plug-in that called OpenCL would re-enter the loader.
     */
    CLT_CALL_FLAG_START = CLT_CALL_FLAG_CHECKED << 1,
    CLT_CALL_FLAG_FAIL = CLT_CALL_FLAG_CHECKED << 2,
    CLT_CALL_FLAG_QUARANTINE = CLT_CALL_FLAG_CHECKED << 3,
    CLT_CALL_FLAG_COMMANDS = CLT_CALL_FLAG_CHECKED << 6,
};

static inline void clt_call_flags_set_all(enum clt_call_flag flag, bool on)
{
    for (unsigned function = 0; function < CLT_FUNCTION_COUNT; function++)
        clt_call_flags_set(function, flag, on);
}

#endif
