/*
 * Checked access to the fields of untrusted JSON.
 *
 * A field that is missing or null, or whose object is NULL, reads as NULL or `otherwise`. So does a
 * bad one, which is also noted in the reader: a caller checks for a fault once, at the end.
 */
#ifndef CLT_REPORT_JSON_FIELDS_H
#define CLT_REPORT_JSON_FIELDS_H

#include <jansson.h>
#include <stdint.h>

#define CLT_JSON_MAX_SIZE ((size_t)1 << 30)

/* Both are thread-safe. They return NULL with a message, to free, that names the file and fault. */
json_t *clt_json_load(const char *path, char **error);
json_t *clt_json_parse(const char *name, const char *text, size_t size, char **error);

struct clt_json_reader {
    char *fault;      /* the first, to free */
    const char *list; /* the top-level array being read, or NULL */
    size_t item;
};

void clt_json_fault(struct clt_json_reader *reader, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void clt_field_require(struct clt_json_reader *reader, json_t *object, const char *key);
json_t *clt_field_of_type(struct clt_json_reader *reader, json_t *object, const char *key,
                          json_type type);
/* Interned. */
const char *clt_field_text(struct clt_json_reader *reader, json_t *object, const char *key);
uint64_t clt_field_count(struct clt_json_reader *reader, json_t *object, const char *key,
                         uint64_t largest, uint64_t otherwise);
double clt_field_real(struct clt_json_reader *reader, json_t *object, const char *key,
                      double otherwise);
/* The value below `count` that `name_of` gives the field's text for. */
unsigned clt_field_name(struct clt_json_reader *reader, json_t *object, const char *key,
                        const char *(*name_of)(unsigned), unsigned count, unsigned otherwise);

/* `what` names the item in a message. */
json_t *clt_item_of_type(struct clt_json_reader *reader, json_t *array, size_t index,
                         json_type type, const char *what);
const char *clt_item_text(struct clt_json_reader *reader, json_t *array, size_t index,
                          const char *what);

uint64_t clt_value_count(struct clt_json_reader *reader, json_t *value, const char *key,
                         uint64_t largest, uint64_t otherwise);
double clt_value_real(struct clt_json_reader *reader, json_t *value, const char *key,
                      double otherwise);

#endif
