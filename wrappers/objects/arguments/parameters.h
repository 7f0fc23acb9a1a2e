/* What is known of a kernel's parameters. It is asked once, and kept with the kernel. */
#ifndef CLT_OBJECTS_ARGUMENTS_PARAMETERS_H
#define CLT_OBJECTS_ARGUMENTS_PARAMETERS_H

#include "wrappers/intercept/kernels/declaration.h"
#include "wrappers/objects/support/object_state.h"

struct clt_kernel_parameter {
    /* The type and size of the usual argument, which needs no check and no conversion. */
    uint32_t usual_size;
    uint32_t usual_type;
    struct clt_declaration declaration;
};

struct clt_parameters {
    const char *kernel; /* its name */
    bool may_be_starved;
    cl_uint count;
    struct clt_kernel_parameter items[];
};

CLT_COLD struct clt_parameters *clt_parameters_learn(clt_kernel kernel);

/* For a held kernel. NULL on failure. */
static CLT_ALWAYS_INLINE struct clt_parameters *clt_parameters_of_kernel(clt_kernel kernel)
{
    struct clt_parameters *parameters = clt_object_state_details(kernel.generation);
    return clt_likely(parameters) ? parameters : clt_parameters_learn(kernel);
}

/*
 * Not every driver describes the kernels of a binary, so this is stored beside one. It has a line
 * for each kernel: its name, and a tab before each declaration. Text to free(), or NULL. It sets no
 * error.
 */
char *clt_parameters_describe(clt_program program);

/* Gives a copy of such a text to a program that was made from the binary. */
void clt_parameters_restore(clt_program program, const char *text);

#endif
