/* Stands in for core/channel: nothing is printed, and no report is written at exit. */
#include "core/channel/channel.h"

bool clt_channel_has_command(void)
{
    return false;
}

bool clt_channel_has_reader(void)
{
    return true;
}

void clt_channel_open(void (*print_plainly)(clt_ref finding))
{
    (void)print_plainly;
}

enum clt_announcement clt_channel_announce(clt_ref finding, bool print)
{
    (void)finding;
    (void)print;
    return CLT_ANNOUNCE_PRINTED;
}

long clt_channel_check_leaks(uint32_t epoch)
{
    (void)epoch;
    return -1;
}

long clt_channel_finish(void)
{
    return 0;
}
