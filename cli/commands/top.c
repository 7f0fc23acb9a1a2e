/* `cltrack top PID`: a live table of what a process holds, site by site. */
#include <poll.h>
#include <stdlib.h>

#include "cli/commands/commands.h"
#include "cli/commands/screen.h"
#include "cli/commands/top_table.h"
#include "cli/support/deadline.h"
#include "report/formats/text_format.h"
#include "report/support/xalloc.h"

/* The lines above the rows: the totals, the keys and the column heads. */
#define HEAD_LINES 3

/* The first letter of each is its key. */
static const char *const order_names[CLT_TOP_ORDER_COUNT + 1] = {"count", "bytes", "rate"};

#define FLAGS(FLAG)                                                                                \
    FLAG(double, interval, 1, "interval", CLT_VALUE_SECONDS, "=SECONDS", "time between updates")   \
    FLAG(enum clt_top_order, order, CLT_TOP_BY_COUNT, "sort", CLT_VALUE_WORD, "=COLUMN",           \
         "first sort by", .refusal = "is not a column", .words = order_names)                      \
    FLAG(unsigned long, updates, 0, "updates", CLT_VALUE_NUMBER, "=N",                             \
         "print N tables one after another, and end", .refusal = "is not a whole number above 0",  \
         .least = 1)
CLT_DEFINE_FLAGS(FLAGS);

struct top {
    pid_t pid;
    struct flags flags; /* keys change the order */
    bool is_paused;
    struct clt_top_table table;
};

/* Ledgers are looked for each time, since a command's descendants come and go. */
static bool update(struct top *top)
{
    bool is_first = top->table.taken == 0;
    struct clt_pid_ledger *ledgers = clt_pid_ledgers_open(top->pid, is_first);
    bool goes_on = ledgers || (!is_first && clt_pid_is_running(top->pid));
    if (goes_on)
        clt_top_table_update(&top->table, ledgers);
    clt_pid_ledgers_close(ledgers);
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
    struct clt_strbuf buffer;
    FILE *out = clt_strbuf_open(&buffer);
    print_totals(top, out);
    fprintf(out, "by %s%s.  Keys: c count, b bytes, r rate, p pause, q quit\n",
            order_names[top->flags.order], top->is_paused ? ", paused" : "");
    size_t rows = clt_screen_rows();
    clt_top_table_print(&top->table, top->flags.order, rows > HEAD_LINES ? rows - HEAD_LINES : 1,
                        out);
    clt_strbuf_close(&buffer);
    clt_screen_show(buffer.text);
    free(buffer.text);
}

/* These two return false if the process ended. */
static bool watch_on_screen(struct top *top)
{
    clt_screen_enter();
    double deadline = clt_now() + top->flags.interval;
    bool is_running = true;
    for (int key = 0; is_running && key != 'q';) {
        draw(top);
        key = clt_screen_wait(deadline);
        for (int order = 0; order < CLT_TOP_ORDER_COUNT; order++) {
            if (key == order_names[order][0])
                top->flags.order = (enum clt_top_order)order;
        }
        if (key == 'p' || key == ' ')
            top->is_paused = !top->is_paused;
        if (clt_now() >= deadline) {
            is_running = top->is_paused || update(top);
            deadline = clt_now() + top->flags.interval;
        }
    }
    clt_screen_leave();
    return is_running;
}

static bool watch_in_lines(struct top *top)
{
    for (unsigned long shown = 1;; shown++) {
        print_totals(top, stdout);
        clt_top_table_print(&top->table, top->flags.order, SIZE_MAX, stdout);
        if (shown == top->flags.updates || fflush(stdout) != 0)
            return true;
        poll(NULL, 0, clt_milliseconds_until(clt_now() + top->flags.interval));
        if (!update(top))
            return false;
        putchar('\n');
    }
}

static int run(struct clt_arguments *arguments)
{
    struct top top = {.pid = arguments->pid, .flags = *(struct flags *)arguments->flags};
    if (!update(&top))
        return CLT_STATUS_USAGE;
    bool on_screen = !top.flags.updates && clt_screen_is_possible();
    if (!(on_screen ? watch_on_screen(&top) : watch_in_lines(&top)))
        printf("process %d has ended\n", top.pid);
    clt_table_clear(&top.table.rows);
    return CLT_STATUS_OK;
}

const struct clt_command clt_top_command = {
    .name = "top",
    .summary = "watch a running process, site by site",
    .synopsis = "PID [OPTION...]",
    .description =
        "Shows a live table of the sites whose objects a tracked process holds, without\n"
        "stopping it. The pid of a cltrack command stands for its descendants.",
    .notes = "Keys: c, b and r sort by count, bytes and rate; p pauses; q quits.\n"
             "Into a pipe or a file, it prints one table after another.",
    .flags = &own_flags,
    .operands = CLT_OPERANDS_PID,
    .operand_error = "top takes one pid",
    .run = run,
};
