/* Images. Their commands are in region.h. */
#ifndef CLTRACK_OBJECTS_IMAGE_H
#define CLTRACK_OBJECTS_IMAGE_H

#include <cltrack/objects/types.h>

CLT_BEGIN_DECLS

/* The fields are those of cl_image_desc. */
typedef struct clt_image_options {
    size_t size;
    cl_mem_object_type type; /* any but a 2D or 3D image needs OpenCL 1.2 */
    size_t width;
    size_t height;
    size_t depth;
    size_t array_size;
    size_t row_pitch; /* of the host memory or of `buffer` */
    size_t slice_pitch;
    clt_buffer buffer; /* whose bytes the image shows; it becomes the image's parent */
} clt_image_options;

/* `host` is as for clt_buffer_create. `options` is needed. */
CLT_API clt_image clt_image_create(clt_context context, cl_mem_flags flags, cl_image_format format,
                                   void *host, const clt_image_options *options);
CLT_API clt_image clt_image_create_2d(clt_context context, cl_mem_flags flags,
                                      cl_image_format format, size_t width, size_t height,
                                      void *host);
CLT_API clt_image clt_image_create_3d(clt_context context, cl_mem_flags flags,
                                      cl_image_format format, size_t width, size_t height,
                                      size_t depth, void *host);

/* A view, as clt_buffer_clone_with gives. `host` is laid out as the image's shape says. */
CLT_API clt_image clt_image_clone_with(clt_image image, void *host);

CLT_API clt_image clt_image_wrap(cl_mem id);

/* NULL if it has none, and on failure. */
CLT_API void *clt_image_host(clt_image image);

/* Later versions may add fields. */
typedef struct clt_image_shape {
    cl_mem_object_type type;
    cl_image_format format;
    size_t pixel_size;
    size_t extent[3]; /* in pixels, with an array's layers last; 1 where there is no dimension */
    /* Of its host memory: the bytes from one step of extent[1], and of extent[2], to the next. */
    size_t row_pitch;
    size_t slice_pitch;
} clt_image_shape;

/* Kept for the life of the image. NULL on failure. */
CLT_API const clt_image_shape *clt_image_shape_of(clt_image image);

CLT_END_DECLS

#endif
