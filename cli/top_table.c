/* Counts, sorts and prints the rows of `cltrack top`. */
#include "cli/top_table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <uthash.h>

#include "cli/support.h"
#include "report/census.h"
#include "report/words.h"

/* How many callers follow a site's own line, to tell apart the users of one helper. */
#define CALLERS_SHOWN 2

struct row_key {
    const struct clt_backtrace *stack;
    uint64_t kind;
};

struct clt_top_row {
    struct row_key key;
    uint64_t count;
    uint64_t bytes;
    uint64_t count_before;
    double rate;
    double weight; /* what it is sorted by */
    UT_hash_handle hh;
};

static struct clt_top_row *find_row(struct clt_top_table *table, const struct clt_backtrace *stack,
                                    clt_kind kind)
{
    struct row_key key;
    memset(&key, 0, sizeof key);
    key.stack = stack;
    key.kind = kind;
    struct clt_top_row *row;
    HASH_FIND(hh, table->rows, &key, sizeof key, row);
    if (!row) {
        row = clt_must(calloc(1, sizeof *row));
        row->key = key;
        HASH_ADD(hh, table->rows, key, sizeof key, row);
    }
    return row;
}

static void add_process(struct clt_top_table *table, struct clt_view *view)
{
    struct clt_census census = clt_census_take(view);
    for (size_t index = 0; index < census.site_count; index++) {
        const struct clt_site_usage *usage = &census.sites[index];
        struct clt_top_row *row =
            find_row(table, clt_backtrace_of_site(view, usage->site), usage->kind);
        row->count += usage->count;
        row->bytes += usage->bytes;
    }
    table->process_count++;
    table->count += census.count;
    table->memory += census.memory;
    clt_census_free(&census);
}

void clt_top_table_update(struct clt_top_table *table, const struct clt_target_ledger *ledgers)
{
    double before = table->taken;
    *table = (struct clt_top_table){.rows = table->rows, .taken = clt_now()};
    for (struct clt_top_row *row = table->rows; row; row = row->hh.next) {
        row->count_before = row->count;
        row->count = 0;
        row->bytes = 0;
    }
    for (const struct clt_target_ledger *ledger = ledgers; ledger; ledger = ledger->next)
        add_process(table, ledger->view);
    for (struct clt_top_row *row = table->rows; row && before > 0; row = row->hh.next)
        row->rate = ((double)row->count - (double)row->count_before) / (table->taken - before);
}

static int heavier_first(const struct clt_top_row *one, const struct clt_top_row *other)
{
    if (one->weight != other->weight)
        return one->weight > other->weight ? -1 : 1;
    return (one->count < other->count) - (one->count > other->count);
}

static void print_site(FILE *out, const struct clt_backtrace *stack)
{
    clt_print_place(out, stack);
    const struct clt_source_frame *place = stack ? clt_backtrace_place(stack) : NULL;
    if (!place)
        return;
    size_t at = 0;
    while (at < stack->depth && stack->frames[at] != place)
        at++;
    for (size_t caller = at + 1; caller < stack->depth && caller <= at + CALLERS_SHOWN; caller++) {
        fputs(" < ", out);
        clt_print_frame(out, stack->frames[caller]);
    }
}

static void print_row(FILE *out, const struct clt_top_row *row)
{
    fprintf(out, "%9" PRIu64 " %10s %+10.1f  %-14s ", row->count,
            row->bytes ? clt_size_words(row->bytes).text : "-", row->rate,
            clt_kind_name((clt_kind)row->key.kind));
    print_site(out, row->key.stack);
    fputc('\n', out);
}

void clt_top_table_print(struct clt_top_table *table, enum clt_top_order order, size_t rows,
                         FILE *out)
{
    size_t left = 0;
    for (struct clt_top_row *row = table->rows; row; row = row->hh.next) {
        const double weights[] = {(double)row->count, (double)row->bytes, row->rate};
        row->weight = weights[order];
        left += row->count || row->count_before;
    }
    HASH_SORT(table->rows, heavier_first);

    fprintf(out, "%9s %10s %10s  %-14s %s\n", "COUNT", "BYTES", "RATE/S", "KIND", "CREATED AT");
    for (struct clt_top_row *row = table->rows; row && rows > 0; row = row->hh.next) {
        if (!row->count && !row->count_before)
            continue;
        if (rows == 1 && left > 1)
            fprintf(out, "%9s and %zu more sites\n", "", left);
        else
            print_row(out, row);
        rows--;
        left--;
    }
}

void clt_top_table_free(struct clt_top_table *table)
{
    struct clt_top_row *row = table->rows;
    HASH_CLEAR(hh, table->rows);
    while (row) {
        struct clt_top_row *next = row->hh.next;
        free(row);
        row = next;
    }
}
