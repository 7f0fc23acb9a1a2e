/* The table that `cltrack top` shows: one row for each creating stack and kind. */
#ifndef CLT_CLI_COMMANDS_TOP_TABLE_H
#define CLT_CLI_COMMANDS_TOP_TABLE_H

#include <stdio.h>

#include "cli/supervise/ledger_of_pid.h"
#include "report/support/table.h"

enum clt_top_order {
    CLT_TOP_BY_COUNT,
    CLT_TOP_BY_BYTES,
    CLT_TOP_BY_RATE,
    CLT_TOP_ORDER_COUNT,
};

/* Starts as zeroes. Clear `rows` to free it. */
struct clt_top_table {
    struct clt_table rows;
    double taken; /* when the rows were counted */
    size_t process_count;
    uint64_t count;
    uint64_t memory;
};

/* Counts anew. Rates are the change since the last time. */
void clt_top_table_update(struct clt_top_table *table, const struct clt_pid_ledger *ledgers);

/* Prints the column heads and at most `rows` lines below them. */
void clt_top_table_print(const struct clt_top_table *table, enum clt_top_order order, size_t rows,
                         FILE *out);

#endif
