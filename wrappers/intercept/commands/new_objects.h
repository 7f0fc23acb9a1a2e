/* Tells the check of commands what it needs to know of a new object. */
#ifndef CLT_INTERCEPT_COMMANDS_NEW_OBJECTS_H
#define CLT_INTERCEPT_COMMANDS_NEW_OBJECTS_H

#include <cltrack/call_event.h>

/* After a call whose step is CLT_STEP_CREATE has succeeded. It asks the driver. */
void clt_commands_created(unsigned slot, const clt_call_event *call);

#endif
