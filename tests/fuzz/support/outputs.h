/* What must hold of the outputs of any report, however it was made. */
#ifndef TESTS_FUZZ_SUPPORT_OUTPUTS_H
#define TESTS_FUZZ_SUPPORT_OUTPUTS_H

#include <stdlib.h>
#include <string.h>

#include "report/diff.h"
#include "report/formats/output.h"
#include "report/json/read.h"
#include "report/support/xalloc.h"

static inline void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "%s\n", what);
        abort();
    }
}

static inline struct clt_report *report_parsed(const char *text, size_t size, char **error)
{
    json_auto_t *root = clt_json_parse("input", text, size, error);
    return clt_report_of_json("input", root, error);
}

static inline char *rendered_output(struct clt_output output)
{
    struct clt_strbuf buffer;
    clt_output_print(output, clt_strbuf_open(&buffer));
    clt_strbuf_close(&buffer);
    for (size_t at = 0; at < buffer.size; at++) {
        unsigned char byte = buffer.text[at];
        require(byte == '\n' || (byte >= ' ' && byte != 0x7f), "a control character is raw");
    }
    require(!strstr(buffer.text, "##["), "a command to a CI runner is raw");
    return buffer.text;
}

static inline char *rendered(struct clt_report *report, enum clt_format format)
{
    return rendered_output((struct clt_output){.report = report, .format = format});
}

static inline void check_diff(struct clt_report *older, struct clt_report *newer)
{
    struct clt_diff diff = clt_report_diff(older, newer);
    for (enum clt_format format = 0; format <= CLT_FORMAT_JUNIT; format++)
        free(rendered_output((struct clt_output){newer, &diff, format, 0}));
    free(diff.changes);
}

static inline void check_generated_suppressions(struct clt_report *report)
{
    char *error = NULL;
    char *lines = rendered(report, CLT_FORMAT_SUPPRESSIONS);
    struct clt_suppressions *suppressions =
        clt_suppressions_parse("generated", lines, strlen(lines), &error);
    require(suppressions, error);
    struct clt_report *rest = clt_report_new(NULL, suppressions);
    clt_report_merge(rest, report);
    require(clt_report_totals(rest).errors == 0 || strstr(lines, "\n# No rule is written"),
            "a generated rule does not suppress its error");
    clt_report_free(rest);
    clt_suppressions_free(suppressions);
    free(lines);
}

static inline void check_json(struct clt_report *report)
{
    char *error = NULL;
    char *json = rendered(report, CLT_FORMAT_JSON);
    struct clt_report *again = report_parsed(json, strlen(json), &error);
    require(again, error);
    struct clt_totals before = clt_report_totals(report), after = clt_report_totals(again);
    require(before.leaked_objects == after.leaked_objects && before.misuses == after.misuses,
            "the totals changed on the way through JSON");

    check_diff(report, again);
    struct clt_report *empty = clt_report_new(NULL, NULL);
    check_diff(empty, report);
    clt_report_free(empty);
    clt_report_free(again);
    free(json);
}

static inline void check_outputs(struct clt_report *report)
{
    static const enum clt_format others[] = {CLT_FORMAT_TEXT,  CLT_FORMAT_HTML,
                                             CLT_FORMAT_SARIF, CLT_FORMAT_GITHUB,
                                             CLT_FORMAT_JUNIT, CLT_FORMAT_FOLDED};
    for (size_t index = 0; index < sizeof others / sizeof *others; index++)
        free(rendered(report, others[index]));
    check_json(report);
    check_generated_suppressions(report);
}

#endif
