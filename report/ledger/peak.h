/* The peak of a process's device memory, and the sites that held it. */
#ifndef CLT_REPORT_LEDGER_PEAK_H
#define CLT_REPORT_LEDGER_PEAK_H

#include "report/ledger/reader.h"
#include "report/report.h"

void clt_peak_collect(struct clt_report_process *process, struct clt_reader *reader);

#endif
