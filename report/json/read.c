/* Reads a JSON report. Unknown fields are passed over; a known one of the wrong type is a fault. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "report/formats/formats.h"
#include "report/json/read.h"
#include "report/names.h"
#include "report/support/xalloc.h"

static const struct clt_source_frame *read_frame(struct clt_json_reader *reader, json_t *object)
{
    struct clt_source_frame frame = {
        .function = clt_field_text(reader, object, "function"),
        .alias = clt_field_text(reader, object, "alias"),
        .file = clt_field_text(reader, object, "file"),
        .path = clt_field_text(reader, object, "path"),
        .module = clt_field_text(reader, object, "module"),
        .offset = clt_field_count(reader, object, "offset", INT64_MAX, 0),
        .line = clt_field_count(reader, object, "line", UINT32_MAX, 0),
        .inlined = json_is_true(json_object_get(object, "inlined")),
        .replaced = json_is_true(json_object_get(object, "replaced")),
    };
    /* A later version's language is read as native: its frames have a function and a line. */
    int language = clt_name_find(clt_field_text(reader, object, "language"), clt_language_name,
                                 CLT_LANGUAGE_COUNT);
    frame.language = language < 0 ? CLT_LANGUAGE_NATIVE : (uint16_t)language;
    if (!frame.path)
        frame.path = frame.file;
    return clt_source_frame_intern(&frame);
}

static const struct clt_backtrace *read_stack(struct clt_json_reader *reader, const char *call,
                                              json_t *array)
{
    if (!array)
        return NULL;
    size_t depth = json_array_size(array);
    const struct clt_source_frame **frames = clt_xcalloc(depth, sizeof *frames);
    for (size_t index = 0; index < depth; index++)
        frames[index] =
            read_frame(reader, clt_item_of_type(reader, array, index, JSON_OBJECT, "a frame"));
    const struct clt_backtrace *stack = clt_backtrace_intern(call, frames, depth);
    free(frames);
    return stack;
}

static const struct clt_backtrace *read_site(struct clt_json_reader *reader, json_t *object)
{
    return read_stack(reader, clt_field_text(reader, object, "call"),
                      clt_field_of_type(reader, object, "stack", JSON_ARRAY));
}

static uint64_t read_amount(struct clt_json_reader *reader, json_t *object, const char *key)
{
    return clt_field_count(reader, object, key, INT64_MAX, 0);
}

static clt_kind read_kind(struct clt_json_reader *reader, json_t *object, const char *key)
{
    return clt_field_name(reader, object, key, clt_kind_word, CLT_KIND_COUNT + 1, CLT_NO_KIND);
}

static uint64_t read_hexadecimal(struct clt_json_reader *reader, json_t *object, const char *key)
{
    const char *text = json_string_value(clt_field_of_type(reader, object, key, JSON_STRING));
    return text ? strtoull(text, NULL, 16) : 0;
}

static void read_peak(struct clt_json_reader *reader, json_t *peak,
                      struct clt_report_process *process)
{
    process->peak_bytes = read_amount(reader, peak, "bytes");
    process->peak_seconds = clt_field_real(reader, peak, "seconds", CLT_PEAK_AT_END);
    json_t *sites = clt_field_of_type(reader, peak, "sites", JSON_ARRAY);
    for (size_t index = 0; index < json_array_size(sites) && index < CLT_PEAK_SITES_MAX; index++) {
        json_t *site = clt_item_of_type(reader, sites, index, JSON_OBJECT, "a site");
        struct clt_holding holding = {read_site(reader, site), CLT_NO_KIND, 0,
                                      read_amount(reader, site, "bytes")};
        CLT_APPEND(process->peak_sites, process->peak_site_count, holding);
    }
}

static void read_threads(struct clt_json_reader *reader, json_t *threads,
                         struct clt_report_process *process)
{
    for (size_t index = 0; index < json_array_size(threads); index++) {
        json_t *thread = clt_item_of_type(reader, threads, index, JSON_OBJECT, "a thread");
        struct clt_thread_usage usage = {clt_field_count(reader, thread, "thread", UINT32_MAX, 0),
                                         read_amount(reader, thread, "count"),
                                         read_amount(reader, thread, "bytes")};
        CLT_APPEND(process->threads, process->thread_count, usage);
    }
}

