/* Reads a call's wait list, its blocking flag and its accesses by its signature. */
#include "observers/calls/effects.h"

static cl_uint count_at(const clt_call_event *call, size_t offset)
{
    return (cl_uint)clt_load_element((const char *)call + offset, sizeof(cl_uint), 0);
}

bool clt_call_blocks(const clt_call_event *call)
{
    const struct clt_signature *signature = &clt_signatures[clt_function_of(call)];
    size_t flag = signature->offsets[CLT_MEANING_BLOCKS_FLAG];
    return flag ? count_at(call, flag) != CL_FALSE : signature->blocks;
}

struct clt_wait_list clt_call_wait_list(const clt_call_event *call)
{
    const cl_event *events = clt_argument_meaning(call, CLT_MEANING_WAITS);
    size_t count = events ? count_at(call, clt_signatures[clt_function_of(call)].wait_count) : 0;
    return (struct clt_wait_list){events, count};
}

/* A part's value, or element `index` of a part that is an array. 0 if there is none. */
static uint64_t part_at(const clt_call_event *call, unsigned part, size_t index)
{
    if (!part)
        return 0;
    const struct clt_parameter *parameter = &clt_parameters_of(call)[part - 1];
    if (parameter->extent == CLT_EXTENT_NONE)
        return clt_argument_bits(call, parameter);
    const void *elements = clt_argument_pointer(call, parameter);
    return elements ? clt_element_at(parameter, elements, index) : 0;
}

static size_t object_count(const clt_call_event *call, const struct clt_access_parts *parts)
{
    if (!parts->object)
        return 0;
    const struct clt_parameter *parameter = &clt_parameters_of(call)[parts->object - 1];
    return parameter->extent == CLT_EXTENT_NONE ? 1 : clt_argument_length(call, parameter);
}

static struct clt_access read_access(const clt_call_event *call,
                                     const struct clt_access_parts *parts, size_t index)
{
    struct clt_access access = {
        .object = (const void *)(uintptr_t)part_at(call, parts->object, index),
        .image = (const void *)(uintptr_t)part_at(call, parts->image, 0),
        .offset = part_at(call, parts->offset, 0),
        .region = {part_at(call, parts->size, index), 1, 1},
        .row_pitch = part_at(call, parts->row_pitch, 0),
        .slice_pitch = part_at(call, parts->slice_pitch, 0),
        .is_pointer = parts->is_pointer,
    };
    for (size_t i = 0; parts->region && i < 3; i++) {
        access.origin[i] = part_at(call, parts->origin, i);
        access.region[i] = part_at(call, parts->region, i);
    }
    /* In a list of objects, a size of 0 stands for all of one. */
    access.is_whole =
        !access.region[0] && clt_parameters_of(call)[parts->object - 1].extent != CLT_EXTENT_NONE;
    access.is_whole |= !parts->size && !parts->region;
    return access;
}

static bool maps_for_writing(const clt_call_event *call)
{
    uint64_t flags = clt_argument_number(call, CLT_MEANING_MAPS_FLAGS);
    return flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION);
}

bool clt_call_access(const clt_call_event *call, size_t index, struct clt_access *access)
{
    const struct clt_signature *signature = &clt_signatures[clt_function_of(call)];
    size_t reads = object_count(call, &signature->reads);
    if (index >= reads + object_count(call, &signature->writes))
        return false;
    *access = index < reads ? read_access(call, &signature->reads, index)
                            : read_access(call, &signature->writes, index - reads);
    access->is_write = index >= reads || maps_for_writing(call);
    return true;
}

/* Adds `count` times `size` to `*sum`. */
static bool advance(size_t *sum, size_t count, size_t size)
{
    size_t product;
    return !__builtin_mul_overflow(count, size, &product) &&
           !__builtin_add_overflow(*sum, product, sum);
}

bool clt_access_rows(const struct clt_access *access, size_t pixel_size, struct clt_rows *rows)
{
    *rows = (struct clt_rows){.offset = access->offset,
                              .height = access->region[1],
                              .depth = access->region[2],
                              .row_pitch = access->row_pitch,
                              .slice_pitch = access->slice_pitch};
    if (!advance(&rows->width, access->region[0], pixel_size) || !rows->width || !rows->height ||
        !rows->depth)
        return false;
    if (!rows->row_pitch)
        rows->row_pitch = rows->width;
    if (!rows->slice_pitch && !advance(&rows->slice_pitch, rows->height, rows->row_pitch))
        return false;
    rows->size = rows->width;
    return advance(&rows->offset, access->origin[0], pixel_size) &&
           advance(&rows->offset, access->origin[1], rows->row_pitch) &&
           advance(&rows->offset, access->origin[2], rows->slice_pitch) &&
           advance(&rows->size, rows->height - 1, rows->row_pitch) &&
           advance(&rows->size, rows->depth - 1, rows->slice_pitch) &&
           rows->size <= SIZE_MAX - rows->offset;
}
