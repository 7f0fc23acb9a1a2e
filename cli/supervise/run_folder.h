/*
 * The folder through which descendants reach the command from another user or network namespace.
 * Everyone may write to it, but its name is a secret, in a folder that only its owner can list. So
 * it is open to those who have inherited the command's environment, and to nobody else.
 */
#ifndef CLT_CLI_SUPERVISE_RUN_FOLDER_H
#define CLT_CLI_SUPERVISE_RUN_FOLDER_H

#include <stdbool.h>

/* Makes one at a time, and returns its path; or NULL, which the other functions take too. */
char *clt_run_folder_make(void);

/* Binds `socket` as `name` in it, for everyone to use. */
bool clt_run_folder_bind(const char *folder, int socket, const char *name);

/* A listening socket called `name` in it, or an abstract one if `folder` is NULL. -1 with errno. */
int clt_listen(const char *folder, const char *name);

/*
 * Puts it out of the descendants' reach, hands each regular file to `visit`, open for reading, and
 * removes everything. Frees `folder`.
 */
void clt_run_folder_remove(char *folder, void (*visit)(const char *name, int file, void *user),
                           void *user);

#endif
