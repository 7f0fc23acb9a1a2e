/* What all commands share: the queue's failure, the wait list and the event. */
#ifndef CLT_OBJECTS_SUPPORT_COMMAND_H
#define CLT_OBJECTS_SUPPORT_COMMAND_H

#include "wrappers/objects/support/object.h"
#include "wrappers/objects/support/sticky_error.h"

#define CLT_FEW_EVENTS 16

/* Events as the driver takes them. */
struct clt_wait_list {
    cl_uint count;
    cl_event *handles; /* NULL when there is none */
    cl_event few[CLT_FEW_EVENTS];
};

/* Close the list even if this fails. */
cl_int clt_wait_list_open(struct clt_wait_list *list, const clt_event *events, size_t count,
                          enum clt_function function);
void clt_wait_list_close(struct clt_wait_list *list);

/*
 * Fails if one of its commands has ended in an error, and marks that command's queue. With
 * `has_failed` the driver has failed the wait too, which is the finding.
 */
cl_int clt_wait_list_check(const struct clt_wait_list *list, enum clt_function function,
                           bool has_failed);

struct clt_command {
    clt_queue queue;
    enum clt_function function;
    bool blocks;
    clt_event *result; /* where the user wants the event, or NULL */
    cl_event event;
    struct clt_wait_list wait;
};

/* The last three arguments of a clEnqueue* function. */
#define CLT_EVENTS_OF(command)                                                                     \
    (command)->wait.count, (command)->wait.handles, (command)->result ? &(command)->event : NULL

/* The start of the options of any command. */
struct clt_common_options {
    size_t size;
    const clt_event *wait;
    size_t wait_count;
    clt_event *event;
} __attribute__((may_alias));

static CLT_ALWAYS_INLINE cl_int clt_command_begin(struct clt_command *command, clt_queue queue,
                                                  enum clt_function function,
                                                  const struct clt_common_options *options,
                                                  size_t size)
{
    command->queue = queue;
    command->function = function;
    command->blocks = false;
    command->result = NULL;
    command->wait.count = 0;
    command->wait.handles = NULL;
    CLT_TRY(clt_validate_size(options, size, function));
    if (options)
        command->result = options->event;
    CLT_TRY(CLT_USE(queue, function));
    CLT_TRY(clt_sticky_error_check(queue.generation));
    if (options && options->wait_count)
        return clt_wait_list_open(&command->wait, options->wait, options->wait_count, function);
    return CL_SUCCESS;
}

/* Whatever this returns, the command must be ended. */
#define CLT_COMMAND_BEGIN(command, queue, function, options)                                       \
    clt_command_begin(command, queue, function, (const struct clt_common_options *)(options),      \
                      sizeof *(options))

cl_int clt_command_settle(struct clt_command *command, cl_int status);

/* Hands over the event or, after a failure, marks the queue. Returns the command's final status. */
static CLT_ALWAYS_INLINE cl_int clt_command_end(struct clt_command *command, cl_int status)
{
    bool has_events = command->result || command->wait.handles;
    return status == CL_SUCCESS && !has_events ? status : clt_command_settle(command, status);
}

/* The same for a command that writes `target`, which a failure marks too. */
cl_int clt_command_end_writing(struct clt_command *command, cl_int status, clt_object target);

static inline cl_int clt_command_end_mapping(struct clt_command *command, cl_int status,
                                             clt_object memory, cl_map_flags flags)
{
    return clt_command_end_writing(command, status,
                                   flags == CL_MAP_READ ? (clt_object){0} : memory);
}

/* A buffer, image or SVM allocation that a command is about to use. */
struct clt_memory {
    clt_object object; /* never a view */
    void *host;
    size_t size;
};

/* Checks a value from the user, but not its sticky error. */
cl_int clt_memory_open(struct clt_memory *memory, clt_object object, enum clt_function function);

static inline cl_int clt_command_use(const struct clt_command *command, struct clt_memory *memory,
                                     clt_object object)
{
    CLT_TRY(clt_memory_open(memory, object, command->function));
    return clt_sticky_error_check(memory->object.generation);
}

cl_int clt_command_lacks_host(const struct clt_command *command, const struct clt_memory *memory);

#endif
