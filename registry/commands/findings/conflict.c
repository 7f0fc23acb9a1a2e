/* Queues conflicts until the lock is left, since a report may wait and runs observers. */
#include "registry/commands/findings/conflict.h"

#include <utlist.h>

#include "registry/checks/verdict.h"
#include "registry/commands/findings/wording.h"
#include "registry/commands/state/guard.h"
#include "registry/commands/state/shadow.h"

static struct clt_conflict *noted; /* newest first */

static void after_fork(void)
{
    noted = NULL;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

void clt_conflict_note(const struct clt_conflict *conflict)
{
    struct clt_conflict *copy = clt_guard_alloc(sizeof *copy);
    if (!copy)
        return;
    *copy = *conflict;
    const struct clt_memory *memory = conflict->own.memory;
    if (memory && memory->id) {
        copy->object = memory->record;
        clt_snapshot_by_id(memory->id, &copy->object);
    }
    copy->is_suspected |= clt_shadow_is_doubted(conflict->own.by.context) ||
                          clt_shadow_is_doubted(conflict->other.by.context) ||
                          clt_has_missed_calls() || clt_load(clt_ledger->gaps) & CLT_GAP_MEMORY;
    LL_PREPEND(noted, copy);
}

void clt_conflict_note_pair(enum clt_conflict_type type, const struct clt_footprint *own,
                            const struct clt_footprint *other, bool is_suspected)
{
    struct clt_conflict conflict = {type, is_suspected, *own, *other, .amount = 0};
    clt_rows_overlap(&own->rows, &other->rows, &conflict.shared);
    clt_conflict_note(&conflict);
}

static bool report(const struct clt_conflict *conflict)
{
    static const uint8_t ids[] = {
        [CLT_CONFLICT_RACE] = CLT_FINDING_RACE,
        [CLT_CONFLICT_MAPPED] = CLT_FINDING_MAPPED_USE,
        [CLT_CONFLICT_FREED] = CLT_FINDING_FREED_IN_USE,
        [CLT_CONFLICT_FREED_UNDER_BUFFER] = CLT_FINDING_FREED_IN_USE,
        [CLT_CONFLICT_CHANGED] = CLT_FINDING_HOST_CHANGED,
        [CLT_CONFLICT_VANISHED] = CLT_FINDING_HOST_CHANGED,
        [CLT_CONFLICT_SHARED_HOST] = CLT_FINDING_HOST_OVERLAP,
        [CLT_CONFLICT_POLLED] = CLT_FINDING_MISSING_FLUSH,
        [CLT_CONFLICT_AWAITED] = CLT_FINDING_MISSING_FLUSH,
        [CLT_CONFLICT_HELD_BYTES] = CLT_FINDING_BACKLOG,
        [CLT_CONFLICT_COUNT] = CLT_FINDING_BACKLOG,
    };
    const struct clt_enqueued *own = &conflict->own.by, *other = &conflict->other.by;
    /* Two commands of one command buffer differ only in where they were recorded. */
    bool is_within = own->recorded && other->recorded && own->serial == other->serial;
    clt_ref site = is_within ? own->recorded : own->site;
    if (!site)
        return true;
    const struct clt_ledger_site *used = clt_ledger_at(site);
    return clt_finding_report(
        (struct clt_call){NULL, site, used->function},
        &(struct clt_misuse){
            ids[conflict->type], .object = conflict->object.handle ? &conflict->object : NULL,
            .other_site = is_within ? other->recorded : other->site,
            .label = own->label ? own->label : other->label, .is_suspected = conflict->is_suspected,
            .explain = clt_conflict_explain, .facts = conflict});
}

static CLT_COLD bool report_all(struct clt_conflict *newest, bool is_sound)
{
    struct clt_conflict *oldest = NULL, *each, *next;
    LL_FOREACH_SAFE (newest, each, next)
        LL_PREPEND(oldest, each);
    bool is_allowed = true;
    LL_FOREACH_SAFE (oldest, each, next) {
        is_allowed &= !is_sound || report(each);
        clt_free(each);
    }
    return is_allowed;
}

bool clt_conflicts_report(void)
{
    struct clt_conflict *all = noted;
    noted = NULL;
    bool is_sound = clt_guard_leave();
    return clt_likely(!all) || report_all(all, is_sound);
}
