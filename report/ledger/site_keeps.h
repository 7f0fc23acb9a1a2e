/* What each site's objects kept alive at its highest, which a shutdown may free before the report.
 */
#ifndef CLT_REPORT_LEDGER_SITE_KEEPS_H
#define CLT_REPORT_LEDGER_SITE_KEEPS_H

#include "report/ledger/kept_alive.h"
#include "report/ledger/live_counts.h"

/* It starts as zeroes. */
struct clt_site_keeps {
    struct clt_table sites;
    bool is_due;
};

/* Says that a site in `counts` is at a new highest count. */
void clt_site_keeps_expire(struct clt_site_keeps *keeps, const struct clt_live_counts *counts,
                           struct clt_site_usage site);

/* Looks again at what those sites keep alive. */
void clt_site_keeps_refresh(struct clt_site_keeps *keeps, struct clt_reader *reader);

const struct clt_kept_list *clt_site_keeps_of(struct clt_site_keeps *keeps,
                                              struct clt_site_usage site);

void clt_site_keeps_clear(struct clt_site_keeps *keeps);

#endif
