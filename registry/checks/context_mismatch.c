/* context-mismatch: one call is given objects of two contexts. */
#include "registry/checks/context_mismatch.h"

#include "observers/calls/effects.h"
#include "registry/checks/checks.h"
#include "registry/checks/handles.h"
#include "registry/store/allocations.h"

static clt_object_id newest_context;

static void after_fork(void)
{
    newest_context = 0;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

void clt_contexts_add(const void *context)
{
    clt_object_id id = clt_id_of(context, CLT_KIND_BIT(CLT_CONTEXT));
    clt_object_id before = id ? clt_exchange(newest_context, id) : 0;
    if (before && clt_id_is_live(before))
        clt_check_arm(CLT_FINDING_CONTEXT_MISMATCH);
}

/* No error list asks that a header or an input to a link be of the program's context. */
static clt_kinds bound_kinds(enum clt_handle_type type)
{
    return clt_type_kinds(type) &
           ~(CLT_TRAIT_ROOT | CLT_KIND_BIT(CLT_SUB_DEVICE) | CLT_KIND_BIT(CLT_PROGRAM));
}

static clt_ref context_of(clt_object_id id)
{
    return clt_record_ancestor(clt_id_ref(id), CLT_CONTEXT);
}

clt_ref clt_look_up_member(struct clt_cached_member *member, const void *handle,
                           enum clt_handle_type type)
{
    struct clt_entry entry = clt_index_find_live(handle);
    if (!entry.record || !clt_record_has(entry.record, bound_kinds(type)))
        return 0;
    *member = (struct clt_cached_member){clt_cached_entry(&entry, handle),
                                         clt_record_ancestor(entry.ref, CLT_CONTEXT)};
    return member->context;
}

static void explain(struct clt_cause *cause, const void *facts)
{
    const struct clt_pair *pair = facts;
    if (clt_record_has(clt_id_record(pair->other), CLT_KIND_BIT(CLT_CONTEXT)))
        clt_line_add(&cause->line, "%s was made in another context than the one that is given",
                     pair->name);
    else if (pair->name == pair->other_name)
        clt_line_add(&cause->line, "%s has objects of two contexts", pair->name);
    else
        clt_line_add(&cause->line, "%s was made in one context, and %s in another", pair->name,
                     pair->other_name);
}

bool clt_check_pair(struct clt_call call, const struct clt_pair *pair)
{
    clt_ref context = context_of(pair->object), other_context = context_of(pair->other);
    struct clt_record object, other;
    /* While both objects are still alive, what was read of their ancestors is true. */
    if (context == other_context || !context || !other_context ||
        !clt_snapshot_by_id(pair->object, &object) || !clt_snapshot_by_id(pair->other, &other) ||
        !clt_state_is_live(object.state) || !clt_state_is_live(other.state))
        return true;
    return clt_finding_report(call,
                              &(struct clt_misuse){
                                  CLT_FINDING_CONTEXT_MISMATCH,
                                  &object,
                                  &other,
                                  .argument = pair->argument,
                                  .context = clt_load(clt_record_at(context)->created),
                                  .other_context = clt_load(clt_record_at(other_context)->created),
                                  .is_suspected = pair->is_suspected || clt_has_missed_calls(),
                                  .explain = explain,
                                  .facts = pair,
                              });
}

/* A call's first object that has a context, with which each later one is compared. */
struct walk {
    struct clt_call call;
    clt_object_id first;
    clt_ref context;
    const char *name;
    bool allowed;
};

static CLT_ALWAYS_INLINE void visit(struct walk *walk, clt_object_id id, const char *name,
                                    bool is_suspected)
{
    clt_ref context = context_of(id);
    if (!walk->context)
        *walk = (struct walk){walk->call, id, context, name, true};
    else if (clt_unlikely(context != walk->context) && context)
        walk->allowed &= clt_check_pair(
            walk->call, &(struct clt_pair){id, walk->first, name, walk->name, NULL, is_suspected});
}

/*
 * SVM is bound to its context in every command. USM only has to be "valid for" it, which it may be
 * as host memory: at either end of a copy, or on a device that takes any pointer.
 */
static void visit_pointer(struct walk *walk, const void *pointer, const char *name, bool is_copied)
{
    clt_object_id id = clt_allocation_around(pointer).id;
    if (id)
        visit(walk, id, name,
              clt_record_has(clt_id_record(id), CLT_KIND_BIT(CLT_USM)) &&
                  (is_copied || clt_has_system_pointers()));
}

static CLT_ALWAYS_INLINE void visit_handle(struct walk *walk, const void *handle,
                                           enum clt_handle_type type, const char *name)
{
    if (type == CLT_TYPE_INSIDE)
        visit_pointer(walk, handle, name, false);
    else
        visit(walk, clt_id_of(handle, bound_kinds(type)), name, false);
}

bool clt_check_context_mismatch(struct clt_call call, const clt_call_event *arguments)
{
    struct walk walk = {call, .allowed = true};
    const struct clt_signature *signature = &clt_signatures[call.function];
    const struct clt_parameter *parameter = &clt_parameters[signature->first];
    for (const struct clt_parameter *end = parameter + signature->count; parameter != end;
         parameter++) {
        if (!parameter->handle_type)
            continue;
        const char *value =
            clt_handle_in((const char *)arguments + parameter->offset, sizeof value);
        if (parameter->extent == CLT_EXTENT_NONE)
            visit_handle(&walk, value, parameter->handle_type, parameter->name);
        else if (value)
            for (size_t i = 0, count = clt_argument_length(arguments, parameter); i < count; i++)
                visit_handle(&walk, clt_handle_at(value, i), parameter->handle_type,
                             parameter->name);
    }
    if (signature->offsets[CLT_MEANING_LAUNCHES])
        visit_handle(&walk, clt_argument_meaning(arguments, CLT_MEANING_LAUNCHES), CLT_TYPE_KERNEL,
                     "kernel");
    if (signature->offsets[CLT_MEANING_RELEASES])
        visit_pointer(&walk, clt_argument_meaning(arguments, CLT_MEANING_RELEASES),
                      "the allocation", false);
    /* The pointer of a transfer to or from a memory object is host memory, wherever it lies. */
    struct clt_access access;
    if (signature->reads.is_pointer && signature->writes.is_pointer)
        for (size_t i = 0; clt_call_access(arguments, i, &access); i++)
            visit_pointer(&walk, access.object, access.is_write ? "the target" : "the source",
                          true);
    return walk.allowed;
}

bool clt_check_freed_on(struct clt_call call, const void *queue, void *const *pointers,
                        size_t count)
{
    struct walk walk = {call, .allowed = true};
    visit_handle(&walk, queue, CLT_TYPE_QUEUE, "command_queue");
    for (size_t i = 0; walk.context && i < count; i++)
        visit_pointer(&walk, pointers[i], "the allocation", false);
    return walk.allowed;
}
