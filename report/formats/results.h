/* What the formats for CI list: the findings of a report, or those that grew in a diff. */
#ifndef CLT_REPORT_FORMATS_RESULTS_H
#define CLT_REPORT_FORMATS_RESULTS_H

#include "report/diff.h"
#include "report/formats/warnings.h"

struct clt_result {
    const struct clt_report_finding *finding;
    const struct clt_change *change; /* in a diff, else NULL */
    const char *fingerprint;
    bool is_error; /* in a diff, only a new one */
};

struct clt_results {
    const struct clt_report *report;
    struct clt_result *items; /* errors first */
    size_t count;
    size_t errors;
    struct clt_warnings warnings;
    char *root; /* the current folder, which is taken for the top of the checkout; or NULL */
    struct clt_table fingerprints;
};

/* `report` is sorted. With a `diff`, which may be NULL, it is the newer one. */
struct clt_results clt_results_of(const struct clt_report *report, const struct clt_diff *diff);
void clt_results_free(struct clt_results *results);

/* Both are to free, and as the text format has them: one line, and all lines without the last end.
 */
char *clt_result_headline(const struct clt_result *result);
char *clt_result_text(const struct clt_results *results, const struct clt_result *result);

/* The frame that names a stack or, if that has no line, the user's nearest that has. Or NULL. */
const struct clt_source_frame *clt_reviewed_frame(const struct clt_backtrace *stack);

/* A frame's source file, else its module, else NULL. It is relative if it lies in the checkout. */
const char *clt_results_path(const struct clt_results *results,
                             const struct clt_source_frame *frame);

/* The same for the program that had the finding. It is never NULL. */
const char *clt_results_program(const struct clt_results *results,
                                const struct clt_report_finding *finding);

#endif
