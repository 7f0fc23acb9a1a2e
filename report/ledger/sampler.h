/* What a process held over time, in bounded memory: the timeline, and each site's count. */
#ifndef CLT_REPORT_LEDGER_SAMPLER_H
#define CLT_REPORT_LEDGER_SAMPLER_H

#include "report/report.h"

/* The shortest time between two samples. */
#define CLT_SAMPLE_SECONDS 0.02

struct clt_history;

struct clt_history *clt_history_new(void);

/* Takes a sample of one of `crowd` processes. Returns when the next is due, by clt_now. */
double clt_history_sample(struct clt_history *history, struct clt_view *view, size_t crowd);

/* Gives `process` its timeline and growth notes, and frees the history. */
void clt_history_close(struct clt_history *history, struct clt_view *view,
                       struct clt_report *report, struct clt_report_process *process);

#endif
