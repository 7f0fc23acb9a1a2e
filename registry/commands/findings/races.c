/* Keeps in each memory's history only what a later command could still race with. */
#include "registry/commands/findings/races.h"

#include <utlist.h>

#include "registry/commands/findings/conflict.h"
#include "registry/commands/state/guard.h"

#define HISTORY_MAX 256

/* For an `earlier` that comes before: whatever races with it from now on races with `later` too. */
static bool replaces(const struct clt_footprint *later, const struct clt_footprint *earlier)
{
    return later->is_write >= earlier->is_write && later->is_possible <= earlier->is_possible &&
           clt_rows_cover(&later->rows, &earlier->rows);
}

static bool conflicts(const struct clt_footprint *one, const struct clt_footprint *other)
{
    struct clt_range shared;
    return (one->is_write || other->is_write) &&
           clt_rows_overlap(&one->rows, &other->rows, &shared);
}

static CLT_COLD void note(const struct clt_footprint *own, const struct clt_enqueued *by,
                          const struct clt_footprint *rival)
{
    struct clt_footprint judged = *own;
    judged.by = *by;
    /* The finding is at the free, or else at the one that was enqueued later. */
    bool frees = own->deed == CLT_DEED_FREE || rival->deed == CLT_DEED_FREE;
    bool is_at_own = frees ? own->deed == CLT_DEED_FREE : by->serial >= rival->by.serial;
    /* A kernel may not have an argument that is freed, whether or not it touches it. */
    clt_conflict_note_pair(frees ? CLT_CONFLICT_FREED : CLT_CONFLICT_RACE,
                           is_at_own ? &judged : rival, is_at_own ? rival : &judged,
                           !frees && (own->is_possible || rival->is_possible));
}

static void unlist(struct clt_memory *memory, struct clt_footprint *entry)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the list holds `entry` */
    DL_DELETE(memory->history, entry);
    memory->history_length--;
}

/* `entry` is one to use again, or NULL. */
static void remember(const struct clt_footprint *footprint, const struct clt_enqueued *by,
                     struct clt_footprint *entry)
{
    struct clt_memory *memory = footprint->memory;
    if (!entry && memory->history_length == HISTORY_MAX) {
        unlist(memory, entry = memory->history);
        clt_clock_add(&memory->forgotten, entry->by.stamp);
    }
    if (!entry && !(entry = clt_guard_alloc(sizeof *entry)))
        return;
    __builtin_memcpy(entry, footprint, offsetof(struct clt_footprint, by));
    entry->by = *by;
    DL_APPEND(memory->history, entry);
    memory->history_length++;
}

/* The usual loop: its one earlier footprint is the same, and only gets the new command. */
static inline bool repeats(const struct clt_footprint *footprint, const struct clt_clock *clock)
{
    const struct clt_footprint *only = footprint->memory->history;
    return footprint->memory->history_length == 1 && !footprint->memory->forgotten.width &&
           clt_clock_includes(clock, only->by.stamp) && footprint->deed == CLT_DEED_ACCESS &&
           only->deed == CLT_DEED_ACCESS && footprint->is_write == only->is_write &&
           footprint->is_possible == only->is_possible &&
           footprint->rows.offset == only->rows.offset &&
           footprint->rows.width == only->rows.size && footprint->rows.size == only->rows.width;
}

static __attribute__((noinline)) void judge_by_history(const struct clt_footprint *footprint,
                                                       const struct clt_enqueued *by,
                                                       const struct clt_clock *clock)
{
    struct clt_memory *memory = footprint->memory;
    /* An open mapping stands for its map, and whatever races with its unmap has met that. */
    bool is_kept = by->stamp.tick && footprint->deed != CLT_DEED_MAP;
    bool is_judged = footprint->deed != CLT_DEED_UNMAP;
    struct clt_footprint *each, *next, *spare = NULL, *rival = NULL;
    DL_FOREACH_SAFE (memory->history, each, next) {
        bool is_done = clt_stamp_is_done(each->by.stamp);
        if (!is_done && !clt_clock_includes(clock, each->by.stamp)) {
            if (is_judged && (!rival || each->is_possible <= rival->is_possible) &&
                conflicts(footprint, each))
                rival = each;
        } else if (is_done || (is_kept && replaces(footprint, each))) {
            unlist(memory, each);
            if (spare)
                clt_free(spare);
            spare = each;
        }
    }
    if (clt_unlikely(rival))
        note(footprint, by, rival);
    if (clt_unlikely(memory->forgotten.width) && !clt_clock_follows(clock, &memory->forgotten))
        clt_ledger_note_gap(CLT_GAP_COMMANDS);
    if (by->stamp.tick)
        clt_clock_join(&memory->users, clock);
    if (is_kept)
        remember(footprint, by, spare);
    else
        clt_free(spare);
}

void clt_races_judge(const struct clt_footprint *footprint, const struct clt_enqueued *by,
                     const struct clt_clock *clock)
{
    if (by->stamp.tick && repeats(footprint, clock)) {
        footprint->memory->history->by = *by;
        clt_clock_join(&footprint->memory->users, clock);
    } else {
        judge_by_history(footprint, by, clock);
    }
}

void clt_races_doubt_host(struct clt_range host)
{
    struct clt_footprint *each;
    DL_FOREACH (clt_host_memory.history, each)
        each->is_possible |= clt_ranges_overlap(clt_rows_bounds(&each->rows), host);
}
