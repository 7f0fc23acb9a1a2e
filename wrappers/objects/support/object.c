/* Checks values, and makes them from raw handles. */
#include "wrappers/objects/support/object.h"

#include <cltrack/registry.h>
#include <stdlib.h>

#include "core/alloc.h"
#include "core/sized_struct.h"
#include "wrappers/intercept/foreign.h"
#include "wrappers/objects/support/view.h"

cl_int clt_object_open(clt_object *object, enum clt_function function, enum clt_intent intent)
{
    if (object->generation & CLT_TAG_FAILURE)
        return clt_fail_again(object->generation);
    bool has_ended = (object->generation & CLT_TAG_VIEW) && !clt_view_open(object, NULL);
    bool is_recorded = clt_is_recorded(object->generation);
    bool is_usable =
        clt_held(object->id, object->generation) ||
        (is_recorded && intent != CLT_INTENT_RELEASE && clt_api_is_borrowed(object->generation));
    if (is_usable && !has_ended)
        return CL_SUCCESS;

    cl_int code = clt_class_of(object->kind)->invalid;
    const char *noun = clt_kind_name(object->kind);
    if (is_recorded && !is_usable) {
        if (intent != CLT_INTENT_ASK)
            clt_api_report_stale(CLT_CALL(function), object->id, object->generation, object->kind,
                                 intent == CLT_INTENT_RELEASE);
        return clt_fail_quietly(code, function,
                                "the %s has been released, alone or with its parent", noun);
    }
    __typeof__(clt_fail) *fail = intent == CLT_INTENT_ASK ? clt_fail_quietly : clt_fail;
    if (has_ended)
        return fail(code, function, "the view has been released, alone or with its %s", noun);
    if (!object->id)
        return fail(code, function, "the %s is empty: it was never made", noun);
    return fail(code, function, "the %s has only an id: make it with clt_%s_wrap", noun, noun);
}

cl_int clt_use_general(void *handle, clt_object_id object_id, clt_kind kind,
                       enum clt_function function)
{
    return clt_object_open(&(clt_object){handle, object_id, kind}, function, CLT_INTENT_USE);
}

clt_object clt_fail_to_own(clt_kind kind, void *handle, enum clt_function function)
{
    clt_raw_release(kind, handle, NULL);
    clt_fail(CL_OUT_OF_HOST_MEMORY, function, "cltrack had no memory to record the new %s",
             clt_kind_name(kind));
    return clt_failed();
}

void *clt_own_all(clt_kind kind, void *const *handles, size_t count, enum clt_function function)
{
    struct clt_value *values = clt_array_new(count, sizeof *values, function);
    size_t owned = 0;
    for (; values && owned < count; owned++) {
        values[owned] = (struct clt_value){handles[owned], clt_api_take(handles[owned])};
        if (!values[owned].generation)
            break;
    }
    if (values && owned == count)
        return values;
    for (size_t i = 0; i < count; i++) {
        if (i < owned)
            clt_api_drop(values[i].generation);
        clt_raw_release(kind, handles[i], NULL);
    }
    free(values);
    clt_fail_for_memory(function);
    return NULL;
}

clt_object clt_keep_if(clt_object object, cl_int status)
{
    if (status == CL_SUCCESS)
        return object;
    struct clt_failure *cause = clt_failure_save();
    clt_object_release(object);
    clt_failure_restore(cause);
    return clt_failed();
}

clt_object clt_wrap(clt_kind kind, void *handle)
{
    clt_foreign_admit(kind, handle);
    clt_object_id object_id = clt_api_find(handle, clt_type_of(kind));
    if (object_id && clt_class_kind(clt_kind_at(object_id)) == kind)
        return (clt_object){handle, object_id, kind};

    const struct clt_class *class = clt_class_of(kind);
    const char *noun = clt_kind_name(kind);
    clt_object_info info = {.size = sizeof info};
    clt_state state = clt_lookup(handle, &info);
    if (state == CLT_STATE_UNKNOWN) {
        clt_fail(class->invalid, class->info, "cannot wrap %p as a %s: %s", handle, noun,
                 handle ? "cltrack did not see it being made, so only raw calls can use it"
                        : "it is NULL");
        return clt_failed();
    }
    if (kind != CLT_SVM)
        clt_check_handle(CLT_CALL(class->info), handle, clt_type_of(kind), CLT_USE_PASSED);
    clt_fail_quietly(class->invalid, class->info, "cannot wrap %p as a %s: it is a %s%s", handle,
                     noun, state == CLT_STATE_DEAD ? "released " : "", clt_kind_name(info.kind));
    return clt_failed();
}

void *clt_array_new(size_t count, size_t element_size, enum clt_function function)
{
    void *array = clt_alloc_should_fail() ? NULL : calloc(count ? count : 1, element_size);
    if (!array)
        clt_fail_for_memory(function);
    return array;
}

cl_int clt_validate_other_size(const void *options, size_t known, enum clt_function function)
{
    /* None of these structs has grown yet, so they are read in place. */
    switch (clt_sized_struct_read(options, known, known, NULL)) {
    case CLT_SIZED_BAD_SIZE:
        return clt_fail(CL_INVALID_VALUE, function,
                        "the options have a `size` of %zu: set it to their sizeof, or to 0",
                        *(const size_t *)options);
    case CLT_SIZED_UNKNOWN_FIELD:
        return clt_fail(CL_INVALID_VALUE, function,
                        "the options set a field that cltrack %s lacks: use a later cltrack",
                        clt_version());
    default:
        return CL_SUCCESS;
    }
}
