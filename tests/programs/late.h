/* A library that holds a buffer until its ELF destructor runs. */
#ifndef TESTS_PROGRAMS_LATE_H
#define TESTS_PROGRAMS_LATE_H

#include <cltrack/base.h>

CLT_BEGIN_DECLS

/* The release function is an argument, so that the library needs no loader of its own. */
void release_late(cl_mem buffer, cl_int (*release)(cl_mem));

CLT_END_DECLS

#endif
