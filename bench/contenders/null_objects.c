/* Objects come from chunks of one thread, so that the driver adds neither a lock nor a malloc. */
#include "null_objects.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#define CHUNK_SIZE (1u << 20)
#define CHUNK_OBJECTS (CHUNK_SIZE / sizeof(struct null_object))
#define RETURNED_AT_ONCE 64

static bool never_reuses;
/* Free objects on their way back from a thread that creates none, as in any allocator. */
static _Alignas(64) struct null_object *returned;
static __thread struct {
    struct null_object *free;
    struct null_object *next;
    struct null_object *end;
    size_t strays;
} local __attribute__((tls_model("initial-exec")));

__attribute__((constructor)) static void read_environment(void)
{
    never_reuses = getenv("BENCH_FRESH_ADDRESSES") != NULL;
}

/* The first object of a chunk is not handed out. Its `references` counts those that are gone. */
static struct null_object *chunk_of(const void *address)
{
    return (struct null_object *)((uintptr_t)address & ~(uintptr_t)(CHUNK_SIZE - 1));
}

static __attribute__((noinline)) void start_chunk(void)
{
    char *memory = mmap(NULL, 2 * CHUNK_SIZE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        abort();
    /* Huge pages would blur the memory figures. */
    madvise(memory, 2 * CHUNK_SIZE, MADV_NOHUGEPAGE);
    struct null_object *chunk = chunk_of(memory + CHUNK_SIZE);
    local.next = chunk + 1;
    local.end = chunk + CHUNK_OBJECTS;
}

void *null_object_new(const cl_icd_dispatch *dispatch, void *context, void *parent)
{
    struct null_object *object = local.free;
    if (!object && __atomic_load_n(&returned, __ATOMIC_RELAXED))
        object = __atomic_exchange_n(&returned, NULL, __ATOMIC_ACQUIRE);
    if (object) {
        local.free = object->context;
    } else {
        if (local.next == local.end)
            start_chunk();
        object = local.next++;
    }
    *object = (struct null_object){dispatch, context, parent, 1};
    return object;
}

cl_int null_object_retain(struct null_object *object)
{
    object->references++;
    return CL_SUCCESS;
}

cl_int null_object_release(struct null_object *object)
{
    if (--object->references > 0)
        return CL_SUCCESS;
    if (!never_reuses) {
        object->context = local.free;
        local.free = object;
        if (!local.end && ++local.strays % RETURNED_AT_ONCE == 0 &&
            __atomic_compare_exchange_n(&returned, &(struct null_object *){NULL}, object, false,
                                        __ATOMIC_RELEASE, __ATOMIC_RELAXED))
            local.free = NULL;
    } else if (++chunk_of(object)->references == CHUNK_OBJECTS - 1) {
        madvise(chunk_of(object), CHUNK_SIZE, MADV_DONTNEED);
    }
    return CL_SUCCESS;
}
