/*
 * The host's releases are unseen too, and the driver uses addresses again. So the driver is asked
 * each time, and a record stays only while the hash of its answers does.
 */
#include "wrappers/intercept/foreign.h"

#include <cltrack/registry.h>

#include "core/alloc.h"
#include "core/fnv.h"
#include "core/lock.h"
#include "registry/lifetime/create.h"
#include "registry/lifetime/retain.h"
#include "wrappers/intercept/admit.h"
#include "wrappers/intercept/attach/exports.h"
#include "wrappers/intercept/calls/describe_created.h"
#include "wrappers/intercept/driver_query.h"

/* What to ask about an object of one class. The lists end with 0. */
struct questions {
    unsigned function;
    struct {
        cl_uint name;
        clt_kind kind;
    } parents[3];     /* the first answer that is not NULL is the parent */
    cl_uint fixed[6]; /* what stays the same for its life; every live object answers the first */
};

#define MEMORY_QUESTIONS                                                                           \
    {                                                                                              \
        CLT_FN_clGetMemObjectInfo,                                                                 \
        {{CL_MEM_ASSOCIATED_MEMOBJECT, CLT_BUFFER}, {CL_MEM_CONTEXT, CLT_CONTEXT}},                \
        {CL_MEM_TYPE, CL_MEM_SIZE, CL_MEM_FLAGS, CL_MEM_OFFSET, CL_MEM_HOST_PTR},                  \
    }

static const struct questions questions[CLT_KIND_COUNT] = {
    [CLT_PLATFORM] = {CLT_FN_clGetPlatformInfo, .fixed = {CL_PLATFORM_VERSION}},
    [CLT_DEVICE] = {CLT_FN_clGetDeviceInfo, .fixed = {CL_DEVICE_PLATFORM}},
    [CLT_CONTEXT] = {CLT_FN_clGetContextInfo, .fixed = {CL_CONTEXT_DEVICES}},
    [CLT_QUEUE] = {CLT_FN_clGetCommandQueueInfo,
                   {{CL_QUEUE_CONTEXT, CLT_CONTEXT}},
                   {CL_QUEUE_DEVICE, CL_QUEUE_PROPERTIES}},
    [CLT_BUFFER] = MEMORY_QUESTIONS,
    [CLT_IMAGE] = MEMORY_QUESTIONS,
    [CLT_SAMPLER] = {CLT_FN_clGetSamplerInfo,
                     {{CL_SAMPLER_CONTEXT, CLT_CONTEXT}},
                     {CL_SAMPLER_FILTER_MODE}},
    [CLT_PROGRAM] = {CLT_FN_clGetProgramInfo,
                     {{CL_PROGRAM_CONTEXT, CLT_CONTEXT}},
                     {CL_PROGRAM_DEVICES, CL_PROGRAM_SOURCE}},
    [CLT_KERNEL] = {CLT_FN_clGetKernelInfo,
                    {{CL_KERNEL_PROGRAM, CLT_PROGRAM}},
                    {CL_KERNEL_FUNCTION_NAME, CL_KERNEL_NUM_ARGS}},
    [CLT_EVENT] = {CLT_FN_clGetEventInfo,
                   {{CL_EVENT_COMMAND_QUEUE, CLT_QUEUE}, {CL_EVENT_CONTEXT, CLT_CONTEXT}},
                   {CL_EVENT_COMMAND_TYPE}},
};

/* Two threads that meet one object must not each make a record, of which one would end the other.
 */
static struct clt_spinlock lock;

