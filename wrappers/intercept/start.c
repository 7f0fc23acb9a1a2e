/* What happens once, at the first call through a loader. */
#include "wrappers/intercept/start.h"

#include <errno.h>

#include "core/ledger/ledger.h"
#include "core/options/options.h"
#include "registry/track.h"
#include "wrappers/intercept/attach/layer_list.h"
#include "wrappers/intercept/driver_query.h"
#include "wrappers/intercept/fail.h"

static bool started;
static unsigned gaps;

static void set_all(enum clt_call_flag flag, bool on)
{
    for (unsigned function = 0; function < CLT_FUNCTION_COUNT; function++)
        clt_call_flags_set(function, flag, on);
}

void clt_start_at_next_call(void)
{
    set_all(CLT_CALL_FLAG_START, true);
}

void clt_start_note_gap(enum clt_gap gap)
{
    clt_set_bits(gaps, gap);
    if (clt_load_ordered(started))
        clt_ledger_note_gap(gap);
}

void clt_start_now(void)
{
    int saved_errno = errno;
    clt_layer_list_repair();
    clt_layer_list_hide_frames();
    clt_track_set_probe(clt_query_argument);
    clt_track_start();
    (void)clt_exchange(started, true);
    if (clt_load_ordered(gaps))
        clt_ledger_note_gap(clt_load(gaps));
    clt_fail_start();
    if (clt_options.quarantine)
        set_all(CLT_CALL_FLAG_QUARANTINE, true);
    set_all(CLT_CALL_FLAG_START, false);
    errno = saved_errno;
}
