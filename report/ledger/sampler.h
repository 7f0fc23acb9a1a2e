/* What a process held over time, in bounded memory: the timeline, and each site's count. */
#ifndef CLT_REPORT_LEDGER_SAMPLER_H
#define CLT_REPORT_LEDGER_SAMPLER_H

#include "report/ledger/reader.h"
#include "report/report.h"

/* The shortest time between two samples. */
#define CLT_SAMPLE_SECONDS 0.02

struct clt_ledger_sampler;

struct clt_ledger_sampler *clt_ledger_sampler_new(void);

/* Takes a sample of one of `crowd` running processes. Returns when the next is due, by clt_now. */
double clt_ledger_sampler_sample(struct clt_ledger_sampler *sampler, struct clt_reader *reader,
                                 size_t crowd);

/*
 * Takes the samples that a recorded process was due up to `time`, in nanoseconds. Call it before
 * each change to the ledger. The result depends only on those times and changes.
 */
void clt_ledger_sampler_advance(struct clt_ledger_sampler *sampler, struct clt_reader *reader,
                                uint64_t time);

/* Takes a last sample, gives `process` its timeline and growth notes, and frees the sampler. */
void clt_ledger_sampler_close(struct clt_ledger_sampler *sampler, struct clt_reader *reader,
                              struct clt_report *report, struct clt_report_process *process);

void clt_ledger_sampler_free(struct clt_ledger_sampler *sampler);

#endif
