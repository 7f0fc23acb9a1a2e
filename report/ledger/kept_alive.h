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

/* Held objects that may keep something alive. */
struct clt_owners {
    struct clt_owner *items;
    size_t count;
    clt_ref last_parent;
};

void clt_owners_add(struct clt_owners *owners, struct clt_reader *reader,
                    const struct clt_sighting *object);

struct clt_kept_object {
    uint64_t bytes;
    const char *name;
    clt_ref ref;
    clt_ref created;
    uint8_t kind;
    uint8_t depth; /* 0 if an owner holds it; else the one before it with a lower depth does */
    bool owns_memory;
};

/* What some owners kept alive, each object once. It needs no symbols, and outlasts the objects. */
struct clt_kept_list {
    struct clt_kept_object *items; /* to free */
    size_t count;
};

/* Several walks through one ledger. It starts with only `reader` set. */
struct clt_kept_walks {
    struct clt_reader *reader;
    uint64_t bytes;         /* of device memory that they found between them, each object once */
    uint32_t turn;          /* the number of the present walk, from 1 */
    struct clt_table turns; /* a block's number to the last turn that reached each record in it */
    uint64_t steps_left;
};

/* Walks from `owners`, and empties them. */
struct clt_kept_list clt_kept_walk(struct clt_kept_walks *walks, struct clt_owners *owners);
void clt_kept_walks_end(struct clt_kept_walks *walks);

/*
 * Adds a list to a finding's ownership tree and kept-alive bytes. Where a finding gets several
 * lists, `added` remembers their objects, so that each counts once. Otherwise it may be NULL.
 */
void clt_kept_list_add_to(const struct clt_kept_list *list, struct clt_report *report,
                          struct clt_reader *reader, struct clt_report_finding *finding,
                          struct clt_table *added);

#endif
