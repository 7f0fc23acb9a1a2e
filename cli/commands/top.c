/* `cltrack top PID`: a live table of what a process holds, site by site. */
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "cli/arguments/parse.h"
#include "cli/commands/commands.h"
#include "cli/commands/screen.h"
#include "cli/commands/top_table.h"
#include "cli/support/deadline.h"
#include "report/formats/text_format.h"

/* The lines above the rows: the totals, the keys and the column heads. */
#define HEAD_LINES 3

enum {
    INTERVAL,
    SORT,
    UPDATES
};
static struct clt_extra_flag extras[] = {
    [INTERVAL] = {"interval", "=SECONDS", "time between updates (1)", NULL},
    [SORT] = {"sort", "=COLUMN", "count (the default), bytes or rate", NULL},
    [UPDATES] = {"updates", "=N", "print N tables one after another, and end", NULL},
    {0},
};

/* The first letter of each is its key. */
static const char *const order_names[CLT_TOP_ORDER_COUNT] = {"count", "bytes", "rate"};

struct top {
    pid_t pid;
    double interval;
    enum clt_top_order order;
    unsigned long updates; /* 0 for no limit */
    bool is_paused;
    struct clt_top_table table;
};

static bool read_settings(struct top *top)
{
    if (extras[INTERVAL].value &&
        !clt_seconds_read("interval", extras[INTERVAL].value, &top->interval))
        return false;
    const char *sort = extras[SORT].value;
    while (sort && top->order < CLT_TOP_ORDER_COUNT && strcmp(sort, order_names[top->order]) != 0)
        top->order++;
    if (top->order == CLT_TOP_ORDER_COUNT) {
        clt_print_error("--sort: '%s' is not a column; use count, bytes or rate", sort);
        return false;
    }
    const char *updates = extras[UPDATES].value;
    if (updates && !updates[strspn(updates, "0123456789")])
        top->updates = strtoul(updates, NULL, 10);
    if (updates && !top->updates) {
        clt_print_error("--updates: '%s' is not a whole number above 0", updates);
        return false;
    }
    return true;
}

/* Ledgers are looked for each time, since a command's descendants come and go. */
static bool update(struct top *top)
{
    char *error = NULL;
    struct clt_pid_ledger *ledgers = clt_pid_ledgers_open(top->pid, &error);
    bool is_first = top->table.taken == 0;
    bool goes_on = ledgers || (!is_first && clt_pid_ledgers_is_running(top->pid));
    if (goes_on)
        clt_top_table_update(&top->table, ledgers);
    else if (is_first)
        clt_print_error("%s", error);
    clt_pid_ledgers_close(ledgers);
    free(error);
    return goes_on;
}

static void print_totals(const struct top *top, FILE *out)
{
    fprintf(out, "pid %d: %s held, %s of device memory", top->pid,
            clt_count_words(top->table.count, "object").text,
            clt_size_words(top->table.memory).text);
    if (top->table.process_count != 1)
        fprintf(out, ", in %zu processes", top->table.process_count);
    fputc('\n', out);
}

static void draw(struct top *top)
{
    struct clt_strbuf draft;
    FILE *out = clt_strbuf_open(&draft);
    print_totals(top, out);
    fprintf(out, "by %s%s.  Keys: c count, b bytes, r rate, p pause, q quit\n",
            order_names[top->order], top->is_paused ? ", paused" : "");
    size_t rows = clt_screen_rows();
    clt_top_table_print(&top->table, top->order, rows > HEAD_LINES ? rows - HEAD_LINES : 1, out);
    clt_strbuf_close(&draft);
    clt_screen_show(draft.text);
    free(draft.text);
}

/* These two return false if the process ended. */
static bool watch_on_screen(struct top *top)
{
    clt_screen_enter();
    double deadline = clt_now() + top->interval;
    bool is_running = true;
    for (int key = 0; is_running && key != 'q';) {
        draw(top);
        key = clt_screen_wait(deadline);
        for (int order = 0; order < CLT_TOP_ORDER_COUNT; order++) {
            if (key == order_names[order][0])
                top->order = (enum clt_top_order)order;
        }
        if (key == 'p' || key == ' ')
            top->is_paused = !top->is_paused;
        if (clt_now() >= deadline) {
            is_running = top->is_paused || update(top);
            deadline = clt_now() + top->interval;
        }
    }
    clt_screen_leave();
    return is_running;
}

static bool watch_in_lines(struct top *top)
{
    for (unsigned long shown = 1;; shown++) {
        print_totals(top, stdout);
        clt_top_table_print(&top->table, top->order, SIZE_MAX, stdout);
        if (shown == top->updates || fflush(stdout) != 0)
            return true;
        poll(NULL, 0, clt_milliseconds_until(clt_now() + top->interval));
        if (!update(top))
            return false;
        putchar('\n');
    }
}

static int run(const struct clt_flags *flags)
{
    struct top top = {.interval = 1};
    if (!read_settings(&top) || !clt_pid_ledgers_read_pid("top", flags->operands, &top.pid) ||
        !update(&top))
        return CLT_STATUS_USAGE;
    bool on_screen = !top.updates && clt_screen_is_possible();
    if (!(on_screen ? watch_on_screen(&top) : watch_in_lines(&top)))
        printf("process %d has ended\n", top.pid);
    clt_table_clear(&top.table.rows);
    return CLT_STATUS_OK;
}

int clt_top_main(int argc, char **argv)
{
    static const struct clt_syntax syntax = {
        .applies = clt_no_option_applies,
        .extras = extras,
        .usage = "Usage: cltrack top PID [OPTION...]\n\n"
                 "Shows a live table of the sites whose objects a tracked process holds, without\n"
                 "stopping it. The pid of a cltrack command stands for its descendants.",
        .notes = "Keys: c, b and r sort by count, bytes and rate; p pauses; q quits.\n"
                 "Into a pipe or a file, it prints one table after another.",
    };
    (void)argc;
    return clt_flags_run(argv, &syntax, run);
}
