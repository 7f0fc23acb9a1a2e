/* Call stacks, captured through a guarded cache and interned in the ledger as sites. */
#ifndef CLT_CORE_STACK_STACK_H
#define CLT_CORE_STACK_STACK_H

#include "core/ledger/layout.h"
#include "core/thread.h"

/* Sets the frames kept, at most CLT_STACK_DEPTH_MAX. With 0 a site is a function alone. */
void clt_stack_set_depth(unsigned depth);

/*
 * Leaves the module that holds `address` out of the inner end of every stack: a loader, or another
 * layer between the program and us. The module that holds this code always is.
 */
void clt_stack_skip_module(const void *address);

/*
 * The site of a call to `function`, or 0 when there is no memory for it. `frame` is
 * __builtin_frame_address(0) of a function of ours that is still running on `thread`, the caller's
 * own. The ledger must be open.
 */
clt_ref clt_stack_capture(struct clt_thread *thread, const void *frame, unsigned function);

/* The site with these frames, whose modules are refs of this ledger. */
clt_ref clt_stack_intern(unsigned function, const struct clt_ledger_frame *frames, unsigned depth);

/* In a forked child, after clt_ledger_abandon: forgets sites and modules, and resets locks. */
void clt_stack_after_fork(void);

#endif
