/* Walks from held objects up to the released ones that they keep alive. */
#include "report/ledger/kept_alive.h"

#include <stdlib.h>
#include <string.h>

#include "report/findings.h"
#include "report/ledger/sites.h"
#include "report/support/xalloc.h"

#define UNITS_PER_BLOCK (CLT_LEDGER_BLOCK_SIZE / CLT_LEDGER_UNIT)

/* Links followed from one owner, on average. Only a forged ledger has more. */
#define STEPS_PER_OWNER 4096

struct walk {
    struct clt_report *report;
    struct clt_reader *reader;
    struct clt_report_finding *finding;
    uint32_t turn;           /* the number of that finding, from 1 */
    struct clt_table turns;  /* a block's number to the last turn that reached each record in it */
    struct clt_table stacks; /* a site to its stack */
    uint64_t steps_left;
    uint64_t bytes;
};

static bool is_still_there(struct clt_reader *reader, const struct clt_sighting *object)
{
    struct clt_record now;
    return clt_reader_record(reader, object->ref, &now) &&
           clt_state_generation(now.state) == clt_state_generation(object->record.state);
}

struct clt_details clt_sighting_details(struct clt_reader *reader,
                                        const struct clt_sighting *object)
{
    struct clt_details details;
    if (clt_reader_read(reader, object->record.details, &details, sizeof details) &&
        is_still_there(reader, object))
        return details;
    return (struct clt_details){0};
}

const char *clt_sighting_name(struct clt_reader *reader, const struct clt_sighting *object)
{
    char name[CLT_NAME_CELL_SIZE];
    if (!clt_reader_read(reader, clt_sighting_details(reader, object).name, name, sizeof name) ||
        !is_still_there(reader, object))
        return NULL;
    name[sizeof name - 1] = '\0';
    return clt_text_intern(name);
}

static uint32_t *last_turn(struct walk *walk, clt_ref ref)
{
    clt_ref block = ref / UNITS_PER_BLOCK;
    uint32_t *turns = clt_table_get(&walk->turns, &block, sizeof block,
                                    CLT_RECORDS_PER_BLOCK * sizeof *turns, NULL);
    size_t offset = (size_t)(ref % UNITS_PER_BLOCK) * CLT_LEDGER_UNIT - sizeof(struct clt_block);
    return &turns[offset / sizeof(struct clt_record)];
}

static const struct clt_backtrace *stack_of(struct walk *walk, clt_ref site)
{
    bool added;
    const struct clt_backtrace **stack =
        clt_table_get(&walk->stacks, &site, sizeof site, sizeof *stack, &added);
    if (added)
        *stack = clt_backtrace_of_site(walk->reader, site);
    return *stack;
}

static void follow_all(struct walk *walk, const struct clt_sighting *owner, struct clt_kept **level,
                       int depth);

static void follow(struct walk *walk, const struct clt_sighting *owner, clt_ref ref,
                   struct clt_kept **level, int depth)
{
    if (walk->steps_left == 0)
        return;
    walk->steps_left--;
    /* An object that is still held is a finding of its own. The owner is read again because only
     * while it lives is `ref` sure to be its parent. */
    struct clt_sighting kept = {.ref = ref};
    if (!clt_reader_record(walk->reader, ref, &kept.record) ||
        clt_state_phase(kept.record.state) != CLT_PHASE_KEPT_ALIVE ||
        !is_still_there(walk->reader, owner))
        return;
    uint32_t *turn = last_turn(walk, ref);
    if (*turn == walk->turn)
        return;
    if (kept.record.flags & CLT_RECORD_OWNS_MEMORY) {
        clt_tally(&walk->finding->kept_alive_bytes, kept.record.bytes);
        if (*turn == 0)
            clt_tally(&walk->bytes, kept.record.bytes);
    }
    *turn = walk->turn;

    struct clt_holding objects = {stack_of(walk, kept.record.created), kept.record.kind, 1,
                                  kept.record.bytes};
    struct clt_kept *node =
        clt_report_add_kept(walk->report, level, objects, clt_sighting_name(walk->reader, &kept));
    if (depth < CLT_KEPT_DEPTH_MAX)
        follow_all(walk, &kept, &node->keeps, depth + 1);
}

static void follow_all(struct walk *walk, const struct clt_sighting *owner, struct clt_kept **level,
                       int depth)
{
    follow(walk, owner, owner->record.parent, level, depth);
    size_t length = 0;
    char *holds =
        clt_reader_blob(walk->reader, clt_sighting_details(walk->reader, owner).holds, &length);
    for (size_t at = 0; at + sizeof(clt_ref) <= length; at += sizeof(clt_ref)) {
        clt_ref ref;
        memcpy(&ref, holds + at, sizeof ref);
        follow(walk, owner, ref, level, depth);
    }
    free(holds);
}

uint64_t clt_kept_alive_collect(struct clt_report *report, struct clt_reader *reader,
                                const struct clt_table *owners_by_finding)
{
    struct walk walk = {.report = report, .reader = reader};
    for (const struct clt_owners *owners = clt_table_first(owners_by_finding); owners;
         owners = clt_table_next(owners)) {
        walk.finding = owners->finding;
        walk.turn++;
        for (size_t index = 0; index < owners->count; index++) {
            struct clt_sighting owner = {.ref = owners->items[index].ref};
            walk.steps_left += STEPS_PER_OWNER;
            if (clt_reader_record(reader, owner.ref, &owner.record) &&
                clt_state_generation(owner.record.state) == owners->items[index].generation)
                follow_all(&walk, &owner, &walk.finding->keeps, 1);
        }
    }
    clt_table_clear(&walk.turns);
    clt_table_clear(&walk.stacks);
    return walk.bytes;
}
