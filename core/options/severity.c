/* The narrowest option that speaks of a finding decides, as with gcc's -Werror=. */
#include "core/options/severity.h"

_Static_assert(CLT_WORD_REACHABLE < 64, "every word needs a bit");

bool clt_severity_revise(const struct clt_options *options, unsigned id, bool is_reachable,
                         bool was_error)
{
    uint64_t named = options->errors | options->notes;
    unsigned word = is_reachable && named >> CLT_WORD_REACHABLE & 1 ? CLT_WORD_REACHABLE : id;
    if (named >> word & 1)
        return options->errors >> word & 1;
    return was_error || (options->strict && clt_finding_traits[id].severity == CLT_SEVERITY_STRICT);
}
