/* Findings for the page. */
#include <inttypes.h>
#include <stdlib.h>

#include "report/fingerprint.h"
#include "report/formats/text_processes.h"
#include "report/html/data.h"
#include "report/html/words.h"
#include "report/memory.h"
#include "report/names.h"

static json_t *id_json(unsigned id)
{
    json_t *headings = json_object();
    for (enum clt_role role = 0; role < CLT_ROLE_COUNT; role++)
        clt_json_put(headings, clt_roles[role].name, json_string(clt_role_heading(id, role)));
    return json_pack("{ss ss* sb so}", "meaning", clt_finding_traits[id].meaning, "fix",
                     clt_finding_traits[id].advice, "is_held", clt_finding_is_held(id), "headings",
                     headings);
}

static json_t *tree_json(const struct clt_kept *level, struct clt_page_stacks *stacks)
{
    json_t *nodes = json_array();
    for (; level; level = level->next) {
        struct clt_strbuf words;
        clt_print_kept_objects(clt_strbuf_open(&words), level);
        json_t *node = json_pack("{so}", "words", clt_words_of_draft(&words));
        clt_json_put(node, "stack", clt_page_stack(stacks, level->objects.created));
        clt_json_put_some(node, "tree", tree_json(level->keeps, stacks));
        json_array_append_new(nodes, node);
    }
    return nodes;
}

static void put_stacks(json_t *object, const struct clt_report_finding *finding,
                       struct clt_page_stacks *stacks)
{
    clt_json_put(object, "stack", clt_page_stack(stacks, clt_finding_stack(finding)));
    json_t *roles = json_object();
    for (enum clt_role role = 0; role < CLT_ROLE_COUNT; role++)
        clt_json_put(roles, clt_roles[role].name, clt_page_stack(stacks, finding->stacks[role]));
    clt_json_put(object, "roles", roles);

    struct clt_table shown = {0};
    const struct clt_backtrace *latest = finding->stacks[CLT_ROLE_RETAINED];
    if (latest)
        clt_table_add(&shown, &latest->identity, sizeof latest->identity);
    json_t *earlier = json_array();
    for (size_t index = 0; index < finding->retained_site_count; index++) {
        const struct clt_backtrace *site = finding->retained_sites[index];
        if (clt_table_add(&shown, &site->identity, sizeof site->identity))
            json_array_append_new(earlier, clt_page_stack(stacks, site));
    }
    clt_table_clear(&shown);
    clt_json_put_some(object, "also_retained", earlier);
}

static void put_processes(json_t *object, const struct clt_report *report,
                          const struct clt_report_finding *finding)
{
    json_t *indexes = json_array();
    for (size_t at = 0; at < finding->process_count; at++)
        json_array_append_new(indexes, json_integer(finding->processes[at]));
    clt_json_put(object, "processes", indexes);
    if (report->process_count < 2)
        return;
    struct clt_strbuf words;
    clt_print_processes(clt_strbuf_open(&words), report, finding->processes, finding->process_count,
                        SIZE_MAX);
    clt_json_put(object, "process_words", clt_words_of_draft(&words));
}

static void put_amounts(json_t *object, const struct clt_report_finding *finding,
                        struct clt_memory memory)
{
    clt_json_put(object, "count", clt_json_count(finding->count));
    if (finding->bytes)
        clt_json_put(object, "size", clt_words_of_size(finding->bytes));
    if (finding->kept_alive_bytes)
        clt_json_put(object, "kept_size", clt_words_of_size(finding->kept_alive_bytes));
    clt_json_put(object, "memory",
                 json_pack("{so so so}", "own", clt_json_count(memory.own), "kept",
                           clt_json_count(memory.kept), "shared", clt_json_count(memory.shared)));
    if (finding->id != CLT_FINDING_GROWTH)
        return;
    struct clt_strbuf words;
    clt_print_rate(clt_strbuf_open(&words), finding);
    clt_json_put(object, "rate",
                 json_pack("{sf sf so}", "objects", finding->objects_per_second, "bytes",
                           finding->bytes_per_second, "words", clt_words_of_draft(&words)));
}

static json_t *finding_json(const struct clt_report *report,
                            const struct clt_report_finding *finding,
                            struct clt_page_stacks *stacks)
{
    json_t *object =
        json_pack("{ss ss so}", "id", clt_id_name(finding->id), "severity",
                  finding->is_error ? "error" : "note", "headline", clt_json_headline(finding));
    clt_json_put(object, "kind", clt_json_kind(finding->kind));
    clt_json_put(object, "other_kind", clt_json_kind(finding->other_kind));
    clt_json_put(object, "cause", clt_words_of_text(finding->cause));
    if (clt_finding_was_scanned(finding))
        clt_json_put(object, "is_reachable", json_boolean(clt_finding_is_reachable(finding)));
    struct clt_transcript details;
    clt_print_details(clt_transcript_open(&details, report), finding);
    clt_json_put_some(object, "details", clt_transcript_close(&details));
    clt_json_put_some(object, "tree", tree_json(finding->keeps, stacks));
    if (clt_finding_may_keep(finding))
        clt_json_put(object, "may_keep", json_true());
    put_stacks(object, finding, stacks);
    put_processes(object, report, finding);
    return object;
}

void clt_page_print_findings(const struct clt_report *report, struct clt_page_stacks *stacks,
                             FILE *out)
{
    json_t *ids = json_object();
    for (unsigned id = 0; id < CLT_REPORT_ID_COUNT; id++)
        clt_json_put(ids, clt_id_name(id), id_json(id));
    fputs("\"ids\": ", out);
    clt_json_print(ids, 0, out);

    struct clt_memory_split memory = clt_memory_split_of(report);
    struct clt_table fingerprints = {0};
    clt_fingerprints_add(&fingerprints, report);
    fprintf(out, ",\n\"shared_bytes\": %" PRIu64 ",\n\"findings\": [", memory.shared);
    for (size_t index = 0; index < report->finding_count; index++) {
        const struct clt_report_finding *finding = report->findings[index];
        json_t *object = finding_json(report, finding, stacks);
        clt_json_put(object, "fingerprint",
                     json_string(clt_fingerprint_of(&fingerprints, finding)));
        put_amounts(object, finding, memory.findings[index]);
        clt_json_print_item(object, index, out);
    }
    fputc(']', out);
    clt_table_clear(&fingerprints);
    free(memory.findings);
}
