/* The packet headers of stream files and of metadata, read without babeltrace2. */
#ifndef CLT_TRACE_REPLAY_PACKETS_H
#define CLT_TRACE_REPLAY_PACKETS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

struct clt_packets {
    bool has_events; /* also true of a file in a layout that is not known here */
    uint64_t begin;
    bool is_cut;
    off_t whole;    /* the bytes of the whole packets */
    off_t readable; /* those, and what there is of a last packet whose header is whole */
};

struct clt_packets clt_packets_scan(int file);

/* In a copy of the readable bytes, makes the last packet's header say that it ends there. */
bool clt_packets_close_last(int copy, const struct clt_packets *packets);

bool clt_metadata_is_ctf_2(int file);

#endif
