/* Which findings are errors, under the options `error`, `no-error` and `strict`. */
#ifndef CLT_CORE_OPTIONS_SEVERITY_H
#define CLT_CORE_OPTIONS_SEVERITY_H

#include "core/options/options.h"

/*
 * Whether a finding is an error, if it `was_error` by the model or in a stored report.
 * `is_reachable` is for a leak whose objects are all still reachable.
 */
bool clt_severity_revise(const struct clt_options *options, unsigned id, bool is_reachable,
                         bool was_error);

/* The same for a finding of this process. */
static inline bool clt_is_error(clt_finding_id id, bool is_reachable)
{
    return clt_severity_revise(&clt_options, id, is_reachable, clt_finding_is_error(id, false));
}

/* With these gaps, findings may be missing. */
#define CLT_GAPS_INCOMPLETE                                                                        \
    (CLT_GAP_MEMORY | CLT_GAP_FINDINGS | CLT_GAP_UNWRAPPED | CLT_GAP_UNREPORTED |                  \
     CLT_GAP_UNKNOWN_END | CLT_GAP_BYPASSED)
/* With these, nothing of a process was checked, or not what was asked for. */
#define CLT_GAPS_UNCHECKED                                                                         \
    (CLT_GAP_NO_DRIVER | CLT_GAP_NO_LOADER | CLT_GAP_UNREPORTED | CLT_GAP_FAIL_UNREACHED)

#endif
