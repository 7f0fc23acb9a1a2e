/* What few records need: a name, a label, further retain sites, other objects held, side data. */
#ifndef CLT_REGISTRY_STORE_DETAILS_H
#define CLT_REGISTRY_STORE_DETAILS_H

#include "registry/store/index.h"

/* The extra of a record that cannot die meanwhile, made if need be. NULL without memory. */
struct clt_extra *clt_extra_of(struct clt_record *record);

static inline struct clt_extra *clt_extra_peek(const struct clt_record *record)
{
    clt_ref extra = clt_load_acquire(record->extra);
    return extra ? (struct clt_extra *)clt_ledger_at(extra) : NULL;
}

/* For the thread that has a dead record to itself. */
void clt_extra_free(struct clt_record *record);

/* `name` is NULL or at most CLT_NAME_MAX bytes. False without memory. */
bool clt_extra_set_name(struct clt_record *record, const char *name);
void clt_extra_get_name(const struct clt_record *record, char name[CLT_NAME_CELL_SIZE]);

/* The kernel name of a kernel or an event, as a blob, or 0. */
clt_ref clt_extra_label(const struct clt_record *record);

void clt_extra_add_retain_site(struct clt_record *record, clt_ref site);

void clt_extra_after_fork(void);

#endif
