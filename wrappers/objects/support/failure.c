/* Failures, each thread's last error, and the bounded table of those that failed objects name. */
#include "wrappers/objects/support/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/alloc.h"
#include "core/thread.h"
#include "wrappers/objects/support/lock.h"
#include "wrappers/objects/support/record.h"

#define MESSAGE_MAX (256 * 1024)
#define NAMED_MAX 256

/*
 * A failed object's id has, from bit 0: a serial number, the function, and the negated
 * code. So the code and the call outlast the failure's place in the table.
 */
#define FUNCTION_SHIFT 36
#define FUNCTION_MASK 0x3ff
#define CODE_SHIFT 46
#define CODE_MASK 0xffff

_Static_assert(CLT_FUNCTION_COUNT <= FUNCTION_MASK, "the mask itself stands for no function");

struct clt_failure {
    clt_error error;
    const char *reason; /* the message, without the call and the code */
    unsigned long references;
    uint64_t tagged_id; /* 0 until an object names it */
    char message[];
};

static const clt_error no_error = {CL_SUCCESS, "CL_SUCCESS", "", ""};

/* Its own reference is never dropped. */
static struct clt_failure no_memory = {
    .error = {CL_OUT_OF_HOST_MEMORY, "CL_OUT_OF_HOST_MEMORY", "malloc",
              "malloc: CL_OUT_OF_HOST_MEMORY: there was no memory to describe a failure"},
    .reason = "there was no memory to describe a failure",
    .references = 1,
};

/* Under the lock. */
static struct clt_failure *named[NAMED_MAX];
static uint64_t named_count;

struct clt_failure *clt_failure_share(struct clt_failure *failure)
{
    clt_add(failure->references, 1);
    return failure;
}

void clt_failure_drop(struct clt_failure *failure)
{
    if (failure && clt_sub(failure->references, 1) == 0)
        clt_free(failure);
}

cl_int clt_failure_raise(struct clt_failure *failure)
{
    cl_int code = failure->error.code;
    struct clt_thread *thread = clt_thread_self();
    clt_failure_drop(thread ? thread->failure : failure);
    if (thread) {
        thread->failure = failure;
        thread->has_failed = true;
    }
    return code;
}

static struct clt_failure *last_failure(void)
{
    struct clt_thread *thread = clt_thread_self();
    return thread && thread->has_failed ? thread->failure : &no_memory;
}

struct clt_failure *clt_failure_save(void)
{
    return clt_failure_share(last_failure());
}

cl_int clt_failure_code(void)
{
    return last_failure()->error.code;
}

const clt_error *clt_last_error(void)
{
    struct clt_thread *thread = clt_thread_self();
    return thread && !thread->has_failed ? &no_error : &last_failure()->error;
}

void clt_clear_last_error(void)
{
    struct clt_thread *thread = clt_thread_self();
    if (thread)
        thread->has_failed = false;
}

static __attribute__((format(printf, 3, 0))) struct clt_failure *
describe(cl_int code, const char *call, const char *format, va_list arguments)
{
    const char *name = clt_error_name(code);
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t prefix = strlen(call) + strlen(name) + strlen(": : ");
    size_t size = prefix + (length < MESSAGE_MAX ? length : MESSAGE_MAX) + 1;
    struct clt_failure *failure = clt_alloc(sizeof *failure + size);
    if (!failure)
        return clt_failure_share(&no_memory);
    failure->error = (clt_error){code, name, call, failure->message};
    failure->reason = failure->message + prefix;
    failure->references = 1;
    snprintf(failure->message, size, "%s: %s: ", call, name);
    vsnprintf(failure->message + prefix, size - prefix, format, arguments);
    if (length > MESSAGE_MAX)
        memcpy(failure->message + size - sizeof "[cut]", "[cut]", sizeof "[cut]");
    return failure;
}

/* The finding comes first, since an observer of it may use the API and fail too. */
static cl_int refuse(struct clt_failure *failure, enum clt_function function)
{
    clt_api_report_refusal(CLT_CALL(function), failure->error.code, failure->reason);
    return clt_failure_raise(failure);
}

cl_int clt_fail(cl_int code, enum clt_function function, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct clt_failure *failure = describe(code, clt_function_name(function), format, arguments);
    va_end(arguments);
    return refuse(failure, function);
}

cl_int clt_fail_in(cl_int code, struct clt_api_call call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct clt_failure *failure = describe(code, call.name, format, arguments);
    va_end(arguments);
    return refuse(failure, call.function);
}

cl_int clt_fail_quietly(cl_int code, enum clt_function function, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct clt_failure *failure = describe(code, clt_function_name(function), format, arguments);
    va_end(arguments);
    return clt_failure_raise(failure);
}

cl_int clt_fail_for_memory(enum clt_function function)
{
    return clt_fail(CL_OUT_OF_HOST_MEMORY, function, "cltrack ran out of host memory");
}

static uint64_t new_tagged_id(const clt_error *error)
{
    uint64_t function = (uint64_t)clt_function_find(error->call) & FUNCTION_MASK;
    bool fits = error->code < 0 && error->code >= -CODE_MASK;
    uint64_t code = (uint64_t)-(fits ? error->code : CL_INVALID_OPERATION);
    uint64_t serial = named_count++ & ((UINT64_C(1) << FUNCTION_SHIFT) - 1);
    return CLT_TAG_FAILURE | code << CODE_SHIFT | function << FUNCTION_SHIFT | serial;
}

clt_object clt_failed(void)
{
    struct clt_failure *failure = last_failure();
    clt_objects_lock();
    if (!failure->tagged_id || named[failure->tagged_id % NAMED_MAX] != failure) {
        failure->tagged_id = new_tagged_id(&failure->error);
        clt_failure_drop(named[failure->tagged_id % NAMED_MAX]);
        named[failure->tagged_id % NAMED_MAX] = clt_failure_share(failure);
    }
    clt_object object = {.generation = failure->tagged_id};
    clt_objects_unlock();
    return object;
}

cl_int clt_fail_again(uint64_t tagged_id)
{
    clt_objects_lock();
    struct clt_failure *failure = named[tagged_id % NAMED_MAX];
    failure = failure && failure->tagged_id == tagged_id ? clt_failure_share(failure) : NULL;
    clt_objects_unlock();
    if (failure)
        return clt_failure_restore(failure);
    cl_int code = -(cl_int)(tagged_id >> CODE_SHIFT & CODE_MASK);
    return clt_fail_quietly(
        code ? code : CL_INVALID_VALUE, tagged_id >> FUNCTION_SHIFT & FUNCTION_MASK,
        "this failed earlier, and only the last %d causes are kept in full", NAMED_MAX);
}
