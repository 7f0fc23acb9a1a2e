/* Live counts and bytes, their peaks, and the timeline of a traced process. */
#include "trace/replay/replay.h"

#define FIRST_SAMPLE_SECONDS 1e-3

static void raise_to(uint64_t *peak, uint64_t value)
{
    *peak = value > *peak ? value : *peak;
}

static void gain(clt_usage *usage, uint64_t bytes)
{
    raise_to(&usage->peak_count, ++usage->live_count);
    raise_to(&usage->peak_bytes, usage->live_bytes += bytes);
}

static void lose(clt_usage *usage, uint64_t bytes)
{
    usage->live_count--;
    usage->live_bytes -= bytes;
}

static void keep_higher(struct clt_sample *kept, struct clt_sample other)
{
    raise_to(&kept->objects, other.objects);
    raise_to(&kept->bytes, other.bytes);
}

/* One sample for each stretch of time, with its highest values. Stretches double as it fills. */
static void sample(struct clt_traced_process *process)
{
    struct clt_sample now = {
        .seconds = clt_process_age(process),
        .objects = HASH_CNT(hh, process->objects) - process->usage[CLT_PLATFORM].live_count -
                   process->usage[CLT_DEVICE].live_count,
        .bytes = process->usage[CLT_USAGE_OF_MEMORY].live_bytes,
    };
    if (!process->samples) {
        process->samples = clt_xcalloc(CLT_SAMPLES_MAX, sizeof *process->samples);
        process->sample_seconds = FIRST_SAMPLE_SECONDS;
    }
    struct clt_sample *samples = process->samples;
    if (process->sample_count == CLT_SAMPLES_MAX) {
        process->sample_count /= 2;
        process->sample_seconds *= 2;
        for (size_t i = 0; i < process->sample_count; i++) {
            samples[i] = samples[2 * i];
            keep_higher(&samples[i], samples[2 * i + 1]);
        }
    }
    size_t count = process->sample_count;
    if (count > 0 && now.seconds < samples[count - 1].seconds + process->sample_seconds)
        keep_higher(&samples[count - 1], now);
    else
        samples[process->sample_count++] = now;
}

void clt_usage_gain(struct clt_traced_process *process, const struct clt_traced_object *object)
{
    gain(&process->usage[object->kind], object->bytes);
    if (object->owns_memory)
        gain(&process->usage[CLT_USAGE_OF_MEMORY], object->bytes);
    sample(process);
}

/* Keeps the peak as clt_summary describes it. */
static void free_memory(struct clt_traced_process *process, const struct clt_traced_object *object)
{
    struct clt_summary *peak = &process->peak;
    clt_usage *memory = &process->usage[CLT_USAGE_OF_MEMORY];
    if (memory->live_bytes > peak->peak_bytes) {
        peak->peak_bytes = memory->live_bytes;
        peak->peak_time = clt_replay.time;
        peak->peak_epoch = ++clt_replay.epoch;
    }
    struct clt_traced_site *site = clt_site_at(object->created);
    if (site && object->epoch < peak->peak_epoch) {
        if (site->peak_epoch != peak->peak_epoch)
            site->peak_bytes = 0;
        site->peak_epoch = peak->peak_epoch;
        site->peak_bytes += object->bytes;
    }
    lose(memory, object->bytes);
}

void clt_usage_lose(struct clt_traced_process *process, const struct clt_traced_object *object)
{
    sample(process);
    lose(&process->usage[object->kind], object->bytes);
    if (object->owns_memory)
        free_memory(process, object);
}
