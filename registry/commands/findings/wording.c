/* Names both commands with their queues and kernels, the bytes that they share, and the way out. */
#include "registry/commands/findings/wording.h"

#include <inttypes.h>

#include "registry/store/details.h"
#include "registry/store/snapshot.h"

static void add_queue(struct clt_line *line, clt_object_id id)
{
    struct clt_record queue;
    char name[CLT_NAME_CELL_SIZE] = "";
    if (!clt_snapshot_by_id(id, &queue)) {
        clt_line_add(line, "a released queue");
        return;
    }
    clt_details_get_name(&queue, name);
    if (name[0])
        clt_line_add(line, "queue \"%.60s\"", name);
    else
        clt_line_add(line, "queue %#" PRIx64, queue.handle);
}

static void add_command(struct clt_line *line, const struct clt_enqueued *by)
{
    clt_ref site = by->recorded ? by->recorded : by->site;
    if (by->label)
        clt_line_add(line, "kernel \"%.80s\"", clt_ledger_text(by->label));
    else if (site)
        clt_line_add(line, "%s",
                     clt_function_name(((struct clt_ledger_site *)clt_ledger_at(site))->function));
    if (by->recorded)
        clt_line_add(line, " in a command buffer");
    if (by->queue) {
        clt_line_add(line, " on ");
        add_queue(line, by->queue);
    }
}

static void add_deed(struct clt_line *line, const struct clt_footprint *footprint)
{
    static const char *const verbs[][2] = {
        [CLT_DEED_ACCESS] = {"reads", "writes"},
        [CLT_DEED_MAP] = {"maps for reading", "maps for writing"},
        [CLT_DEED_UNMAP] = {"unmaps", "unmaps"},
        [CLT_DEED_FREE] = {"frees", "frees"},
    };
    static const char *const possible[] = {"may read", "may write"};
    bool is_possible = footprint->is_possible && footprint->deed == CLT_DEED_ACCESS;
    add_command(line, &footprint->by);
    clt_line_add(line, " %s",
                 (is_possible ? possible : verbs[footprint->deed])[footprint->is_write]);
}

static void add_bytes(struct clt_line *line, const struct clt_conflict *conflict,
                      struct clt_range range)
{
    const struct clt_record *object = &conflict->object;
    if (object->handle)
        clt_line_add(line, "bytes %zu to %zu of %s %#" PRIx64, range.from, range.to - 1,
                     clt_kind_name(object->kind), object->handle);
    else
        clt_line_add(line, "%zu bytes of host memory at %#zx", range.to - range.from, range.from);
}

/* "A writes these bytes, which B reads". */
static void add_both(struct clt_line *line, const struct clt_conflict *conflict)
{
    bool shares = conflict->shared.to > conflict->shared.from;
    add_deed(line, &conflict->own);
    clt_line_add(line, " ");
    add_bytes(line, conflict, shares ? conflict->shared : clt_rows_bounds(&conflict->own.rows));
    clt_line_add(line, shares ? ", which " : ", another part of which ");
    add_deed(line, &conflict->other);
}

/* How to wait for `by`, from the host or from a command. */
static void add_wait(struct clt_line *line, const struct clt_enqueued *by, bool is_from_host)
{
    if (!by->event)
        clt_line_add(line, ". Take an event from that command and %s",
                     is_from_host ? "wait for it" : "put it in this one's wait list");
    else if (is_from_host)
        clt_line_add(line, ". Wait for its event %p", by->event);
    else
        clt_line_add(line, ". Put its event %p in this command's wait list", by->event);
    clt_line_add(line, ", or first finish ");
    add_queue(line, by->queue);
}

static void explain_source(struct clt_line *line, const struct clt_conflict *conflict)
{
    add_bytes(line, conflict, clt_rows_bounds(&conflict->own.rows));
    clt_line_add(line, " %s before any wait for ",
                 conflict->type == CLT_CONFLICT_CHANGED ? "changed" : "vanished");
    add_command(line, &conflict->own.by);
    add_wait(line, &conflict->own.by, true);
}

void clt_conflict_explain(struct clt_cause *cause, const void *facts)
{
    const struct clt_conflict *conflict = facts;
    const struct clt_enqueued *own = &conflict->own.by, *other = &conflict->other.by;
    struct clt_line *line = &cause->line;
    switch (conflict->type) {
    case CLT_CONFLICT_RACE:
    case CLT_CONFLICT_FREED:
        add_both(line, conflict);
        if (own->recorded && own->serial == other->serial)
            clt_line_add(line, ". Put that command's sync point in this one's wait list");
        else
            add_wait(line, other, !own->queue);
        break;
    case CLT_CONFLICT_MAPPED:
        add_both(line, conflict);
        clt_line_add(line, ". Unmap %#" PRIx64 " before this command", conflict->amount);
        break;
    case CLT_CONFLICT_FREED_UNDER_BUFFER:
        clt_line_add(line,
                     "the program still holds %#" PRIx64 ", which was made on this memory. "
                     "Release that first",
                     conflict->amount);
        break;
    case CLT_CONFLICT_CHANGED:
    case CLT_CONFLICT_VANISHED:
        explain_source(line, conflict);
        break;
    case CLT_CONFLICT_SHARED_HOST:
        add_command(line, own);
        clt_line_add(line, " uses %#" PRIx64 " and %#" PRIx64 ", which share %zu bytes at %#zx",
                     conflict->object.handle, conflict->amount,
                     conflict->shared.to - conflict->shared.from, conflict->shared.from);
        break;
    case CLT_CONFLICT_POLLED:
    case CLT_CONFLICT_AWAITED:
        add_command(line, own);
        clt_line_add(line, conflict->type == CLT_CONFLICT_POLLED ? " polls " : " waits for ");
        add_command(line, other);
        clt_line_add(line, ". Call clFlush on ");
        add_queue(line, other->queue);
        break;
    case CLT_CONFLICT_HELD_BYTES:
        clt_line_add(line, "they hold %" PRIu64 " MiB of released memory. The latest is ",
                     conflict->amount >> 20);
        add_command(line, other);
        break;
    case CLT_CONFLICT_COUNT:
        clt_line_add(line, "they number over %" PRIu64 ". The latest is ", conflict->amount);
        add_command(line, own);
        break;
    }
}
