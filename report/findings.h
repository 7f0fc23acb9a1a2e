/* How findings and processes get into a report: suppression and grouping. */
#ifndef CLT_REPORT_FINDINGS_H
#define CLT_REPORT_FINDINGS_H

#include "report/report.h"

/* A finding with nothing in it yet. */
struct clt_report_finding clt_finding_blank(unsigned id, clt_kind kind);

/*
 * Adds `finding`, but for its processes, to the report's finding of the same id, kind and stacks,
 * and returns that. If it is suppressed, counts it and returns NULL.
 */
struct clt_report_finding *clt_report_absorb(struct clt_report *report,
                                             const struct clt_report_finding *finding);

/* Says that a finding was seen in a process. `finding` may be NULL. */
void clt_finding_add_process(struct clt_report_finding *finding, uint32_t index);

/* These pass over NULL, repeats and whatever does not fit. */
void clt_examples_add(struct clt_examples *examples, const char *text);
void clt_finding_add_region(struct clt_report_finding *finding, struct clt_region region);
void clt_finding_add_retained_site(struct clt_report_finding *finding,
                                   const struct clt_backtrace *site);

/* Adds objects to one level of an ownership tree, and returns their node. */
struct clt_kept *clt_report_add_kept(struct clt_report *report, struct clt_kept **level,
                                     struct clt_holding objects, const char *name);

/* The stack that a finding is named for: the offending call, else the creation. It may be NULL. */
const struct clt_backtrace *clt_finding_stack(const struct clt_report_finding *finding);

/* A finding for a misuse in a ledger. */
struct clt_report_finding clt_finding_of_misuse(struct clt_reader *reader,
                                                const struct clt_ledger_finding *misuse);

/* Adds a process with nothing known of it. */
struct clt_report_process *clt_report_new_process(struct clt_report *report);

/* Adds a process with what a ledger's header says. */
struct clt_report_process *clt_report_add_process(struct clt_report *report,
                                                  struct clt_reader *reader, enum clt_end end);

/* A copy, to free, of at most `limit` samples: the highest figures of each stretch. */
struct clt_sample *clt_timeline_thin(const struct clt_sample *samples, size_t *count, size_t limit);

/* Orders struct clt_holding, largest first. */
int clt_holding_compare(const void *first, const void *second);

/* A blob as interned text, or NULL. */
const char *clt_reader_text(struct clt_reader *reader, clt_ref blob);

#endif
