/* Sends a function's calls through its general wrapper while it has observers. */
#include "observers/calls/calls.h"
#include "wrappers/intercept/call_flags.h"

void clt_call_set_observed(unsigned function, bool observed)
{
    clt_call_flags_set(function, CLT_CALL_FLAG_OBSERVED, observed);
}
