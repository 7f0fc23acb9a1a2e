/* Commands on a run of bytes. Each has one body for buffers and SVM. */
#include "wrappers/intercept/failures/memory_rules.h"
#include "wrappers/objects/commands/mapping.h"
#include "wrappers/objects/commands/marker.h"
#include "wrappers/objects/context.h"
#include "wrappers/objects/support/command.h"

#define PATTERN_MAX 128

static const clt_transfer_options defaults;

struct transfer {
    struct clt_command command;
    const clt_transfer_options *options;
    struct clt_memory memory; /* for a copy, the source */
    size_t bytes;
};

static bool is_svm(clt_object memory)
{
    return memory.kind == CLT_SVM;
}

static void *svm_start(const struct transfer *transfer)
{
    return (char *)transfer->memory.object.id + transfer->options->origin;
}

static CLT_COLD cl_int fail_for_range(const struct transfer *transfer,
                                      const struct clt_memory *memory, size_t origin)
{
    char text[CLT_RULE_TEXT_SIZE];
    clt_describe_overrun(&(struct clt_line){text, sizeof text}, origin, transfer->bytes,
                         memory->object.kind, memory->size);
    return clt_fail(CL_INVALID_VALUE, transfer->command.function, "%s", text);
}

static cl_int check_range(const struct transfer *transfer, const struct clt_memory *memory,
                          size_t origin)
{
    return clt_range_fits(origin, transfer->bytes, memory->size)
               ? CL_SUCCESS
               : fail_for_range(transfer, memory, origin);
}

static cl_int open_memory(struct transfer *transfer, clt_queue queue, enum clt_function function,
                          clt_object object, const clt_transfer_options *options)
{
    transfer->options = options = options ? options : &defaults;
    CLT_TRY(CLT_COMMAND_BEGIN(&transfer->command, queue, function, options));
    CLT_TRY(clt_command_use(&transfer->command, &transfer->memory, object));
    return is_svm(object) ? clt_command_need(&transfer->command, 2, 0) : CL_SUCCESS;
}

static cl_int begin(struct transfer *transfer, clt_queue queue, enum clt_function function,
                    clt_object object, const clt_transfer_options *options)
{
    CLT_TRY(open_memory(transfer, queue, function, object, options));
    options = transfer->options;
    size_t size = transfer->memory.size;
    size_t rest = options->origin < size ? size - options->origin : 0;
    transfer->bytes = options->bytes ? options->bytes : rest;
    return check_range(transfer, &transfer->memory, options->origin);
}

static cl_int enqueue_move_at(struct transfer *transfer, void *host, bool writes)
{
    struct clt_command *command = &transfer->command;
    size_t origin = transfer->options->origin;
    command->blocks = !transfer->options->async;
    cl_int status;
    if (is_svm(transfer->memory.object))
        status = clEnqueueSVMMemcpy(
            command->queue.id, command->blocks, writes ? svm_start(transfer) : host,
            writes ? host : svm_start(transfer), transfer->bytes, CLT_EVENTS_OF(command));
    else if (writes)
        status =
            clEnqueueWriteBuffer(command->queue.id, transfer->memory.object.id, command->blocks,
                                 origin, transfer->bytes, host, CLT_EVENTS_OF(command));
    else
        status = clEnqueueReadBuffer(command->queue.id, transfer->memory.object.id, command->blocks,
                                     origin, transfer->bytes, host, CLT_EVENTS_OF(command));
    return clt_driver(status, command->function);
}

static cl_int enqueue_move(struct transfer *transfer, bool writes)
{
    void *host = transfer->options->host;
    if (!host && !transfer->memory.host)
        return clt_command_lacks_host(&transfer->command, &transfer->memory);
    return enqueue_move_at(
        transfer, host ? host : (char *)transfer->memory.host + transfer->options->origin, writes);
}

static cl_int enqueue_exactly(struct transfer *transfer, void *host, size_t bytes, bool writes)
{
    struct clt_command *command = &transfer->command;
    clt_kind kind = transfer->memory.object.kind;
    if (kind != CLT_BUFFER && kind != CLT_SVM)
        return clt_fail(CL_INVALID_MEM_OBJECT, command->function,
                        "the %s is neither a buffer nor SVM", clt_kind_name(kind));
    transfer->bytes = bytes;
    if (!bytes && transfer->options->origin <= transfer->memory.size)
        return clt_enqueue_nothing(command, !transfer->options->async);
    CLT_TRY(check_range(transfer, &transfer->memory, transfer->options->origin));
    return host ? enqueue_move_at(transfer, host, writes)
                : clt_fail(CL_INVALID_VALUE, command->function, "the host pointer is NULL");
}

