/* Checks that regions lie inside their objects. */
#include "wrappers/objects/support/rect_math.h"

/* Wide enough for a sum of products of sizes that have each been held below PTRDIFF_MAX. */
typedef unsigned __int128 wide;

static wide offset_of(const clt_place *place, size_t x, size_t y, size_t z)
{
    return ((wide)place->origin[2] + z) * place->slice_pitch +
           ((wide)place->origin[1] + y) * place->row_pitch + place->origin[0] + x;
}

cl_int clt_rect_lay_out(struct clt_span *span, const clt_place *place, const size_t region[3],
                        size_t size, const char *what, enum clt_function function)
{
    size_t row = place->row_pitch ? place->row_pitch : region[0];
    wide rows = (wide)row * region[1];
    wide slice = place->slice_pitch ? place->slice_pitch : rows;
    if (row < region[0] || slice < rows)
        return clt_fail(CL_INVALID_VALUE, function,
                        "pitches of %zu and %zu in the %s are too small for %zu rows of %zu bytes",
                        place->row_pitch, place->slice_pitch, what, region[1], region[0]);
    wide all = slice;
    for (int i = 0; i < 3; i++)
        all |= place->origin[i] | region[i];
    span->place = *place;
    span->place.row_pitch = row;
    span->place.slice_pitch = (size_t)slice;
    span->start = (size_t)offset_of(&span->place, 0, 0, 0);
    if (all <= PTRDIFF_MAX &&
        offset_of(&span->place, region[0], region[1] - 1, region[2] - 1) <= size)
        return CL_SUCCESS;
    return clt_fail(CL_INVALID_VALUE, function,
                    "a region of %zu bytes x %zu x %zu at (%zu, %zu, %zu) passes the end of the %s",
                    region[0], region[1], region[2], place->origin[0], place->origin[1],
                    place->origin[2], what);
}

cl_int clt_rect_fit(size_t region[3], const clt_place *place, const clt_image_shape *shape,
                    enum clt_function function)
{
    const size_t *origin = place->origin;
    const size_t *extent = shape->extent;
    bool fits = true;
    for (int i = 0; i < 3; i++) {
        size_t room = origin[i] < extent[i] ? extent[i] - origin[i] : 0;
        region[i] = region[i] ? region[i] : room;
        fits &= room && region[i] <= room;
    }
    if (fits)
        return CL_SUCCESS;
    return clt_fail(
        CL_INVALID_VALUE, function,
        "%zu x %zu x %zu pixels at (%zu, %zu, %zu) do not fit an image of %zu x %zu x %zu",
        region[0], region[1], region[2], origin[0], origin[1], origin[2], extent[0], extent[1],
        extent[2]);
}

bool clt_place_is_zero(const clt_place *place)
{
    return !(place->origin[0] | place->origin[1] | place->origin[2] | place->row_pitch |
             place->slice_pitch);
}
