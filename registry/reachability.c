/* Makes each live object a target of the scan, and writes the answers to the ledger. */
#include "registry/reachability.h"

#include <sys/mman.h>

#include "core/channel/freeze.h"
#include "core/ledger/ledger.h"
#include "core/lock.h"
#include "core/options/options.h"
#include "core/sandbox.h"
#include "core/scan/scan.h"
#include "registry/notify.h"
#include "registry/process.h"
#include "registry/store/pool.h"

/* For the objects that threads make between the count and the list. */
#define SPARE_TARGETS 1024

struct list {
    struct clt_target *targets;
    size_t capacity;
    size_t count;
    bool has_leak;
};

static bool count_live(clt_ref ref, void *user)
{
    struct list *list = user;
    struct clt_record record;
    if (clt_record_read(clt_record_at(ref), &record) && clt_state_is_live(record.state)) {
        list->capacity++;
        list->has_leak |= clt_record_is_leak(&record, 0);
    }
    return true;
}

static bool add_live(clt_ref ref, void *user)
{
    struct list *list = user;
    struct clt_record record;
    if (!clt_record_read(clt_record_at(ref), &record) || !clt_state_is_live(record.state))
        return true;
    bool is_mapping = record.kind == CLT_MAPPING;
    bool is_memory = is_mapping || clt_kind_has(record.kind, CLT_TRAIT_POINTER);
    list->targets[list->count++] = (struct clt_target){
        .start = (uintptr_t)clt_record_handle(&record),
        .size = is_memory && record.bytes ? record.bytes : 1,
        .id = clt_id_make(ref, record.state),
        /* What is mapped may be the program's own memory. */
        .is_opaque = !is_mapping,
        .is_sought = clt_record_is_leak(&record, 0),
    };
    return list->count < list->capacity;
}

static enum clt_scan_result flag_reachable(struct list *list)
{
    size_t size = list->capacity * sizeof *list->targets;
    list->targets = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (list->targets == MAP_FAILED)
        return CLT_SCAN_GAVE_UP;
    clt_pool_each(add_live, list);
    enum clt_scan_result result = clt_scan(list->targets, list->count, clt_options.scan_limit);
    for (size_t i = 0; result == CLT_SCAN_DONE && i < list->count; i++) {
        const struct clt_target *target = &list->targets[i];
        if (target->is_reached && clt_id_is_held(target->id)) {
            clt_record_set_flag(clt_id_record(target->id), CLT_RECORD_REACHABLE);
            clt_notify_annotated(clt_id_ref(target->id));
        }
    }
    munmap(list->targets, size);
    return result;
}

static enum clt_scan_result scan(struct list *list)
{
    if (clt_scan_is_under_tool())
        return CLT_SCAN_FOREIGN_HEAP;
    if (clt_is_sandboxed())
        return CLT_SCAN_GAVE_UP;
    struct clt_shield shield;
    clt_shield_raise(&shield);
    clt_freeze_other_threads();
    enum clt_scan_result result = flag_reachable(list);
    clt_thaw_other_threads();
    clt_shield_lower(&shield);
    return result;
}

void clt_reachability_scan(void)
{
    struct list list = {.capacity = SPARE_TARGETS};
    if (clt_options.scan_limit)
        clt_pool_each(count_live, &list);
    if (!list.has_leak)
        return;
    enum clt_scan_result result = scan(&list);
    if (result == CLT_SCAN_DONE)
        clt_store_release(clt_summary->was_scanned, 1);
    else
        clt_ledger_note_gap(result == CLT_SCAN_FOREIGN_HEAP ? CLT_GAP_FOREIGN_HEAP
                                                            : CLT_GAP_UNSCANNED);
}