static cl_int move_exactly(clt_queue queue, clt_object memory, void *host, size_t bytes,
                           bool writes, const clt_transfer_options *options)
{
    enum clt_function function = is_svm(memory) ? CLT_FN_clEnqueueSVMMemcpy
                                 : writes       ? CLT_FN_clEnqueueWriteBuffer
                                                : CLT_FN_clEnqueueReadBuffer;
    struct transfer transfer;
    cl_int status = open_memory(&transfer, queue, function, memory, options);
    return clt_command_end_writing(
        &transfer.command, status ? status : enqueue_exactly(&transfer, host, bytes, writes),
        writes ? memory : (clt_object){0});
}

static cl_int read_bytes(clt_queue queue, enum clt_function function, clt_object source,
                         const clt_transfer_options *options)
{
    struct transfer transfer;
    cl_int status = begin(&transfer, queue, function, source, options);
    return clt_command_end(&transfer.command, status ? status : enqueue_move(&transfer, false));
}

static cl_int write_bytes(clt_queue queue, enum clt_function function, clt_object target,
                          const clt_transfer_options *options)
{
    struct transfer transfer;
    cl_int status = begin(&transfer, queue, function, target, options);
    return clt_command_end_writing(&transfer.command,
                                   status ? status : enqueue_move(&transfer, true), target);
}

static cl_int enqueue_copy(struct transfer *transfer, clt_object object)
{
    struct clt_command *command = &transfer->command;
    size_t target_origin = transfer->options->target_origin;
    struct clt_memory target;
    CLT_TRY(clt_command_use(command, &target, object));
    CLT_TRY(check_range(transfer, &target, target_origin));
    cl_int status =
        is_svm(object)
            ? clEnqueueSVMMemcpy(command->queue.id, CL_FALSE, (char *)object.id + target_origin,
                                 svm_start(transfer), transfer->bytes, CLT_EVENTS_OF(command))
            : clEnqueueCopyBuffer(command->queue.id, transfer->memory.object.id, object.id,
                                  transfer->options->origin, target_origin, transfer->bytes,
                                  CLT_EVENTS_OF(command));
    return clt_driver(status, command->function);
}

static cl_int copy(clt_queue queue, enum clt_function function, clt_object source,
                   clt_object target, const clt_transfer_options *options)
{
    struct transfer transfer;
    cl_int status = begin(&transfer, queue, function, source, options);
    return clt_command_end_writing(&transfer.command,
                                   status ? status : enqueue_copy(&transfer, target), target);
}

static cl_int enqueue_fill(struct transfer *transfer, const void *pattern, size_t size)
{
    struct clt_command *command = &transfer->command;
    size_t origin = transfer->options->origin;
    CLT_TRY(clt_command_need(command, 1, 2));
    if (!pattern || size - 1 >= PATTERN_MAX || (size & (size - 1)) || origin % size ||
        transfer->bytes % size)
        return clt_fail(CL_INVALID_VALUE, command->function,
                        "a pattern needs 1, 2, 4, ... or %d bytes, which divide the origin (%zu) "
                        "and the length (%zu), and this one has %zu",
                        PATTERN_MAX, origin, transfer->bytes, pattern ? size : 0);
    cl_int status =
        is_svm(transfer->memory.object)
            ? clEnqueueSVMMemFill(command->queue.id, svm_start(transfer), pattern, size,
                                  transfer->bytes, CLT_EVENTS_OF(command))
            : clEnqueueFillBuffer(command->queue.id, transfer->memory.object.id, pattern, size,
                                  origin, transfer->bytes, CLT_EVENTS_OF(command));
    return clt_driver(status, command->function);
}

static cl_int fill(clt_queue queue, enum clt_function function, clt_object target,
                   const void *pattern, size_t size, const clt_transfer_options *options)
{
    struct transfer transfer;
    cl_int status = begin(&transfer, queue, function, target, options);
    return clt_command_end_writing(
        &transfer.command, status ? status : enqueue_fill(&transfer, pattern, size), target);
}

