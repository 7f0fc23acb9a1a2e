/* Divides the device memory that held objects cost among their findings, each byte once. */
#ifndef CLT_REPORT_MEMORY_H
#define CLT_REPORT_MEMORY_H

#include "report/report.h"

/* It is all zeroes for a finding that is not of held objects. */
struct clt_memory {
    uint64_t own;    /* that its objects take themselves: none for a sub-buffer or a mapping */
    uint64_t kept;   /* that it alone keeps alive */
    uint64_t shared; /* that it keeps alive, from a site of which other findings keep memory too */
};

struct clt_memory_split {
    struct clt_memory *findings; /* in the report's order; to free */
    uint64_t shared;             /* what all their `shared` parts come to, each byte once */
};

struct clt_memory_split clt_memory_split_of(const struct clt_report *report);

#endif
