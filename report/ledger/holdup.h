/* What a thread in a blocking call or a release is known to wait for. */
#ifndef CLT_REPORT_LEDGER_HOLDUP_H
#define CLT_REPORT_LEDGER_HOLDUP_H

#include "report/ledger/reader.h"
#include "report/report.h"

/* Gives the thread's `interrupted-call` a cause and another stack, if a gate still holds it up. */
void clt_holdup_explain(struct clt_report_finding *finding, struct clt_reader *reader,
                        const struct clt_ledger_thread *thread);

#endif
