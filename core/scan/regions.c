/* Reads /proc/self/maps and /proc/self/pagemap. */
#include "core/scan/regions.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PAGEMAP_BATCH 512
#define PRESENT_OR_SWAPPED (UINT64_C(3) << 62)

static int pagemap;

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* A line is "START-END rw-p OFFSET DEVICE INODE NAME". */
static void add_line(struct clt_ranges *regions, char *line)
{
    uintptr_t start = strtoul(line, &line, 16);
    uintptr_t end = strtoul(line + 1, &line, 16);
    const char *access = ++line;
    for (int field = 0; field < 4; field++) {
        line += strcspn(line, " ");
        line += strspn(line, " ");
    }
    enum clt_region_kind kind = !*line || starts_with(line, "[anon:") ? CLT_REGION_ANONYMOUS
                                : starts_with(line, "[heap]")         ? CLT_REGION_BREAK
                                : starts_with(line, "[stack]")        ? CLT_REGION_STACK
                                                                      : CLT_REGION_FILE;
    if (access[0] != 'r' || access[3] != 'p' || (kind == CLT_REGION_FILE && access[1] != 'w'))
        return;
    struct clt_range *last = regions->count ? &regions->items[regions->count - 1] : NULL;
    /* A mapping that has grown between two reads is listed again. */
    if (last && last->end >= start && last->tag == kind)
        last->end = end;
    else
        clt_ranges_add(regions, start, end, kind);
}

struct clt_ranges clt_regions_read(void)
{
    struct clt_ranges regions = {0};
    int file = open("/proc/self/maps", O_RDONLY);
    char bytes[PATH_MAX], line[128] = {0};
    size_t length = 0;
    ssize_t size;
    while ((size = read(file, bytes, sizeof bytes)) > 0) {
        for (ssize_t at = 0; at < size; at++) {
            if (bytes[at] == '\n') {
                line[length] = '\0';
                add_line(&regions, line);
                length = 0;
            } else if (length < sizeof line - 1) {
                line[length++] = bytes[at];
            }
        }
    }
    if (size < 0 || !regions.count)
        clt_scan_end(CLT_SCAN_GAVE_UP);
    close(file);
    pagemap = open("/proc/self/pagemap", O_RDONLY);
    return regions;
}

/* Where the kernel does not tell, every page counts as used. */
static bool is_used(uintptr_t page)
{
    static uint64_t entries[PAGEMAP_BATCH];
    static uintptr_t first, count;
    if (page - first >= count) {
        first = page - page % PAGEMAP_BATCH;
        ssize_t size = pread(pagemap, entries, sizeof entries, (off_t)(first * sizeof *entries));
        count = PAGEMAP_BATCH;
        if (size != sizeof entries)
            memset(entries, 0xff, sizeof entries);
    }
    return entries[page - first] & PRESENT_OR_SWAPPED;
}

uintptr_t clt_skip_unused_pages(uintptr_t at, uintptr_t end)
{
    int bits = __builtin_ctz((unsigned)getpagesize());
    while (at < end && !is_used(at >> bits))
        at = ((at >> bits) + 1) << bits;
    return at < end ? at : end;
}
