/* The JSON format, written with a line for each process and finding. See report.schema.json. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "report/fingerprint.h"
#include "report/formats/formats.h"
#include "report/formats/json_value.h"
#include "report/formats/text.h"
#include "report/names.h"

const char *clt_end_name(unsigned end)
{
    static const char *const names[] = {
        [CLT_END_EXIT] = "exit", [CLT_END_ABRUPT] = "abrupt", [CLT_END_RUNNING] = "running"};
    return names[end];
}

static void put_site(json_t *object, const struct clt_backtrace *stack)
{
    if (stack)
        clt_json_put(object, "call", clt_json_text(stack->call));
    clt_json_put(object, "site", clt_json_place(stack));
    clt_json_put(object, "stack", clt_json_stack(stack));
}

static json_t *peak_json(const struct clt_report_process *process)
{
    json_t *peak = json_object();
    clt_json_put(peak, "bytes", clt_json_count(process->peak_bytes));
    if (process->peak_seconds >= 0)
        clt_json_put(peak, "seconds", json_real(process->peak_seconds));
    json_t *sites = json_array();
    for (size_t index = 0; index < process->peak_site_count; index++) {
        json_t *site = json_object();
        clt_json_put(site, "bytes", clt_json_count(process->peak_sites[index].bytes));
        put_site(site, process->peak_sites[index].created);
        json_array_append_new(sites, site);
    }
    clt_json_put(peak, "sites", sites);
    return peak;
}

static json_t *threads_json(const struct clt_report_process *process)
{
    json_t *threads = json_array();
    for (size_t index = 0; index < process->thread_count; index++) {
        const struct clt_thread_usage *usage = &process->threads[index];
        json_array_append_new(threads,
                              json_pack("{so so so}", "thread", clt_json_count(usage->thread),
                                        "count", clt_json_count(usage->count), "bytes",
                                        clt_json_count(usage->bytes)));
    }
    return threads;
}

static json_t *checks_json(unsigned checks)
{
    json_t *names = json_array();
    for (unsigned bit = 0; bit < CLT_OPTIONAL_CHECKS; bit++) {
        if (checks >> bit & 1)
            json_array_append_new(names, json_string(clt_check_words[bit]));
    }
    return names;
}

static json_t *process_json(const struct clt_report *report,
                            const struct clt_report_process *process)
{
    json_t *object = json_object();
    clt_json_put(object, "pid", json_integer(process->pid));
    clt_json_put(object, "host", clt_json_text(process->host ? process->host : ""));
    if (process->rank >= 0)
        clt_json_put(object, "rank", json_integer(process->rank));
    if (process->started_ms)
        clt_json_put(object, "started_ms", clt_json_count(process->started_ms));
    json_t *command = json_array();
    for (size_t index = 0; index < process->argument_count; index++)
        json_array_append_new(
            command, clt_json_text(process->command[index] ? process->command[index] : ""));
    clt_json_put(object, "command", command);
    clt_json_put(object, "end", json_string(clt_end_name(process->end)));
    if (process->status)
        clt_json_put(object, "status", json_integer(process->status));
    if (process->signal)
        clt_json_put(object, "signal", json_integer(process->signal));
    if (process->identity)
        clt_json_put(object, "run_id", json_sprintf("%016" PRIx64, process->identity));
    clt_json_put(object, "objects_created", clt_json_count(process->objects_created));

    json_t *gaps = json_array();
    for (unsigned bit = 0; bit < CLT_GAP_BITS; bit++) {
        if (process->gaps >> bit & 1)
            json_array_append_new(gaps, json_string(clt_gap_name(bit)));
    }
    clt_json_put_some(object, "gaps", gaps);
    clt_json_put_some(object, "checks", checks_json(process->checks));
    clt_json_put_some(object, "suggested_checks", checks_json(process->suggested_checks));
    clt_json_put(object, "unmodelled", clt_json_text(process->unmodelled));
    json_t *injected = json_object();
    put_site(injected, process->injected);
    clt_json_put_some(object, "injected", injected);
    clt_json_put(object, "peak", peak_json(process));
    clt_json_put_some(object, "threads", threads_json(process));
    clt_json_put_some(object, "timeline", clt_json_timeline(process, report->process_count));
    return object;
}

static json_t *keeps_json(const struct clt_kept *level)
{
    json_t *nodes = json_array();
    for (; level; level = level->next) {
        json_t *node = json_object();
        clt_json_put(node, "kind", json_string(clt_kind_word(level->objects.kind)));
        clt_json_put(node, "count", clt_json_count(level->objects.count));
        clt_json_put(node, "bytes", clt_json_count(level->objects.bytes));
        clt_json_put(node, "name", clt_json_text(level->name));
        put_site(node, level->objects.created);
        clt_json_put_some(node, "keeps_alive", keeps_json(level->keeps));
        json_array_append_new(nodes, node);
    }
    return nodes;
}

static json_t *examples_json(const struct clt_examples *examples)
{
    json_t *texts = json_array();
    for (size_t index = 0; index < examples->count; index++)
        json_array_append_new(texts, clt_json_text(examples->texts[index]));
    return texts;
}

static void put_details(json_t *object, const struct clt_report_finding *finding)
{
    clt_json_put_some(object, "names", examples_json(&finding->names));
    clt_json_put_some(object, "kernels", examples_json(&finding->kernels));
    clt_json_put(object, "command_type", clt_json_text(clt_finding_command(finding)));
    json_t *regions = json_array();
    for (size_t index = 0; index < finding->region_count; index++)
        json_array_append_new(
            regions, json_pack("{so so}", "origin", clt_json_count(finding->regions[index].origin),
                               "size", clt_json_count(finding->regions[index].size)));
    clt_json_put_some(object, "regions", regions);
    if (finding->handle)
        clt_json_put(object, "handle", json_sprintf("0x%" PRIx64, finding->handle));
    clt_json_put(object, "expected", clt_json_kind(finding->expected));
    clt_json_put(object, "other_kind", clt_json_kind(finding->other_kind));
    if (finding->argument >= 0)
        clt_json_put(object, "argument", json_integer(finding->argument));
    if (strstr(clt_finding_traits[finding->id].headline, "{rate}")) {
        clt_json_put(object, "objects_per_second", json_real(finding->objects_per_second));
        clt_json_put(object, "bytes_per_second", json_real(finding->bytes_per_second));
    }
    if (finding->error) {
        clt_json_put(object, "error_code", json_integer(finding->error));
        clt_json_put(object, "error_name", json_string(clt_error_name(finding->error)));
    }
    clt_json_put(object, "cause", clt_json_text(finding->cause));
    clt_json_put(object, "advice", clt_json_text(clt_finding_traits[finding->id].advice));
    clt_json_put(object, "detail", clt_json_text(finding->detail));
}

static void put_processes(json_t *object, const struct clt_report *report,
                          const struct clt_report_finding *finding)
{
    json_t *processes = json_array();
    json_t *ranks = json_array();
    int last_rank = -1;
    for (size_t index = 0; index < finding->process_count; index++) {
        json_array_append_new(processes, json_integer(finding->processes[index]));
        int rank = report->processes[finding->processes[index]]->rank;
        if (rank > last_rank)
            json_array_append_new(ranks, json_integer(rank));
        last_rank = rank;
    }
    clt_json_put(object, "processes", processes);
    clt_json_put_some(object, "ranks", ranks);
    if (finding->process_count > 1 && clt_finding_is_held(finding->id)) {
        struct clt_share share = clt_finding_largest_share(finding);
        clt_json_put(object, "most_in_a_process", clt_json_count(share.count));
        clt_json_put(object, "most_bytes_in_a_process", clt_json_count(share.bytes));
    }
}

static void put_stacks(json_t *object, const struct clt_report_finding *finding)
{
    json_t *calls = json_object();
    json_t *stacks = json_object();
    for (unsigned role = 0; role < CLT_ROLE_COUNT; role++) {
        if (!finding->stacks[role])
            continue;
        clt_json_put(calls, clt_roles[role].name, clt_json_text(finding->stacks[role]->call));
        clt_json_put(stacks, clt_roles[role].name, clt_json_stack(finding->stacks[role]));
    }
    clt_json_put(object, "calls", calls);
    clt_json_put(object, "stacks", stacks);

    json_t *sites = json_array();
    for (size_t index = 0; index < finding->retained_site_count; index++)
        json_array_append_new(sites, clt_json_stack(finding->retained_sites[index]));
    clt_json_put_some(object, "retained_sites", sites);
}

static void put_amounts(json_t *object, const struct clt_report_finding *finding)
{
    clt_json_put(object, "count", clt_json_count(finding->count));
    clt_json_put(object, "bytes", clt_json_count(finding->bytes));
    if (clt_finding_was_scanned(finding))
        clt_json_put(object, "reachable", clt_json_count(finding->reachable));
}

static json_t *variants_json(const struct clt_report_finding *finding)
{
    json_t *variants = json_array();
    for (const struct clt_variant *variant = finding->variants; variant; variant = variant->next) {
        struct clt_report_finding part = clt_finding_narrowed(finding, variant);
        json_t *object = json_object();
        put_amounts(object, &part);
        put_stacks(object, &part);
        json_array_append_new(variants, object);
    }
    return variants;
}

static json_t *finding_json(const struct clt_report *report,
                            const struct clt_report_finding *finding,
                            const struct clt_table *fingerprints)
{
    json_t *object = clt_json_finding_head(finding, clt_fingerprint_of(fingerprints, finding));
    put_amounts(object, finding);
    if (finding->borrowed_bytes)
        clt_json_put(object, "borrowed_bytes", clt_json_count(finding->borrowed_bytes));
    clt_json_put(object, "kept_alive_bytes", clt_json_count(finding->kept_alive_bytes));
    if (finding->keeps && clt_finding_may_keep(finding))
        clt_json_put(object, "may_keep_alive", json_true());
    clt_json_put(object, "message", clt_json_headline(finding));
    put_details(object, finding);
    put_processes(object, report, finding);
    put_stacks(object, finding);
    if (finding->variants->next)
        clt_json_put(object, "variants", variants_json(finding));
    clt_json_put_some(object, "keeps_alive", keeps_json(finding->keeps));
    return object;
}

static json_t *summary_json(const struct clt_report *report)
{
    struct clt_totals totals = clt_report_totals(report);
    json_t *object = json_object();
    clt_json_put(object, "errors", clt_json_count(totals.errors));
    clt_json_put(object, "notes", clt_json_count(totals.notes));
    clt_json_put(object, "leaked_objects", clt_json_count(totals.leaked_objects));
    clt_json_put(object, "leaked_bytes", clt_json_count(totals.leaked_bytes));
    if (totals.reachable_objects || totals.lost_objects)
        clt_json_put(object, "reachable_objects", clt_json_count(totals.reachable_objects));
    clt_json_put(object, "kept_alive_bytes", clt_json_count(totals.kept_alive_bytes));
    if (totals.may_keep_alive_bytes)
        clt_json_put(object, "may_keep_alive_bytes", clt_json_count(totals.may_keep_alive_bytes));
    clt_json_put(object, "live_objects", clt_json_count(totals.live_objects));
    clt_json_put(object, "live_bytes", clt_json_count(totals.live_bytes));
    if (totals.live_kept_alive_bytes)
        clt_json_put(object, "live_kept_alive_bytes", clt_json_count(totals.live_kept_alive_bytes));
    clt_json_put(object, "misuses", clt_json_count(totals.misuses));
    clt_json_put(object, "suppressed", clt_json_count(totals.suppressed));
    clt_json_put(object, "objects_created", clt_json_count(totals.objects_created));
    clt_json_put_some(object, "left_out", examples_json(&report->left_out));
    return object;
}

void clt_write_json(const struct clt_report *report, FILE *out)
{
    fprintf(out, "{\"format\": \"%s\", \"version\": %d,\n \"processes\": [", CLT_JSON_FORMAT,
            CLT_JSON_VERSION);
    for (size_t index = 0; index < report->process_count; index++)
        clt_json_print_item(process_json(report, report->processes[index]), index, out);
    fputs("],\n \"findings\": [", out);
    struct clt_table fingerprints = {0};
    clt_fingerprints_add(&fingerprints, report);
    for (size_t index = 0; index < report->finding_count; index++)
        clt_json_print_item(finding_json(report, report->findings[index], &fingerprints), index,
                            out);
    clt_table_clear(&fingerprints);
    fputs("],\n \"summary\": ", out);
    clt_json_print(summary_json(report), 0, out);
    fputs("}\n", out);
}
