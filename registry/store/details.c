/* Allocates records' details and name cells, and reuses those of dead records. */
#include "registry/store/details.h"

#include <cltrack/registry.h>
#include <string.h>

#include "core/fork.h"
#include "core/lock.h"

_Static_assert(CLT_NAME_CELL_SIZE == CLT_NAME_MAX + 1, "a cell holds the longest name");

/* Covers the free list and the text of names. Free details keep their name cell, emptied. */
static struct clt_spinlock lock;
static clt_ref free_details;

static clt_ref take(void)
{
    clt_spin_lock(&lock);
    clt_ref ref = free_details;
    if (ref)
        free_details = ((struct clt_details *)clt_ledger_at(ref))->next_free;
    clt_spin_unlock(&lock);
    return ref ? ref : clt_ledger_alloc(sizeof(struct clt_details));
}

static void give(clt_ref ref)
{
    struct clt_details *details = clt_ledger_at(ref);
    clt_store(details->label, 0);
    clt_store(details->holds, 0);
    clt_store(details->attachment, NULL);
    clt_store(details->source, 0);
    clt_store(details->foreign, 0);
    for (int i = 0; i < CLT_RETAIN_SITES; i++)
        clt_store(details->retained[i], 0);
    if (details->gate) {
        struct clt_gate *gate = clt_ledger_at(details->gate);
        clt_gate_open(gate);
        clt_store(gate->state, CLT_GATE_UNKNOWN);
        clt_store(gate->waiters, 0);
        clt_store(gate->holdups.count, 0);
    }
    clt_spin_lock(&lock);
    if (details->name)
        *(char *)clt_ledger_at(details->name) = '\0';
    details->next_free = free_details;
    free_details = ref;
    clt_spin_unlock(&lock);
}

struct clt_details *clt_details_of(struct clt_record *record)
{
    if (!clt_load(record->details)) {
        clt_ref none = 0;
        clt_ref fresh = take();
        if (fresh && !clt_cas(record->details, &none, fresh))
            give(fresh);
    }
    return clt_details_peek(record);
}

void clt_details_free(struct clt_record *record)
{
    clt_ref details = clt_exchange(record->details, 0);
    /* A reader who finds them emptied must also see that the record has left its object. */
    clt_order_stores();
    give(details);
}

bool clt_details_set_name(struct clt_record *record, const char *name)
{
    struct clt_details *details = clt_details_of(record);
    if (!details)
        return false;
    clt_spin_lock(&lock);
    if (!details->name)
        clt_store_release(details->name, clt_ledger_alloc(CLT_NAME_CELL_SIZE));
    bool has_cell = details->name != 0;
    if (has_cell)
        strncpy(clt_ledger_at(details->name), name ? name : "", CLT_NAME_MAX);
    clt_spin_unlock(&lock);
    return has_cell;
}

void clt_details_get_name(const struct clt_record *record, char name[CLT_NAME_CELL_SIZE])
{
    name[0] = '\0';
    const struct clt_details *details = clt_details_peek(record);
    clt_ref cell = details ? clt_load_acquire(details->name) : 0;
    if (cell) {
        clt_spin_lock(&lock);
        memcpy(name, clt_ledger_at(cell), CLT_NAME_CELL_SIZE);
        clt_spin_unlock(&lock);
    }
}

void clt_details_set_label(struct clt_record *record, clt_ref label)
{
    if (clt_label_is_in_record(clt_load(record->kind)))
        clt_store_release(record->label, label);
    else if (label && clt_details_of(record))
        clt_store_release(clt_details_peek(record)->label, label);
}

void clt_details_add_retain_site(struct clt_record *record, clt_ref site)
{
    struct clt_details *details = clt_details_of(record);
    for (int i = 0; details && i < CLT_RETAIN_SITES; i++) {
        clt_ref seen = clt_load(details->retained[i]);
        if ((!seen && clt_cas(details->retained[i], &seen, site)) || seen == site)
            return;
    }
}

void clt_details_reset(void)
{
    lock = (struct clt_spinlock){0};
    free_details = 0;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, clt_details_reset)
