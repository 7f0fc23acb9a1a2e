/* Runs the command's executable as the reporter of a process that has no command. */
#ifndef CLT_CORE_CHANNEL_SPAWN_H
#define CLT_CORE_CHANNEL_SPAWN_H

/*
 * Runs `cltrack --reporter OPTIONS` with `connection` as its descriptor, and returns when it has
 * ended or could not start. The program gets no SIGCHLD, has no child to wait for, and runs no
 * fork handler. Whether it worked shows in the reply on the connection.
 */
void clt_spawn_reporter(const char *options, int connection);

#endif
