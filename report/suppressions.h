/* Suppression files: lines of ID:PATTERN that hide findings. */
#ifndef CLT_REPORT_SUPPRESSIONS_H
#define CLT_REPORT_SUPPRESSIONS_H

#include <stdbool.h>
#include <stdio.h>

struct clt_suppressions;
struct clt_report;
struct clt_report_finding;

#define CLT_SUPPRESSIONS_MAX_SIZE (16 << 20)
#define CLT_SUPPRESSIONS_MAX_LINE 65536

/* What patterns are matched against when a finding has no stack at all. */
#define CLT_UNKNOWN_CALL "<unknown>"

/* These return NULL with a message, to free, in `*error`. It names the file and the line. */
struct clt_suppressions *clt_suppressions_load(const char *path, char **error);
struct clt_suppressions *clt_suppressions_parse(const char *name, const char *text, size_t size,
                                                char **error);
void clt_suppressions_free(struct clt_suppressions *suppressions);

/* `suppressions` may be NULL. */
bool clt_suppressions_match(const struct clt_suppressions *suppressions,
                            const struct clt_report_finding *finding);

/* Prints a line for each error, which suppresses it when read back and as little else as it can. */
void clt_suppressions_generate(const struct clt_report *report, FILE *out);

#endif
