/* Commands on regions in buffers and images. */
#include <string.h>

#include "wrappers/objects/commands/mapping.h"
#include "wrappers/objects/context.h"
#include "wrappers/objects/support/command.h"
#include "wrappers/objects/support/rect_math.h"

static const clt_region_options defaults;

/* One end of a command: an image, a buffer or, with no object, host memory. */
struct end {
    struct clt_memory memory;
    const clt_place *place;
    const clt_image_shape *shape; /* of an image */
    struct clt_span span;         /* of anything else */
};

struct rect_command {
    struct clt_command command;
    const clt_region_options *options;
    struct end source;
    struct end target;
    size_t region[3]; /* as the driver takes it */
    size_t bytes[3];  /* the same, with a width in bytes */
};

static const clt_object no_object;

static bool is_object(clt_object object)
{
    return object.kind == CLT_BUFFER || object.kind == CLT_IMAGE;
}

static cl_int open_end(struct rect_command *rect, struct end *end, clt_object object,
                       const clt_place *place)
{
    *end = (struct end){.place = place};
    if (is_object(object))
        CLT_TRY(clt_command_use(&rect->command, &end->memory, object));
    if (object.kind != CLT_IMAGE)
        return CL_SUCCESS;
    end->shape = clt_image_shape_of(CLT_AS(clt_image, object));
    if (!end->shape)
        return clt_failure_code();
    return clt_rect_fit(rect->region, place, end->shape, rect->command.function);
}

static cl_int lay_out_buffer(struct rect_command *rect, struct end *end)
{
    if (end->memory.object.kind != CLT_BUFFER)
        return CL_SUCCESS;
    return clt_rect_lay_out(&end->span, end->place, rect->bytes, end->memory.size, "buffer",
                            rect->command.function);
}

static cl_int begin(struct rect_command *rect, clt_queue queue, enum clt_function function,
                    clt_object source, clt_object target, const clt_region_options *options)
{
    rect->options = options = options ? options : &defaults;
    CLT_TRY(CLT_COMMAND_BEGIN(&rect->command, queue, function, options));
    memcpy(rect->region, options->region, sizeof rect->region);
    CLT_TRY(open_end(rect, &rect->source, source, &options->source));
    CLT_TRY(open_end(rect, &rect->target, target, &options->target));
    const clt_image_shape *shape = rect->source.shape ? rect->source.shape : rect->target.shape;
    if (!shape)
        CLT_TRY(clt_command_need(&rect->command, 1, 1));
    if (!rect->region[0])
        return clt_fail(CL_INVALID_VALUE, function,
                        "the region is empty: set `region` in the options");
    for (int i = 0; i < 3; i++)
        rect->bytes[i] = rect->region[i] = rect->region[i] ? rect->region[i] : 1;
    rect->bytes[0] *= shape ? shape->pixel_size : 1;
    CLT_TRY(lay_out_buffer(rect, &rect->source));
    return lay_out_buffer(rect, &rect->target);
}

/* Where the region lies in the object's own host memory. */
static clt_place mirror(const struct end *device)
{
    clt_place place = *device->place;
    if (device->shape) {
        place.origin[0] *= device->shape->pixel_size;
        place.row_pitch = device->shape->row_pitch;
        place.slice_pitch = device->shape->slice_pitch;
    }
    return place;
}

static cl_int lay_out_host(struct rect_command *rect, const struct end *device, struct end *host)
{
    clt_place place = *host->place;
    size_t size = PTRDIFF_MAX;
    host->memory.host = rect->options->host;
    if (!host->memory.host) {
        if (!device->memory.host)
            return clt_command_lacks_host(&rect->command, &device->memory);
        host->memory.host = device->memory.host;
        place = clt_place_is_zero(&place) ? mirror(device) : place;
        size = device->shape ? device->shape->slice_pitch * device->shape->extent[2]
                             : device->memory.size;
    }
    rect->command.blocks = !rect->options->async;
    return clt_rect_lay_out(&host->span, &place, rect->bytes, size, "host memory",
                            rect->command.function);
}

