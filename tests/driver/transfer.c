/* Commands that read, write, copy, fill and map buffers. */
#include "tests/driver/driver.h"

static cl_int check_range(cl_mem handle, size_t offset, size_t size)
{
    const struct object *object = object_of(handle);
    if (object->kind != CLT_BUFFER && object->kind != CLT_SUB_BUFFER)
        return CL_INVALID_MEM_OBJECT;
    bool inside = offset <= object->memory.size && size <= object->memory.size - offset;
    return inside && size > 0 ? CL_SUCCESS : CL_INVALID_VALUE;
}

static char *bytes_at(cl_mem handle, size_t offset)
{
    return memory_bytes(object_of(handle)) + offset;
}

cl_int driver_clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                  size_t offset, size_t size, void *host, EVENT_PARAMETERS)
{
    cl_int status = host ? check_range(buffer, offset, size) : CL_INVALID_VALUE;
    if (status == CL_SUCCESS)
        memmove(host, bytes_at(buffer, offset), size);
    return status;
}

cl_int driver_clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                   size_t offset, size_t size, const void *host, EVENT_PARAMETERS)
{
    cl_int status = host ? check_range(buffer, offset, size) : CL_INVALID_VALUE;
    if (status == CL_SUCCESS)
        memmove(bytes_at(buffer, offset), host, size);
    return status;
}

cl_int driver_clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                  size_t from_offset, size_t to_offset, size_t size,
                                  EVENT_PARAMETERS)
{
    cl_int status = check_range(from, from_offset, size);
    if (status == CL_SUCCESS)
        status = check_range(to, to_offset, size);
    if (status == CL_SUCCESS)
        memmove(bytes_at(to, to_offset), bytes_at(from, from_offset), size);
    return status;
}

cl_int fill_pattern(void *bytes, size_t size, const void *pattern, size_t pattern_size)
{
    if (!bytes || !pattern || pattern_size == 0 || size % pattern_size != 0)
        return CL_INVALID_VALUE;
    for (size_t offset = 0; offset < size; offset += pattern_size)
        memcpy((char *)bytes + offset, pattern, pattern_size);
    return CL_SUCCESS;
}

cl_int driver_clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                                  size_t pattern_size, size_t offset, size_t size, EVENT_PARAMETERS)
{
    cl_int status = check_range(buffer, offset, size);
    if (status != CL_SUCCESS)
        return status;
    return fill_pattern(bytes_at(buffer, offset), size, pattern, pattern_size);
}

void *driver_clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                cl_map_flags flags, size_t offset, size_t size, EVENT_PARAMETERS,
                                cl_int *errcode_ret)
{
    cl_int status = check_range(buffer, offset, size);
    if (status != CL_SUCCESS)
        return refuse(errcode_ret, status);
    mapping_add(object_of(buffer), bytes_at(buffer, offset));
    return bytes_at(buffer, offset);
}

cl_int driver_clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem memory, void *pointer,
                                      EVENT_PARAMETERS)
{
    return mapping_remove(object_of(memory), pointer);
}

static size_t row_offset(struct rectangle side, const size_t *region, size_t row, size_t slice)
{
    size_t row_pitch = side.row_pitch ? side.row_pitch : region[0];
    size_t slice_pitch = side.slice_pitch ? side.slice_pitch : row_pitch * region[1];
    return (side.origin[2] + slice) * slice_pitch + (side.origin[1] + row) * row_pitch +
           side.origin[0];
}

static bool holds_region(struct rectangle side, const size_t *region)
{
    return side.bytes && side.origin &&
           row_offset(side, region, region[1] - 1, region[2] - 1) + region[0] <= side.size;
}

cl_int copy_rectangle(struct rectangle to, struct rectangle from, const size_t *region)
{
    if (!region || region[0] * region[1] * region[2] == 0 || !holds_region(to, region) ||
        !holds_region(from, region))
        return CL_INVALID_VALUE;
    for (size_t slice = 0; slice < region[2]; slice++)
        for (size_t row = 0; row < region[1]; row++)
            memmove(to.bytes + row_offset(to, region, row, slice),
                    from.bytes + row_offset(from, region, row, slice), region[0]);
    return CL_SUCCESS;
}

static struct rectangle in_buffer(cl_mem buffer, const size_t *origin, size_t row_pitch,
                                  size_t slice_pitch)
{
    return (struct rectangle){bytes_at(buffer, 0), object_of(buffer)->memory.size, origin,
                              row_pitch, slice_pitch};
}

cl_int driver_clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                      const size_t *origin, const size_t *host_origin,
                                      const size_t *region, size_t row_pitch, size_t slice_pitch,
                                      size_t host_row_pitch, size_t host_slice_pitch, void *host,
                                      EVENT_PARAMETERS)
{
    struct rectangle to = {host, SIZE_MAX, host_origin, host_row_pitch, host_slice_pitch};
    return copy_rectangle(to, in_buffer(buffer, origin, row_pitch, slice_pitch), region);
}

cl_int driver_clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                       const size_t *origin, const size_t *host_origin,
                                       const size_t *region, size_t row_pitch, size_t slice_pitch,
                                       size_t host_row_pitch, size_t host_slice_pitch,
                                       const void *host, EVENT_PARAMETERS)
{
    struct rectangle from = {(char *)host, SIZE_MAX, host_origin, host_row_pitch, host_slice_pitch};
    return copy_rectangle(in_buffer(buffer, origin, row_pitch, slice_pitch), from, region);
}

cl_int driver_clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem from, cl_mem to,
                                      const size_t *from_origin, const size_t *to_origin,
                                      const size_t *region, size_t from_row_pitch,
                                      size_t from_slice_pitch, size_t to_row_pitch,
                                      size_t to_slice_pitch, EVENT_PARAMETERS)
{
    return copy_rectangle(in_buffer(to, to_origin, to_row_pitch, to_slice_pitch),
                          in_buffer(from, from_origin, from_row_pitch, from_slice_pitch), region);
}
