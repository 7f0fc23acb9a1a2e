/* One cheap pass over a ledger: what the program holds, by site and by thread, without symbols. */
#ifndef CLT_REPORT_LEDGER_LIVE_COUNTS_H
#define CLT_REPORT_LEDGER_LIVE_COUNTS_H

#include "report/ledger/reader.h"
#include "report/report.h"

struct clt_site_usage {
    clt_ref site; /* the creating one; 0 if it is not known */
    clt_kind kind;
    uint64_t count;
    uint64_t bytes;
};

/* Counts and bytes are of the objects that would be leaks if the process ended now. */
struct clt_live_counts {
    uint64_t count;
    uint64_t bytes;
    uint64_t memory;              /* all live device memory, also kept alive or ignored */
    bool has_kept_alive;          /* some released object is kept alive */
    struct clt_site_usage *sites; /* in order of site, then kind */
    size_t site_count;
    struct clt_thread_usage *threads; /* in order of thread id */
    size_t thread_count;
};

struct clt_live_counts clt_live_counts_take(struct clt_reader *reader);
void clt_live_counts_free(struct clt_live_counts *counts);

#endif
