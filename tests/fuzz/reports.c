/* Fuzzes the reader of JSON reports, and every writer on what it accepts. */
#include "tests/fuzz/support/outputs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *error = NULL;
    struct clt_report *report = report_parsed((const char *)data, size, &error);
    require(!report != !error, "there must be a report or an error");
    if (report)
        check_outputs(report);
    clt_report_free(report);
    free(error);
    clt_backtrace_forget_all();
    return 0;
}
