/* Words findings in the tracked process. A signal handler may call exit(), so it uses no malloc. */
#include "registry/plain_lines.h"

#include <inttypes.h>

#include "core/alloc.h"
#include "core/hash.h"
#include "core/ledger/ledger.h"
#include "core/log.h"
#include "observers/line.h"

#define FRAMES_SHOWN 4
#define TEXT_SIZE 896

/* Ends `line`, which starts at `text`, with the site's function and innermost frames. */
static void print_with_site(const char *text, struct clt_line *line, clt_site site)
{
    clt_stack_frame frames[FRAMES_SHOWN];
    size_t depth = clt_site_frames(site, frames, FRAMES_SHOWN);
    const char *function = clt_site_function(site);
    clt_line_add(line, " %s", function ? function : "an unknown call");
    for (size_t i = 0; i < depth && i < FRAMES_SHOWN; i++)
        clt_line_add(line, "%s %s+%#" PRIx64, i ? "," : " at",
                     frames[i].module ? frames[i].module : "?", (uint64_t)frames[i].offset - 1);
    clt_log("%s", text);
}

static void print_role(const char *role, clt_site site)
{
    char text[TEXT_SIZE];
    struct clt_line line = {text, sizeof text};
    clt_line_add(&line, "  %s", role);
    if (site)
        print_with_site(text, &line, site);
}

void clt_plain_print_misuse(clt_ref ref)
{
    const struct clt_ledger_finding *finding = clt_ledger_at(ref);
    char text[TEXT_SIZE];
    struct clt_line line = {text, sizeof text};
    clt_line_add(&line, "%s:", clt_finding_name((clt_finding_id)finding->id));
    if (finding->kind != CLT_KIND_COUNT)
        clt_line_add(&line, " %s %#" PRIx64, clt_kind_noun(finding->kind), finding->handle);
    if (finding->error)
        clt_line_add(&line, " error %d", finding->error);
    clt_line_add(&line, " in");
    print_with_site(text, &line, finding->used);
    if (finding->cause)
        clt_log("  cause: %s", clt_ledger_text(finding->cause));
    print_role("created by", finding->created);
    print_role("released by", finding->released);
    print_role("see also", clt_misuse_other(finding));
}

struct leaks {
    uint64_t key; /* the site above the kind */
    uint64_t count;
    uint64_t bytes;
    UT_hash_handle hh;
};

struct grouping {
    struct leaks *table;
    bool (*is_wanted)(const clt_object_info *leak);
};

static void print_leaks(const struct leaks *leaks)
{
    char text[TEXT_SIZE];
    struct clt_line line = {text, sizeof text};
    clt_line_add(&line, "leak: %" PRIu64 " %s%s", leaks->count, clt_kind_noun((uint32_t)leaks->key),
                 leaks->count == 1 ? "" : "s");
    if (leaks->bytes)
        clt_line_add(&line, " (%" PRIu64 " bytes)", leaks->bytes);
    clt_line_add(&line, " created by");
    print_with_site(text, &line, (clt_site)(leaks->key >> 32));
}

/* Without memory for a group, the object gets a line of its own. */
static bool add_leak(const clt_object_info *object, void *user)
{
    struct grouping *grouping = user;
    if (grouping->is_wanted && !grouping->is_wanted(object))
        return true;
    struct leaks *group;
    struct leaks one = {.key = (uint64_t)object->created << 32 | object->kind, 1, object->bytes};
    HASH_FIND(hh, grouping->table, &one.key, sizeof one.key, group);
    if (group) {
        group->count++;
        group->bytes += one.bytes;
        return true;
    }
    group = clt_alloc(sizeof *group);
    if (group) {
        *group = one;
        HASH_ADD(hh, grouping->table, key, sizeof group->key, group);
    }
    if (!group || !group->hh.tbl) {
        print_leaks(&one);
        clt_free(group);
    }
    return true;
}

void clt_plain_print_leaks(clt_mark since, bool (*is_wanted)(const clt_object_info *leak))
{
    struct grouping grouping = {NULL, is_wanted};
    clt_each_held_since(since, add_leak, &grouping);
    struct leaks *group = grouping.table;
    HASH_CLEAR(hh, grouping.table);
    while (group) {
        struct leaks *next = group->hh.next;
        print_leaks(group);
        clt_free(group);
        group = next;
    }
}
