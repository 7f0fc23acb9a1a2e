/* A retain out of line. */
#include "registry/lifetime/retain.h"

#include "registry/track.h"

bool clt_lifetime_retain(clt_object_id id, clt_ref site)
{
    struct clt_record *record = clt_id_record(id);
    uint64_t state = clt_load(record->state);
    return clt_id_matches(id, state) && clt_retain_record(record, clt_id_ref(id), state, site);
}

void clt_track_retain(struct clt_call call, const void *handle)
{
    clt_track_retain_inline(call, handle);
}