static void after_fork(void)
{
    lock = (struct clt_spinlock){0};
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

static struct clt_query question(struct clt_created object, cl_uint name)
{
    return (struct clt_query){object.slot, object.call.function, object.handle, name};
}

/* 0 if the driver does not know the object. */
static uint64_t hash_answers(struct clt_created object)
{
    const cl_uint *names = questions[object.kind].fixed;
    uint64_t hash = CLT_FNV_START;
    for (size_t i = 0; names[i]; i++) {
        size_t size = 0;
        void *answer = clt_query_all(question(object, names[i]), &size);
        if (!answer && i == 0)
            return 0;
        hash = answer ? clt_fnv(hash, answer, size) : hash;
        clt_free(answer);
    }
    return hash | 1;
}

static void record_memory(struct clt_created object, const void *parent)
{
    cl_mem_object_type type = 0;
    size_t size = 0, origin = 0;
    clt_query_value(question(object, CL_MEM_TYPE), &type, sizeof type);
    clt_query_value(question(object, CL_MEM_SIZE), &size, sizeof size);
    clt_kind kind = type == CL_MEM_OBJECT_PIPE ? CLT_PIPE : CLT_IMAGE;
    if (type == CL_MEM_OBJECT_BUFFER)
        kind = clt_id_of(parent, CLT_KIND_BIT(CLT_BUFFER)) ? CLT_SUB_BUFFER : CLT_BUFFER;
    if (kind == CLT_SUB_BUFFER)
        clt_query_value(question(object, CL_MEM_OFFSET), &origin, sizeof origin);
    uintptr_t host = (uintptr_t)clt_query_handle(question(object, CL_MEM_HOST_PTR));
    clt_track_create(object.call, kind, object.handle, parent, size,
                     kind == CLT_SUB_BUFFER ? origin : host);
}

static void record(struct clt_created object, const void *parent, uint64_t hash)
{
    clt_disable_begin();
    if (object.kind == CLT_CONTEXT)
        clt_record_context_from_type(object);
    else if (object.kind == CLT_KERNEL)
        clt_record_unnamed_kernel(object, (cl_program)parent);
    else if (object.call.function == CLT_FN_clGetMemObjectInfo)
        record_memory(object, parent);
    else
        clt_track_create(object.call, object.kind, object.handle, parent, 0, 0);
    clt_disable_end();
    struct clt_record *made = clt_index_find_live(object.handle).record;
    struct clt_details *details = made ? clt_details_of(made) : NULL;
    if (details)
        clt_store(details->foreign, hash);
}

/* The object API's reference proves that a record is current. So, for want of better, does a kind.
 */
static bool is_trusted(const struct clt_record *known, clt_kind kind)
{
    return known && (clt_load(known->api_references) ||
                     (!clt_record_is_foreign(known) &&
                      clt_record_has(known, clt_type_kinds(clt_type_of(kind)))));
}

/* NOLINTNEXTLINE(misc-no-recursion): to the context, which is at most three steps up */
static void refresh(unsigned slot, clt_kind kind, const void *handle)
{
    if (is_trusted(clt_index_find_live(handle).record, kind))
        return;
    const struct questions *asked = &questions[kind];
    struct clt_created object = {CLT_CALL(asked->function), slot, kind, handle, 0};
    uint64_t hash = hash_answers(object);
    if (!hash)
        return;
    if (clt_kind_has(kind, CLT_TRAIT_ROOT)) {
        clt_record_root(object, NULL);
        return;
    }
    const void *parent = NULL;
    for (size_t i = 0; !parent && asked->parents[i].name; i++)
        if ((parent = clt_query_handle(question(object, asked->parents[i].name))))
            refresh(slot, asked->parents[i].kind, parent);
    clt_object_id parent_id = clt_id_of(parent, CLT_ALL_KINDS);
    hash = clt_fnv(hash, &parent_id, sizeof parent_id) | 1;

    const struct clt_record *known = clt_index_find_live(handle).record;
    if (!known || !clt_record_is_foreign(known) || clt_details_peek(known)->foreign != hash)
        record(object, parent, hash);
}

/* The host holds it, though the API has adopted its one counted reference, or released the last. */
static void count_hosts_reference(const void *handle)
{
    struct clt_entry entry = clt_index_find_live(handle);
    if (!entry.record || clt_record_has(entry.record, CLT_TRAIT_ROOT))
        return;
    unsigned least =
        clt_record_is_foreign(entry.record) ? clt_load(entry.record->api_references) : 0;
    if (clt_state_references(entry.state) > least)
        return;
    clt_record_set_flag(entry.record, CLT_RECORD_IGNORED);
    clt_lifetime_retain(clt_id_make(entry.ref, entry.state), 0);
}

void clt_foreign_admit(clt_kind kind, const void *handle)
{
    if (!handle || !questions[kind].fixed[0])
        return;
    if (!clt_exports_were_bypassed() &&
        (clt_index_find_live(handle).record || !clt_exports_are_bypassed()))
        return;
    clt_admit_flags(questions[kind].function);
    int slot = clt_slot_for_queries(CLT_FIRST_DRIVER_SLOT);
    if (slot < 0)
        return;
    clt_spin_lock(&lock);
    refresh((unsigned)slot, kind, handle);
    count_hosts_reference(handle);
    clt_spin_unlock(&lock);
}
