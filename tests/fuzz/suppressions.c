/* Fuzzes the parser of suppression files, and the matching of what it accepts. */
#include "report/findings.h"
#include "tests/fuzz/support/outputs.h"

static const struct clt_source_frame *frame_of(const char *function, const char *file)
{
    return clt_source_frame_intern(&(struct clt_source_frame){
        .function = clt_text_intern(function),
        .file = clt_text_intern(file),
        .module = clt_text_intern("/opt/app"),
        .line = 41,
    });
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *error = NULL;
    struct clt_suppressions *suppressions =
        clt_suppressions_parse("input", (const char *)data, size, &error);
    require(!suppressions != !error, "there must be suppressions or an error");

    /* The input is also a function and a file, so that rules have something like them to match. */
    char *name = clt_xcheck(strndup((const char *)data, size));
    const struct clt_source_frame *frames[] = {
        frame_of(name, name), frame_of("make_tile", "tiles.c"), frame_of("main", "src/main.c")};
    struct clt_report_finding leaks[3];
    for (size_t index = 0; index < 3; index++) {
        leaks[index] = clt_finding_blank(CLT_FINDING_LEAK, CLT_BUFFER);
        leaks[index].count = 1;
        leaks[index].bytes = 1024;
        leaks[index].stacks[CLT_ROLE_CREATED] =
            clt_backtrace_intern("clCreateBuffer", frames + index, 3 - index);
    }
    struct clt_report *report = clt_report_new(NULL, suppressions);
    clt_report_new_process(report);
    free(clt_report_absorb_all(report, leaks, 3));
    require(report->finding_count + report->suppressed == 3, "a leak is neither shown nor counted");
    free(rendered(report, CLT_FORMAT_TEXT));
    check_generated_suppressions(report);

    clt_report_free(report);
    clt_suppressions_free(suppressions);
    free(name);
    free(error);
    clt_backtrace_forget_all();
    return 0;
}
