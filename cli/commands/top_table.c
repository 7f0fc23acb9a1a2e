/* Counts, sorts and prints the rows of `cltrack top`. */
#include "cli/commands/top_table.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/clock.h"
#include "report/formats/text_format.h"
#include "report/formats/text_stack.h"
#include "report/ledger/live_counts.h"
#include "report/ledger/sites.h"
#include "report/support/xalloc.h"

/* How many callers follow a site's own line, to tell apart the users of one helper. */
#define CALLERS_SHOWN 2

struct row {
    const struct clt_backtrace *stack;
    clt_kind kind;
    uint64_t count;
    uint64_t bytes;
    uint64_t count_before;
    double rate;
    double weight; /* what it is sorted by */
};

static struct row *find_row(struct clt_top_table *table, const struct clt_backtrace *stack,
                            clt_kind kind)
{
    uintptr_t key[] = {(uintptr_t)(stack ? stack->identity : NULL), kind};
    struct row *row = clt_table_get(&table->rows, key, sizeof key, sizeof *row, NULL);
    row->stack = stack;
    row->kind = kind;
    return row;
}

static void add_process(struct clt_top_table *table, struct clt_reader *reader)
{
    struct clt_live_counts live = clt_live_counts_take(reader);
    for (size_t index = 0; index < live.site_count; index++) {
        const struct clt_site_usage *usage = &live.sites[index];
        struct row *row = find_row(table, clt_backtrace_of_site(reader, usage->site), usage->kind);
        row->count += usage->count;
        row->bytes += usage->bytes;
    }
    table->process_count++;
    table->count += live.count;
    table->memory += live.memory;
    clt_live_counts_free(&live);
}

void clt_top_table_update(struct clt_top_table *table, const struct clt_pid_ledger *ledgers)
{
    double before = table->taken;
    *table = (struct clt_top_table){.rows = table->rows, .taken = clt_now()};
    for (struct row *row = clt_table_first(&table->rows); row; row = clt_table_next(row)) {
        row->count_before = row->count;
        row->count = 0;
        row->bytes = 0;
    }
    for (const struct clt_pid_ledger *ledger = ledgers; ledger; ledger = ledger->next)
        add_process(table, ledger->reader);
    for (struct row *row = clt_table_first(&table->rows); row && before > 0;
         row = clt_table_next(row))
        row->rate = ((double)row->count - (double)row->count_before) / (table->taken - before);
}

static int heavier_first(const void *first, const void *second)
{
    const struct row *one = first;
    const struct row *other = second;
    if (one->weight != other->weight)
        return CLT_COMPARE(other->weight, one->weight);
    return CLT_COMPARE(other->count, one->count);
}

static void print_row(FILE *out, const struct row *row)
{
    fprintf(out, "%9" PRIu64 " %10s %+10.1f  %-14s ", row->count,
            row->bytes ? clt_size_words(row->bytes).text : "-", row->rate,
            clt_kind_name(row->kind));
    clt_print_site(out, row->stack, CALLERS_SHOWN);
    fputc('\n', out);
}

void clt_top_table_print(const struct clt_top_table *table, enum clt_top_order order, size_t rows,
                         FILE *out)
{
    struct row *sorted = NULL;
    size_t count = 0;
    for (struct row *row = clt_table_first(&table->rows); row; row = clt_table_next(row)) {
        const double weights[] = {(double)row->count, (double)row->bytes, row->rate};
        row->weight = weights[order];
        if (row->count || row->count_before)
            CLT_APPEND(sorted, count, *row);
    }
    clt_array_sort(sorted, count, sizeof *sorted, heavier_first);

    fprintf(out, "%9s %10s %10s  %-14s %s\n", "COUNT", "BYTES", "RATE/S", "KIND", "CREATED AT");
    size_t shown = count <= rows ? count : rows - 1;
    for (size_t index = 0; index < shown; index++)
        print_row(out, &sorted[index]);
    if (shown < count)
        fprintf(out, "%9s and %zu more sites\n", "", count - shown);
    free(sorted);
}
