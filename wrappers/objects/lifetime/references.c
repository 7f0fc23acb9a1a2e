/* Release, retain and the scope guard. */
#include <cltrack/registry.h>

#include "wrappers/objects/device.h"
#include "wrappers/objects/lifetime/cascade.h"
#include "wrappers/objects/support/view.h"

static bool is_view(clt_object_id object_id)
{
    return (object_id & (CLT_TAG_FAILURE | CLT_TAG_VIEW)) == CLT_TAG_VIEW;
}

static bool is_nothing(clt_object object)
{
    return (object.generation & CLT_TAG_FAILURE) || clt_is_empty(object.id, object.generation);
}

cl_int clt_object_release(clt_object object)
{
    if (clt_held(object.id, object.generation))
        return clt_cascade_release(object.generation);
    if (is_view(object.generation))
        clt_view_end(object.generation);
    else if (!is_nothing(object))
        return clt_object_open(&object, clt_class_of(object.kind)->release, CLT_INTENT_RELEASE);
    return CL_SUCCESS;
}

#define DEFINE_RELEASE(type, kind)                                                                 \
    cl_int type##_release(type object)                                                             \
    {                                                                                              \
        return clt_object_release(type##_as_object(object));                                       \
    }

CLT_EACH_CLASS(DEFINE_RELEASE)

cl_int clt_object_release_children(clt_object object)
{
    if (is_nothing(object) || is_view(object.generation))
        return CL_SUCCESS;
    CLT_TRY(clt_use_object(object, clt_class_of(object.kind)->info));
    return clt_cascade_release_children(object.generation);
}

static void explain_scope(struct clt_cause *cause, const void *facts)
{
    size_t size = *(const size_t *)facts;
    if (size > sizeof(clt_buffer))
        clt_line_add(&cause->line, "it has %zu bytes, and only an object at its start is released",
                     size);
    else
        clt_line_add(&cause->line,
                     "it is a pointer, a raw handle or a number, so nothing is released");
}

static void report_scope(size_t size)
{
    clt_finding_report(
        CLT_CALL(CLT_FN_clReleaseMemObject),
        &(struct clt_misuse){CLT_FINDING_BAD_SCOPE, .explain = explain_scope, .facts = &size});
}

void clt_scope_misused(size_t size)
{
    report_scope(size);
}

void clt_scope_end(const void *variable)
{
    const struct clt_value *value = variable;
    if (!value->id)
        return;
    if (is_view(value->generation))
        clt_view_end(value->generation);
    else if (!clt_api_may_be_id(value->id, value->generation))
        report_scope(0);
    else if (clt_held(value->id, value->generation))
        clt_cascade_release(value->generation);
}

bool clt_object_is_held(clt_object object)
{
    return (!is_view(object.generation) || clt_view_open(&object, NULL)) &&
           clt_held(object.id, object.generation);
}

static cl_int check_ownable(clt_object object, enum clt_function function)
{
    if (is_view(object.generation))
        return clt_fail(CL_INVALID_OPERATION, function,
                        "a view holds no reference: use the %s that it shows",
                        clt_kind_name(object.kind));
    if (clt_load(clt_id_record(object.generation)->api_references) == UINT16_MAX)
        return clt_fail(CL_OUT_OF_RESOURCES, function,
                        "the object API has %d references to the %s, which is its limit",
                        UINT16_MAX, clt_kind_name(object.kind));
    if (clt_kind_at(object.generation) == CLT_SUB_DEVICE)
        return clt_device_need(object.generation, (clt_cl_version){1, 2}, function);
    return CL_SUCCESS;
}

static bool is_kept_alive(clt_object object)
{
    return clt_is_recorded(object.generation) &&
           clt_api_find(object.id, clt_type_of(object.kind)) == object.generation;
}

/* For an object that only raw code holds: what it has so far may be another library's. */
static cl_int cascade_from_now(clt_object_id object_id, enum clt_function function)
{
    struct clt_object_state *state = clt_object_state_of(object_id);
    if (!state)
        return clt_fail_for_memory(function);
    clt_store(state->retained_at, clt_mark_now());
    return CL_SUCCESS;
}

/* For one that the API comes to own. */
static void cascade_fully(clt_object_id object_id)
{
    struct clt_object_state *state = clt_object_state_peek(object_id);
    if (state)
        clt_store(state->retained_at, 0);
}

cl_int clt_object_retain(clt_object object)
{
    enum clt_function function = clt_class_of(object.kind)->retain;
    if (!is_kept_alive(object))
        CLT_TRY(clt_use_object(object, function));
    CLT_TRY(check_ownable(object, function));
    if (object.kind == CLT_SVM)
        return clt_fail(CL_INVALID_OPERATION, function, "SVM has no reference count");
    if (clt_kind_has(clt_kind_at(object.generation), CLT_TRAIT_ROOT))
        return CL_SUCCESS;
    if (!clt_id_is_held(object.generation))
        cascade_fully(object.generation);
    else if (!clt_load(clt_id_record(object.generation)->api_references))
        CLT_TRY(cascade_from_now(object.generation, function));
    clt_object retained =
        clt_own(object.kind, object.id, clt_raw_retain(object.kind, object.id), function);
    return retained.id ? CL_SUCCESS : clt_failure_code();
}

cl_int clt_object_adopt(clt_object object)
{
    enum clt_function function = clt_class_of(object.kind)->retain;
    CLT_TRY(clt_use_object(object, function));
    CLT_TRY(check_ownable(object, function));
    if (clt_kind_has(clt_kind_at(object.generation), CLT_TRAIT_ROOT))
        return CL_SUCCESS;
    const struct clt_record *record = clt_id_record(object.generation);
    if (clt_load(record->api_references) >= clt_state_references(clt_load(record->state)))
        return clt_fail_in(CL_INVALID_OPERATION,
                           (struct clt_api_call){"clt_adopt", clt_class_of(object.kind)->info},
                           "raw code holds no reference to the %s", clt_kind_name(object.kind));
    cascade_fully(object.generation);
    clt_api_take(object.id);
    return CL_SUCCESS;
}

cl_int clt_object_detach(clt_object object)
{
    struct clt_api_call call = {"clt_detach", clt_class_of(object.kind)->info};
    CLT_TRY(clt_use_object(object, call.function));
    if (is_view(object.generation))
        return clt_fail_in(CL_INVALID_OPERATION, call, "a view ends with the %s that it shows",
                           clt_kind_name(object.kind));
    if (object.kind == CLT_SVM)
        return clt_fail_in(CL_INVALID_OPERATION, call, "SVM cannot outlive its context");
    clt_record_set_flag(clt_id_record(object.generation), CLT_RECORD_DETACHED);
    return CL_SUCCESS;
}
