/* Merges the JSON reports in files and folders. */
#ifndef CLT_REPORT_JSON_MERGE_FILES_H
#define CLT_REPORT_JSON_MERGE_FILES_H

#include "report/report.h"

struct clt_gathered {
    size_t merged; /* files */
    size_t failed; /* files and folders that were named on standard error, and left out */
};

/*
 * `paths` ends with NULL. A folder gives its *.json files but for `outputs`, which may be an
 * earlier merge and has `output_count` paths or NULLs. No process is counted twice.
 */
struct clt_gathered clt_report_gather(struct clt_report *report, char *const *paths,
                                      const char *const *outputs, size_t output_count);

#endif
