/* Compares what a kernel is given with what it declares. */
#include "wrappers/objects/arguments/suit.h"

#include <cltrack/registry.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "wrappers/objects/arguments/numbers.h"
#include "wrappers/objects/context.h"

#define SET CLT_FN_clSetKernelArg
#define SET_POINTER CLT_FN_clSetKernelArgSVMPointer

struct clt_destination_text clt_destination_text(const struct clt_destination *to)
{
    struct clt_destination_text result;
    struct clt_line line = {result.text, sizeof result.text};
    clt_declaration_add(&line, to->index, to->declaration);
    clt_line_add(&line, " of '%s'", to->name);
    return result;
}

static CLT_COLD __attribute__((format(printf, 4, 5))) cl_int
refuse(const struct clt_destination *to, cl_int code, enum clt_function function,
       const char *format, ...)
{
    char given[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(given, sizeof given, format, arguments);
    va_end(arguments);
    return clt_fail(code, function, "%s cannot take %s%s", clt_destination_text(to).text, given,
                    to->declaration->is_local ? ": pass CLT_LOCAL(bytes)" : "");
}

static const char *article(const char *noun)
{
    return strchr("aeio", *noun) ? "an" : "a";
}

static bool takes_object(const struct clt_declaration *declaration, clt_kind kind)
{
    /* A typedef may hide these two. */
    if (declaration->class == CLT_ARGUMENT_SCALAR && !declaration->size)
        return kind == CLT_SAMPLER || kind == CLT_QUEUE;
    return !declaration->is_local && clt_kind_has(kind, clt_kinds_taken(declaration->class));
}

cl_int clt_suit_object(const struct clt_destination *to, clt_kind kind)
{
    const char *noun = clt_kind_name(kind);
    return takes_object(to->declaration, kind)
               ? CL_SUCCESS
               : refuse(to, CL_INVALID_ARG_VALUE, SET, "%s %s", article(noun), noun);
}

cl_int clt_suit_local(const struct clt_destination *to)
{
    return to->declaration->is_local || to->declaration->class == CLT_ARGUMENT_UNKNOWN
               ? CL_SUCCESS
               : refuse(to, CL_INVALID_ARG_VALUE, SET, "local memory");
}

cl_int clt_suit_pointer(const struct clt_destination *to, const void *pointer)
{
    const struct clt_context_facts *facts =
        clt_context_facts_at(to->kernel.generation, SET_POINTER);
    if (!facts)
        return clt_failure_code();
    cl_int code = facts->svm ? CL_INVALID_ARG_VALUE : CL_INVALID_OPERATION;
    if (!takes_object(to->declaration, CLT_BUFFER))
        return refuse(to, code, SET_POINTER, "a pointer%s",
                      to->declaration->is_local ? "" : ": pass the value itself, without &");
    if (!facts->svm || !clt_api_is_shared(CLT_CALL(SET_POINTER), pointer))
        return refuse(to, code, SET_POINTER, "a host pointer, %s: pass a buffer, without &",
                      facts->svm ? "which is in no SVM allocation" : "and no device has SVM");
    return CL_SUCCESS;
}

static cl_int refuse_value(const struct clt_destination *to, const clt_arg *argument)
{
    size_t size =
        to->declaration->class == CLT_ARGUMENT_SCALAR ? to->declaration->size : sizeof(cl_mem);
    cl_int code = argument->size == size || to->declaration->is_local ? CL_INVALID_ARG_VALUE
                                                                      : CL_INVALID_ARG_SIZE;
    if (argument->type == CLT_ARG_HANDLE)
        return refuse(to, code, SET, "a handle");
    if (argument->type == CLT_ARG_POINTER)
        return refuse(to, code, SET, "NULL");
    if (!clt_arg_is_number(argument))
        return refuse(to, code, SET, "a value of %u bytes", argument->size);
    return refuse(to, code, SET, "the %s %.20Lg", clt_number_name(argument),
                  clt_number_value(argument));
}

/* A handle may come as any bytes. The tracker judges one that is dead. */
static cl_int suit_handle(const struct clt_destination *to, const clt_arg *argument)
{
    const struct clt_declaration *declaration = to->declaration;
    const void *handle = NULL;
    if (argument->size == sizeof handle)
        memcpy(&handle, argument->value, sizeof handle);
    clt_object_info info = {.size = sizeof info};
    if (handle && clt_lookup(handle, &info) == CLT_STATE_HELD)
        return clt_suit_object(to, info.kind);
    bool may_be_handle =
        argument->type == CLT_ARG_HANDLE || !handle || info.handle || clt_has_missed_calls();
    bool is_number = declaration->class == CLT_ARGUMENT_SCALAR && declaration->size;
    return argument->size == sizeof handle && may_be_handle && !declaration->is_local && !is_number
               ? CL_SUCCESS
               : refuse_value(to, argument);
}

struct number_facts {
    const struct clt_destination *to;
    const clt_arg *argument;
};

static void explain_number(struct clt_cause *cause, const void *facts)
{
    const struct number_facts *given = facts;
    clt_line_add(&cause->line, "%s gets the bytes of the %s %.20Lg",
                 clt_destination_text(given->to).text, clt_number_name(given->argument),
                 clt_number_value(given->argument));
}

static cl_int suit_number(const struct clt_destination *to, clt_arg *argument, uint64_t *room)
{
    const struct clt_declaration *declaration = to->declaration;
    bool is_real = declaration->number == CLT_NUMBER_REAL;
    bool is_same_size = argument->size == declaration->size;
    /* A cl_half is a ushort. */
    if (is_real && is_same_size && argument->size == sizeof(cl_half) &&
        argument->type == CLT_ARG_UNSIGNED)
        return CL_SUCCESS;
    if (to->converts) {
        if (!clt_number_convert(clt_number_value(argument), declaration, room))
            return refuse(to, CL_INVALID_ARG_VALUE, SET, "the %s %.20Lg, which does not fit",
                          clt_number_name(argument), clt_number_value(argument));
        *argument = (clt_arg){room, (uint32_t)declaration->size, CLT_ARG_BYTES};
    } else if (is_same_size && is_real != (argument->type == CLT_ARG_REAL)) {
        clt_finding_report(CLT_CALL(SET),
                           &(struct clt_misuse){
                               CLT_FINDING_UNCONVERTED_NUMBER,
                               .argument = &(struct clt_argument_place){0, (int)to->index},
                               .explain = explain_number,
                               .facts = &(struct number_facts){to, argument},
                           });
    }
    return CL_SUCCESS;
}

cl_int clt_suit_value(const struct clt_destination *to, clt_arg *argument, uint64_t *room)
{
    const struct clt_declaration *declaration = to->declaration;
    bool is_number = clt_arg_is_number(argument);
    if (is_number && declaration->number)
        return suit_number(to, argument, room);
    if (declaration->class == CLT_ARGUMENT_UNKNOWN || !argument->value)
        return CL_SUCCESS;
    /* As in C, the integer 0 is a null pointer. */
    if (to->converts && declaration->class == CLT_ARGUMENT_BUFFER && is_number &&
        argument->type != CLT_ARG_REAL && clt_number_value(argument) == 0)
        *argument = (clt_arg){memset(room, 0, sizeof *room), sizeof(cl_mem), CLT_ARG_HANDLE};
    if (declaration->class != CLT_ARGUMENT_SCALAR || argument->type == CLT_ARG_HANDLE)
        return suit_handle(to, argument);
    bool differs = argument->type != CLT_ARG_BYTES || argument->size != declaration->size;
    return to->converts && declaration->size && differs ? refuse_value(to, argument) : CL_SUCCESS;
}
