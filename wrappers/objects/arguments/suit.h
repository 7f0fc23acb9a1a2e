/* Whether an argument suits its parameter. What is not known to be wrong does. */
#ifndef CLT_OBJECTS_ARGUMENTS_SUIT_H
#define CLT_OBJECTS_ARGUMENTS_SUIT_H

#include "wrappers/objects/arguments/parameters.h"

/* The parameter that an argument is for. */
struct clt_destination {
    clt_kernel kernel;
    const char *name; /* the kernel's */
    cl_uint index;
    const struct clt_declaration *declaration; /* empty past the last parameter */
    bool converts;
};

/* "argument 1 (float by) of 'scale'" */
struct clt_destination_text {
    char text[400];
};

struct clt_destination_text clt_destination_text(const struct clt_destination *to);

/* Each of these fails with a message that names the parameter and what it was given. */

cl_int clt_suit_object(const struct clt_destination *to, clt_kind kind);
cl_int clt_suit_local(const struct clt_destination *to);
cl_int clt_suit_pointer(const struct clt_destination *to, const void *pointer);

/* A number, a raw handle, or other bytes. It may point `*argument` at a conversion in `*room`. */
cl_int clt_suit_value(const struct clt_destination *to, clt_arg *argument, uint64_t *room);

#endif
