/* A handle that is NULL or unknown, the failure that left it so, and a list at odds with its count.
 */
#include "core/fork.h"
#include "registry/checks/verdict.h"
#include "wrappers/intercept/failures/causes.h"
#include "wrappers/intercept/failures/traits.h"

/* The latest failure to make a handle of each type: its error in the high half, and its site. */
static uint64_t failed_creations[CLT_TYPE_GROUPS];

static void after_fork(void)
{
    for (size_t i = 0; i < CLT_TYPE_GROUPS; i++)
        failed_creations[i] = 0;
}

CLT_ON_FORK(CLT_FORK_REGISTRY, NULL, after_fork)

void clt_remember_failed_creation(struct clt_call call, const struct clt_failed_call *failed)
{
    clt_kind kind = clt_failure_traits[call.function].makes;
    if (kind == CLT_KIND_COUNT)
        return;
    const struct clt_parameter *event = clt_parameter_named(failed, "event");
    if (kind != CLT_EVENT || !event || clt_argument_pointer(failed->arguments, event))
        clt_store_release(failed_creations[clt_type_group(clt_type_of(kind))],
                          (uint64_t)(uint32_t)failed->status << 32 | clt_call_site(call));
}

static void add_failed_creation(struct clt_cause *cause, enum clt_handle_type type)
{
    uint64_t earlier = clt_load_acquire(failed_creations[clt_type_group(type)]);
    cause->site = (clt_ref)earlier;
    if (!cause->site)
        return;
    const struct clt_ledger_site *site = clt_ledger_at(cause->site);
    clt_kind kind = clt_failure_traits[site->function].makes;
    clt_line_add(&cause->line, ", and an earlier %s failed with %s and gave no %s",
                 clt_function_name(site->function), clt_error_name((cl_int)(earlier >> 32)),
                 clt_kind_noun(kind));
}

/* `index` is -1 for a handle that is in no list. */
static bool explain_handle(struct clt_cause *cause, const struct clt_parameter *parameter,
                           const void *handle, ptrdiff_t index)
{
    struct clt_record record;
    clt_object_id id;
    if (handle && (clt_snapshot_by_key((uintptr_t)handle, &record, &id) ||
                   clt_index_was_inherited((uintptr_t)handle)))
        return false;
    clt_line_add(&cause->line, index < 0 ? "%s" : "%s[%td]", parameter->name, index);
    if (handle)
        clt_line_add(&cause->line, " is %p, which is no object that cltrack knows", handle);
    else
        clt_line_add(&cause->line, " is NULL");
    add_failed_creation(cause, parameter->handle_type);
    return true;
}

static bool explain_count(const struct clt_failed_call *failed, struct clt_cause *cause,
                          const struct clt_parameter *list)
{
    const struct clt_parameter *counter = &clt_parameters_of(failed->arguments)[list->length];
    size_t count = clt_argument_bits(failed->arguments, counter);
    bool has_list = clt_argument_pointer(failed->arguments, list);
    bool is_wait_list = list->invalid == CL_INVALID_EVENT_WAIT_LIST;
    if (failed->status != (is_wait_list ? CL_INVALID_EVENT_WAIT_LIST : CL_INVALID_VALUE))
        return false;
    if (!count && list->invalid == CL_INVALID_EVENT)
        clt_line_add(&cause->line, "%s is 0", counter->name);
    else if (!count == has_list)
        clt_line_add(&cause->line, "%s is %zu, but %s is %s", counter->name, count, list->name,
                     has_list ? "not NULL" : "NULL");
    else
        return false;
    return true;
}

/* Drivers give either of the two errors for a bad event. */
static bool is_error_of(const struct clt_parameter *parameter, cl_int status)
{
    return status == parameter->invalid ||
           (parameter->handle_type == CLT_TYPE_EVENT &&
            (status == CL_INVALID_EVENT || status == CL_INVALID_EVENT_WAIT_LIST));
}

static bool explain_parameter(const struct clt_failed_call *failed, struct clt_cause *cause,
                              const struct clt_parameter *parameter)
{
    const void *value = clt_argument_pointer(failed->arguments, parameter);
    if (parameter->extent == CLT_EXTENT_COUNTED && explain_count(failed, cause, parameter))
        return true;
    if (!is_error_of(parameter, failed->status))
        return false;
    if (parameter->extent == CLT_EXTENT_NONE)
        return explain_handle(cause, parameter, value, -1);
    for (size_t i = 0; i < clt_argument_length(failed->arguments, parameter); i++)
        if (explain_handle(cause, parameter, ((const void *const *)value)[i], (ptrdiff_t)i))
            return true;
    return false;
}

void clt_explain_handles(const struct clt_failed_call *failed, struct clt_cause *cause)
{
    unsigned function = clt_function_of(failed->arguments);
    const struct clt_failure_traits *traits = &clt_failure_traits[function];
    for (unsigned i = 0; i < clt_signatures[function].count; i++) {
        struct clt_parameter parameter = clt_parameters_of(failed->arguments)[i];
        if (parameter.offset == traits->handle_offset) {
            parameter.handle_type = traits->handle_type;
            parameter.invalid = traits->invalid;
        }
        if (parameter.handle_type && parameter.value == CLT_VALUE_HANDLE &&
            explain_parameter(failed, cause, &parameter))
            return;
    }
}
