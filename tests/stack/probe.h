/* A library that captures stacks as libcltrack does, and checks each against the plain unwinder. */
#ifndef TESTS_STACK_PROBE_H
#define TESTS_STACK_PROBE_H

#include <stdbool.h>
#include <stddef.h>

#include "core/ledger/layout.h"

struct capture {
    const struct clt_ledger_site *site; /* NULL when there was no memory */
    const void *frame;
    bool was_cached;
    bool was_unwound;     /* by libgcc */
    const char *mismatch; /* how it differs from the plain unwinder's stack, or NULL */
};

void probe_start(void);
void probe_capture(struct capture *capture, unsigned function);
/* The same from a frame that the compiler has to realign. */
void probe_capture_realigned(struct capture *capture, unsigned function);
/* The same from a frame with a few KiB that it leaves as they are. */
void probe_capture_large(struct capture *capture, unsigned function);
/* Captures without the check, which would hide the capture's own use of stack and locks. */
const struct clt_ledger_site *probe_capture_unchecked(unsigned function);

/* Calls back through a frame of this library. */
void probe_call_back(void (*callback)(void *), void *data);

void probe_set_depth(unsigned depth);
void probe_skip_module(const void *address);
void probe_fail_allocation(unsigned long n);
void probe_restart_after_fork(void);
const struct clt_ledger_site *probe_intern(unsigned function, const struct clt_ledger_frame *frames,
                                           unsigned depth);

const struct clt_ledger_header *probe_ledger(void);
const struct clt_ledger_module *probe_module(const struct clt_ledger_site *site, unsigned frame);
const char *probe_path(const struct clt_ledger_site *site, unsigned frame);
size_t probe_cache_size(void);
uintptr_t probe_loads(void);
bool probe_finds_objects(void); /* whether it has _dl_find_object */

#endif
