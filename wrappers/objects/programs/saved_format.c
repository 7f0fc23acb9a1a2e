/* Writes and checks saved program format 2. */
#include "wrappers/objects/programs/saved_format.h"

#include <endian.h>
#include <string.h>

#include "core/fnv.h"

#define FORMAT 2
#define ALIGNMENT 8

/* It stands at both ends, so that damage to one does not make the file pass for a bare binary. */
static const char mark[16] = {'\x89', 'c', 'l', 't', 'r', 'a', 'c', 'k',
                              ' ',    'p', 'r', 'o', 'g', 'r', 'a', 'm'};

/* Numbers are little-endian. Every later format keeps these two. */
struct header {
    char mark[sizeof mark];
    uint64_t format;
    uint64_t file_size;
};

struct trailer {
    uint64_t checksum; /* of all before it */
    char mark[sizeof mark];
};

/* At least one NUL, and as many as align the next field. */
static size_t padding_after(size_t size)
{
    return ALIGNMENT - size % ALIGNMENT;
}

void clt_field_write(FILE *stream, struct clt_field field)
{
    static const char zeroes[ALIGNMENT];
    uint64_t size = htole64(field.size);
    fwrite(&size, sizeof size, 1, stream);
    if (field.size)
        fwrite(field.data, 1, field.size, stream);
    fwrite(zeroes, 1, padding_after(field.size), stream);
}

void clt_field_write_text(FILE *stream, const char *text)
{
    clt_field_write(stream, (struct clt_field){text, text ? strlen(text) : 0});
}

static bool take_field(struct clt_field *rest, struct clt_field *field)
{
    uint64_t size;
    if (rest->size < sizeof size)
        return false;
    memcpy(&size, rest->data, sizeof size);
    size = le64toh(size);
    size_t room = rest->size - sizeof size;
    const char *data = rest->data + sizeof size;
    if (size >= room || padding_after(size) > room - size || data[size] != '\0')
        return false;
    *field = (struct clt_field){data, size};
    size += padding_after(size);
    *rest = (struct clt_field){data + size, room - size};
    return true;
}

FILE *clt_saved_begin(struct clt_contents *file, struct clt_field key, const char *parameters)
{
    FILE *stream = clt_contents_open(file);
    if (stream) {
        fwrite(&(struct header){0}, sizeof(struct header), 1, stream);
        clt_field_write(stream, key);
        clt_field_write_text(stream, parameters);
    }
    return stream;
}

void clt_saved_add(FILE *stream, const struct clt_saved_binary *binary)
{
    clt_field_write_text(stream, binary->device);
    clt_field_write_text(stream, binary->driver);
    clt_field_write(stream, binary->bytes);
}

static uint64_t checksum_of(const struct clt_contents *file)
{
    return htole64(clt_fnv(CLT_FNV_START, file->data, file->size - sizeof(struct trailer)));
}

bool clt_saved_end(FILE *stream, struct clt_contents *file)
{
    struct trailer trailer = {0};
    fwrite(&trailer, sizeof trailer, 1, stream);
    if (!clt_contents_close(stream, file))
        return false;
    struct header header = {.format = htole64(FORMAT), .file_size = htole64(file->size)};
    memcpy(header.mark, mark, sizeof mark);
    memcpy(file->data, &header, sizeof header);
    trailer.checksum = checksum_of(file);
    memcpy(trailer.mark, mark, sizeof mark);
    memcpy(file->data + file->size - sizeof trailer, &trailer, sizeof trailer);
    return true;
}

bool clt_saved_next(struct clt_field *binaries, struct clt_saved_binary *binary)
{
    struct clt_field rest = *binaries, device, driver;
    if (!take_field(&rest, &device) || !take_field(&rest, &driver) ||
        !take_field(&rest, &binary->bytes))
        return false;
    binary->device = device.data;
    binary->driver = driver.data;
    *binaries = rest;
    return true;
}

static bool parse_fields(struct clt_field rest, struct clt_saved *saved)
{
    struct clt_field parameters;
    if (!take_field(&rest, &saved->key) || !take_field(&rest, &parameters))
        return false;
    saved->parameters = parameters.data;
    saved->binaries = rest;
    for (struct clt_saved_binary binary; clt_saved_next(&rest, &binary);)
        continue;
    return saved->binaries.size && !rest.size;
}

enum clt_saved_status clt_saved_parse(const struct clt_contents *file, struct clt_saved *saved)
{
    struct header header;
    struct trailer trailer;
    size_t size = file->size;
    bool has_start = memcmp(file->data, mark, size < sizeof mark ? size : sizeof mark) == 0;
    if (size < sizeof header + sizeof trailer)
        return has_start ? CLT_SAVED_CUT : CLT_SAVED_BARE;
    memcpy(&header, file->data, sizeof header);
    memcpy(&trailer, file->data + size - sizeof trailer, sizeof trailer);
    if (memcmp(trailer.mark, mark, sizeof mark) != 0) {
        if (!has_start)
            return CLT_SAVED_BARE;
        return size < le64toh(header.file_size) ? CLT_SAVED_CUT : CLT_SAVED_DAMAGED;
    }
    if (trailer.checksum != checksum_of(file))
        return CLT_SAVED_DAMAGED;
    if (le64toh(header.format) != FORMAT)
        return CLT_SAVED_LATER;
    struct clt_field fields = {file->data + sizeof header, size - sizeof header - sizeof trailer};
    return parse_fields(fields, saved) ? CLT_SAVED_WHOLE : CLT_SAVED_DAMAGED;
}
