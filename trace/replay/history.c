/* The history of one object: its lifetime events, the calls that name it, and its findings. */
#include "trace/replay/history.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "report/formats/text_format.h"
#include "report/formats/text_stack.h"
#include "report/ledger/sites.h"
#include "trace/replay/reader.h"
#include "trace/replay/traced.h"

struct object_key {
    uint64_t process; /* the identity of its ledger */
    uint64_t object;  /* an id or a handle */
};

static const char *wanted;
static uint64_t wanted_handle;   /* 0 when a name is wanted */
static struct clt_table named;   /* a set of ids */
static struct clt_table current; /* handle: whether its latest object is a named one */
static struct clt_table stacks;  /* site: backtrace */
static uint64_t lines;

static struct object_key key_of(uint64_t object)
{
    return (struct object_key){clt_ledger->identity, object};
}

static void note_name(clt_object_id id, const char *name)
{
    struct object_key key = key_of(id);
    if (strcmp(name, wanted) == 0)
        clt_table_add(&named, &key, sizeof key);
}

static bool is_wanted_handle(uint64_t handle)
{
    if (wanted_handle)
        return handle == wanted_handle;
    struct object_key key = key_of(handle);
    const bool *is_named = clt_table_find(&current, &key, sizeof key);
    return is_named && *is_named;
}

static bool is_wanted_object(const clt_object_event *event)
{
    struct object_key key = key_of(event->generation);
    return wanted_handle ? (uintptr_t)event->handle == wanted_handle
                         : clt_table_find(&named, &key, sizeof key) != NULL;
}

static void begin_line(void)
{
    if (lines++ == 0)
        printf("%12s %8s %8s  %s\n", "seconds", "process", "thread", "event");
    printf("%12.6f %8" PRIu32 " %8" PRIu32 "  ",
           (double)(int64_t)(clt_origin_time() - clt_ledger->started) / 1e9, clt_origin_process(),
           clt_origin_thread());
}

static void end_line(clt_site site)
{
    if (site) {
        bool added;
        const struct clt_backtrace **stack =
            clt_table_get(&stacks, &site, sizeof site, sizeof *stack, &added);
        if (added)
            *stack = clt_backtrace_of_site(clt_traced.reader, site);
        fputs(" at ", stdout);
        clt_print_place(stdout, *stack);
    }
    putchar('\n');
}

static void on_created(const clt_object_event *event, void *unused)
{
    (void)unused;
    bool is_wanted = is_wanted_object(event);
    struct object_key key = key_of((uintptr_t)event->handle);
    if (event->kind != CLT_MAPPING && (is_wanted || is_wanted_handle(key.object)))
        *(bool *)clt_table_get(&current, &key, sizeof key, sizeof(bool), NULL) = is_wanted;
    if (!is_wanted)
        return;
    begin_line();
    printf("created: %s %p", clt_kind_name(event->kind), event->handle);
    if (event->bytes)
        printf(" (%s)", clt_size_words(event->bytes).text);
    end_line(event->site);
}

static void on_counted(const clt_object_event *event, void *verb)
{
    if (!is_wanted_object(event))
        return;
    begin_line();
    printf("%s: %s held", (const char *)verb, clt_count_words(event->references, "reference").text);
    end_line(event->site);
}

static void on_destroyed(const clt_object_event *event, void *unused)
{
    (void)unused;
    if (!is_wanted_object(event))
        return;
    begin_line();
    puts("destroyed");
}

static void on_finding(const clt_finding_event *event, void *unused)
{
    (void)unused;
    if (!is_wanted_handle((uintptr_t)event->handle))
        return;
    begin_line();
    printf("%s: %s", event->is_error ? "error" : "note", clt_finding_name(event->id));
    end_line(event->used);
}

static bool names_wanted(const clt_call_event *call, const struct clt_parameter *parameter)
{
    bool is_address = parameter->value == CLT_VALUE_HANDLE || parameter->value == CLT_VALUE_POINTER;
    if (parameter->extent == CLT_EXTENT_NONE)
        return is_address && is_wanted_handle(clt_argument_bits(call, parameter));

    const void *elements = clt_argument_pointer(call, parameter);
    size_t length = clt_argument_length(call, parameter);
    /* A kernel's argument, or the answer to a query. */
    if (parameter->value == CLT_VALUE_BYTE && length == sizeof(uint64_t))
        return is_wanted_handle(*(const uint64_t *)elements);
    for (size_t i = 0; is_address && i < length; i++)
        if (is_wanted_handle(clt_element_at(parameter, elements, i)))
            return true;
    return false;
}

static void on_call(const clt_call_event *call, void *unused)
{
    (void)unused;
    const struct clt_signature *signature = &clt_signatures[clt_function_of(call)];
    bool is_wanted = signature->result == CLT_RESULT_POINTER &&
                     is_wanted_handle((uintptr_t)clt_result_pointer(call));
    for (size_t i = 0; !is_wanted && i < signature->count; i++)
        is_wanted = names_wanted(call, &clt_parameters_of(call)[i]);
    if (!is_wanted)
        return;
    char text[CLT_CALL_TEXT_SIZE];
    begin_line();
    puts(clt_call_format(call, text, sizeof text));
}

static void find_name(const struct clt_trace_list *traces)
{
    struct clt_replay before = clt_replay;
    clt_replay.is_rehearsal = true;
    clt_traced_named = note_name;
    clt_traces_read(traces);
    clt_traced_named = NULL;
    clt_replay = before;
}

void clt_object_history_start(const char *object, const struct clt_trace_list *traces)
{
    wanted = object;
    char *end;
    wanted_handle = strtoull(wanted, &end, 16);
    if (strncmp(wanted, "0x", 2) != 0 || !wanted_handle || *end) {
        wanted_handle = 0;
        find_name(traces);
    }
    const clt_observer_options passive = {.passive = true};
    clt_xcheck(clt_on_created(on_created, NULL, &passive));
    clt_xcheck(clt_on_retained(on_counted, "retained", &passive));
    clt_xcheck(clt_on_released(on_counted, "released", &passive));
    clt_xcheck(clt_on_destroyed(on_destroyed, NULL, &passive));
    clt_xcheck(clt_on_finding(on_finding, NULL, &passive));
    clt_xcheck(clt_on_call_exit(on_call, NULL, &passive));
}

bool clt_object_history_finish(void)
{
    if (lines == 0)
        clt_print_error("--object: the trace has no object '%s'; give a handle as 0x..., or a name "
                        "from clt_set_name",
                        wanted);
    return lines > 0;
}
