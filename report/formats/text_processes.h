/* Names processes for a person. */
#ifndef CLT_REPORT_FORMATS_TEXT_PROCESSES_H
#define CLT_REPORT_FORMATS_TEXT_PROCESSES_H

#include <stdio.h>

#include "report/report.h"

bool clt_has_several_hosts(const struct clt_report *report);

/*
 * "ranks 1, 4-7; pid 980 on n2": the ranks, and then the pids of processes that have none. A pid
 * has its host if the report has several. `indexes` ascend, and the report is sorted. Each of the
 * two lists is cut after `limit` items.
 */
void clt_print_processes(FILE *out, const struct clt_report *report, const uint32_t *indexes,
                         size_t count, size_t limit);

/* "was killed by SIGSEGV", "is still running", "exited with status 3". */
void clt_print_end(FILE *out, const struct clt_report_process *process);

#endif
