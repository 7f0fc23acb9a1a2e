/* What a program may tell the registry: names, objects to ignore, and disable scopes. */
#include <cltrack/registry.h>

#include <string.h>

#include "core/thread.h"
#include "registry/api/backend.h"
#include "registry/notify.h"
#include "registry/store/details.h"
#include "registry/track.h"

cl_int clt_set_name(const void *handle, const char *name)
{
    if (name && strnlen(name, CLT_NAME_MAX + 1) > CLT_NAME_MAX)
        return CL_INVALID_VALUE;
    clt_object_id pin = clt_backend->pin(handle);
    if (!pin)
        return CL_INVALID_VALUE;
    bool named = clt_details_set_name(clt_id_record(pin), name);
    clt_notify_annotated(clt_id_ref(pin));
    clt_backend->unpin(pin);
    return named ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

cl_int clt_ignore(const void *handle)
{
    clt_object_id pin = clt_backend->pin(handle);
    if (!pin)
        return CL_INVALID_VALUE;
    clt_record_set_flag(clt_id_record(pin), CLT_RECORD_IGNORED);
    clt_notify_annotated(clt_id_ref(pin));
    clt_backend->unpin(pin);
    return CL_SUCCESS;
}

void clt_disable_begin(void)
{
    struct clt_thread *thread = clt_thread_self();
    if (thread)
        thread->disabled++;
}

void clt_disable_end(void)
{
    struct clt_thread *thread = clt_thread_current;
    if (thread && thread->disabled)
        thread->disabled--;
}
