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

void clt_owners_add(struct clt_owners *owners, struct clt_reader *reader,
                    const struct clt_sighting *object)
{
    /* An object with the parent of the one before it keeps nothing more alive. */
    if (object->record.parent != owners->last_parent || clt_sighting_details(reader, object).holds)
        CLT_APPEND(owners->items, owners->count,
                   ((struct clt_owner){object->ref, clt_state_generation(object->record.state)}));
    owners->last_parent = object->record.parent;
}

static uint32_t *last_turn(struct clt_kept_walks *walks, clt_ref ref)
{
    clt_ref block = ref / UNITS_PER_BLOCK;
    uint32_t *turns = clt_table_get(&walks->turns, &block, sizeof block,
                                    CLT_RECORDS_PER_BLOCK * sizeof *turns, NULL);
    size_t offset = (size_t)(ref % UNITS_PER_BLOCK) * CLT_LEDGER_UNIT - sizeof(struct clt_block);
    return &turns[offset / sizeof(struct clt_record)];
}

static void follow_all(struct clt_kept_walks *walks, const struct clt_sighting *owner,
                       struct clt_kept_list *list, uint8_t depth);

static void follow(struct clt_kept_walks *walks, const struct clt_sighting *owner, clt_ref ref,
                   struct clt_kept_list *list, uint8_t depth)
{
    if (walks->steps_left == 0)
        return;
    walks->steps_left--;
    /* An object that is still held is a finding of its own. The owner is read again because only
     * while it lives is `ref` sure to be its parent. */
    struct clt_sighting kept = {.ref = ref};
    if (!clt_reader_record(walks->reader, ref, &kept.record) ||
        clt_state_phase(kept.record.state) != CLT_PHASE_KEPT_ALIVE ||
        !is_still_there(walks->reader, owner))
        return;
    uint32_t *turn = last_turn(walks, ref);
    if (*turn == walks->turn)
        return;
    struct clt_kept_object object = {
        .bytes = kept.record.bytes,
        .name = clt_sighting_name(walks->reader, &kept),
        .ref = ref,
        .created = kept.record.created,
        .kind = kept.record.kind,
        .depth = depth,
        .owns_memory = kept.record.flags & CLT_RECORD_OWNS_MEMORY,
    };
    if (object.owns_memory && *turn == 0)
        clt_tally(&walks->bytes, object.bytes);
    *turn = walks->turn;
    CLT_APPEND(list->items, list->count, object);
    if (depth + 1 < CLT_KEPT_DEPTH_MAX)
        follow_all(walks, &kept, list, depth + 1);
}

static void follow_all(struct clt_kept_walks *walks, const struct clt_sighting *owner,
                       struct clt_kept_list *list, uint8_t depth)
{
    follow(walks, owner, owner->record.parent, list, depth);
    size_t length = 0;
    char *holds =
        clt_reader_blob(walks->reader, clt_sighting_details(walks->reader, owner).holds, &length);
    for (size_t at = 0; at + sizeof(clt_ref) <= length; at += sizeof(clt_ref)) {
        clt_ref ref;
        memcpy(&ref, holds + at, sizeof ref);
        follow(walks, owner, ref, list, depth);
    }
    free(holds);
}

struct clt_kept_list clt_kept_walk(struct clt_kept_walks *walks, struct clt_owners *owners)
{
    struct clt_kept_list list = {0};
    walks->turn++;
    for (size_t index = 0; index < owners->count; index++) {
        struct clt_sighting owner = {.ref = owners->items[index].ref};
        walks->steps_left += STEPS_PER_OWNER;
        if (clt_reader_record(walks->reader, owner.ref, &owner.record) &&
            clt_state_generation(owner.record.state) == owners->items[index].generation)
            follow_all(walks, &owner, &list, 0);
    }
    free(owners->items);
    *owners = (struct clt_owners){0};
    return list;
}

void clt_kept_walks_end(struct clt_kept_walks *walks)
{
    clt_table_clear(&walks->turns);
}

void clt_kept_list_add_to(const struct clt_kept_list *list, struct clt_report *report,
                          struct clt_reader *reader, struct clt_report_finding *finding,
                          struct clt_table *added)
{
    struct clt_table stacks = {0};
    /* Where the objects of each depth go. NULL below one that was added before. */
    struct clt_kept **levels[CLT_KEPT_DEPTH_MAX + 1] = {&finding->keeps};
    for (size_t index = 0; index < list->count; index++) {
        const struct clt_kept_object *object = &list->items[index];
        struct clt_kept **level = levels[object->depth];
        uintptr_t key[] = {(uintptr_t)finding, object->ref};
        levels[object->depth + 1] = NULL;
        if (!level || (added && !clt_table_add(added, key, sizeof key)))
            continue;
        bool is_new;
        const struct clt_backtrace **stack = clt_table_get(
            &stacks, &object->created, sizeof object->created, sizeof *stack, &is_new);
        if (is_new)
            *stack = clt_backtrace_of_site(reader, object->created);
        if (object->owns_memory)
            clt_tally(&finding->kept_alive_bytes, object->bytes);
        struct clt_holding holding = {*stack, object->kind, 1, object->bytes};
        levels[object->depth + 1] =
            &clt_report_add_kept(report, level, holding, object->name)->keeps;
    }
    clt_table_clear(&stacks);
}
