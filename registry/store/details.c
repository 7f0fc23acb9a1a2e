/* Extras and name cells, and their free lists. */
#include "registry/store/details.h"

#include <cltrack/registry.h>
#include <pthread.h>
#include <string.h>

_Static_assert(CLT_NAME_CELL_SIZE == CLT_NAME_MAX + 1, "a cell holds the longest name");

/* Covers the free list and the text of names. A free extra keeps its name cell, emptied. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static clt_ref free_extras;

static clt_ref take(void)
{
    pthread_mutex_lock(&lock);
    clt_ref ref = free_extras;
    if (ref)
        free_extras = ((struct clt_extra *)clt_ledger_at(ref))->next_free;
    pthread_mutex_unlock(&lock);
    return ref ? ref : clt_ledger_alloc(sizeof(struct clt_extra));
}

static void give(clt_ref ref)
{
    struct clt_extra *extra = clt_ledger_at(ref);
    clt_store(extra->label, 0);
    clt_store(extra->holds, 0);
    clt_store(extra->attachment, NULL);
    for (int i = 0; i < CLT_RETAIN_SITES; i++)
        clt_store(extra->retained[i], 0);
    pthread_mutex_lock(&lock);
    if (extra->name)
        *(char *)clt_ledger_at(extra->name) = '\0';
    extra->next_free = free_extras;
    free_extras = ref;
    pthread_mutex_unlock(&lock);
}

struct clt_extra *clt_extra_of(struct clt_record *record)
{
    if (!clt_load(record->extra)) {
        clt_ref none = 0;
        clt_ref fresh = take();
        if (fresh && !clt_cas(record->extra, &none, fresh))
            give(fresh);
    }
    return clt_extra_peek(record);
}

void clt_extra_free(struct clt_record *record)
{
    give(clt_exchange(record->extra, 0));
}

bool clt_extra_set_name(struct clt_record *record, const char *name)
{
    struct clt_extra *extra = clt_extra_of(record);
    if (!extra)
        return false;
    pthread_mutex_lock(&lock);
    if (!extra->name)
        clt_store_release(extra->name, clt_ledger_alloc(CLT_NAME_CELL_SIZE));
    bool has_cell = extra->name != 0;
    if (has_cell)
        strncpy(clt_ledger_at(extra->name), name ? name : "", CLT_NAME_MAX);
    pthread_mutex_unlock(&lock);
    return has_cell;
}

void clt_extra_get_name(const struct clt_record *record, char name[CLT_NAME_CELL_SIZE])
{
    name[0] = '\0';
    const struct clt_extra *extra = clt_extra_peek(record);
    clt_ref cell = extra ? clt_load_acquire(extra->name) : 0;
    if (cell) {
        pthread_mutex_lock(&lock);
        memcpy(name, clt_ledger_at(cell), CLT_NAME_CELL_SIZE);
        pthread_mutex_unlock(&lock);
    }
}

clt_ref clt_extra_label(const struct clt_record *record)
{
    if (clt_load(record->kind) == CLT_EVENT)
        return (clt_ref)clt_load(record->detail);
    const struct clt_extra *extra = clt_extra_peek(record);
    return extra ? clt_load_acquire(extra->label) : 0;
}

void clt_extra_add_retain_site(struct clt_record *record, clt_ref site)
{
    struct clt_extra *extra = clt_extra_of(record);
    for (int i = 0; extra && i < CLT_RETAIN_SITES; i++) {
        clt_ref seen = clt_load(extra->retained[i]);
        if ((!seen && clt_cas(extra->retained[i], &seen, site)) || seen == site)
            return;
    }
}

void clt_extra_after_fork(void)
{
    pthread_mutex_init(&lock, NULL);
    free_extras = 0;
}
