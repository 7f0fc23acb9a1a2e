/* Runs the command's executable as the reporter of a process that has no command. */
#ifndef CLT_CORE_CHANNEL_SPAWN_H
#define CLT_CORE_CHANNEL_SPAWN_H

#include "core/channel/message.h"

bool clt_reporter_is_installed(void);

/*
 * Runs `cltrack --reporter` on `request`, and returns its reply once it has ended. `ledger` is
 * above the standard descriptors. The program gets no SIGCHLD, has no child to wait for, runs no
 * fork handler, and needs no free descriptor.
 */
int64_t clt_spawn_reporter(const char *options, const struct clt_request *request, int ledger);

#endif
