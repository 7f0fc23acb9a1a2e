/* What stands in for a command that has nothing to do. */
#ifndef CLT_OBJECTS_COMMANDS_MARKER_H
#define CLT_OBJECTS_COMMANDS_MARKER_H

#include "wrappers/objects/support/command.h"

/* A marker with the command's wait list and event, where anything could tell that from none. */
cl_int clt_enqueue_nothing(struct clt_command *command, bool blocks);

#endif
