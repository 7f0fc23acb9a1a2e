/* Callbacks for when the driver destroys an object. */
#include "core/alloc.h"
#include "wrappers/objects/context.h"

struct pending_call {
    clt_object object;
    clt_destroy_callback callback;
    void *user;
};

static void call_back(void *data)
{
    struct pending_call call = *(struct pending_call *)data;
    clt_free(data);
    call.callback(call.object, call.user);
}

static void CL_CALLBACK on_memory_end(cl_mem handle, void *data)
{
    (void)handle;
    call_back(data);
}

static void CL_CALLBACK on_context_end(cl_context handle, void *data)
{
    (void)handle;
    call_back(data);
}

cl_int clt_object_on_destroy(clt_object object, clt_destroy_callback callback, void *user)
{
    bool is_context = object.kind == CLT_CONTEXT;
    enum clt_function function = is_context ? CLT_FN_clSetContextDestructorCallback
                                            : CLT_FN_clSetMemObjectDestructorCallback;
    CLT_TRY(clt_object_open(&object, function, CLT_INTENT_USE));
    if (!is_context && object.kind != CLT_BUFFER && object.kind != CLT_IMAGE)
        return clt_fail_in(CL_INVALID_OPERATION, (struct clt_api_call){"clt_on_destroy", function},
                           "OpenCL tells of the end of a buffer, image or context, but of no %s",
                           clt_kind_name(object.kind));
    clt_cl_version needed = is_context ? (clt_cl_version){3, 0} : (clt_cl_version){1, 1};
    CLT_TRY(clt_context_need(object.generation, needed, function));
    if (!callback)
        return clt_fail(CL_INVALID_VALUE, function, "the callback is NULL");
    struct pending_call *call = clt_alloc(sizeof *call);
    if (!call)
        return clt_fail_for_memory(function);
    *call = (struct pending_call){object, callback, user};
    cl_int status = is_context ? clSetContextDestructorCallback(object.id, on_context_end, call)
                               : clSetMemObjectDestructorCallback(object.id, on_memory_end, call);
    if (status != CL_SUCCESS)
        clt_free(call);
    return clt_driver(status, function);
}