static void read_timeline(struct clt_json_reader *reader, json_t *timeline,
                          struct clt_report_process *process)
{
    size_t count = json_array_size(timeline);
    struct clt_sample *samples = clt_xcalloc(count, sizeof *samples);
    for (size_t index = 0; index < count; index++) {
        json_t *sample = clt_item_of_type(reader, timeline, index, JSON_ARRAY, "a sample");
        samples[index] = (struct clt_sample){
            clt_value_real(reader, json_array_get(sample, 0), "timeline", 0),
            clt_value_count(reader, json_array_get(sample, 1), "timeline", INT64_MAX, 0),
            clt_value_count(reader, json_array_get(sample, 2), "timeline", INT64_MAX, 0),
        };
    }
    clt_report_set_timeline(process, samples, count);
    free(samples);
}

static unsigned read_checks(struct clt_json_reader *reader, json_t *process, const char *key)
{
    json_t *names = clt_field_of_type(reader, process, key, JSON_ARRAY);
    unsigned checks = 0;
    for (size_t index = 0; index < json_array_size(names); index++) {
        const char *name = clt_item_text(reader, names, index, "a check");
        for (unsigned bit = 0; name && bit < CLT_OPTIONAL_CHECKS; bit++)
            checks |= (unsigned)(strcmp(name, clt_check_words[bit]) == 0) << bit;
    }
    return checks;
}

static void read_process(struct clt_json_reader *reader, json_t *object, struct clt_report *report)
{
    struct clt_report_process *process = clt_report_new_process(report);
    clt_field_require(reader, object, "pid");
    process->pid = (int)clt_field_count(reader, object, "pid", INT_MAX, 0);
    process->rank = (int)clt_field_count(reader, object, "rank", INT_MAX, -1);
    process->started_ms = read_amount(reader, object, "started_ms");
    process->identity = read_hexadecimal(reader, object, "run_id");
    process->host = clt_field_text(reader, object, "host");
    process->end =
        clt_field_name(reader, object, "end", clt_end_name, CLT_END_RUNNING + 1, CLT_END_EXIT);
    process->status = (int)clt_field_count(reader, object, "status", UINT8_MAX, 0);
    process->signal = (int)clt_field_count(reader, object, "signal", UINT8_MAX, 0);
    process->objects_created = read_amount(reader, object, "objects_created");
    process->unmodelled = clt_field_text(reader, object, "unmodelled");
    process->injected =
        read_site(reader, clt_field_of_type(reader, object, "injected", JSON_OBJECT));

    json_t *command = clt_field_of_type(reader, object, "command", JSON_ARRAY);
    for (size_t index = 0; index < json_array_size(command); index++)
        CLT_APPEND(process->command, process->argument_count,
                   clt_item_text(reader, command, index, "an argument"));
    json_t *gaps = clt_field_of_type(reader, object, "gaps", JSON_ARRAY);
    for (size_t index = 0; index < json_array_size(gaps); index++) {
        int bit =
            clt_name_find(clt_item_text(reader, gaps, index, "a gap"), clt_gap_name, CLT_GAP_BITS);
        process->gaps |= bit < 0 ? 0 : 1u << bit;
    }
    process->checks = read_checks(reader, object, "checks");
    process->suggested_checks = read_checks(reader, object, "suggested_checks");
    read_peak(reader, clt_field_of_type(reader, object, "peak", JSON_OBJECT), process);
    read_threads(reader, clt_field_of_type(reader, object, "threads", JSON_ARRAY), process);
    read_timeline(reader, clt_field_of_type(reader, object, "timeline", JSON_ARRAY), process);
}

static void read_keeps(struct clt_json_reader *reader, json_t *owner, struct clt_report *report,
                       struct clt_kept **level, int depth)
{
    json_t *nodes = clt_field_of_type(reader, owner, "keeps_alive", JSON_ARRAY);
    if (json_array_size(nodes) > 0 && depth > CLT_KEPT_DEPTH_MAX) {
        clt_json_fault(reader, "\"keeps_alive\" nests deeper than %d levels", CLT_KEPT_DEPTH_MAX);
        return;
    }
    for (size_t index = 0; index < json_array_size(nodes); index++) {
        json_t *node = clt_item_of_type(reader, nodes, index, JSON_OBJECT, "what is kept alive");
        struct clt_holding objects = {read_site(reader, node), read_kind(reader, node, "kind"),
                                      read_amount(reader, node, "count"),
                                      read_amount(reader, node, "bytes")};
        const char *name = clt_field_text(reader, node, "name");
        read_keeps(reader, node, report, &clt_report_add_kept(report, level, objects, name)->keeps,
                   depth + 1);
    }
}

static void read_examples(struct clt_json_reader *reader, json_t *object, const char *key,
                          struct clt_examples *examples)
{
    json_t *texts = clt_field_of_type(reader, object, key, JSON_ARRAY);
    for (size_t index = 0; index < json_array_size(texts); index++)
        clt_examples_add(examples, clt_item_text(reader, texts, index, "a name"));
}

