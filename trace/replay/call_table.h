/* `replay --calls`: how often each function was called, and how long it took. */
#ifndef CLT_TRACE_REPLAY_CALL_TABLE_H
#define CLT_TRACE_REPLAY_CALL_TABLE_H

void clt_call_table_start(void);

/* Prints it on standard output, the longest total first. */
void clt_call_table_print(void);

#endif
