/* Walks the packets of a stream file, to find where it begins and how much of it is whole. */
#include "trace/replay/packets.h"

#include <limits.h>
#include <stddef.h>
#include <sys/stat.h>
#include <unistd.h>

#define CTF_MAGIC 0xc1fc1fc1

/* LTTng-UST's packet header and context, in this machine's byte order. Sizes are in bits. */
struct __attribute__((packed)) header {
    uint32_t magic;
    uint8_t uuid[16];
    uint32_t stream_id;
    uint64_t stream_instance_id;
    uint64_t timestamp_begin;
    uint64_t timestamp_end;
    uint64_t content_size;
    uint64_t packet_size;
    uint64_t packet_seq_num;
    uint64_t events_discarded;
    uint32_t cpu_id;
};

static bool read_header(int file, off_t offset, struct header *header)
{
    return pread(file, header, sizeof *header, offset) == sizeof *header &&
           header->magic == CTF_MAGIC && header->content_size >= sizeof *header * CHAR_BIT &&
           header->content_size <= header->packet_size && header->packet_size % CHAR_BIT == 0;
}

struct clt_packets clt_packets_scan(int file)
{
    struct clt_packets packets = {0};
    struct stat status;
    struct header header;
    if (fstat(file, &status) != 0)
        return packets;
    if (status.st_size >= (off_t)sizeof header && !read_header(file, 0, &header))
        return (struct clt_packets){.has_events = true};

    while (packets.readable == packets.whole && read_header(file, packets.whole, &header)) {
        if (!packets.has_events)
            packets.begin = header.timestamp_begin;
        packets.has_events |= header.content_size > sizeof header * CHAR_BIT;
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
    return pwrite(copy, &header, sizeof header, packets->whole) == sizeof header;
}
