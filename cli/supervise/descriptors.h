/* Lets go of the descriptors that the command inherited for the program. */
#ifndef CLT_CLI_SUPERVISE_DESCRIPTORS_H
#define CLT_CLI_SUPERVISE_DESCRIPTORS_H

#include "core/options/options.h"

/*
 * Call once the program's process exists, so that its closing a pipe is seen at the other end.
 * Keeps standard error and whatever an output names. Standard input and output become /dev/null.
 */
void clt_descriptors_release(const struct clt_options *options);

#endif
