/* Images and their formats. */
#include <stdlib.h>

#include "core/alloc.h"
#include "wrappers/objects/buffer.h"
#include "wrappers/objects/context.h"
#include "wrappers/objects/support/command.h"
#include "wrappers/objects/support/query.h"

static cl_int read_extent(const clt_subject *image, clt_image_shape *shape)
{
    size_t *extent = shape->extent;
    extent[1] = extent[2] = 1;
    CLT_TRY(CLT_ASK(image, CL_IMAGE_WIDTH, &extent[0]));
    switch (shape->type) {
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
        return CLT_ASK(image, CL_IMAGE_ARRAY_SIZE, &extent[1]);
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
        CLT_TRY(CLT_ASK(image, CL_IMAGE_ARRAY_SIZE, &extent[2]));
        return CLT_ASK(image, CL_IMAGE_HEIGHT, &extent[1]);
    case CL_MEM_OBJECT_IMAGE3D:
        CLT_TRY(CLT_ASK(image, CL_IMAGE_DEPTH, &extent[2]));
        return CLT_ASK(image, CL_IMAGE_HEIGHT, &extent[1]);
    case CL_MEM_OBJECT_IMAGE2D:
        return CLT_ASK(image, CL_IMAGE_HEIGHT, &extent[1]);
    default:
        return CL_SUCCESS;
    }
}

static cl_int read_shape(clt_object object, size_t row_pitch, size_t slice_pitch,
                         clt_image_shape *shape)
{
    clt_subject image = clt_subject_of(object);
    CLT_TRY(CLT_ASK(&image, CL_MEM_TYPE, &shape->type));
    CLT_TRY(CLT_ASK(&image, CL_IMAGE_FORMAT, &shape->format));
    CLT_TRY(CLT_ASK(&image, CL_IMAGE_ELEMENT_SIZE, &shape->pixel_size));
    CLT_TRY(read_extent(&image, shape));
    shape->row_pitch = row_pitch ? row_pitch : shape->extent[0] * shape->pixel_size;
    if (shape->type == CL_MEM_OBJECT_IMAGE1D_ARRAY && slice_pitch)
        shape->row_pitch = slice_pitch;
    bool has_slices = slice_pitch && shape->extent[2] > 1;
    shape->slice_pitch = has_slices ? slice_pitch : shape->row_pitch * shape->extent[1];
    return CL_SUCCESS;
}

/* The pitches are those of the host memory. NULL on failure. */
static const clt_image_shape *learn_shape(clt_object image, size_t row_pitch, size_t slice_pitch)
{
    clt_image_shape *shape = clt_alloc(sizeof *shape);
    if (!shape)
        clt_fail_for_memory(CLT_FN_clGetImageInfo);
    else if (read_shape(image, row_pitch, slice_pitch, shape) == CL_SUCCESS)
        return clt_object_state_publish(image.generation, shape, clt_free, CLT_FN_clGetImageInfo);
    clt_free(shape);
    return NULL;
}

const clt_image_shape *clt_image_shape_of(clt_image image)
{
    clt_object object = CLT_OBJECT(image);
    if (clt_object_open(&object, CLT_FN_clGetImageInfo, CLT_INTENT_USE) != CL_SUCCESS)
        return NULL;
    const clt_image_shape *shape = clt_object_state_details(object.generation);
    return shape ? shape : learn_shape(object, 0, 0);
}

/* Checks the request, and stores the host memory of a buffer that the image shows in `*host`. */
static cl_int check_new(clt_context context, cl_mem_flags flags, const clt_image_options *options,
                        void **host)
{
    const enum clt_function function = CLT_FN_clCreateImage;
    CLT_TRY(clt_context_need_images(context, function));
    CLT_TRY(clt_validate_host(flags, *host, function));
    if (!options)
        return clt_fail(CL_INVALID_IMAGE_DESCRIPTOR, function,
                        "the options, with its size, are NULL");
    CLT_TRY(CLT_VALIDATE_SIZE(options, function));
    bool has_buffer = !clt_is_empty(options->buffer.id, options->buffer.generation);
    if (has_buffer) {
        struct clt_memory buffer;
        CLT_TRY(clt_memory_open(&buffer, CLT_OBJECT(options->buffer), function));
        *host = *host ? *host : buffer.host;
    }
    if (has_buffer ||
        (options->type != CL_MEM_OBJECT_IMAGE2D && options->type != CL_MEM_OBJECT_IMAGE3D))
        return clt_context_need(context.generation, (clt_cl_version){1, 2}, function);
    return CL_SUCCESS;
}

