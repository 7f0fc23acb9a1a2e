/*
 * A Go program that returns from main ends by a bare system call, so no exit handler marks its
 * ledger. Its status tells instead: a panic gives 2, and only a return or os.Exit(0) gives 0.
 */
#ifndef CLT_CLI_SUPERVISE_GO_EXIT_H
#define CLT_CLI_SUPERVISE_GO_EXIT_H

#include "cli/supervise/process_status.h"

struct clt_go_program {
    bool is_go; /* Go runs its main function. A C program that only holds Go code is not one */
    struct clt_process_status at_start;
};

/* Call while the process runs. */
struct clt_go_program clt_go_program_of(pid_t pid);

enum clt_go_end {
    CLT_GO_RETURNED,
    CLT_GO_ABRUPT,
    CLT_GO_UNKNOWN,
};

/* Call once it has ended. `pidfd` may be -1. */
enum clt_go_end clt_go_end_of(const struct clt_go_program *program, pid_t pid, int pidfd);

#endif
