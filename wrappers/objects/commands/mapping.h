/* Mappings, which the object API owns as it owns references, so that a cascade can end them. */
#ifndef CLT_OBJECTS_COMMANDS_MAPPING_H
#define CLT_OBJECTS_COMMANDS_MAPPING_H

#include "wrappers/objects/support/object.h"

/* In both, `memory` is a live buffer, image or SVM allocation, and no view. */

void clt_mapping_own(clt_object memory, void *pointer);

cl_int clt_mapping_end(cl_command_queue queue, clt_object memory, void *pointer, cl_uint wait_count,
                       const cl_event *wait, cl_event *event);

#endif
