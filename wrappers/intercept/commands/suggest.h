/* Notes that a run has commands whose order --check=commands could follow. */
#ifndef CLT_INTERCEPT_COMMANDS_SUGGEST_H
#define CLT_INTERCEPT_COMMANDS_SUGGEST_H

#include <cltrack/types.h>

#include "core/options/options.h"
#include "registry/track.h"

static inline void clt_commands_suggest(void)
{
    if (clt_unlikely(!clt_load(clt_summary->suggested_checks)))
        clt_store(clt_summary->suggested_checks, CLT_CHECK_COMMANDS);
}

/* These two take what a queue has just been created with. The list may be NULL. */
void clt_commands_suggest_for_queue(cl_bitfield flags, const cl_ulong *properties);
bool clt_queue_is_out_of_order(cl_bitfield flags, const cl_ulong *properties);

#endif
