/* The observers of every call at once, and the dispatch of a call's events. */
#include "observers/calls/calls.h"

#include "observers/chain/dispatch.h"

void clt_call_emit(const struct clt_chain *event, uint64_t key, const clt_call_event *call)
{
    clt_chain_dispatch(event, key, call);
}

clt_observer *clt_on_call_entry(clt_call_callback callback, void *user,
                                const clt_observer_options *options)
{
    return clt_observe(CLT_EVENT_ENTRY, CLT_FUNCTION_COUNT, (clt_chain_callback)callback, user,
                       options);
}

clt_observer *clt_on_call_exit(clt_call_callback callback, void *user,
                               const clt_observer_options *options)
{
    return clt_observe(CLT_EVENT_EXIT, CLT_FUNCTION_COUNT, (clt_chain_callback)callback, user,
                       options);
}
