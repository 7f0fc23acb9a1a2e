/* The file that exec, or the dynamic linker, would take for a name. Each gives a path to free, or
 * NULL. */
#ifndef CLT_CLI_SUPPORT_FIND_FILE_H
#define CLT_CLI_SUPPORT_FIND_FILE_H

char *clt_find_program(const char *name);

/* The absolute path of the library `name` for `program`. It passes over cltrack's stand-ins. */
char *clt_find_library(const char *name, const char *program);

#endif
