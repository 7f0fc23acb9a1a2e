/* Writing reports: the formats, and where they go. */
#ifndef CLT_REPORT_FORMATS_OUTPUT_H
#define CLT_REPORT_FORMATS_OUTPUT_H

#include <stdio.h>

#include "core/channel/channel.h"
#include "core/options/options.h"
#include "report/diff.h"
#include "report/formats/text.h"
#include "report/ledger/reader.h"

enum clt_format {
    CLT_FORMAT_TEXT,
    CLT_FORMAT_JSON,
    CLT_FORMAT_SARIF,
    CLT_FORMAT_GITHUB,
    CLT_FORMAT_JUNIT,
    /* The rest are not for a diff. */
    CLT_FORMAT_HTML,
    CLT_FORMAT_FOLDED,       /* weighed by bytes */
    CLT_FORMAT_FOLDED_COUNT, /* weighed by objects */
    CLT_FORMAT_SUPPRESSIONS,
    CLT_FORMAT_COUNT,
};

/* A report or a diff, in one format. */
struct clt_output {
    struct clt_report *report;   /* which gets sorted. With a diff, the newer one */
    const struct clt_diff *diff; /* or NULL */
    enum clt_format format;
    unsigned text_flags;
};

/* Applies `full_stacks` and `debuginfod` to this process. It warns if no server can be asked. */
void clt_report_configure(const struct clt_options *options);

/* These return false with errno if the write fails. */
bool clt_output_print(struct clt_output output, FILE *out);
bool clt_report_print(struct clt_report *report, enum clt_format format, unsigned text_flags,
                      FILE *out);

/* These write a file whole or not at all. A failure is named on standard error. */
bool clt_output_save(struct clt_output output, const char *path);
bool clt_report_save(struct clt_report *report, enum clt_format format, const char *path);

/* Saves `json`, `html` and `gen_suppressions`, where given. Returns false if any of them failed. */
bool clt_report_save_all(struct clt_report *report, const struct clt_options *options);

/*
 * The end of a run: prints the text on `log` (which the caller opened: log-path or stderr), heeding
 * `quiet` and misuse already printed, and saves `json`, `html` and `gen_suppressions`. Returns
 * false if any of them failed; the others are still written.
 */
bool clt_report_publish(struct clt_report *report, const struct clt_options *options, FILE *log);

/*
 * Checks the misuse at `finding` against the suppressions and prints it on `log`, unless that is
 * NULL, or it is a note and `quiet` is on. Heeds `strict`.
 */
enum clt_announcement clt_report_announce(struct clt_reader *reader, clt_ref finding,
                                          const struct clt_options *options,
                                          const struct clt_suppressions *suppressions, FILE *log);

#endif
