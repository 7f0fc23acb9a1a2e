/* Images and the commands on them. */
#include "tests/driver/driver.h"

static size_t element_size(const cl_image_format *format)
{
    cl_channel_order order = format->image_channel_order;
    size_t channels = order == CL_RGBA || order == CL_BGRA ? 4 : order == CL_RG ? 2 : 1;
    switch (format->image_channel_data_type) {
    case CL_FLOAT:
    case CL_SIGNED_INT32:
    case CL_UNSIGNED_INT32:
        return channels * 4;
    case CL_HALF_FLOAT:
    case CL_SNORM_INT16:
    case CL_UNORM_INT16:
    case CL_SIGNED_INT16:
    case CL_UNSIGNED_INT16:
        return channels * 2;
    default:
        return channels;
    }
}

static void read_extent(const cl_image_desc *description, size_t *extent)
{
    cl_mem_object_type type = description->image_type;
    extent[0] = description->image_width;
    extent[1] = extent[2] = 1;
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        extent[1] = description->image_array_size;
    else if (type != CL_MEM_OBJECT_IMAGE1D && type != CL_MEM_OBJECT_IMAGE1D_BUFFER)
        extent[1] = description->image_height;
    if (type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        extent[2] = description->image_array_size;
    else if (type == CL_MEM_OBJECT_IMAGE3D)
        extent[2] = description->image_depth;
}

cl_mem driver_clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                            const cl_image_desc *description, void *host, cl_int *errcode_ret)
{
    if (!format)
        return refuse(errcode_ret, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    if (!description)
        return refuse(errcode_ret, CL_INVALID_IMAGE_DESCRIPTOR);
    size_t extent[3];
    read_extent(description, extent);
    if (description->image_type == CL_MEM_OBJECT_IMAGE2D &&
        (extent[0] > LONGEST_IMAGE_SIDE || extent[1] > LONGEST_IMAGE_SIDE))
        return refuse(errcode_ret, CL_INVALID_IMAGE_SIZE);
    size_t size = extent[0] * extent[1] * extent[2] * element_size(format);

    struct object *source = object_of(description->buffer);
    if (source && (object_check(source, MEMORY_KINDS, CL_INVALID_MEM_OBJECT) != CL_SUCCESS ||
                   source->memory.size < size))
        return refuse(errcode_ret, CL_INVALID_IMAGE_DESCRIPTOR);

    struct object *parent = source ? source : object_of(context);
    struct object *image = memory_create(CLT_IMAGE, parent, flags, size, host, errcode_ret);
    if (image) {
        image->memory.type = description->image_type;
        image->memory.format = *format;
        image->memory.element_size = element_size(format);
        memcpy(image->memory.extent, extent, sizeof extent);
    }
    return (cl_mem)image;
}

cl_mem driver_clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties,
                                          cl_mem_flags flags, const cl_image_format *format,
                                          const cl_image_desc *description, void *host,
                                          cl_int *errcode_ret)
{
    return driver_clCreateImage(context, flags, format, description, host, errcode_ret);
}

cl_mem driver_clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                              size_t width, size_t height, size_t row_pitch, void *host,
                              cl_int *errcode_ret)
{
    cl_image_desc description = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = width, .image_height = height};
    return driver_clCreateImage(context, flags, format, &description, host, errcode_ret);
}

cl_mem driver_clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                              size_t width, size_t height, size_t depth, size_t row_pitch,
                              size_t slice_pitch, void *host, cl_int *errcode_ret)
{
    cl_image_desc description = {.image_type = CL_MEM_OBJECT_IMAGE3D,
                                 .image_width = width,
                                 .image_height = height,
                                 .image_depth = depth};
    return driver_clCreateImage(context, flags, format, &description, host, errcode_ret);
}

cl_int driver_clGetSupportedImageFormats(cl_context context, cl_mem_flags flags,
                                         cl_mem_object_type type, cl_uint capacity,
                                         cl_image_format *found, cl_uint *count)
{
    static const cl_image_format formats[] = {
        {CL_RGBA, CL_UNORM_INT8}, {CL_RGBA, CL_FLOAT}, {CL_R, CL_UNORM_INT8}, {CL_R, CL_FLOAT}};
    for (size_t i = 0; found && i < capacity && i < COUNT_OF(formats); i++)
        found[i] = formats[i];
    if (count)
        *count = COUNT_OF(formats);
    return CL_SUCCESS;
}

