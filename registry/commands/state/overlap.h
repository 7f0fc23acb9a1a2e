/* Whether two sets of rows share a byte, exactly. */
#ifndef CLT_REGISTRY_COMMANDS_STATE_OVERLAP_H
#define CLT_REGISTRY_COMMANDS_STATE_OVERLAP_H

#include "observers/calls/effects.h"

struct clt_range {
    size_t from, to; /* `to` is just past the last byte */
};

static inline bool clt_ranges_overlap(struct clt_range one, struct clt_range other)
{
    return one.from < other.to && other.from < one.to;
}

static inline struct clt_range clt_rows_bounds(const struct clt_rows *rows)
{
    return (struct clt_range){rows->offset, rows->offset + rows->size};
}

static inline struct clt_rows clt_rows_of_range(struct clt_range range)
{
    size_t size = range.to - range.from;
    return (struct clt_rows){range.from, size, size, 1, 1, size, size};
}

/* Where row number `index` begins, counting through the slices. */
static inline size_t clt_rows_start(const struct clt_rows *rows, size_t index)
{
    return rows->offset + index / rows->height * rows->slice_pitch +
           index % rows->height * rows->row_pitch;
}

/* Makes rows without gaps one row. False if its rows or slices run into each other. */
bool clt_rows_simplify(struct clt_rows *rows);

/* These two take simplified rows. `*shared` gets the first run of bytes that both have. */
bool clt_rows_overlap(const struct clt_rows *one, const struct clt_rows *other,
                      struct clt_range *shared);

/* True only if `outer` has every byte of `inner`. */
static inline bool clt_rows_cover(const struct clt_rows *outer, const struct clt_rows *inner)
{
    if (outer->width != outer->size)
        return __builtin_memcmp(outer, inner, sizeof *outer) == 0;
    return outer->offset <= inner->offset && clt_rows_bounds(inner).to <= clt_rows_bounds(outer).to;
}

#endif
