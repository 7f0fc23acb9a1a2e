/* Learns a kernel's parameters from the driver, its source, or the text beside its binary. */
#include "wrappers/objects/arguments/parameters.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/alloc.h"
#include "wrappers/intercept/driver_query.h"
#include "wrappers/objects/arguments/numbers.h"
#include "wrappers/objects/support/object.h"

#define ANY_LOADER CLT_FIRST_DRIVER_SLOT

/* What follows `name` at the start of one of the lines, or "". */
static const char *find_line(const char *text, const char *name)
{
    size_t length = strlen(name);
    for (const char *line = text; line && *line; line += *line == '\n') {
        if (strncmp(line, name, length) == 0 && line[length] == '\t')
            return line + length;
        line += strcspn(line, "\n");
    }
    return "";
}

static void choose_usual(struct clt_kernel_parameter *parameter)
{
    const struct clt_declaration *declaration = &parameter->declaration;
    bool is_buffer = declaration->class == CLT_ARGUMENT_BUFFER;
    parameter->usual_type =
        is_buffer ? CLT_ARG_OBJECT + CLT_BUFFER : clt_arg_type_of(declaration->number);
    parameter->usual_size = is_buffer           ? sizeof(clt_buffer)
                            : declaration->size ? (uint32_t)declaration->size
                                                : UINT32_MAX;
}

/* For clt_free. NULL without memory. `stored` is its program's text, or NULL. */
static struct clt_parameters *gather(cl_kernel kernel, const char *name, cl_uint count,
                                     const char *stored)
{
    size_t name_size = strlen(name) + 1;
    struct clt_parameters *parameters =
        clt_alloc(sizeof *parameters + count * sizeof *parameters->items + name_size);
    if (!parameters)
        return NULL;
    parameters->kernel = memcpy(parameters->items + count, name, name_size);
    parameters->count = count;
    stored = find_line(stored, name);
    for (cl_uint i = 0; i < count; i++) {
        struct clt_kernel_parameter *parameter = &parameters->items[i];
        if (*stored == '\t') {
            size_t length = strcspn(++stored, "\t\n");
            parameter->declaration = clt_declaration_read(stored, length);
            stored += length;
        } else {
            parameter->declaration = clt_declaration_of(ANY_LOADER, kernel, i);
            parameters->may_be_starved |= clt_declaration_may_be_starved(&parameter->declaration);
        }
        choose_usual(parameter);
    }
    return parameters;
}

struct clt_parameters *clt_parameters_learn(clt_kernel kernel)
{
    cl_uint count;
    char *name = clt_info_uint(kernel, CL_KERNEL_NUM_ARGS, &count) == CL_SUCCESS
                     ? clt_info_string(kernel, CL_KERNEL_FUNCTION_NAME)
                     : NULL;
    if (!name)
        return NULL;
    clt_object_id program = clt_parent_at(kernel.generation);
    struct clt_parameters *parameters =
        gather(kernel.id, name, count, program ? clt_object_state_details(program) : NULL);
    free(name);
    if (parameters)
        return clt_object_state_publish(kernel.generation, parameters, clt_free,
                                        CLT_FN_clGetKernelInfo);
    clt_fail_for_memory(CLT_FN_clGetKernelInfo);
    return NULL;
}

static bool describe_kernel(FILE *text, cl_kernel kernel, const char *stored)
{
    struct clt_query query = {ANY_LOADER, CLT_FN_clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS};
    cl_uint count;
    if (!clt_query_value(query, &count, sizeof count))
        return false;
    query.name = CL_KERNEL_FUNCTION_NAME;
    char *name = clt_query_all(query, NULL);
    struct clt_parameters *parameters = name ? gather(kernel, name, count, stored) : NULL;
    clt_free(name);
    bool is_whole = parameters && !parameters->may_be_starved;
    if (is_whole) {
        fputs(parameters->kernel, text);
        for (cl_uint i = 0; i < parameters->count; i++)
            fprintf(text, "\t%s", parameters->items[i].declaration.text);
        fputc('\n', text);
    }
    clt_free(parameters);
    return is_whole;
}

/* The kernels that this takes are cltrack's own, and so go past the tracker. */
static bool describe_kernels(FILE *text, clt_program program)
{
    int loader = clt_slot_for_queries(ANY_LOADER);
    cl_uint count = 0;
    if (loader < 0 || CLT_NEXT(loader, clCreateKernelsInProgram)(program.id, 0, NULL, &count))
        return false;
    cl_kernel *kernels = clt_alloc((count + 1) * sizeof(cl_kernel));
    bool has_kernels = kernels && (!count || CLT_NEXT(loader, clCreateKernelsInProgram)(
                                                 program.id, count, kernels, NULL) == CL_SUCCESS);
    bool is_whole = has_kernels;
    for (cl_uint i = 0; has_kernels && i < count; i++) {
        is_whole &= describe_kernel(text, kernels[i], clt_object_state_details(program.generation));
        CLT_NEXT(loader, clReleaseKernel)(kernels[i]);
    }
    clt_free(kernels);
    return is_whole;
}

char *clt_parameters_describe(clt_program program)
{
    char *bytes = NULL;
    size_t length;
    FILE *text = open_memstream(&bytes, &length);
    if (!text)
        return NULL;
    bool is_whole = describe_kernels(text, program) && !ferror(text);
    if (fclose(text) == 0 && is_whole)
        return bytes;
    free(bytes);
    return NULL;
}

void clt_parameters_restore(clt_program program, const char *text)
{
    const enum clt_function function = CLT_FN_clCreateProgramWithBinary;
    size_t size = text ? strlen(text) + 1 : 0;
    char *copy = size ? clt_alloc(size) : NULL;
    bool is_kept = copy && clt_object_state_publish(program.generation, memcpy(copy, text, size),
                                                    clt_free, function);
    /* Its kernels then refuse what they cannot convert. */
    if (size && !is_kept)
        clt_ledger_note_gap(CLT_GAP_MEMORY);
}
