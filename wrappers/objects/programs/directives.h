/*
 * Finds the headers that a source may include, without preprocessing it. It errs on one side only:
 * a directive counts even in a comment, or in a branch that is not taken.
 */
#ifndef CLT_OBJECTS_PROGRAMS_DIRECTIVES_H
#define CLT_OBJECTS_PROGRAMS_DIRECTIVES_H

#include <stdbool.h>

typedef bool (*clt_header_visitor)(const char *name, bool is_quoted, void *user);

/* False if the text may depend on more than those headers, or if `visit` returned false. */
bool clt_each_include(const char *text, clt_header_visitor visit, void *user);

#endif
