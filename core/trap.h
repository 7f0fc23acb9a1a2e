/* Stops a debugger. */
#ifndef CLT_CORE_TRAP_H
#define CLT_CORE_TRAP_H

/* Raises SIGTRAP in this thread, and returns. With no debugger and no handler, nothing happens. */
void clt_trap(void);

#endif
