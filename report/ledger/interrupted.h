/* The calls that a process's threads are inside, as findings. */
#ifndef CLT_REPORT_LEDGER_INTERRUPTED_H
#define CLT_REPORT_LEDGER_INTERRUPTED_H

#include "report/ledger/leaks.h"

void clt_interrupted_collect(struct clt_ledger_source source);

#endif
