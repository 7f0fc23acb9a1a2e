/* Runs the driver's compiler, for the other files about programs. */
#ifndef CLT_OBJECTS_PROGRAMS_COMPILER_H
#define CLT_OBJECTS_PROGRAMS_COMPILER_H

#include "wrappers/objects/support/object.h"

cl_int clt_source_check(clt_context context, const char *source);

/* A new program that is not built yet, or a failed one. The arguments have been checked. */
clt_object clt_program_from_source(clt_context context, const char *source);

/* Builds a live program. A failure has the log. */
cl_int clt_compiler_build(clt_object program, const char *options);

/* Builds a new program, which may be a failed one. If the build fails, the program is released. */
clt_program clt_program_finish(clt_object program, const char *options);

#endif
