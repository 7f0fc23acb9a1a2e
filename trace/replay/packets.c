/* Walks the packets of a stream file, to find where it begins and how much of it is whole. */
#include "trace/replay/packets.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define CTF_MAGIC 0xc1fc1fc1
#define METADATA_MAGIC 0x75d11d57
#define RECORD_SEPARATOR 0x1e /* comes before each piece of CTF 2's JSON */

/* Where a writer's packet header and context have these, each of 64 bits in our byte order. */
struct layout {
    size_t size;
    size_t begin;
    size_t content_bits;
    size_t packet_bits;
};

/*
 * Those of babeltrace2's sink, and of LTTng-UST. Read as the first, the second gives a content far
 * beyond CONTENT_BITS_MAX.
 */
static const struct layout layouts[] = {
    {.size = 76, .packet_bits = 36, .content_bits = 44, .begin = 52},
    {.size = 84, .begin = 32, .content_bits = 48, .packet_bits = 56},
};
#define HEADER_SIZE_MAX 84
#define CONTENT_BITS_MAX UINT32_MAX

struct header {
    const struct layout *layout;
    uint64_t begin;
    uint64_t content_size; /* in bits, as is the next */
    uint64_t packet_size;
};

static uint64_t number_at(const char *bytes, size_t offset)
{
    uint64_t number;
    memcpy(&number, bytes + offset, sizeof number);
    return number;
}

static bool read_header(int file, off_t offset, struct header *header)
{
    char bytes[HEADER_SIZE_MAX] = "";
    ssize_t size = pread(file, bytes, sizeof bytes, offset);
    if (memcmp(bytes, &(uint32_t){CTF_MAGIC}, sizeof(uint32_t)) != 0)
        return false;
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        const struct layout *layout = &layouts[i];
        *header = (struct header){layout, number_at(bytes, layout->begin),
                                  number_at(bytes, layout->content_bits),
                                  number_at(bytes, layout->packet_bits)};
        if (size >= (ssize_t)layout->size && header->content_size >= layout->size * CHAR_BIT &&
            header->content_size <= CONTENT_BITS_MAX &&
            header->content_size <= header->packet_size && header->packet_size % CHAR_BIT == 0)
            return true;
    }
    return false;
}

struct clt_packets clt_packets_scan(int file)
{
    struct clt_packets packets = {0};
    struct stat status;
    struct header header;
    if (fstat(file, &status) != 0)
        return packets;
    if (status.st_size >= HEADER_SIZE_MAX && !read_header(file, 0, &header))
        return (struct clt_packets){.has_events = true};

    while (packets.readable == packets.whole && read_header(file, packets.whole, &header)) {
        if (!packets.has_events)
            packets.begin = header.begin;
        packets.has_events |= header.content_size > header.layout->size * CHAR_BIT;
        if (header.packet_size / CHAR_BIT <= (uint64_t)(status.st_size - packets.whole))
            packets.readable = packets.whole += (off_t)(header.packet_size / CHAR_BIT);
        else
            packets.readable = status.st_size;
    }
    packets.is_cut = packets.whole != status.st_size;
    return packets;
}

bool clt_packets_close_last(int copy, const struct clt_packets *packets)
{
    struct header header;
    if (packets->readable == packets->whole)
        return true;
    if (!read_header(copy, packets->whole, &header))
        return false;
    header.packet_size = (uint64_t)(packets->readable - packets->whole) * CHAR_BIT;
    if (header.content_size > header.packet_size)
        header.content_size = header.packet_size;
    const ssize_t size = sizeof(uint64_t);
    return pwrite(copy, &header.packet_size, size,
                  packets->whole + (off_t)header.layout->packet_bits) == size &&
           pwrite(copy, &header.content_size, size,
                  packets->whole + (off_t)header.layout->content_bits) == size;
}

bool clt_metadata_is_ctf_2(int file)
{
    struct __attribute__((packed)) {
        uint32_t magic;
        uint8_t uuid_checksum_sizes_and_schemes[31];
        uint8_t major;
    } start = {0};
    return pread(file, &start, sizeof start, 0) > 0 &&
           (start.magic == METADATA_MAGIC ? start.major == 2
                                          : *(uint8_t *)&start == RECORD_SEPARATOR);
}
