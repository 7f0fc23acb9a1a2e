/* Jansson values for untrusted text, unsigned counts and the parts of a report. */
#ifndef CLT_REPORT_FORMATS_JSON_VALUE_H
#define CLT_REPORT_FORMATS_JSON_VALUE_H

#include <jansson.h>

#include "report/report.h"

/* Invalid UTF-8 becomes U+FFFD. NULL gives NULL, which the functions below pass over. */
json_t *clt_json_text(const char *text);
json_t *clt_json_count(uint64_t count);

/* Takes `value`. clt_json_put_some also passes over an empty array or object. */
void clt_json_put(json_t *object, const char *key, json_t *value);
void clt_json_put_some(json_t *object, const char *key, json_t *value);

/* Prints and frees a value, in ASCII, so that no control character reaches a terminal. */
void clt_json_print(json_t *value, size_t flags, FILE *out);

/* The same for the item at `index` of an array that is too long to build, on a line of its own. */
void clt_json_print_item(json_t *value, size_t index, FILE *out);

/* An array of frames, or NULL for no stack. */
json_t *clt_json_stack(const struct clt_backtrace *stack);

/* The frame that names a stack, or NULL if there is none. */
json_t *clt_json_place(const struct clt_backtrace *stack);

/* The name of a kind, or NULL for CLT_NO_KIND. */
json_t *clt_json_kind(clt_kind kind);

/* An object with the id, fingerprint, severity, kind, call and site of a finding. */
json_t *clt_json_finding_head(const struct clt_report_finding *finding, const char *fingerprint);

/* The line of the text format that says what is wrong. */
json_t *clt_json_headline(const struct clt_report_finding *finding);

/* [seconds, objects, bytes] for each sample. One of many processes gets fewer samples. */
json_t *clt_json_timeline(const struct clt_report_process *process, size_t process_count);

#endif
