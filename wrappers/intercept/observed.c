/* Sends a function's calls through its general wrapper while it has observers. */
#include "observers/calls.h"
#include "wrappers/intercept/hooks.h"

void clt_call_set_observed(unsigned function, bool observed)
{
    clt_hooks_set(function, CLT_HOOK_OBSERVED, observed);
}
