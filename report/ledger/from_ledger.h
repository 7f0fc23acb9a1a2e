/* Adds what a ledger holds to a report. */
#ifndef CLT_REPORT_LEDGER_FROM_LEDGER_H
#define CLT_REPORT_LEDGER_FROM_LEDGER_H

#include "report/ledger/live_counts.h"
#include "report/report.h"

/*
 * Adds a process with its misuse, gaps, peak and held objects: leaks if `end` is CLT_END_EXIT, else
 * `live` notes and its interrupted calls. The reader may be closed afterwards. If a call was made
 * to fail, its errors get an `injected` stack. The result belongs to the report.
 */
struct clt_report_process *clt_report_add_ledger(struct clt_report *report,
                                                 struct clt_reader *reader, enum clt_end end);

/* Adds a running process with only the held objects whose epoch is at least `epoch`, as leaks. */
void clt_report_add_leaks_since(struct clt_report *report, struct clt_reader *reader,
                                uint32_t epoch);

/*
 * Adds a `growth` note and returns it, or NULL if it is suppressed. `usage` is the site at its
 * highest; `reader` is the ledger of `process`.
 */
struct clt_report_finding *
clt_report_add_growth(struct clt_report *report, const struct clt_report_process *process,
                      struct clt_reader *reader, struct clt_site_usage usage,
                      double objects_per_second, double bytes_per_second);

/* Adds a process with what a ledger's header says. */
struct clt_report_process *clt_report_add_process(struct clt_report *report,
                                                  struct clt_reader *reader, enum clt_end end);

/* A finding for a misuse in a ledger. */
struct clt_report_finding clt_finding_of_misuse(struct clt_reader *reader,
                                                const struct clt_ledger_finding *misuse);

#endif
