/* What held objects keep alive: their released parents, and what those hold in turn. */
#ifndef CLT_REPORT_LEDGER_KEPT_ALIVE_H
#define CLT_REPORT_LEDGER_KEPT_ALIVE_H

#include "report/ledger/reader.h"
#include "report/report.h"

/* A record as it was read. In a running process it may since have gone to another object. */
struct clt_sighting {
    clt_ref ref;
    struct clt_record record;
};

/* These give zeroes or NULL if the object has none, or has died since it was seen. */
struct clt_details clt_sighting_details(struct clt_reader *reader,
                                        const struct clt_sighting *object);
const char *clt_sighting_name(struct clt_reader *reader, const struct clt_sighting *object);

struct clt_owner {
    clt_ref ref;
    uint32_t generation;
};

/* The objects of a finding that may keep something alive. */
struct clt_owners {
    struct clt_report_finding *finding;
    struct clt_owner *items;
    size_t count;
};

/*
 * For each clt_owners in the table, adds to its finding's ownership tree and kept-alive bytes.
 * Returns the device memory that they keep alive between them, each object once.
 */
uint64_t clt_kept_alive_collect(struct clt_report *report, struct clt_reader *reader,
                                const struct clt_table *owners_by_finding);

#endif
