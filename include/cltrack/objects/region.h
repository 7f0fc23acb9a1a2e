/* Commands on a region of up to three dimensions, in a buffer or an image. */
#ifndef CLTRACK_OBJECTS_REGION_H
#define CLTRACK_OBJECTS_REGION_H

#include <cltrack/objects/types.h>

CLT_BEGIN_DECLS

/*
 * Where a region lies. In an image, `origin` is in pixels and there are no pitches. In a buffer or
 * in host memory it is in bytes, rows and slices, and a pitch of 0 means tightly packed.
 */
typedef struct clt_place {
    size_t origin[3];
    size_t row_pitch;
    size_t slice_pitch;
} clt_place;

/*
 * A region that passes the end of its object, or of that object's own host memory, is refused on
 * every driver. When a read or write uses the object's own host memory and the host's place is all
 * zeroes, the region lies there as it does on the device.
 */
typedef struct clt_region_options {
    size_t size;
    const clt_event *wait; /* these three are as in clt_command_options */
    size_t wait_count;
    clt_event *event;
    /* The size of the region. With an image it is in pixels, and 0 means up to the edge. Without
     * one it is in bytes, rows and slices; region[0] is needed, and later 0s mean 1. */
    size_t region[3];
    clt_place source; /* for a write, in host memory; also the place of a map */
    clt_place target; /* for a read, in host memory; also the place of a fill */
    void *host;       /* by default, the object's own host memory */
    bool async;       /* a read, write or map returns at once; copies and fills always do */
} clt_region_options;

/* OpenCL 1.1. */
CLT_API cl_int clt_queue_read_rect(clt_queue queue, clt_buffer buffer,
                                   const clt_region_options *options);
CLT_API cl_int clt_queue_write_rect(clt_queue queue, clt_buffer buffer,
                                    const clt_region_options *options);
CLT_API cl_int clt_queue_copy_rect(clt_queue queue, clt_buffer source, clt_buffer target,
                                   const clt_region_options *options);

CLT_API cl_int clt_queue_read_image(clt_queue queue, clt_image image,
                                    const clt_region_options *options);
CLT_API cl_int clt_queue_write_image(clt_queue queue, clt_image image,
                                     const clt_region_options *options);
CLT_API cl_int clt_queue_copy_image(clt_queue queue, clt_image source, clt_image target,
                                    const clt_region_options *options);

/* The pixels lie tightly packed in the buffer, from the origin of its place. */
CLT_API cl_int clt_queue_copy_image_to_buffer(clt_queue queue, clt_image source, clt_buffer target,
                                              const clt_region_options *options);
CLT_API cl_int clt_queue_copy_buffer_to_image(clt_queue queue, clt_buffer source, clt_image target,
                                              const clt_region_options *options);

/* `color` is four floats, ints or uints, to suit the format. OpenCL 1.2. */
CLT_API cl_int clt_queue_fill_image(clt_queue queue, clt_image image, const void *color,
                                    const clt_region_options *options);

/* Returns the mapped pixels and stores their pitches in `layout`, or returns NULL. */
CLT_API void *clt_queue_map_image(clt_queue queue, clt_image image, cl_map_flags flags,
                                  clt_place *layout, const clt_region_options *options);

CLT_END_DECLS

#endif
