/* Plays the wrappers' part, with made-up handles and no driver. */
#ifndef CLT_TESTS_REGISTRY_FIXTURE_H
#define CLT_TESTS_REGISTRY_FIXTURE_H

#include <cltrack/registry.h>
#include <criterion/criterion.h>

#include "model/names.h"
#include "registry/lifetime/kernel.h"
#include "registry/track.h"

/* Spaced as malloc would space them. */
#define HANDLE(number) ((void *)UINT64_C(0x7f0000000000) + 48 * (uint64_t)(number))
#define CONTEXT HANDLE(-1)
#define CALL(function) CLT_CALL(CLT_FN_##function)

/* Starts the registry, and creates CONTEXT. */
void start_with_context(void);

void create(clt_kind kind, void *handle, void *parent, size_t bytes);
void retain(void *handle);
/* Releases as whatever the handle is or was, and has the driver accept it. */
enum clt_release_step release(void *handle);
bool use(void *handle, enum clt_handle_type expect);
void set_argument(void *kernel, unsigned index, void *value);
void launch(void *kernel);

clt_object_info info_of(const void *handle);

/* The occurrences of a finding, and the newest finding of any id. */
uint64_t occurrences(clt_finding_id id);
uint64_t all_occurrences(void);
const struct clt_ledger_finding *newest_finding(void);

/* Runs `body` on `count` threads at once, giving each its number. */
void run_threads(unsigned count, void (*body)(unsigned number));

#endif