static void read_stacks(struct clt_json_reader *reader, json_t *object,
                        struct clt_report_finding *finding)
{
    json_t *stacks = clt_field_of_type(reader, object, "stacks", JSON_OBJECT);
    json_t *calls = clt_field_of_type(reader, object, "calls", JSON_OBJECT);
    for (unsigned role = 0; role < CLT_ROLE_COUNT; role++) {
        const char *call = clt_field_text(reader, calls, clt_roles[role].name);
        if (!call && !clt_finding_stack(finding))
            call = clt_field_text(reader, object, "call");
        finding->stacks[role] = read_stack(
            reader, call, clt_field_of_type(reader, stacks, clt_roles[role].name, JSON_ARRAY));
    }
    const struct clt_backtrace *latest = finding->stacks[CLT_ROLE_RETAINED];
    clt_finding_add_retained_site(finding, latest);
    json_t *sites = clt_field_of_type(reader, object, "retained_sites", JSON_ARRAY);
    for (size_t index = 0; index < json_array_size(sites); index++)
        clt_finding_add_retained_site(
            finding,
            read_stack(reader, latest ? latest->call : NULL,
                       clt_item_of_type(reader, sites, index, JSON_ARRAY, "a retained site")));
}

static void read_details(struct clt_json_reader *reader, json_t *object,
                         struct clt_report_finding *finding)
{
    finding->handle = read_hexadecimal(reader, object, "handle");
    finding->expected = read_kind(reader, object, "expected");
    /* A second object of a later version's kind is no reason to refuse the finding. */
    int other =
        clt_name_find(clt_field_text(reader, object, "other_kind"), clt_kind_word, CLT_KIND_COUNT);
    finding->other_kind = other < 0 ? CLT_NO_KIND : (clt_kind)other;
    finding->argument = (int)clt_field_count(reader, object, "argument", INT_MAX, -1);
    finding->objects_per_second = clt_field_real(reader, object, "objects_per_second", 0);
    finding->bytes_per_second = clt_field_real(reader, object, "bytes_per_second", 0);
    finding->error =
        (int)json_integer_value(clt_field_of_type(reader, object, "error_code", JSON_INTEGER));
    finding->cause = clt_field_text(reader, object, "cause");
    finding->detail = clt_field_text(reader, object, "detail");
    read_examples(reader, object, "names", &finding->names);
    read_examples(reader, object, "kernels", &finding->kernels);
    json_t *regions = clt_field_of_type(reader, object, "regions", JSON_ARRAY);
    for (size_t index = 0; index < json_array_size(regions); index++) {
        json_t *region = clt_item_of_type(reader, regions, index, JSON_OBJECT, "a region");
        clt_finding_add_region(finding, (struct clt_region){read_amount(reader, region, "origin"),
                                                            read_amount(reader, region, "size")});
    }
}

static int by_value(const void *first, const void *second)
{
    return CLT_COMPARE(*(const uint64_t *)first, *(const uint64_t *)second);
}

static void read_finding_processes(struct clt_json_reader *reader, json_t *object,
                                   const struct clt_report *report,
                                   struct clt_report_finding *finding)
{
    json_t *array = clt_field_of_type(reader, object, "processes", JSON_ARRAY);
    if (!array && report->process_count == 1)
        clt_finding_add_process(finding, 0);
    size_t count = json_array_size(array);
    uint64_t *indexes = clt_xcalloc(count, sizeof *indexes);
    for (size_t index = 0; index < count; index++)
        indexes[index] =
            clt_value_count(reader, json_array_get(array, index), "processes", INT64_MAX, 0);
    clt_array_sort(indexes, count, sizeof *indexes, by_value);
    for (size_t index = 0; index < count; index++) {
        if (indexes[index] < report->process_count)
            clt_finding_add_process(finding, indexes[index]);
        else
            clt_json_fault(reader, "\"processes\" names a process that the report does not have");
    }
    free(indexes);
}

static void read_amounts(struct clt_json_reader *reader, json_t *object,
                         struct clt_report_finding *finding)
{
    finding->count = read_amount(reader, object, "count");
    finding->bytes = read_amount(reader, object, "bytes");
    uint64_t reachable = clt_field_count(reader, object, "reachable", INT64_MAX, UINT64_MAX);
    if (finding->id == CLT_FINDING_LEAK && reachable <= finding->count) {
        finding->reachable = reachable;
        finding->lost = finding->count - reachable;
    }
}