/* OpenCL steps through the layers of a 1D array by slices, and wants no slice in a flat image. */
static size_t slice_pitch_for(const clt_image_shape *shape, const clt_place *place)
{
    if (shape->type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        return place->row_pitch;
    bool is_deep =
        shape->type == CL_MEM_OBJECT_IMAGE3D || shape->type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    return is_deep ? place->slice_pitch : 0;
}

static cl_int enqueue_move(struct rect_command *rect, const struct end *device, struct end *host)
{
    struct clt_command *command = &rect->command;
    CLT_TRY(lay_out_host(rect, device, host));
    bool reads = host == &rect->target;
    cl_mem handle = device->memory.object.id;
    const clt_place *there = &device->span.place;
    const clt_place *here = &host->span.place;
    cl_int status;
    if (device->shape) {
        void *start = (char *)host->memory.host + host->span.start;
        size_t slice_pitch = slice_pitch_for(device->shape, here);
        status = reads ? clEnqueueReadImage(command->queue.id, handle, command->blocks,
                                            device->place->origin, rect->region, here->row_pitch,
                                            slice_pitch, start, CLT_EVENTS_OF(command))
                       : clEnqueueWriteImage(command->queue.id, handle, command->blocks,
                                             device->place->origin, rect->region, here->row_pitch,
                                             slice_pitch, start, CLT_EVENTS_OF(command));
    } else if (reads) {
        status = clEnqueueReadBufferRect(command->queue.id, handle, command->blocks, there->origin,
                                         here->origin, rect->region, there->row_pitch,
                                         there->slice_pitch, here->row_pitch, here->slice_pitch,
                                         host->memory.host, CLT_EVENTS_OF(command));
    } else {
        status = clEnqueueWriteBufferRect(command->queue.id, handle, command->blocks, there->origin,
                                          here->origin, rect->region, there->row_pitch,
                                          there->slice_pitch, here->row_pitch, here->slice_pitch,
                                          host->memory.host, CLT_EVENTS_OF(command));
    }
    return clt_driver(status, command->function);
}

static cl_int check_packed(const struct rect_command *rect, const struct end *buffer)
{
    const clt_place *place = &buffer->span.place;
    if (place->row_pitch == rect->bytes[0] && place->slice_pitch == rect->bytes[0] * rect->bytes[1])
        return CL_SUCCESS;
    return clt_fail(CL_INVALID_VALUE, rect->command.function,
                    "pixels lie tightly packed in the buffer: leave its pitches at 0");
}

static cl_int enqueue_copy(struct rect_command *rect)
{
    struct clt_command *command = &rect->command;
    const struct end *source = &rect->source;
    const struct end *target = &rect->target;
    cl_mem from = source->memory.object.id;
    cl_mem to = target->memory.object.id;
    cl_int status;
    if (source->shape && target->shape) {
        status = clEnqueueCopyImage(command->queue.id, from, to, source->place->origin,
                                    target->place->origin, rect->region, CLT_EVENTS_OF(command));
    } else if (source->shape) {
        CLT_TRY(check_packed(rect, target));
        status =
            clEnqueueCopyImageToBuffer(command->queue.id, from, to, source->place->origin,
                                       rect->region, target->span.start, CLT_EVENTS_OF(command));
    } else if (target->shape) {
        CLT_TRY(check_packed(rect, source));
        status =
            clEnqueueCopyBufferToImage(command->queue.id, from, to, source->span.start,
                                       target->place->origin, rect->region, CLT_EVENTS_OF(command));
    } else {
        status = clEnqueueCopyBufferRect(
            command->queue.id, from, to, source->place->origin, target->place->origin, rect->region,
            source->span.place.row_pitch, source->span.place.slice_pitch,
            target->span.place.row_pitch, target->span.place.slice_pitch, CLT_EVENTS_OF(command));
    }
    return clt_driver(status, command->function);
}

static cl_int move(clt_queue queue, enum clt_function function, clt_object source,
                   clt_object target, const clt_region_options *options)
{
    struct rect_command rect;
    cl_int status = begin(&rect, queue, function, source, target, options);
    if (status != CL_SUCCESS)
        return clt_command_end_writing(&rect.command, status, target);
    if (!is_object(target))
        status = enqueue_move(&rect, &rect.source, &rect.target);
    else if (!is_object(source))
        status = enqueue_move(&rect, &rect.target, &rect.source);
    else
        status = enqueue_copy(&rect);
    return clt_command_end_writing(&rect.command, status, target);
}

cl_int clt_queue_read_rect(clt_queue queue, clt_buffer buffer, const clt_region_options *options)
{
    return move(queue, CLT_FN_clEnqueueReadBufferRect, CLT_OBJECT(buffer), no_object, options);
}

cl_int clt_queue_write_rect(clt_queue queue, clt_buffer buffer, const clt_region_options *options)
{
    return move(queue, CLT_FN_clEnqueueWriteBufferRect, no_object, CLT_OBJECT(buffer), options);
}

cl_int clt_queue_copy_rect(clt_queue queue, clt_buffer source, clt_buffer target,
                           const clt_region_options *options)
{
    return move(queue, CLT_FN_clEnqueueCopyBufferRect, CLT_OBJECT(source), CLT_OBJECT(target),
                options);
}

cl_int clt_queue_read_image(clt_queue queue, clt_image image, const clt_region_options *options)
{
    return move(queue, CLT_FN_clEnqueueReadImage, CLT_OBJECT(image), no_object, options);
}

cl_int clt_queue_write_image(clt_queue queue, clt_image image, const clt_region_options *options)
{
    return move(queue, CLT_FN_clEnqueueWriteImage, no_object, CLT_OBJECT(image), options);
}

cl_int clt_queue_copy_image(clt_queue queue, clt_image source, clt_image target,
                            const clt_region_options *options)
{
    return move(queue, CLT_FN_clEnqueueCopyImage, CLT_OBJECT(source), CLT_OBJECT(target), options);
}

cl_int clt_queue_copy_image_to_buffer(clt_queue queue, clt_image source, clt_buffer target,
                                      const clt_region_options *options)
{
    return move(queue, CLT_FN_clEnqueueCopyImageToBuffer, CLT_OBJECT(source), CLT_OBJECT(target),
                options);
}

cl_int clt_queue_copy_buffer_to_image(clt_queue queue, clt_buffer source, clt_image target,
                                      const clt_region_options *options)
{
    return move(queue, CLT_FN_clEnqueueCopyBufferToImage, CLT_OBJECT(source), CLT_OBJECT(target),
                options);
}

static cl_int enqueue_fill(struct rect_command *rect, const void *color)
{
    struct clt_command *command = &rect->command;
    CLT_TRY(clt_command_need(command, 1, 2));
    if (!color)
        return clt_fail(CL_INVALID_VALUE, command->function, "the color is NULL");
    return clt_driver(clEnqueueFillImage(command->queue.id, rect->target.memory.object.id, color,
                                         rect->target.place->origin, rect->region,
                                         CLT_EVENTS_OF(command)),
                      command->function);
}

cl_int clt_queue_fill_image(clt_queue queue, clt_image image, const void *color,
                            const clt_region_options *options)
{
    struct rect_command rect;
    clt_object target = CLT_OBJECT(image);
    cl_int status = begin(&rect, queue, CLT_FN_clEnqueueFillImage, no_object, target, options);
    return clt_command_end_writing(&rect.command, status ? status : enqueue_fill(&rect, color),
                                   target);
}

static cl_int enqueue_map(struct rect_command *rect, cl_map_flags flags, clt_place *layout,
                          void **pointer)
{
    struct clt_command *command = &rect->command;
    const struct end *image = &rect->source;
    command->blocks = !rect->options->async;
    cl_int status;
    *pointer = clEnqueueMapImage(command->queue.id, image->memory.object.id, command->blocks, flags,
                                 image->place->origin, rect->region, &layout->row_pitch,
                                 &layout->slice_pitch, CLT_EVENTS_OF(command), &status);
    CLT_TRY(clt_driver(status, command->function));
    clt_mapping_own(image->memory.object, *pointer);
    if (image->shape->type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        *layout = (clt_place){.row_pitch = layout->slice_pitch};
    return CL_SUCCESS;
}

void *clt_queue_map_image(clt_queue queue, clt_image image, cl_map_flags flags, clt_place *layout,
                          const clt_region_options *options)
{
    struct rect_command rect;
    clt_place found = {0};
    void *pointer = NULL;
    cl_int status =
        begin(&rect, queue, CLT_FN_clEnqueueMapImage, CLT_OBJECT(image), no_object, options);
    status = status ? status : enqueue_map(&rect, flags, &found, &pointer);
    if (layout)
        *layout = found;
    return clt_command_end_mapping(&rect.command, status, CLT_OBJECT(image), flags) ? NULL
                                                                                    : pointer;
}
