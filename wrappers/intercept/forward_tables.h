/*
 * Slots: what lets one wrapper stand in front of several loaders and drivers.
 *
 * A function has an entry point for each of its slots, and each slot remembers what to forward to.
 * The first slots belong to loaders. The others hold the pointers that programs fetch from drivers.
 */
#ifndef CLT_INTERCEPT_FORWARD_TABLES_H
#define CLT_INTERCEPT_FORWARD_TABLES_H

#include "core/atomic.h"
#include "wrappers/intercept/functions.h"

#define CLT_LOADER_SLOTS 3
#define CLT_DRIVER_SLOTS 6
#define CLT_FIRST_DRIVER_SLOT CLT_LOADER_SLOTS
/* From here on, pointers to the form that a function had in earlier versions of its extension. */
#define CLT_FIRST_EARLIER_SLOT (CLT_FIRST_DRIVER_SLOT + CLT_DRIVER_SLOTS)
#define CLT_SLOTS (CLT_FIRST_EARLIER_SLOT + CLT_DRIVER_SLOTS)

typedef void (*clt_pointer)(void);

/* NULL where a function has no such slot. */
extern CLT_HIDDEN const clt_pointer clt_entries[CLT_FUNCTION_COUNT][CLT_SLOTS];
extern CLT_HIDDEN clt_pointer clt_forward_targets[CLT_SLOTS][CLT_FUNCTION_COUNT];

static inline clt_pointer clt_next(unsigned slot, unsigned function)
{
    return clt_load_acquire(clt_forward_targets[slot][function]);
}

#define CLT_NEXT(slot, name) ((clt_pointer_##name)clt_next(slot, CLT_FN_##name))

/* The function at each place of the dispatch table, or -1. */
extern CLT_HIDDEN const int16_t clt_dispatch_functions[CLT_DISPATCH_SIZE];

/* The version of an extension at which a function got its present form. */
struct clt_change {
    const char *extension; /* NULL if it has one form only */
    cl_version version;
};

struct clt_change clt_function_change(unsigned function);

/* A loader is known by the address at which its module is loaded. */
const void *clt_module_of(const void *address);

/*
 * Gives the loader in `module` a slot, which forwards to `targets`, indexed by function. A loader
 * that had one keeps it. Returns -1, and notes the gap, if every slot is taken.
 */
int clt_slot_attach(const void *module, const clt_pointer *targets, bool as_layer);

/* The slot of the loader in `module`, or -1. */
int clt_slot_find(const void *module);

/* Whether calls to `address` go through the layer of the loader in `slot`. */
bool clt_slot_is_layered(unsigned slot, const void *address);

/* The loader has shut down. It fails every call from now on, releases too. */
void clt_slot_close(unsigned slot);
bool clt_slot_is_closed(unsigned slot);

/* Whether what lies behind `slot` can still be called. This asks the dynamic linker. */
bool clt_slot_is_usable(unsigned slot);

/* `slot` if it is a loader's, else that of any usable loader, else -1. */
int clt_slot_for_queries(unsigned slot);

#endif
