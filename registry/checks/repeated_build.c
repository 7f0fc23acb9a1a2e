/* repeated-build: one source is built again and again, with the same options and context. */
#include "registry/checks/repeated_build.h"

#include <string.h>

#include "core/fnv.h"
#include "core/fork.h"
#include "registry/checks/checks.h"
#include "registry/store/details.h"

#define BUILDS_REPORTED 5
#define TABLE_SIZE 4096
#define WINDOW 8
#define COUNT_MASK UINT64_C(7)

/* Each is a build's hash, with its count in the low bits. A new one replaces a rare neighbour. */
static uint64_t builds[TABLE_SIZE];
static bool has_builds;

static void after_fork(void)
{
    if (has_builds)
        memset(builds, 0, sizeof builds);
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

void clt_track_source(const void *program, size_t count, const char *const *strings,
                      const size_t *lengths)
{
    struct clt_record *record = clt_index_find_live(program).record;
    struct clt_details *details = record && strings ? clt_details_of(record) : NULL;
    uint64_t hash = CLT_FNV_START;
    for (size_t i = 0; details && i < count; i++)
        if (strings[i])
            hash =
                clt_fnv(hash, strings[i], lengths && lengths[i] ? lengths[i] : strlen(strings[i]));
    if (details)
        clt_store(details->source, hash);
}

/* The hash of a program's source, or 0 if it has none or is no program. */
static uint64_t source_of(const void *handle)
{
    const struct clt_record *record = clt_index_find_live(handle).record;
    const struct clt_details *details = record ? clt_details_peek(record) : NULL;
    return details ? clt_load(details->source) : 0;
}

/* Mixes in the options, the devices, and the sources of the headers. */
static uint64_t mix_arguments(uint64_t hash, const clt_call_event *arguments)
{
    const struct clt_parameter *parameter = clt_parameters_of(arguments);
    for (unsigned left = clt_signatures[clt_function_of(arguments)].count; left--; parameter++) {
        size_t length = clt_argument_length(arguments, parameter);
        const void *const *elements = length ? clt_argument_pointer(arguments, parameter) : NULL;
        hash = clt_fnv(hash, &length, sizeof length);
        if (parameter->extent == CLT_EXTENT_STRING)
            hash = clt_fnv(hash, elements, length);
        for (size_t i = 0; parameter->handle_type && i < length; i++) {
            uint64_t source = source_of(elements[i]);
            hash = source ? clt_fnv(hash, &source, sizeof source)
                          : clt_fnv(hash, &elements[i], sizeof elements[i]);
        }
    }
    return hash;
}

/* Counts a build, and says whether it is the fifth or a later one. A race can only lose a count. */
static bool is_repeated(uint64_t hash)
{
    uint64_t *window = &builds[(hash >> 32) % (TABLE_SIZE - WINDOW)], *rarest = window;
    clt_store(has_builds, true);
    for (uint64_t *entry = window; entry < window + WINDOW; entry++) {
        uint64_t known = clt_load(*entry), count = known & COUNT_MASK;
        if (known - count == (hash & ~COUNT_MASK)) {
            if (count < BUILDS_REPORTED)
                clt_store(*entry, known + 1);
            return count + 1 >= BUILDS_REPORTED;
        }
        if (count < (clt_load(*rarest) & COUNT_MASK))
            rarest = entry;
    }
    clt_store(*rarest, (hash & ~COUNT_MASK) + 1);
    return false;
}

bool clt_check_repeated_build(struct clt_call call, const clt_call_event *arguments)
{
    const void *handle = clt_argument_meaning(arguments, CLT_MEANING_BUILDS);
    uint64_t source = source_of(handle);
    struct clt_record program;
    clt_object_id id;
    if (!source || !clt_snapshot_by_key((uintptr_t)handle, &program, &id) || !program.parent)
        return true;
    clt_object_id context =
        clt_id_make(program.parent, clt_load(clt_record_at(program.parent)->state));
    return !is_repeated(mix_arguments(clt_fnv(source, &context, sizeof context), arguments)) ||
           clt_finding_report(call,
                              &(struct clt_misuse){CLT_FINDING_REPEATED_BUILD, .object = &program});
}
