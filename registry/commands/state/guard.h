/* The one lock over all that follows commands, and the end of following when that is not safe. */
#ifndef CLT_REGISTRY_COMMANDS_STATE_GUARD_H
#define CLT_REGISTRY_COMMANDS_STATE_GUARD_H

#include "core/alloc.h"

/*
 * False, with no lock held, once following has stopped. It stops if the lock is taken from a holder
 * that a signal interrupted, since the state may then be half changed.
 */
bool clt_guard_enter(void);
/* False if following has stopped meanwhile, so that what was found under the lock is void. */
bool clt_guard_leave(void);

/* Stops for good, and notes the gap. */
void clt_guard_stop(unsigned gap);

/* Zeroed memory. Without it, following stops, and the caller need only get out unharmed. */
void *clt_guard_alloc(size_t size);

#endif
