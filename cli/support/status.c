/* From a report and its outputs to the exit status. */
#include "cli/support/status.h"

#include "report/formats/text_format.h"

int clt_status_of(bool has_errors, bool is_whole, const struct clt_options *options)
{
    if (has_errors && options->exitcode != CLT_STATUS_OK)
        return options->exitcode < 0 ? CLT_STATUS_FINDINGS : options->exitcode;
    return is_whole ? CLT_STATUS_OK : CLT_STATUS_USAGE;
}

int clt_conclude(struct clt_report *report, const struct clt_options *options, FILE *log)
{
    bool is_written =
        log ? clt_report_publish(report, options, log) : clt_report_save_all(report, options);
    bool has_errors = clt_report_totals(report).errors > 0;
    clt_report_free(report);
    return clt_status_of(has_errors, is_written, options);
}

bool clt_stdout_written(bool is_written)
{
    if (!is_written)
        clt_print_error("cannot write to standard output: %m");
    return is_written;
}
