/* Walks the rows of the one that has fewer, and finds its place in the other by division. */
#include "registry/commands/state/overlap.h"

bool clt_rows_simplify(struct clt_rows *rows)
{
    size_t slice = (rows->height - 1) * rows->row_pitch + rows->width;
    if ((rows->height > 1 && rows->row_pitch < rows->width) ||
        (rows->depth > 1 && rows->slice_pitch < slice))
        return false;
    if (rows->size == rows->width * rows->height * rows->depth)
        *rows = clt_rows_of_range(clt_rows_bounds(rows));
    else if (rows->depth == 1)
        rows->slice_pitch = slice;
    if (rows->height == 1)
        rows->row_pitch = rows->width;
    return true;
}

/* The number of the first row that ends after `address`, which lies before the end of the last. */
static size_t first_row_after(const struct clt_rows *rows, size_t address)
{
    if (address < rows->offset)
        return 0;
    size_t slice = (address - rows->offset) / rows->slice_pitch;
    size_t rest = (address - rows->offset) % rows->slice_pitch;
    size_t row = rest / rows->row_pitch + (rest % rows->row_pitch >= rows->width);
    return slice * rows->height + (row < rows->height ? row : rows->height);
}

static struct clt_range row_at(const struct clt_rows *rows, size_t index)
{
    size_t start = clt_rows_start(rows, index);
    return (struct clt_range){start, start + rows->width};
}

bool clt_rows_overlap(const struct clt_rows *one, const struct clt_rows *other,
                      struct clt_range *shared)
{
    if (!clt_ranges_overlap(clt_rows_bounds(one), clt_rows_bounds(other)))
        return false;
    bool has_fewer = one->height * one->depth <= other->height * other->depth;
    const struct clt_rows *few = has_fewer ? one : other, *many = has_fewer ? other : one;
    for (size_t i = first_row_after(few, many->offset); i < few->height * few->depth; i++) {
        struct clt_range row = row_at(few, i);
        if (row.from >= clt_rows_bounds(many).to)
            break;
        struct clt_range next = row_at(many, first_row_after(many, row.from));
        if (clt_ranges_overlap(row, next)) {
            *shared = (struct clt_range){row.from > next.from ? row.from : next.from,
                                         row.to < next.to ? row.to : next.to};
            return true;
        }
    }
    return false;
}
