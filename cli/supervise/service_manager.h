/*
 * A service manager such as systemd knows the program by the pid that it started, which is the
 * command's. This translates between the two, in the environment and in notifications.
 */
#ifndef CLT_CLI_SUPERVISE_SERVICE_MANAGER_H
#define CLT_CLI_SUPERVISE_SERVICE_MANAGER_H

#include "cli/supervise/child.h"

/* Gives the program those variables, such as LISTEN_PID, that hold the command's pid. */
void clt_service_pass_variables(struct clt_child *child);

/*
 * Puts a socket in the run's `folder` in the place of the program's NOTIFY_SOCKET, and returns it.
 * Returns -1 if there is nothing to relay, or no way to.
 */
int clt_service_open_relay(struct clt_child *child, const char *folder);

/* Sends the notifications that wait on `relay` to the manager, the program's as the command's. */
void clt_service_relay(int relay, pid_t program);

#endif