/* An array to free, which is also a list. NULL if there are none, or an edit has outdated them. */
static struct clt_variant *read_variants(struct clt_json_reader *reader, json_t *object,
                                         const struct clt_report_finding *finding)
{
    json_t *array = clt_field_of_type(reader, object, "variants", JSON_ARRAY);
    size_t count = json_array_size(array);
    struct clt_variant *variants = clt_xcalloc(count, sizeof *variants);
    uint64_t total = 0;
    for (size_t index = 0; index < count; index++) {
        json_t *item = clt_item_of_type(reader, array, index, JSON_OBJECT, "a variant");
        struct clt_report_finding part = clt_finding_blank(finding->id, finding->kind);
        read_amounts(reader, item, &part);
        read_stacks(reader, item, &part);
        variants[index] = clt_variant_of(&part);
        variants[index].next = index + 1 < count ? &variants[index + 1] : NULL;
        clt_tally(&total, part.count);
    }
    if (count > 0 && total == finding->count)
        return variants;
    free(variants);
    return NULL;
}

static void read_finding(struct clt_json_reader *reader, json_t *object, struct clt_report *report)
{
    clt_field_require(reader, object, "id");
    clt_field_require(reader, object, "count");
    unsigned id = clt_field_name(reader, object, "id", clt_id_name, CLT_REPORT_ID_COUNT, 0);
    struct clt_report_finding finding = clt_finding_blank(id, read_kind(reader, object, "kind"));
    const char *severity = clt_field_text(reader, object, "severity");
    if (severity && strcmp(severity, finding.is_error ? "note" : "error") == 0)
        finding.is_error = !finding.is_error;
    read_amounts(reader, object, &finding);
    finding.borrowed_bytes = read_amount(reader, object, "borrowed_bytes");
    finding.kept_alive_bytes = read_amount(reader, object, "kept_alive_bytes");
    read_stacks(reader, object, &finding);
    read_details(reader, object, &finding);
    finding.variants = read_variants(reader, object, &finding);

    struct clt_report_finding *added = clt_report_absorb(report, &finding);
    free(finding.variants);
    added->largest_share.count = read_amount(reader, object, "most_in_a_process");
    added->largest_share.bytes = read_amount(reader, object, "most_bytes_in_a_process");
    read_keeps(reader, object, report, &added->keeps, 1);
    read_finding_processes(reader, object, report, added);
}

static void read_list(struct clt_json_reader *reader, json_t *root, const char *key,
                      struct clt_report *report,
                      void (*read_item)(struct clt_json_reader *, json_t *, struct clt_report *))
{
    clt_field_require(reader, root, key);
    json_t *items = clt_field_of_type(reader, root, key, JSON_ARRAY);
    reader->list = key;
    for (reader->item = 0; reader->item < json_array_size(items) && !reader->fault; reader->item++)
        read_item(reader, clt_item_of_type(reader, items, reader->item, JSON_OBJECT, "it"), report);
    reader->list = NULL;
}

static void read_report(struct clt_json_reader *reader, json_t *root, struct clt_report *report)
{
    const char *format = json_string_value(json_object_get(root, "format"));
    if (!format || strcmp(format, CLT_JSON_FORMAT) != 0)
        clt_json_fault(reader, "it is not a cltrack report; make one with cltrack --json=FILE");
    clt_field_require(reader, root, "version");
    if (read_amount(reader, root, "version") != CLT_JSON_VERSION)
        clt_json_fault(
            reader,
            "its \"version\" is not %d, the only one that this cltrack reads; use a newer cltrack",
            CLT_JSON_VERSION);
    read_list(reader, root, "processes", report, read_process);
    read_list(reader, root, "findings", report, read_finding);

    json_t *summary = clt_field_of_type(reader, root, "summary", JSON_OBJECT);
    report->suppressed = read_amount(reader, summary, "suppressed");
    report->objects_created = read_amount(reader, summary, "objects_created");
    report->kept_alive_bytes =
        clt_field_count(reader, summary, "kept_alive_bytes", INT64_MAX, INT64_MAX);
    report->live_kept_alive_bytes =
        clt_field_count(reader, summary, "live_kept_alive_bytes", INT64_MAX, INT64_MAX);
    struct clt_totals totals = clt_report_totals(report);
    report->kept_alive_bytes = totals.kept_alive_bytes;
    report->live_kept_alive_bytes = totals.live_kept_alive_bytes;
    read_examples(reader, summary, "left_out", &report->left_out);
}

struct clt_report *clt_report_of_json(const char *name, json_t *root, char **error)
{
    if (!root)
        return NULL;
    struct clt_json_reader reader = {0};
    struct clt_report *report = clt_report_new(NULL, NULL);
    read_report(&reader, root, report);
    if (!reader.fault)
        return report;
    *error = clt_xasprintf("%s: %s", name, reader.fault);
    free(reader.fault);
    clt_report_free(report);
    return NULL;
}
