/* The steps that every way of building a record shares. */
#ifndef CLT_REGISTRY_LIFETIME_RECORD_INIT_H
#define CLT_REGISTRY_LIFETIME_RECORD_INIT_H

#include "registry/lifetime/lifetime.h"
#include "registry/store/usage.h"

static CLT_ALWAYS_INLINE void clt_birth_describe(const struct clt_thread_state *self,
                                                 struct clt_record *record,
                                                 const struct clt_birth *birth, clt_ref parent,
                                                 unsigned flags, clt_ref site)
{
    /* Release stores, so that a reader who sees one of them also sees the new generation. */
    clt_store_release(record->bytes, birth->bytes);
    clt_store_release(record->detail, birth->detail);
    clt_store_release(record->parent, parent);
    clt_store_release(record->created, site);
    clt_store_release(record->last_site, 0);
    clt_store_release(record->epoch, clt_load(clt_summary->epoch));
    clt_store_release(record->thread, self->thread->id);
    clt_store_release(record->kind, (uint8_t)birth->kind);
    clt_store_release(record->flags, (uint8_t)flags);
    clt_store_release(record->api_references, 0);
}

/* Counts the object, and makes it held. Returns that state. */
static CLT_ALWAYS_INLINE uint64_t clt_birth_finish(struct clt_thread_state *self,
                                                   const struct clt_entry *entry,
                                                   const struct clt_birth *birth, unsigned flags)
{
    clt_usage_add(self, birth->kind, flags, birth->bytes);
    if (!clt_kind_has(birth->kind, CLT_TRAIT_ROOT))
        clt_store(self->counters->created, self->counters->created + 1);
    /* The hint goes first: once held, a mapping may be another thread's to release. */
    clt_index_set_hint(entry, birth->key, birth->kind);
    uint64_t held = clt_state_moved(entry->state, CLT_PHASE_BUILDING, CLT_PHASE_HELD) + 1;
    clt_store_release(entry->record->state, held);
    return held;
}

#endif
