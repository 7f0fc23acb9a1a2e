/* What the object API needs of the registry: ids, its own references, and attachments. */
#ifndef CLT_REGISTRY_API_API_REFS_H
#define CLT_REGISTRY_API_API_REFS_H

#include "registry/checks/verdict.h"
#include "registry/lifetime/destroy.h"
#include "registry/store/mapping_key.h"
#include "registry/track.h"

/* The id of the live object at `handle`, or 0 if there is none that `type` accepts. */
clt_object_id clt_api_find(const void *handle, enum clt_handle_type type);

/*
 * Counts one reference, which the caller has just created or retained, as the object API's. Returns
 * the id, or 0 if the object is not tracked or the API already has 65,535 references to it.
 */
clt_object_id clt_api_take(const void *handle);

enum clt_drop {
    CLT_DROP_NONE, /* the API had no reference */
    CLT_DROP_SHARED,
    CLT_DROP_LAST, /* the API's last; raw code may have more */
};

/* Gives up one of the API's references, for the caller to release. */
enum clt_drop clt_api_drop(clt_object_id id);

/* Whether this thread is in a callback from the driver. */
static inline bool clt_api_is_in_callback(void)
{
    const struct clt_thread_state *self = clt_thread_state_peek();
    return self && self->callback.process;
}

/* Whether this thread is in a callback or an observer that may use this released object. */
bool clt_api_is_borrowed(clt_object_id id);

/*
 * Reports the use (or, with `releasing`, the release) of an object that is not held, with its own
 * stacks even when its address has been reused. A use of one that is kept alive is a note.
 */
void clt_api_report_stale(struct clt_call call, const void *handle, clt_object_id id, clt_kind kind,
                          bool releasing);

/* Reports a call that the API has failed by itself, for this reason. */
void clt_api_report_refusal(struct clt_call call, cl_int error, const char *reason);

/* Whether a device can take `pointer`, for all that is known. It reports one that was freed. */
bool clt_api_is_shared(struct clt_call call, const void *pointer);

/* Whether `id`, which may be any number, is one that this process or a parent may have given. */
bool clt_api_may_be_id(const void *handle, clt_object_id id);

/*
 * The check of a launch, for a held kernel. Returns the index of the first argument that the
 * program no longer holds, which it has reported, or -1.
 */
int clt_api_released_argument(struct clt_call call, const void *kernel);

/*
 * Attaches to a live object unless it has an attachment. Returns the one that it now has, or NULL
 * if it is not live or there is no memory.
 */
struct clt_attachment *clt_api_attach(clt_object_id id, struct clt_attachment *attachment);

/* The attachment of an object that the caller knows to be live, or NULL. */
static inline struct clt_attachment *clt_api_attachment(clt_object_id id)
{
    clt_ref details = clt_load_acquire(clt_id_record(id)->details);
    return details ? clt_load_acquire(((struct clt_details *)clt_ledger_at(details))->attachment)
                   : NULL;
}

#endif
