/* What few records need: a name, a label, earlier retain sites, other objects held. */
#ifndef CLT_REGISTRY_STORE_DETAILS_H
#define CLT_REGISTRY_STORE_DETAILS_H

#include "registry/store/index.h"

/* What the object API keeps beside a record. Embed this as the first member. */
struct clt_attachment {
    /* Called with no lock held when the object is destroyed, after the driver's release. */
    void (*destroy)(struct clt_attachment *attachment);
};

/* The details of a record that cannot die meanwhile, made if need be. NULL without memory. */
struct clt_details *clt_details_of(struct clt_record *record);

static inline struct clt_details *clt_details_peek(const struct clt_record *record)
{
    clt_ref details = clt_load_acquire(record->details);
    return details ? (struct clt_details *)clt_ledger_at(details) : NULL;
}

/* Whether a host made the object unseen, and so may have destroyed it unseen. */
static inline bool clt_record_is_foreign(const struct clt_record *record)
{
    const struct clt_details *details = clt_details_peek(record);
    return details && clt_load(details->foreign);
}

/* For the thread that has a dead record to itself. */
void clt_details_free(struct clt_record *record);

/* `name` may be NULL, and is cut to CLT_NAME_MAX bytes. False without memory. */
bool clt_details_set_name(struct clt_record *record, const char *name);
void clt_details_get_name(const struct clt_record *record, char name[CLT_NAME_CELL_SIZE]);

/* The kernel name of a kernel or an event, as a blob, or 0. */
static inline clt_ref clt_details_label(const struct clt_record *record)
{
    return clt_record_label(record, clt_details_peek(record));
}

/* For a record whose kind is set. */
void clt_details_set_label(struct clt_record *record, clt_ref label);

void clt_details_add_retain_site(struct clt_record *record, clt_ref site);

/* Makes `site` the latest retain, and keeps the one before it if the object was held. */
static CLT_ALWAYS_INLINE void clt_details_note_retain(struct clt_record *record, clt_ref site,
                                                      bool was_held)
{
    clt_ref latest = clt_load(record->last_site);
    if (clt_likely(latest == site))
        return;
    if (latest && was_held)
        clt_details_add_retain_site(record, latest);
    clt_store_release(record->last_site, site);
}

/* For a new ledger, in which the refs of the earlier one are void. */
void clt_details_reset(void);

#endif
