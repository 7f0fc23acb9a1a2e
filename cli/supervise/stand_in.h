/*
 * Keeps the library, where it stands in for libOpenCL.so, from hiding that file's other exports.
 *
 * A vendor's own libOpenCL.so may export its extension functions, under versions of its own. For
 * such a one, the stand-in is a carrier (core/carrier.h) of the library and then the vendor's file.
 */
#ifndef CLT_CLI_SUPERVISE_STAND_IN_H
#define CLT_CLI_SUPERVISE_STAND_IN_H

/*
 * The path, to free, of the carrier for the file that `program` would get as `name`. A link of that
 * name is beside it. NULL if the library alone will do, or with a message if it must.
 */
char *clt_stand_in_for(const char *name, const char *program);

#endif
