/* The changes to a program's environment that put it under the tracker. */
#ifndef CLT_CLI_SUPERVISE_ENVIRONMENT_H
#define CLT_CLI_SUPERVISE_ENVIRONMENT_H

#include "core/options/options.h"

/* A vector of envz.h, to free: NAME=VALUE sets, and NAME removes. Zeroes are no change. */
struct clt_environment {
    char *entries;
    size_t size;
};

/* A NULL value removes the variable. The last change to a name wins. */
void clt_environment_set(struct clt_environment *environment, const char *name, const char *value);

/* Makes the changes in this process, which then uses the entries' memory. */
void clt_environment_apply(const struct clt_environment *environment);

enum clt_way {
    CLT_WAY_LAYER = 1 << 0,
    CLT_WAY_STAND_IN = 1 << 1, /* the library is found under the name of the loader */
    CLT_WAY_BOTH = CLT_WAY_LAYER | CLT_WAY_STAND_IN,
};

/*
 * Adds the ways into `program`, the resolved options and the name of the command's socket. Returns
 * false, with a message, if a part of cltrack is missing.
 */
bool clt_environment_attach(struct clt_environment *environment, enum clt_way ways,
                            const struct clt_options *options, const char *channel,
                            const char *program);

#endif
