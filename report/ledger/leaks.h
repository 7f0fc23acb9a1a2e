/* The objects that a ledger shows as held, as findings with what they keep alive. */
#ifndef CLT_REPORT_LEDGER_LEAKS_H
#define CLT_REPORT_LEDGER_LEAKS_H

#include "report/ledger/reader.h"
#include "report/report.h"

/* A ledger on its way into a report. */
struct clt_ledger_source {
    struct clt_report *report;
    const struct clt_report_process *process;
    struct clt_reader *reader;
};

/* Adds the held objects whose epoch is at least `epoch`, as findings of `id`. */
void clt_leaks_collect(struct clt_ledger_source source, clt_finding_id id, uint32_t epoch);

#endif
