/* Starts the registry, and the parts of the wrappers that options turn on. */
#include "wrappers/intercept/attach/start.h"

#include <errno.h>

#include "core/options/options.h"
#include "observers/calls/signature.h"
#include "registry/lifetime/waits.h"
#include "registry/track.h"
#include "wrappers/intercept/attach/layer_list.h"
#include "wrappers/intercept/attach/vendor_exports.h"
#include "wrappers/intercept/call_flags.h"
#include "wrappers/intercept/driver_query.h"
#include "wrappers/intercept/fail.h"
#include "wrappers/intercept/kernels/declaration.h"

void clt_start_now(void)
{
    int saved_errno = errno;
    clt_layer_list_repair();
    clt_layer_list_hide_frames();
    clt_track_set_probe(clt_classify_argument);
    clt_waits_set_probe(clt_query_is_in_order);
    clt_track_start();
    clt_fail_start();
    clt_vendor_exports_note();
    if (clt_options.quarantine)
        clt_call_flags_set_all(CLT_CALL_FLAG_QUARANTINE, true);
    for (unsigned function = 0; function < CLT_FUNCTION_COUNT; function++)
        if (clt_options.checks & CLT_CHECK_COMMANDS && clt_signatures[function].step)
            clt_call_flags_set(function, CLT_CALL_FLAG_COMMANDS, true);
    clt_call_flags_set_all(CLT_CALL_FLAG_START, false);
    errno = saved_errno;
}
