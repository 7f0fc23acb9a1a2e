/* Tells from a queue's creation whether commands may now run beside each other. */
#include "wrappers/intercept/commands/suggest.h"

#include <cltrack/registry.h>

bool clt_queue_is_out_of_order(cl_bitfield flags, const cl_ulong *properties)
{
    for (; properties && *properties; properties += 2)
        if (*properties == CL_QUEUE_PROPERTIES)
            flags |= properties[1];
    return flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}

void clt_commands_suggest_for_queue(cl_bitfield flags, const cl_ulong *properties)
{
    if (!clt_load(clt_summary->suggested_checks) &&
        (clt_queue_is_out_of_order(flags, properties) || clt_usage_of(CLT_QUEUE).live_count > 1))
        clt_commands_suggest();
}