cl_int driver_clGetImageInfo(cl_mem handle, cl_image_info name, size_t size, void *value,
                             size_t *size_ret)
{
    struct query query = {size, value, size_ret};
    const struct memory *image = &object_of(handle)->memory;
    if (object_of(handle)->kind != CLT_IMAGE)
        return CL_INVALID_MEM_OBJECT;
    switch (name) {
    case CL_IMAGE_FORMAT:
        return answer_bytes(query, &image->format, sizeof image->format);
    case CL_IMAGE_ELEMENT_SIZE:
        return answer_ulong(query, image->element_size);
    case CL_IMAGE_ROW_PITCH:
        return answer_ulong(query, image->element_size * image->extent[0]);
    case CL_IMAGE_SLICE_PITCH:
        return answer_ulong(query, image->extent[2] > 1 ? image->size / image->extent[2] : 0);
    case CL_IMAGE_WIDTH:
        return answer_ulong(query, image->extent[0]);
    case CL_IMAGE_HEIGHT:
        return answer_ulong(query, image->extent[1]);
    case CL_IMAGE_DEPTH:
        return answer_ulong(query, image->type == CL_MEM_OBJECT_IMAGE3D ? image->extent[2] : 0);
    case CL_IMAGE_BUFFER:
        return driver_clGetMemObjectInfo(handle, CL_MEM_ASSOCIATED_MEMOBJECT, size, value,
                                         size_ret);
    default:
        return CL_INVALID_VALUE;
    }
}

/* Copies a region of an image, counted in pixels, to or from other memory. */
static cl_int copy_pixels(cl_mem handle, const size_t *origin, const size_t *region,
                          struct rectangle other, bool into_image)
{
    struct object *object = object_of(handle);
    if (object->kind != CLT_IMAGE)
        return CL_INVALID_MEM_OBJECT;
    if (!origin || !region)
        return CL_INVALID_VALUE;
    const struct memory *image = &object->memory;
    size_t byte_origin[] = {origin[0] * image->element_size, origin[1], origin[2]};
    size_t byte_region[] = {region[0] * image->element_size, region[1], region[2]};
    size_t row_pitch = image->extent[0] * image->element_size;
    struct rectangle pixels = {memory_bytes(object), image->size, byte_origin, row_pitch,
                               row_pitch * image->extent[1]};
    return into_image ? copy_rectangle(pixels, other, byte_region)
                      : copy_rectangle(other, pixels, byte_region);
}

static const size_t corner[3];

cl_int driver_clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                 const size_t *origin, const size_t *region, size_t row_pitch,
                                 size_t slice_pitch, void *host, EVENT_PARAMETERS)
{
    struct rectangle to = {host, SIZE_MAX, corner, row_pitch, slice_pitch};
    return copy_pixels(image, origin, region, to, false);
}

cl_int driver_clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                  const size_t *origin, const size_t *region, size_t row_pitch,
                                  size_t slice_pitch, const void *host, EVENT_PARAMETERS)
{
    struct rectangle from = {(char *)host, SIZE_MAX, corner, row_pitch, slice_pitch};
    return copy_pixels(image, origin, region, from, true);
}

void *driver_clEnqueueMapImage(cl_command_queue queue, cl_mem handle, cl_bool blocking,
                               cl_map_flags flags, const size_t *origin, const size_t *region,
                               size_t *row_pitch, size_t *slice_pitch, EVENT_PARAMETERS,
                               cl_int *errcode_ret)
{
    struct object *object = object_of(handle);
    if (object->kind != CLT_IMAGE)
        return refuse(errcode_ret, CL_INVALID_MEM_OBJECT);
    if (!origin || !region || !row_pitch)
        return refuse(errcode_ret, CL_INVALID_VALUE);
    const struct memory *image = &object->memory;
    *row_pitch = image->extent[0] * image->element_size;
    if (slice_pitch)
        *slice_pitch = image->extent[2] > 1 ? *row_pitch * image->extent[1] : 0;
    size_t row = origin[2] * image->extent[1] + origin[1];
    char *pointer = memory_bytes(object) + row * *row_pitch + origin[0] * image->element_size;
    mapping_add(object, pointer);
    return pointer;
}
