/* Writing reports, and reading them back. */
#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

#include "report/diff.h"
#include "report/formats/text.h"
#include "report/formats/text_format.h"
#include "report/json/read.h"
#include "report/names.h"
#include "report/support/xalloc.h"
#include "tests/report/forge.h"
#include "tests/support/findings.h"

#define HEAD "{\"format\": \"cltrack-report\", \"version\": 1, \"processes\": [{\"pid\": 1}], "
#define WITH_FINDING(fields) HEAD "\"findings\": [{\"id\": \"leak\", " fields "}]}"

static json_t *parsed(const char *text)
{
    json_error_t error;
    json_t *root = json_loads(text, 0, &error);
    cr_assert(root, "%s", error.text);
    return kept(root);
}

static struct clt_report *try_to_read(const char *text, char **error)
{
    json_auto_t *root = clt_json_parse("r.json", text, strlen(text), error);
    return clt_report_of_json("r.json", root, error);
}

static struct clt_report *read_back(const char *text)
{
    char *error;
    struct clt_report *report = try_to_read(text, &error);
    cr_assert(report, "%s", error);
    return kept(report);
}

static struct clt_report *report_with(struct clt_report_finding finding)
{
    struct clt_report *report = kept(clt_report_new(NULL, NULL));
    clt_report_absorb(report, &finding);
    return report;
}

/* Whether all of `old` is in `new`, whose objects may have more fields. */
static void assert_contained(json_t *old, json_t *new, const char *path)
{
    const char *key;
    size_t index;
    json_t *value;
    if (json_is_object(old)) {
        json_object_foreach (old, key, value) {
            if (strcmp(key, "message") != 0)
                assert_contained(value, json_object_get(new, key), text_format("%s.%s", path, key));
        }
    } else if (json_is_array(old)) {
        cr_assert_eq(json_array_size(old), json_array_size(new), "%s", path);
        json_array_foreach (old, index, value)
            assert_contained(value, json_array_get(new, index), text_format("%s.%zu", path, index));
    } else {
        cr_assert(json_equal(old, new), "%s", path);
    }
}

static void assert_kept(json_t *old, const char *sample)
{
    assert_contained(old, parsed(render(sample_report(sample), CLT_FORMAT_JSON, 0)), sample);
}

Test(json, of_version_1_is_read_and_written_without_loss)
{
    assert_kept(parsed(file_text(SAMPLES "/least.json")), "least.json");
    /* Its `growth` note follows a larger `live` one, and is written ahead of that. */
    json_t *old = parsed(file_text(SAMPLES "/version1.json"));
    json_t *findings = json_object_get(old, "findings");
    json_array_insert(findings, 7, json_array_get(findings, 8));
    json_array_remove(findings, 9);
    assert_kept(old, "version1.json");
}

Test(json, is_read_with_a_mark_spaces_nulls_and_unknown_fields)
{
    struct clt_report *report = read_back("\xef\xbb\xbf\r\n " WITH_FINDING(
        "\"count\": 2e3,\r\n\"names\": null, \"later\": [{}]") "\r\n\r\n");
    cr_assert_eq(clt_report_totals(report).leaked_objects, 2000);
}

