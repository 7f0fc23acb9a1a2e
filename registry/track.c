/* What the wrappers tell the registry about the process, and not about an object. */
#include "registry/track.h"

#include <string.h>

#include "observers/plugins/startup.h"
#include "registry/process.h"

void clt_track_start(void)
{
    clt_process_start();
    if (!clt_await_plugins())
        clt_ledger_note_gap(CLT_GAP_PLUGINS_LATE);
}

void clt_track_unmodelled(const char *name)
{
    if (!clt_process_start())
        return;
    if (!clt_load(clt_summary->unmodelled))
        clt_store_release(clt_summary->unmodelled, clt_ledger_intern(name, strlen(name)));
    clt_ledger_note_gap(CLT_GAP_UNMODELLED);
}

void clt_track_injected(struct clt_call call)
{
    clt_ref site = clt_call_site(call);
    clt_store_release(clt_summary->injected, site);
}
