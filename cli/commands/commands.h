/* The subcommands. Each gets the arguments from its own name on, and returns the exit status. */
#ifndef CLT_CLI_COMMANDS_COMMANDS_H
#define CLT_CLI_COMMANDS_COMMANDS_H

enum clt_status {
    CLT_STATUS_OK = 0,
    CLT_STATUS_FAILED = 1,
    CLT_STATUS_USAGE = 2, /* bad usage or input */
    CLT_STATUS_FINDINGS = 23,
    CLT_STATUS_CANNOT_RUN = 126,
    CLT_STATUS_NOT_FOUND = 127,
    CLT_STATUS_SIGNAL = 128, /* plus the signal: a shell's status for a process that died of one */
};

struct clt_options;

/* `cltrack [options] PROGRAM`, once the flags are read. */
int clt_run(const struct clt_options *given, char **program);
/* The hidden mode that reports for a process without a command. */
int clt_reporter_main(int argc, char **argv);

int clt_snapshot_main(int argc, char **argv);
int clt_top_main(int argc, char **argv);
int clt_sweep_main(int argc, char **argv);
int clt_doctor_main(int argc, char **argv);
int clt_report_main(int argc, char **argv);
int clt_diff_main(int argc, char **argv);
int clt_replay_main(int argc, char **argv);
int clt_devices_main(int argc, char **argv);

#endif
