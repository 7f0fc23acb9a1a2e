/* The driver's settings, its call counts and failures, and the controls that tests reach. */
#include <pthread.h>
#include <signal.h>

#include "tests/driver/driver.h"

#define ANY_FUNCTION DRIVER_FUNCTION_COUNT

struct settings settings;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_ulong call_counts[DRIVER_FUNCTION_COUNT];
static atomic_ulong stale_count;
static _Atomic test_call_hook call_hook;
static void *_Atomic call_hook_user;

static struct {
    atomic_int error;
    atomic_uint function;
    atomic_ulong nth;
    atomic_ulong seen;
} failure;

void driver_lock(void)
{
    pthread_mutex_lock(&lock);
}

void driver_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

void *allocate(size_t size)
{
    void *memory = calloc(1, size ? size : 1);
    if (!memory) {
        fputs("test driver: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *duplicate(const void *bytes, size_t size)
{
    void *copy = allocate(size);
    return size ? memcpy(copy, bytes, size) : copy;
}

cl_int call_enter(unsigned function)
{
    const struct driver_function *called = &driver_functions[function];
    if (called->version > settings.version) {
        fprintf(stderr, "test driver: %s is newer than the platform\n", called->name);
        abort();
    }
    atomic_fetch_add_explicit(&call_counts[function], 1, memory_order_relaxed);

    test_call_hook hook = call_hook;
    if (hook)
        hook(called->name, call_hook_user);

    cl_int error = failure.error;
    if (error == CL_SUCCESS || (failure.function != ANY_FUNCTION && failure.function != function))
        return CL_SUCCESS;
    return failure.nth == 0 || ++failure.seen == failure.nth ? error : CL_SUCCESS;
}

cl_int call_stale(cl_int error)
{
    atomic_fetch_add_explicit(&stale_count, 1, memory_order_relaxed);
    if (settings.crash_on_stale) {
        signal(SIGSEGV, SIG_DFL);
        raise(SIGSEGV);
    }
    return error;
}

static unsigned find_function(const char *name)
{
    if (!name || !*name)
        return ANY_FUNCTION;
    for (unsigned function = 0; function < DRIVER_FUNCTION_COUNT; function++)
        if (strcmp(driver_functions[function].name, name) == 0)
            return function;
    fprintf(stderr, "test driver: there is no function %s\n", name);
    abort();
}

static void reuse_addresses(bool reuse)
{
    settings.reuse = reuse;
}

static void run_callbacks(enum test_callbacks where)
{
    settings.callbacks = where;
}

static void drain(void)
{
    callback_drain(true);
}

static void crash_on_stale(bool crash)
{
    settings.crash_on_stale = crash;
}

static void fail(const char *function, unsigned long nth, cl_int error)
{
    failure.error = CL_SUCCESS;
    failure.function = find_function(function);
    failure.nth = nth;
    failure.seen = 0;
    failure.error = error;
}

static void on_call(test_call_hook hook, void *user)
{
    call_hook_user = user;
    call_hook = hook;
}

static unsigned long calls(const char *name)
{
    unsigned long total = 0;
    unsigned wanted = find_function(name);
    for (unsigned function = 0; function < DRIVER_FUNCTION_COUNT; function++)
        if (wanted == ANY_FUNCTION || wanted == function)
            total += call_counts[function];
    return total;
}

static unsigned long stale_calls(void)
{
    return stale_count;
}

static unsigned long live(clt_kind kind)
{
    return live_objects[kind];
}

static unsigned long live_total(void)
{
    unsigned long total = 0;
    for (unsigned kind = CLT_SUB_DEVICE; kind < CLT_KIND_COUNT; kind++)
        total += live_objects[kind];
    return total;
}

static bool is_live(const void *handle)
{
    return object_is(handle, CLT_ALL_KINDS) || allocation_find(handle);
}

static unsigned references(const void *handle)
{
    return object_is(handle, CLT_ALL_KINDS) ? object_of(handle)->held : is_live(handle);
}

static size_t argument(cl_kernel kernel, unsigned index, void *value, size_t size)
{
    if (!object_is(kernel, CLT_KIND_BIT(CLT_KERNEL)) ||
        index >= object_of(kernel)->kernel.argument_count)
        return 0;
    const struct argument *stored = &object_of(kernel)->kernel.arguments[index];
    if (value)
        memcpy(value, stored->value, size < sizeof stored->value ? size : sizeof stored->value);
    return stored->size;
}

EXPORTED const struct test_driver test_driver_controls = {
    .reuse_addresses = reuse_addresses,
    .run_callbacks = run_callbacks,
    .drain = drain,
    .crash_on_stale = crash_on_stale,
    .fail = fail,
    .on_call = on_call,
    .calls = calls,
    .stale_calls = stale_calls,
    .live = live,
    .live_total = live_total,
    .is_live = is_live,
    .references = references,
    .argument = argument,
};

static const char *variable(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

static bool variable_is(const char *name, const char *value)
{
    return strcmp(variable(name, ""), value) == 0;
}

static cl_version parse_version(const char *text)
{
    unsigned long parts[3] = {0};
    for (size_t i = 0; i < COUNT_OF(parts) && *text; i++) {
        char *end;
        parts[i] = strtoul(text, &end, 10);
        text = *end ? end + 1 : end;
    }
    return CL_MAKE_VERSION(parts[0], parts[1], parts[2]);
}

static void parse_failure(const char *text)
{
    char function[64];
    int length = (int)strcspn(text, "@");
    snprintf(function, sizeof function, "%.*s", length, text);
    fail(function, text[length] ? strtoul(text + length + 1, NULL, 10) : 0, CL_OUT_OF_RESOURCES);
}

static void resume_in_child(void)
{
    callback_forget_thread();
    driver_unlock();
}

__attribute__((constructor)) static void read_environment(void)
{
    settings.reuse = !variable_is("TEST_DRIVER_REUSE", "never");
    settings.crash_on_stale = variable_is("TEST_DRIVER_STALE", "crash");
    settings.svm_atomics = variable_is("TEST_DRIVER_SVM_ATOMICS", "1");
    settings.system_svm = variable_is("TEST_DRIVER_SYSTEM_SVM", "1");
    settings.platforms = strdup(variable("TEST_DRIVER_PLATFORMS", "2"));
    if (variable_is("TEST_DRIVER_CALLBACKS", "thread"))
        settings.callbacks = TEST_CALLBACKS_THREAD;
    if (variable_is("TEST_DRIVER_CALLBACKS", "held"))
        settings.callbacks = TEST_CALLBACKS_HELD;

    cl_version version = parse_version(variable("TEST_DRIVER_VERSION", "3.0"));
    settings.version = CL_VERSION_MAJOR(version) * 100 + CL_VERSION_MINOR(version) * 10;
    settings.command_buffer_version =
        parse_version(variable("TEST_DRIVER_COMMAND_BUFFER", "0.9.0"));

    const char *failing = variable("TEST_DRIVER_FAIL", NULL);
    if (failing)
        parse_failure(failing);
    pthread_atfork(driver_lock, driver_unlock, resume_in_child);
}
