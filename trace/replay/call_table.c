/* Pairs each thread's entries and exits, and adds up their times by function. */
#include "trace/replay/call_table.h"

#include <inttypes.h>
#include <stdlib.h>

#include "trace/replay/traced.h"

/* A callback inside a call may make calls of its own. */
#define NESTING_MAX 16

struct row {
    unsigned function;
    uint64_t calls;
    uint64_t failed;
    uint64_t timed; /* those with both an entry and an exit */
    uint64_t total;
    uint64_t shortest;
    uint64_t longest;
};

struct thread {
    uint64_t key;
    size_t depth;
    struct {
        unsigned function;
        uint64_t time;
    } entries[NESTING_MAX];
    UT_hash_handle hh;
};

static struct row rows[CLT_FUNCTION_COUNT];
static struct thread *threads;
/* Of the threads that are in no call, only this one stays in the table. */
static struct thread *latest;

static struct thread *current_thread(void)
{
    uint64_t key = (uint64_t)clt_traced.process->key.host << 32 | clt_origin_thread();
    if (latest && latest->key == key)
        return latest;
    struct thread *thread;
    HASH_FIND(hh, threads, &key, sizeof key, thread);
    if (!thread) {
        thread = clt_xcalloc(1, sizeof *thread);
        thread->key = key;
        HASH_ADD(hh, threads, key, sizeof key, thread);
    }
    if (latest && latest->depth == 0) {
        HASH_DELETE(hh, threads, latest);
        free(latest);
    }
    return latest = thread;
}

static void on_entry(const clt_call_event *call, void *unused)
{
    (void)unused;
    struct thread *thread = current_thread();
    rows[clt_function_of(call)].calls++;
    if (thread->depth == NESTING_MAX)
        return;
    thread->entries[thread->depth].function = clt_function_of(call);
    thread->entries[thread->depth++].time = clt_origin_time();
}

static void on_exit_of(const clt_call_event *call, void *unused)
{
    (void)unused;
    struct thread *thread = current_thread();
    struct row *row = &rows[clt_function_of(call)];
    row->failed += call->status != CL_SUCCESS;
    size_t depth = thread->depth;
    while (depth > 0 && thread->entries[depth - 1].function != clt_function_of(call))
        depth--;
    if (depth == 0)
        return;
    thread->depth = depth - 1;
    uint64_t time = clt_origin_time() - thread->entries[thread->depth].time;
    row->total += time;
    if (row->timed++ == 0 || time < row->shortest)
        row->shortest = time;
    if (time > row->longest)
        row->longest = time;
}

void clt_call_table_start(void)
{
    const clt_observer_options passive = {.passive = true};
    clt_xcheck(clt_on_call_entry(on_entry, NULL, &passive));
    clt_xcheck(clt_on_call_exit(on_exit_of, NULL, &passive));
}

static int by_total(const void *one, const void *other)
{
    const struct row *left = one;
    const struct row *right = other;
    return left->total != right->total ? CLT_COMPARE(right->total, left->total)
                                       : CLT_COMPARE(left->function, right->function);
}

void clt_call_table_print(void)
{
    for (unsigned function = 0; function < CLT_FUNCTION_COUNT; function++)
        rows[function].function = function;
    qsort(rows, CLT_FUNCTION_COUNT, sizeof *rows, by_total);

    printf("%10s %8s %12s %12s %12s %12s  %s\n", "calls", "failed", "total ms", "mean us", "min us",
           "max us", "function");
    for (const struct row *row = rows; row < rows + CLT_FUNCTION_COUNT; row++) {
        if (row->calls == 0)
            continue;
        printf("%10" PRIu64 " %8" PRIu64 " %12.3f %12.2f %12.2f %12.2f  %s", row->calls,
               row->failed, (double)row->total / 1e6,
               row->timed ? (double)row->total / (double)row->timed / 1e3 : 0,
               (double)row->shortest / 1e3, (double)row->longest / 1e3,
               clt_function_name(row->function));
        if (row->timed < row->calls)
            printf(" (%" PRIu64 " with no exit)", row->calls - row->timed);
        putchar('\n');
    }
}
