/* bad-pointer: a buffer or an image is unmapped with a pointer that no map of it returned. */
#include "registry/checks/checks.h"
#include "registry/store/mapping_key.h"

bool clt_check_bad_pointer(struct clt_call call, const clt_call_event *arguments)
{
    const void *handle = clt_argument_meaning(arguments, CLT_MEANING_UNMAPS_OBJECT);
    const void *pointer = clt_argument_meaning(arguments, CLT_MEANING_UNMAPS_POINTER);
    uint64_t mapping = clt_mapping_key_of(handle, pointer);
    /* A mapping that has ended is still in the index, and unmapping it is a double-release. */
    if (!mapping || clt_index_find(mapping).record || clt_has_missed_calls())
        return true;

    struct clt_record object;
    clt_object_id id;
    if (!clt_snapshot_by_key((uintptr_t)handle, &object, &id) ||
        !clt_type_accepts(CLT_TYPE_MEM, object.kind))
        return true;
    return clt_finding_report(call,
                              &(struct clt_misuse){CLT_FINDING_BAD_POINTER, .object = &object});
}
