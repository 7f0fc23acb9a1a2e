/* Queries for the rest of the object API, about a subject that it knows to be live. */
#ifndef CLT_OBJECTS_SUPPORT_QUERY_H
#define CLT_OBJECTS_SUPPORT_QUERY_H

#include "wrappers/objects/support/object.h"

/* The values of clt_subject.part. */
enum clt_subject_part {
    CLT_PART_WHOLE,
    CLT_PART_ON_DEVICE,
    CLT_PART_PARAMETER,
};

/* The clGet*Info function that answers `name`. */
enum clt_function clt_query_function(const clt_subject *subject, cl_uint name);

cl_int clt_ask(const clt_subject *subject, cl_uint name, void *value, size_t size);

/* An array to free(), followed by a zero byte, so also a string. NULL on failure. */
void *clt_ask_array(const clt_subject *subject, cl_uint name, size_t element_size, size_t *count);

/* Stores simplified text to free(). */
cl_int clt_ask_text(const clt_subject *subject, cl_uint name, const char **text);

cl_int clt_ask_bool(const clt_subject *subject, cl_uint name, bool *value);

#define CLT_ASK(subject, name, value) clt_ask(subject, name, value, sizeof *(value))

#endif
