/* The language runtimes in the process: each is found by a symbol that its file exports. */
#ifndef CLT_CORE_STACK_RUNTIMES_H
#define CLT_CORE_STACK_RUNTIMES_H

#include "core/runtime/runtime.h"
#include "core/stack/module.h"

/* Until this is called none is looked for. `gap` is noted for one whose frames cannot be read. */
void clt_runtimes_enable(uint32_t gap);

/* Looks for a runtime in the module of a running function, or in all if that code has none. */
void clt_runtimes_look_in(struct clt_module *module);

/* Whether any has been found yet. */
bool clt_runtimes_exist(void);

/* Reads this thread's frames, up to `limit` from each runtime. */
void clt_runtimes_read(struct clt_runtime_frames *frames, unsigned limit);

/* Whether a native frame that returns to `address` is a call of a runtime's interpreter. */
bool clt_runtimes_interpret_at(uintptr_t address);

#endif
