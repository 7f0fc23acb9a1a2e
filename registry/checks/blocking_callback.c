/* blocking-callback: a callback waits for commands or a build, or makes a context or a queue. */
#include "observers/calls/effects.h"
#include "registry/checks/checks.h"

bool clt_check_blocking_callback(struct clt_call call, const clt_call_event *arguments)
{
    const struct clt_thread_state *self = clt_thread_state_peek();
    if (clt_likely(!self || !self->callback.site))
        return true;
    /* A build that is given a callback need not wait. */
    bool blocks = clt_signatures[call.function].blocks
                      ? clt_call_blocks(arguments)
                      : !clt_argument_meaning(arguments, CLT_MEANING_BUILD_CALLBACK);
    return !blocks ||
           clt_finding_report(call, &(struct clt_misuse){CLT_FINDING_BLOCKING_CALLBACK,
                                                         .other_site = self->callback.site});
}
