/* Works out the parents, sizes and names of new objects. */
#include "wrappers/intercept/calls/describe_created.h"

#include <cltrack/registry.h>

#include "core/alloc.h"
#include "registry/checks/handles.h"
#include "registry/checks/repeated_build.h"
#include "registry/lifetime/command_buffer.h"
#include "registry/lifetime/create.h"
#include "wrappers/intercept/driver_query.h"
#include "wrappers/intercept/quarantine.h"

static bool is_known(const void *handle, enum clt_handle_type type)
{
    if (clt_index_says_held(handle, type))
        return true;
    clt_object_info info = {.size = sizeof info};
    clt_state state = clt_lookup(handle, &info);
    return (state == CLT_STATE_HELD || state == CLT_STATE_KEPT_ALIVE) &&
           clt_type_accepts(type, info.kind);
}

void clt_record_root(struct clt_created made, cl_platform_id platform)
{
    if (!made.handle || is_known(made.handle, clt_type_of(made.kind)))
        return;
    if (made.kind == CLT_DEVICE) {
        struct clt_query query = {made.slot, CLT_FN_clGetDeviceInfo, made.handle,
                                  CL_DEVICE_PLATFORM};
        if (!platform)
            clt_query_value(query, &platform, sizeof platform);
        clt_track_create(made.call, CLT_PLATFORM, platform, NULL, 0, 0);
        if (clt_query_system_pointers(made.slot, platform, (cl_device_id)made.handle))
            clt_track_system_pointers();
    }
    clt_track_create(made.call, made.kind, made.handle, platform, 0, 0);
}

static bool is_dead_sub_device(const void *handle)
{
    clt_object_info info = {.size = sizeof info};
    return !clt_index_says_held(handle, CLT_TYPE_DEVICE) &&
           clt_lookup(handle, &info) == CLT_STATE_DEAD && info.kind == CLT_SUB_DEVICE;
}

void clt_record_borrowed(struct clt_created made, size_t capacity, size_t size)
{
    const char *answer = made.handle;
    size_t count = (size < capacity ? size : capacity) / sizeof(void *);
    for (size_t i = 0; i < count; i++) {
        made.handle = clt_handle_in(answer + i * sizeof(void *), sizeof(void *));
        if (made.kind == CLT_PLATFORM ||
            (made.kind == CLT_DEVICE && !is_dead_sub_device(made.handle)))
            clt_record_root(made, NULL);
        else
            clt_track_borrowed(made.handle);
    }
}

void clt_record_shared(struct clt_created made, const void *parents, size_t count)
{
    const void *const *list = parents;
    clt_track_create(made.call, made.kind, made.handle, list && count ? list[0] : NULL, 0, 0);
    if (list && count > 1)
        clt_track_hold(made.handle, list + 1, count - 1);
}

void clt_record_remap(struct clt_created made, const void *source, const void *queues, size_t count,
                      size_t handle_count, const void *handles, const void *new_handles)
{
    clt_record_shared(made, queues, count);
    clt_track_remapped(made.handle, source, handle_count, handles, new_handles);
}

void clt_record_svm(struct clt_created made, cl_context context, cl_bitfield flags, size_t size)
{
    clt_track_create(made.call, made.kind, made.handle, context, size,
                     flags & CL_MEM_SVM_FINE_GRAIN_BUFFER ? 0 : CLT_COARSE_GRAINED);
}

void clt_record_context(struct clt_created made, cl_uint count, const cl_device_id *devices)
{
    clt_track_create(made.call, made.kind, made.handle, NULL, 0, 0);
    clt_track_hold(made.handle, devices, count);
}

void clt_record_context_from_type(struct clt_created made)
{
    size_t size = 0;
    struct clt_query query = {made.slot, CLT_FN_clGetContextInfo, made.handle, CL_CONTEXT_DEVICES};
    cl_device_id *devices = clt_query_all(query, &size);
    clt_record_borrowed((struct clt_created){made.call, made.slot, CLT_DEVICE, devices, 0}, size,
                        size);
    clt_free(devices);
    clt_track_create(made.call, made.kind, made.handle, NULL, 0, 0);
}

/* The driver knows every format, its vendor's too. */
static uint64_t pixel_size(unsigned slot, const void *image)
{
    size_t size = 0;
    clt_query_value((struct clt_query){slot, CLT_FN_clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE},
                    &size, sizeof size);
    return size;
}

/* The fields that an image's type does not use may hold anything. */
static uint64_t pixel_count(const cl_image_desc *image)
{
    switch (image->image_type) {
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
        return image->image_width * image->image_array_size;
    case CL_MEM_OBJECT_IMAGE2D:
        return image->image_width * image->image_height;
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
        return image->image_width * image->image_height * image->image_array_size;
    case CL_MEM_OBJECT_IMAGE3D:
        return image->image_width * image->image_height * image->image_depth;
    default:
        return image->image_width;
    }
}

void clt_record_image(struct clt_created made, cl_context context, const cl_image_desc *description)
{
    const void *parent = description && description->buffer ? (void *)description->buffer : context;
    uint64_t pixels = description ? pixel_count(description) : 0;
    clt_track_create(made.call, made.kind, made.handle, parent,
                     pixels * pixel_size(made.slot, made.handle), made.host);
}

void clt_record_plain_image(struct clt_created made, cl_context context, size_t width,
                            size_t height, size_t depth)
{
    clt_track_create(made.call, made.kind, made.handle, context,
                     width * height * depth * pixel_size(made.slot, made.handle), made.host);
}

void clt_record_image_mapping(struct clt_created made, cl_mem image, const size_t *region)
{
    uint64_t pixels = region ? region[0] * region[1] * region[2] : 0;
    clt_track_map(made.call, image, made.handle, pixels * pixel_size(made.slot, image));
}

void clt_record_import(struct clt_created made, cl_context context)
{
    size_t size = 0;
    struct clt_query query = {made.slot, CLT_FN_clGetMemObjectInfo, made.handle, CL_MEM_SIZE};
    clt_query_value(query, &size, sizeof size);
    clt_track_create(made.call, made.kind, made.handle, context, size, 0);
    clt_quarantine_watch(made.handle, true);
}

void clt_record_user_event(struct clt_created made, cl_context context)
{
    clt_track_create(made.call, made.kind, made.handle, context, 0, 0);
    clt_track_user_event(made.handle);
}

void clt_record_source(struct clt_created made, cl_context context, cl_uint count,
                       const char **strings, const size_t *lengths)
{
    clt_track_create(made.call, made.kind, made.handle, context, 0, 0);
    clt_track_source(made.handle, count, strings, lengths);
}

void clt_record_kernel(struct clt_created made, cl_program program, const char *name)
{
    clt_track_create_kernel(made.call, made.handle, program, name);
}

void clt_record_unnamed_kernel(struct clt_created made, cl_program program)
{
    char *name = clt_query_all(
        (struct clt_query){made.slot, CLT_FN_clGetKernelInfo, made.handle, CL_KERNEL_FUNCTION_NAME},
        NULL);
    clt_record_kernel(made, program, name);
    clt_free(name);
}

void clt_record_clone(struct clt_created made, cl_kernel source)
{
    clt_track_clone_kernel(made.call, made.handle, source);
}
