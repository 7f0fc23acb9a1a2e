/* Gathers a report's warnings, each once. */
#include "report/formats/warnings.h"

#include "report/names.h"

struct clt_warnings clt_warnings_of(const struct clt_report *report)
{
    struct clt_warnings warnings = {0};
    if (report->process_count == 0 && report->finding_count == 0)
        warnings.texts[warnings.count++] = clt_no_call_advice;
    if (report->left_out.count > 0)
        warnings.texts[warnings.count++] = clt_left_out_advice;
    uint32_t gaps = 0;
    for (size_t index = 0; index < report->process_count; index++)
        gaps |= report->processes[index]->gaps;
    for (unsigned bit = 0; bit < CLT_GAP_BITS; bit++) {
        if (gaps >> bit & 1)
            warnings.texts[warnings.count++] = clt_gap_advice(bit);
    }
    return warnings;
}
