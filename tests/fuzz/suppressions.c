/* Fuzzes the parser of suppression files, and the matching of what it accepts. */
#include "report/findings.h"
#include "tests/fuzz/support/outputs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *error = NULL;
    struct clt_suppressions *suppressions =
        clt_suppressions_parse("input", (const char *)data, size, &error);
    require(!suppressions != !error, "there must be suppressions or an error");

    /* The input is also a function's name, so that patterns have something like them to match. */
    char *name = clt_xcheck(strndup((const char *)data, size));
    const struct clt_source_frame *frame = clt_source_frame_intern(&(struct clt_source_frame){
        .function = clt_text_intern(name),
        .file = clt_text_intern("src/tiles.c"),
        .module = clt_text_intern("/opt/app"),
        .line = 41,
    });
    struct clt_report_finding leak = clt_finding_blank(CLT_FINDING_LEAK, CLT_BUFFER);
    leak.stacks[CLT_ROLE_CREATED] = clt_backtrace_intern("clCreateBuffer", &frame, 1);
    struct clt_report *report = clt_report_new(NULL, suppressions);
    clt_report_absorb(report, &leak);
    check_generated_suppressions(report);

    clt_report_free(report);
    clt_suppressions_free(suppressions);
    free(name);
    free(error);
    clt_backtrace_forget_all();
    return 0;
}
