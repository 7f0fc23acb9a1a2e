/* The rules about memory, each with its words. */
#include "wrappers/intercept/failures/memory_rules.h"

void clt_describe_overrun(struct clt_line *words, size_t origin, size_t bytes, clt_kind kind,
                          size_t total)
{
    clt_line_add(words, "%zu bytes at origin %zu do not fit the %s's %zu bytes", bytes, origin,
                 clt_kind_name(kind), total);
}

cl_int clt_judge_host_pointer(struct clt_line *words, cl_mem_flags flags, const void *host)
{
    bool needs_host = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    if (needs_host == (host != NULL))
        return CL_SUCCESS;
    if (host)
        clt_line_add(words, "host memory is given without CL_MEM_USE_HOST_PTR or "
                            "CL_MEM_COPY_HOST_PTR");
    else
        clt_line_add(words, "%s needs host memory, and the pointer is NULL",
                     flags & CL_MEM_USE_HOST_PTR ? "CL_MEM_USE_HOST_PTR" : "CL_MEM_COPY_HOST_PTR");
    return CL_INVALID_HOST_PTR;
}

cl_int clt_judge_sub_buffer(struct clt_line *words, cl_buffer_region region, clt_kind kind,
                            size_t total, size_t alignment)
{
    if (kind == CLT_SUB_BUFFER) {
        clt_line_add(words, "sub-buffers do not nest: cut the region from the parent");
        return CL_INVALID_MEM_OBJECT;
    }
    if (region.size == 0) {
        clt_line_add(words, "a sub-buffer cannot have 0 bytes");
        return CL_INVALID_BUFFER_SIZE;
    }
    if (!clt_range_fits(region.origin, region.size, total)) {
        clt_describe_overrun(words, region.origin, region.size, kind, total);
        return CL_INVALID_VALUE;
    }
    if (alignment && region.origin % alignment) {
        clt_line_add(words, "origin %zu is not a multiple of %zu bytes, the devices' alignment",
                     region.origin, alignment);
        return CL_MISALIGNED_SUB_BUFFER_OFFSET;
    }
    return CL_SUCCESS;
}