static cl_int enqueue_map(struct transfer *transfer, cl_map_flags flags, void **pointer)
{
    struct clt_command *command = &transfer->command;
    command->blocks = !transfer->options->async;
    cl_int status;
    if (is_svm(transfer->memory.object)) {
        *pointer = svm_start(transfer);
        status = clEnqueueSVMMap(command->queue.id, command->blocks, flags, *pointer,
                                 transfer->bytes, CLT_EVENTS_OF(command));
    } else {
        *pointer = clEnqueueMapBuffer(command->queue.id, transfer->memory.object.id,
                                      command->blocks, flags, transfer->options->origin,
                                      transfer->bytes, CLT_EVENTS_OF(command), &status);
    }
    CLT_TRY(clt_driver(status, command->function));
    clt_mapping_own(transfer->memory.object, *pointer);
    return CL_SUCCESS;
}

static void *map(clt_queue queue, enum clt_function function, clt_object memory, cl_map_flags flags,
                 const clt_transfer_options *options)
{
    struct transfer transfer;
    void *pointer = NULL;
    cl_int status = begin(&transfer, queue, function, memory, options);
    status = status ? status : enqueue_map(&transfer, flags, &pointer);
    return clt_command_end_mapping(&transfer.command, status, memory, flags) ? NULL : pointer;
}

cl_int clt_queue_read(clt_queue queue, clt_buffer buffer, const clt_transfer_options *options)
{
    return read_bytes(queue, CLT_FN_clEnqueueReadBuffer, CLT_OBJECT(buffer), options);
}

cl_int clt_queue_read_svm(clt_queue queue, clt_svm svm, const clt_transfer_options *options)
{
    return read_bytes(queue, CLT_FN_clEnqueueSVMMemcpy, CLT_OBJECT(svm), options);
}

cl_int clt_queue_write(clt_queue queue, clt_buffer buffer, const clt_transfer_options *options)
{
    return write_bytes(queue, CLT_FN_clEnqueueWriteBuffer, CLT_OBJECT(buffer), options);
}

cl_int clt_queue_write_svm(clt_queue queue, clt_svm svm, const clt_transfer_options *options)
{
    return write_bytes(queue, CLT_FN_clEnqueueSVMMemcpy, CLT_OBJECT(svm), options);
}

cl_int clt_queue_read_object(clt_queue queue, clt_object memory, void *host, size_t bytes,
                             const clt_transfer_options *options)
{
    return move_exactly(queue, memory, host, bytes, false, options);
}

cl_int clt_queue_write_object(clt_queue queue, clt_object memory, const void *host, size_t bytes,
                              const clt_transfer_options *options)
{
    return move_exactly(queue, memory, (void *)host, bytes, true, options);
}

cl_int clt_queue_copy(clt_queue queue, clt_buffer source, clt_buffer target,
                      const clt_transfer_options *options)
{
    return copy(queue, CLT_FN_clEnqueueCopyBuffer, CLT_OBJECT(source), CLT_OBJECT(target), options);
}

cl_int clt_queue_copy_svm(clt_queue queue, clt_svm source, clt_svm target,
                          const clt_transfer_options *options)
{
    return copy(queue, CLT_FN_clEnqueueSVMMemcpy, CLT_OBJECT(source), CLT_OBJECT(target), options);
}

cl_int clt_queue_fill(clt_queue queue, clt_buffer buffer, const void *pattern, size_t pattern_size,
                      const clt_transfer_options *options)
{
    return fill(queue, CLT_FN_clEnqueueFillBuffer, CLT_OBJECT(buffer), pattern, pattern_size,
                options);
}

cl_int clt_queue_fill_svm(clt_queue queue, clt_svm svm, const void *pattern, size_t pattern_size,
                          const clt_transfer_options *options)
{
    return fill(queue, CLT_FN_clEnqueueSVMMemFill, CLT_OBJECT(svm), pattern, pattern_size, options);
}

void *clt_queue_map(clt_queue queue, clt_buffer buffer, cl_map_flags flags,
                    const clt_transfer_options *options)
{
    return map(queue, CLT_FN_clEnqueueMapBuffer, CLT_OBJECT(buffer), flags, options);
}

void *clt_queue_map_svm(clt_queue queue, clt_svm svm, cl_map_flags flags,
                        const clt_transfer_options *options)
{
    return map(queue, CLT_FN_clEnqueueSVMMap, CLT_OBJECT(svm), flags, options);
}
