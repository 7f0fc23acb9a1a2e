/* Building, for the other files about programs. */
#ifndef CLT_OBJECTS_PROGRAMS_BUILD_H
#define CLT_OBJECTS_PROGRAMS_BUILD_H

#include "wrappers/objects/support/object.h"

/* Builds a new program, which may be a failed one. If the build fails, the program is released. */
clt_program clt_program_finish(clt_object program, const char *options);

#endif
