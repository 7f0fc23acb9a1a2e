/*
 * Lets a rule outlast a build that makes or undoes tail calls.
 *
 * A tail call takes a frame out of a stack, which then looks like a new site. But the sums stay:
 * what no rule covers on one stack is exactly what a rule with more or fewer frames has left over.
 * Only on that evidence does such a rule hide it.
 */
#ifndef CLT_REPORT_SUPPRESSIONS_TAIL_CALLS_H
#define CLT_REPORT_SUPPRESSIONS_TAIL_CALLS_H

#include "report/suppressions/rulings.h"
#include "report/suppressions/stacks.h"

/* The rulings have been judged, and `sums` has what each rule matched. */
void clt_allow_for_tail_calls(const struct clt_stack_rules *stacks, struct clt_sums *sums,
                              struct clt_ruling *rulings, size_t count);

#endif