static clt_object create(clt_context context, cl_mem_flags flags, const cl_image_format *format,
                         const cl_image_desc *desc, void *pixels)
{
    const struct clt_context_facts *facts = clt_context_open(context, CLT_FN_clCreateImage);
    enum clt_function function = CLT_FN_clCreateImage;
    cl_int status;
    cl_mem handle;
    if (clt_cl_version_at_least(facts->promised, 1, 2)) {
        handle = clCreateImage(context.id, flags, format, desc, pixels, &status);
    } else if (desc->image_type == CL_MEM_OBJECT_IMAGE2D) {
        function = CLT_FN_clCreateImage2D;
        handle = clCreateImage2D(context.id, flags, format, desc->image_width, desc->image_height,
                                 desc->image_row_pitch, pixels, &status);
    } else {
        function = CLT_FN_clCreateImage3D;
        handle = clCreateImage3D(context.id, flags, format, desc->image_width, desc->image_height,
                                 desc->image_depth, desc->image_row_pitch, desc->image_slice_pitch,
                                 pixels, &status);
    }
    if (status != CL_IMAGE_FORMAT_NOT_SUPPORTED)
        return clt_own(CLT_IMAGE, handle, status, function);
    clt_fail_quietly(status, function,
                     "channel order %#x with data type %#x is not among clt_context_image_formats",
                     format->image_channel_order, format->image_channel_data_type);
    return clt_failed();
}

clt_image clt_image_create(clt_context context, cl_mem_flags flags, cl_image_format format,
                           void *host, const clt_image_options *options)
{
    void *pixels = flags & CLT_HOST_POINTER_FLAGS ? host : NULL;
    if (check_new(context, flags, options, &host) != CL_SUCCESS)
        return CLT_FAILED(clt_image);
    /* The driver refuses pitches for memory that it is not given. */
    bool is_pitched = pixels || options->buffer.id;
    cl_image_desc desc = {
        .image_type = options->type,
        .image_width = options->width,
        .image_height = options->height,
        .image_depth = options->depth,
        .image_array_size = options->array_size,
        .image_row_pitch = is_pitched ? options->row_pitch : 0,
        .image_slice_pitch = is_pitched ? options->slice_pitch : 0,
        .buffer = options->buffer.id,
    };
    clt_object image = create(context, flags, &format, &desc, pixels);
    if (image.id && !learn_shape(image, options->row_pitch, options->slice_pitch))
        image = clt_keep_if(image, clt_failure_code());
    return CLT_AS(clt_image, clt_with_host(image, host, CLT_FN_clCreateImage));
}

clt_image clt_image_create_2d(clt_context context, cl_mem_flags flags, cl_image_format format,
                              size_t width, size_t height, void *host)
{
    clt_image_options options = {.type = CL_MEM_OBJECT_IMAGE2D, .width = width, .height = height};
    return clt_image_create(context, flags, format, host, &options);
}

clt_image clt_image_create_3d(clt_context context, cl_mem_flags flags, cl_image_format format,
                              size_t width, size_t height, size_t depth, void *host)
{
    clt_image_options options = {
        .type = CL_MEM_OBJECT_IMAGE3D, .width = width, .height = height, .depth = depth};
    return clt_image_create(context, flags, format, host, &options);
}

clt_image clt_image_clone_with(clt_image image, void *host)
{
    return CLT_AS(clt_image, clt_view_create(CLT_OBJECT(image), host, __func__));
}

clt_image clt_image_wrap(cl_mem id)
{
    return CLT_AS(clt_image, clt_wrap(CLT_IMAGE, id));
}

void *clt_image_host(clt_image image)
{
    struct clt_memory memory;
    return clt_memory_open(&memory, CLT_OBJECT(image), CLT_FN_clGetImageInfo) ? NULL : memory.host;
}

cl_image_format *clt_context_image_formats(clt_context context, cl_mem_flags flags,
                                           cl_mem_object_type type, size_t *count)
{
    const enum clt_function function = CLT_FN_clGetSupportedImageFormats;
    const struct clt_context_facts *facts = clt_context_open(context, function);
    cl_uint total = 0;
    if (!facts || (facts->images &&
                   clt_driver(clGetSupportedImageFormats(context.id, flags, type, 0, NULL, &total),
                              function) != CL_SUCCESS))
        return clt_array_result(NULL, 0, count);
    cl_image_format *formats = clt_array_new(total, sizeof *formats, function);
    if (formats && total &&
        clt_driver(clGetSupportedImageFormats(context.id, flags, type, total, formats, NULL),
                   function) != CL_SUCCESS) {
        free(formats);
        formats = NULL;
    }
    return clt_array_result(formats, total, count);
}
