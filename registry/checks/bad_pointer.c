/* bad-pointer: an unmap, a free or an SVM command has a pointer that does not suit its object. */
#include "registry/checks/bad_pointer.h"

#include <inttypes.h>

#include "observers/calls/effects.h"
#include "registry/checks/checks.h"
#include "registry/store/allocations.h"
#include "registry/store/mapping_key.h"

/* Bytes from a pointer into an allocation. */
struct extent {
    struct clt_allocation allocation;
    const void *pointer;
    struct clt_rows rows;
    bool is_write;
};

static uint64_t offset_of(const struct extent *extent)
{
    return (uintptr_t)extent->pointer - extent->allocation.start;
}

static void explain_unmap(struct clt_cause *cause, const void *facts)
{
    (void)facts;
    clt_line_add(&cause->line, "no map of it returned or was given the pointer that is unmapped");
}

static void explain_free(struct clt_cause *cause, const void *facts)
{
    clt_line_add(&cause->line, "the pointer that is freed lies %" PRIu64 " bytes past its start",
                 offset_of(facts));
}

static void explain_overrun(struct clt_cause *cause, const void *facts)
{
    const struct extent *extent = facts;
    clt_line_add(&cause->line,
                 "the command %s %zu bytes from offset %" PRIu64
                 ", and the allocation has %" PRIu64,
                 extent->is_write ? "writes" : "reads", extent->rows.size,
                 offset_of(extent) + extent->rows.offset, extent->allocation.bytes);
}

static bool report(struct clt_call call, clt_object_id id,
                   void (*explain)(struct clt_cause *, const void *), const struct extent *extent)
{
    struct clt_record object;
    return clt_has_missed_calls() || !clt_snapshot_by_id(id, &object) ||
           clt_finding_report(call, &(struct clt_misuse){CLT_FINDING_BAD_POINTER, &object,
                                                         .explain = explain, .facts = extent});
}

static bool check_unmap(struct clt_call call, const void *handle, const void *pointer)
{
    clt_object_id id;
    if (handle == pointer) {
        id = clt_allocation_around(pointer).id;
        return !id || clt_allocation_may_unmap(id, pointer) ||
               report(call, id, explain_unmap, NULL);
    }
    /* A mapping that has ended is still in the index, and unmapping it is a double-release. */
    id = clt_id_of(handle, clt_type_kinds(CLT_TYPE_MEM));
    return !id || clt_index_find(clt_mapping_key(id, (uintptr_t)pointer)).record ||
           report(call, id, explain_unmap, NULL);
}

/* A range that starts outside every allocation may be host memory. */
static bool check_range(struct clt_call call, const struct clt_access *access)
{
    struct extent extent = {clt_allocation_around(access->object), access->object,
                            .is_write = access->is_write};
    return !extent.allocation.id || access->is_whole || !clt_access_rows(access, 1, &extent.rows) ||
           extent.rows.offset + extent.rows.size <= extent.allocation.bytes - offset_of(&extent) ||
           report(call, extent.allocation.id, explain_overrun, &extent);
}

bool clt_check_bad_pointer(struct clt_call call, const clt_call_event *arguments)
{
    const void *unmapped = clt_argument_meaning(arguments, CLT_MEANING_UNMAPS_POINTER);
    if (unmapped)
        return check_unmap(call, clt_argument_meaning(arguments, CLT_MEANING_UNMAPS_OBJECT),
                           unmapped);
    bool allowed = true;
    struct clt_access access;
    for (size_t i = 0; clt_call_access(arguments, i, &access); i++)
        allowed &= check_range(call, &access);
    return allowed;
}

bool clt_check_free(struct clt_call call, const void *pointer)
{
    struct extent extent = {clt_allocation_around(pointer), .pointer = pointer};
    /* Where an earlier allocation began, it is more likely that one's second free. */
    struct clt_entry earlier = clt_index_find((uintptr_t)pointer);
    if (!extent.allocation.id || !offset_of(&extent) || clt_has_missed_calls() ||
        (earlier.record && clt_record_has(earlier.record, CLT_TRAIT_POINTER) &&
         !(clt_load(earlier.record->flags) & CLT_RECORD_SEEN_AFTER_DEATH)))
        return clt_check_handle(call, pointer, CLT_TYPE_ALLOCATION, CLT_USE_RELEASED);
    return report(call, extent.allocation.id, explain_free, &extent);
}