Test(json, names_each_fault)
{
    const char *tree = "";
    for (int depth = 0; depth <= CLT_KEPT_DEPTH_MAX; depth++)
        tree = text_format("\"keeps_alive\": [{%s}]", tree);
    char deep[4096] = "";
    memset(deep, '[', sizeof deep - 1);
    const char *const cases[][2] = {
        {"", "r.json: the file is empty"},
        {HEAD "\n\"findings\": [", "r.json:2: the report is cut short"},
        {"==1== SUMMARY", "r.json:1: it is not valid JSON"},
        {"{\"name\": \"other\"}", "it is not a cltrack report"},
        {"{\"format\": \"cltrack-report\", \"version\": 2}", "use a newer cltrack"},
        {HEAD "\"summary\": {}}", "\"findings\" is missing"},
        {WITH_FINDING("\"bytes\": 1"), "findings[0]: \"count\" is missing"},
        {WITH_FINDING("\"count\": -1"), "findings[0]: \"count\" must be a whole number"},
        {WITH_FINDING("\"count\": 1, \"kind\": \"cup\""), "\"kind\" is \"cup\""},
        {HEAD "\"findings\": [{\"id\": \"later\", \"count\": 1}]}",
         "\"id\" is \"later\", which this version"},
        {WITH_FINDING("\"count\": 1, \"stacks\": {\"created\": [7]}"), "a frame must be an object"},
        {WITH_FINDING("\"count\": 1, \"processes\": [1]"), "names a process"},
        {deep, "nests deeper than any report"},
        {text_format(WITH_FINDING("\"count\": 1, %s"), tree), "nests deeper than 16"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        char *error;
        cr_assert_null(try_to_read(cases[index][0], &error));
        assert_has(error, cases[index][1]);
        free(error);
    }
}

Test(json, merges_huge_counts_without_wrapping)
{
    struct clt_report *huge = read_back(WITH_FINDING("\"count\": 9223372036854775807"));
    struct clt_report *merged = kept(clt_report_new(NULL, NULL));
    for (int round = 0; round < 3; round++)
        clt_report_merge(merged, huge);
    cr_assert_eq(clt_report_totals(read_back(render(merged, CLT_FORMAT_JSON, 0))).leaked_objects,
                 INT64_MAX);
}

Test(json, passes_over_the_gaps_roles_and_other_kinds_of_a_later_version)
{
    struct clt_report *report =
        read_back("{\"format\": \"cltrack-report\", \"version\": 1,"
                  " \"processes\": [{\"pid\": 1, \"gaps\": [\"later\", \"memory\"]}],"
                  " \"findings\": [{\"id\": \"leak\", \"count\": 1, \"other_kind\": \"later\","
                  " \"stacks\": {\"later\": [{}]}}]}");
    cr_assert_eq(report->processes[0]->gaps, CLT_GAP_MEMORY);
    cr_assert_eq(report->findings[0]->other_kind, CLT_NO_KIND);
    cr_assert_null(clt_finding_stack(report->findings[0]));
}

static char *headline_of(struct clt_report_finding finding)
{
    struct clt_strbuf text;
    clt_print_headline(clt_strbuf_open(&text), &finding);
    clt_strbuf_close(&text);
    return kept(text.text);
}

Test(headlines, fill_in_their_placeholders)
{
    static const struct {
        unsigned id;
        clt_kind kind;
        uint64_t count;
        const char *text;
    } cases[] = {
        {CLT_FINDING_LEAK, CLT_MAPPING, 2, "2 mappings (1 KiB) never unmapped"},
        {CLT_FINDING_DOUBLE_RELEASE, CLT_SVM, 1, "an svm allocation freed with no reference held"},
        {CLT_FINDING_USE_AFTER_RELEASE, CLT_USM, 3,
         "a usm allocation used after it was freed, 3 times"},
        {CLT_FINDING_WRONG_KIND, CLT_EVENT, 1, "an event passed where an image is expected"},
        {CLT_FINDING_UNKNOWN_HANDLE, CLT_NO_KIND, 1, "an object whose creation was not seen"},
        {CLT_FINDING_GROWTH, CLT_BUFFER, 1,
         "1 buffer (1 KiB) live at the most, rising by 2.5 (2 KiB) a second"},
        {CLT_REPORT_CRASH, CLT_NO_KIND, 2, "the program crashes: killed"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        struct clt_report_finding finding = clt_finding_blank(cases[index].id, cases[index].kind);
        finding.count = cases[index].count;
        finding.bytes = 1024;
        finding.expected = CLT_IMAGE;
        finding.objects_per_second = 2.5;
        finding.bytes_per_second = 2048;
        finding.detail = "killed";
        cr_expect_str_eq(headline_of(finding), cases[index].text);
    }
}

Test(formats, all_take_every_finding_of_the_model)
{
    for (unsigned id = 0; id < CLT_REPORT_ID_COUNT; id++) {
        const struct clt_finding_traits *traits = &clt_finding_traits[id];
        struct clt_report_finding finding = buffers_from(id, 2, "f@a.c:1");
        const char *headline = headline_of(finding);
        cr_assert_null(strpbrk(headline, "{}"), "%s", headline);

        struct clt_report *report = read_back(render(report_with(finding), CLT_FORMAT_JSON, 0));
        cr_assert_eq(report->findings[0]->id, id);
        cr_assert_eq(report->findings[0]->is_error, traits->severity == CLT_SEVERITY_ERROR);
        assert_has(render(report, CLT_FORMAT_TEXT, 0),
                   text_format("%s: %s", traits->name, headline));
        assert_has(render(report, CLT_FORMAT_HTML, 0), traits->meaning);

        json_t *run = json_at(parsed(render(report, CLT_FORMAT_SARIF, 0)), "runs.0");
        json_t *rule = json_at(
            run, text_format("tool.driver.rules.%lld", number_at(run, "results.0.ruleIndex")));
        cr_assert_str_eq(text_at(rule, "id"), traits->name);
        cr_assert_str_eq(text_at(rule, "shortDescription.text"), traits->meaning);
        cr_assert_str_eq(text_at(rule, "defaultConfiguration.level"),
                         text_at(run, "results.0.level"));

        cr_assert(clt_suppressions_match(rules_of(text_format("%s:^f$", traits->name)), &finding));
        const char *next = clt_id_name((id + 1) % CLT_REPORT_ID_COUNT);
        cr_assert_not(clt_suppressions_match(rules_of(text_format("%s:^f$", next)), &finding));

        struct clt_diff diff = clt_report_diff(kept(clt_report_new(NULL, NULL)), report);
        struct clt_strbuf text;
        clt_output_print((struct clt_output){.report = report, .diff = &diff},
                         clt_strbuf_open(&text));
        clt_strbuf_close(&text);
        assert_has(text.text,
                   text_format("%s: +2 %s", traits->name,
                               traits->counts == CLT_COUNTS_OBJECTS ? "buffers" : "times"));
        free(text.text);
        free(diff.changes);
    }
}

static struct clt_report_finding with_other(clt_kind kind, const char *words)
{
    struct clt_report_finding finding = buffers_from(CLT_FINDING_USE_AFTER_RELEASE, 1, "f@a.c:1");
    finding.other_kind = kind;
    finding.stacks[CLT_ROLE_OTHER] = stack_of("clCreateContext", words);
    return finding;
}

Test(second_object, shows_in_every_format_after_a_round_trip)
{
    char *json = render(report_with(with_other(CLT_CONTEXT, "g@b.c:2")), CLT_FORMAT_JSON, 0);
    cr_assert_str_eq(text_at(parsed(json), "findings.0.other_kind"), "context");
    cr_assert_str_eq(text_at(parsed(json), "findings.0.stacks.other.0.function"), "g");

    struct clt_report *report = read_back(json);
    cr_assert_str_eq(render(report, CLT_FORMAT_JSON, 0), json);
    assert_has(render(report, CLT_FORMAT_TEXT, 0),
               "  other object created by clCreateContext\n    #0 g b.c:2\n"
               "  other object: context\n");
    json_t *result = json_at(parsed(render(report, CLT_FORMAT_SARIF, 0)), "runs.0.results.0");
    cr_assert_str_eq(text_at(result, "relatedLocations.0.message.text"),
                     "other object created by clCreateContext");
    cr_assert_str_eq(text_at(result, "properties.otherKind"), "context");
}

Test(second_object, tells_findings_apart)
{
    struct clt_report *report = report_with(with_other(CLT_CONTEXT, "g@b.c:2"));
    struct clt_report_finding more[] = {with_other(CLT_CONTEXT, "g@b.c:2"),
                                        with_other(CLT_CONTEXT, "g@b.c:3"),
                                        with_other(CLT_QUEUE, "g@b.c:2")};
    for (size_t index = 0; index < sizeof more / sizeof *more; index++)
        clt_report_absorb(report, &more[index]);
    cr_assert_eq(report->finding_count, 3);
    cr_assert_eq(report->findings[0]->count, 2);
}

Test(formats, keep_hostile_names_as_text)
{
    struct clt_report_finding leak = buffers_from(CLT_FINDING_LEAK, 1, "f\033[2J;g\n@a.c:1");
    clt_examples_add(&leak.names,
                     clt_text_intern("</script>\x7f\xc2\x9b\xff\xed\xa0\x80\u00e9\u65e5"));
    struct clt_report *report = report_with(leak);
    for (int format = 0; format < CLT_FORMAT_COUNT; format++) {
        char *text = render(report, format, 0);
        cr_assert_null(strpbrk(text, "\033\x7f\x9b\xff"), "format %d", format);
    }
    assert_has(render(report, CLT_FORMAT_TEXT, 0),
               "\"</script>\\x7f\\xc2\\x9b\\xff\\xed\\xa0\\x80\u00e9\u65e5\"");
    cr_assert_str_eq(text_at(parsed(render(report, CLT_FORMAT_JSON, 0)), "findings.0.names.0"),
                     "</script>\x7f\xc2\x9b\uFFFD\uFFFD\uFFFD\uFFFD\u00e9\u65e5");
    cr_assert_str_eq(render(report, CLT_FORMAT_FOLDED, 0), "f\\x1b[2J:g\\x0a;clCreateBuffer 100\n");
    char *page = render(report, CLT_FORMAT_HTML, 0);
    cr_assert_eq(text_count(page, "</script>"), text_count(page, "<script"));
}

Test(formats, fold_held_objects_by_bytes_or_count)
{
    struct clt_report *report = sample_report("version1.json");
    cr_assert_str_eq(render(report, CLT_FORMAT_FOLDED, 0),
                     "main;make_tile;clCreateSubBuffer 128\nmain;clSVMAlloc 512\n");
    assert_has(render(report, CLT_FORMAT_FOLDED_COUNT, 0), "main;clEnqueueNDRangeKernel 3\n");
}

Test(formats, give_sarif_the_line_the_rule_and_the_other_stacks)
{
    json_t *run =
        json_at(parsed(render(sample_report("version1.json"), CLT_FORMAT_SARIF, 0)), "runs.0");
    json_t *result = json_at(run, "results.1");
    cr_assert_str_eq(text_at(result, "ruleId"), "use-after-release");
    cr_assert_str_eq(
        text_at(run, text_format("tool.driver.rules.%lld.id", number_at(result, "ruleIndex"))),
        "use-after-release");
    cr_assert_str_eq(text_at(result, "level"), "error");
    cr_assert_str_eq(text_at(result, "locations.0.physicalLocation.artifactLocation.uri"),
                     "src/io.c");
    cr_assert_eq(number_at(result, "locations.0.physicalLocation.region.startLine"), 60);
    cr_assert_str_eq(text_at(result, "relatedLocations.0.message.text"),
                     "released by clReleaseMemObject");
    cr_assert_eq(json_array_size(json_at(result, "stacks")), 3);
    assert_has(text_at(run, "invocations.0.toolExecutionNotifications.0.message.text"),
               "incomplete");

    assert_has(render(report_with(buffers_from(CLT_FINDING_LEAK, 1, "f@/a b/\u00e9#.c:1")),
                      CLT_FORMAT_SARIF, 0),
               "\"file:///a%20b/%C3%A9%23.c\"");
}

Test(formats, put_source_files_and_no_others_in_the_page)
{
    char *source = scratch_file("a.c", "far\r\n2\r\n3\r\n4\r\nthe_call();\r\n");
    char *private = scratch_file("notes", "not_for_the_page\n");
    cr_assert(symlink(private, scratch_path("link.c")) == 0);
    char *words = text_format("f@%s:5 g@%s:1 h@%s:1", source, private, scratch_path("link.c"));
    char *page = render(report_with(buffers_from(CLT_FINDING_LEAK, 1, words)), CLT_FORMAT_HTML, 0);
    assert_has(page, "\"5\": \"the_call();\"");
    assert_lacks(page, "\"far\"");
    assert_lacks(page, "not_for_the_page");
}

Test(formats, use_colour_only_on_a_terminal_that_wants_it)
{
    FILE *terminal = fopen("/dev/ptmx", "w");
    cr_assert(terminal);
    setenv("TERM", "xterm", 1);
    setenv("NO_COLOR", "", 1);
    cr_assert(clt_wants_colour(terminal));
    cr_assert_not(clt_wants_colour(tmpfile()));
    setenv("NO_COLOR", "1", 1);
    cr_assert_not(clt_wants_colour(terminal));
}

Test(formats, round_sizes_to_a_tenth)
{
    cr_assert_str_eq(clt_size_words(1023).text, "1023 B");
    cr_assert_str_eq(clt_size_words(1536).text, "1.5 KiB");
    cr_assert_str_eq(clt_size_words((1 << 20) - 1).text, "1 MiB");
    cr_assert_str_eq(clt_size_words(UINT64_MAX).text, "16 EiB");
}

static bool has_green(const struct clt_report *report)
{
    struct clt_strbuf text;
    clt_print_report(&(struct clt_printer){clt_strbuf_open(&text), true, .report = report});
    clt_strbuf_close(&text);
    bool is_green = strstr(text.text, "\033[1;32m");
    free(text.text);
    return is_green;
}

Test(summary, is_green_only_for_a_whole_run)
{
    struct clt_report *report = kept(clt_report_new(NULL, NULL));
    cr_assert_not(has_green(report));
    struct clt_report_process *process = clt_report_new_process(report);
    cr_assert(has_green(report));
    process->gaps = CLT_GAP_NO_DRIVER;
    cr_assert_not(has_green(report));
    process->gaps = 0;
    process->end = CLT_END_ABRUPT;
    cr_assert_not(has_green(report));
}
