/*
 * Reads CPython's frames straight from its memory, since the caller may have released the GIL. Only
 * the thread itself changes its frames, and they keep their code objects alive.
 */
#include <string.h>

#include "core/ledger/ledger.h"
#include "core/runtime/python_layout.h"
#include "core/runtime/python_lines.h"
#include "core/runtime/runtime.h"

#define FIELD(type, object, offset) (*(type const *)((const char *)(object) + (offset)))
#define POINTER(object, offset) FIELD(const char *, object, offset)

#define NO_HASH (-1)
#define OWNED_BY_GENERATOR 1
#define OWNED_BY_INTERPRETER                                                                       \
    3 /* and above: no function's frame, but a mark on the native stack                            \
       */
#define REFERENCE_TAGS ((uintptr_t)7)

struct python {
    struct clt_runtime runtime;
    const char *(*this_thread)(void);
    const char *const *finalizing;
};

/* The content of a str or a bytes object. */
struct span {
    const uint8_t *bytes;
    size_t size;
    unsigned width; /* of a character */
    bool is_inside; /* the object, as it is in all but a subclass of str */
};

typedef uint64_t chunk __attribute__((vector_size(16)));

struct known_text {
    size_t length;
    int64_t hash; /* Python's own, of 64 bits, or NO_HASH if it has not needed one yet */
    struct span copy;
};

/*
 * An instruction, by its code object and offset. Another code object may take over that address,
 * and even those of its strings, so this has a copy of all that the frame was made from.
 */
struct known {
    struct clt_memo_key key;
    struct clt_ledger_frame frame;
    int first_line;
    clt_ref file; /* blob */
    size_t lines_size, lines_used, image_size;
    struct known_text name_text, file_text;
    /*
     * An image of the part of the line table that was used, then the name and the file. The image
     * is whole chunks, so it may begin in the size and the hash that come before the table.
     */
    _Alignas(chunk) uint8_t bytes[];
};

/* One reading of a thread's frames. */
struct reading {
    const struct python *python;
    const char *thread;
    /* The latest string that was found to name this file. Callers often share it. */
    const char *file_text;
    clt_ref file;
};

/*
 * The thread that shuts Python down frees the states of the others, and from 3.13 on the names in
 * their code, though not their frames. So what was read from those is followed only if that had
 * still not begun afterwards.
 */
static CLT_ALWAYS_INLINE bool is_intact(struct reading reading)
{
    clt_order_loads();
    const char *finalizing = clt_load_ordered(*reading.python->finalizing);
    return clt_likely(!finalizing) || finalizing == reading.thread;
}

static CLT_ALWAYS_INLINE struct span text_span(const struct clt_python_layout *layout,
                                               const char *text)
{
    enum {
        KIND = 7,
        COMPACT = 8,
        ASCII = 16
    };
    unsigned state = FIELD(uint32_t, text, 32 + layout->header_extra) >> layout->text.kind_bit;
    const char *bytes = clt_unlikely(!(state & COMPACT)) ? POINTER(text, layout->text.compact_size)
                        : state & ASCII                  ? text + layout->text.ascii_size
                                                         : text + layout->text.compact_size;
    size_t length = FIELD(size_t, text, 16 + layout->header_extra);
    return (struct span){(const uint8_t *)bytes, length * (state & KIND), state & KIND,
                         state & COMPACT};
}

static CLT_ALWAYS_INLINE struct span bytes_span(const struct clt_python_layout *layout,
                                                const char *bytes)
{
    return (struct span){(const uint8_t *)bytes + 32 + layout->header_extra,
                         FIELD(size_t, bytes, 16 + layout->header_extra), 1, true};
}

/* Python keeps a byte of a path that is no UTF-8 as a surrogate from U+DC80 on. */
static void encode(struct clt_name *name, struct span text)
{
    name->length = 0;
    for (size_t at = 0; at < text.size && name->length < sizeof name->bytes; at += text.width) {
        uint32_t character = text.width == 1   ? text.bytes[at]
                             : text.width == 2 ? FIELD(uint16_t, text.bytes, at)
                                               : FIELD(uint32_t, text.bytes, at);
        if (character >= 0xdc80 && character <= 0xdcff)
            clt_name_add_byte(name, character & 0xff);
        else
            clt_name_add_character(name, character);
    }
}

static CLT_ALWAYS_INLINE int64_t text_hash(const struct clt_python_layout *layout, const char *text)
{
    return clt_load(FIELD(int64_t, text, 24 + layout->header_extra));
}

static struct known_text copy_text(const struct clt_python_layout *layout, const char *text,
                                   struct span span, uint8_t *room)
{
    span.bytes = memcpy(room, span.bytes, span.size);
    return (struct known_text){span.size / span.width, text_hash(layout, text), span};
}

static CLT_COLD struct clt_ledger_frame learn(const struct clt_python_layout *layout,
                                              struct clt_runtime_frames *frames,
                                              struct clt_memo_key key, struct reading reading)
{
    const char *code = (const char *)key.first;
    struct span name = text_span(layout, POINTER(code, layout->code.name));
    struct span file = text_span(layout, POINTER(code, layout->code.file));
    struct span lines = bytes_span(layout, POINTER(code, layout->code.lines));
    if (!is_intact(reading))
        return (struct clt_ledger_frame){0};
    int first_line = FIELD(int, code, layout->code.first_line);
    struct clt_python_line found =
        clt_python_line_at(layout->minor, lines.bytes, lines.size, first_line, (int64_t)key.second);
    encode(&frames->function, name);
    encode(&frames->file, file);
    struct clt_ledger_frame frame = {
        .offset = found.line > 0 ? (uint64_t)found.line : 0,
        .module = clt_function_intern(CLT_LANGUAGE_PYTHON, &frames->file, &frames->function),
    };

    size_t image_size = (found.used + sizeof(chunk) - 1) & ~(sizeof(chunk) - 1);
    size_t size = sizeof(struct known) + image_size + name.size + file.size;
    struct known *known =
        frame.module ? clt_memo_add(&frames->known[CLT_LANGUAGE_PYTHON], key, size) : NULL;
    if (known) {
        *known = (struct known){
            .key = key,
            .frame = frame,
            .first_line = first_line,
            .file = ((const struct clt_ledger_module *)clt_ledger_at(frame.module))->path,
            .lines_size = lines.size,
            .lines_used = found.used,
            .image_size = image_size,
        };
        uint8_t *room = mempcpy(known->bytes, lines.bytes + found.used - image_size, image_size);
        known->name_text = copy_text(layout, POINTER(code, layout->code.name), name, room);
        known->file_text =
            copy_text(layout, POINTER(code, layout->code.file), file, room + name.size);
    }
    return frame;
}

static CLT_ALWAYS_INLINE bool is_text(const struct clt_python_layout *layout, const char *text,
                                      const struct known_text *known)
{
    if (clt_unlikely(FIELD(size_t, text, 16 + layout->header_extra) != known->length))
        return false;
    if (clt_likely(text_hash(layout, text) == known->hash) && clt_likely(known->hash != NO_HASH))
        return true;
    struct span span = text_span(layout, text);
    return span.is_inside && span.width == known->copy.width &&
           memcmp(span.bytes, known->copy.bytes, span.size) == 0;
}

/* Most are so short that a call would cost more than the comparison. */
static CLT_ALWAYS_INLINE bool has_lines(struct span lines, const struct known *known)
{
    if (clt_unlikely(lines.size != known->lines_size))
        return false;
    const uint8_t *image = lines.bytes + known->lines_used - known->image_size;
    if (clt_unlikely(known->image_size > 8 * sizeof(chunk)))
        return memcmp(image, known->bytes, known->image_size) == 0;
    chunk differences = {0, 0};
    for (size_t at = 0; at < known->image_size; at += sizeof(chunk)) {
        chunk now;
        memcpy(&now, image + at, sizeof now);
        differences |= now ^ FIELD(chunk, known->bytes, at);
    }
    return clt_likely(!(differences[0] | differences[1]));
}

static CLT_ALWAYS_INLINE bool still_holds(const struct clt_python_layout *layout,
                                          const struct known *known, const char *code,
                                          struct reading *reading)
{
    const char *file = POINTER(code, layout->code.file);
    if (clt_unlikely(file != reading->file_text) || clt_unlikely(known->file != reading->file)) {
        if (!is_text(layout, file, &known->file_text))
            return false;
        reading->file_text = file;
        reading->file = known->file;
    }
    return clt_likely(FIELD(int, code, layout->code.first_line) == known->first_line) &&
           is_text(layout, POINTER(code, layout->code.name), &known->name_text) &&
           has_lines(bytes_span(layout, POINTER(code, layout->code.lines)), known);
}

/* Another thread may replace the array of copies, and free the old one, while it is read. */
static const char *own_instructions(const struct clt_python_layout *layout, const char *frame,
                                    const char *code)
{
    size_t entry =
        sizeof(size_t) + FIELD(int32_t, frame, layout->frame.copy_index) * sizeof(void *);
    const char *copies, *instructions;
    do {
        copies = clt_load_acquire(POINTER(code, layout->code.copies));
        instructions = clt_load_acquire(POINTER(copies, entry));
    } while (copies != clt_load_acquire(POINTER(code, layout->code.copies)));
    return instructions;
}

/* In bytes. It is negative before the first instruction. */
static CLT_ALWAYS_INLINE int64_t instruction_offset(const struct clt_python_layout *layout,
                                                    const char *frame, const char *code)
{
    if (layout->minor < 11)
        return (int64_t)FIELD(int, frame, layout->frame.instruction) * (layout->minor == 9 ? 1 : 2);
    const char *start =
        layout->code.copies ? own_instructions(layout, frame, code) : code + layout->code.size;
    return POINTER(frame, layout->frame.instruction) - start;
}

/* Python's own tracebacks leave out a frame that is still in its prologue, and so do we. */
static CLT_ALWAYS_INLINE void add_frame(const struct clt_python_layout *layout,
                                        struct clt_runtime_frames *frames, const char *frame,
                                        unsigned owner, struct reading *reading)
{
    const char *code =
        (const char *)(FIELD(uintptr_t, frame, layout->frame.code) & ~REFERENCE_TAGS);
    int64_t offset = instruction_offset(layout, frame, code);
    if (layout->code.first_traceable &&
        clt_unlikely(offset < INT64_C(2) * FIELD(int, code, layout->code.first_traceable)) &&
        owner != OWNED_BY_GENERATOR)
        return;
    struct clt_memo_key key = {(uintptr_t)code, (uintptr_t)offset};
    const struct known *known = clt_memo_find(&frames->known[CLT_LANGUAGE_PYTHON], key);
    bool is_known = clt_likely(known) && still_holds(layout, known, code, reading);
    clt_runtime_frames_add(
        frames, clt_likely(is_known) ? known->frame : learn(layout, frames, key, *reading),
        CLT_ANCHOR_CALLER);
}

static CLT_ALWAYS_INLINE void read_frames(const struct clt_python_layout *layout,
                                          const struct python *python,
                                          struct clt_runtime_frames *frames)
{
    const char *thread = python->this_thread();
    struct reading reading = {.python = python, .thread = thread};
    if (!thread || !is_intact(reading))
        return;
    const char *cframe =
        layout->thread.cframe ? clt_load_acquire(POINTER(thread, layout->thread.cframe)) : NULL;
    if (!is_intact(reading))
        return;
    const char *holder = cframe && layout->minor >= 11 ? cframe : thread;
    const char *frame = clt_load_acquire(POINTER(holder, layout->thread.frame));
    if (!is_intact(reading))
        return;

    /* Past the limit, the walk goes on only to find the last frame's anchor. */
    unsigned start = frames->depth, anchored = start;
    for (; frame && anchored < frames->limit; frame = POINTER(frame, layout->frame.previous)) {
        unsigned owner = layout->frame.owner ? FIELD(uint8_t, frame, layout->frame.owner) : 0;
        uintptr_t anchor = (uintptr_t)frame;
        if (layout->minor < 12 || clt_likely(owner < OWNED_BY_INTERPRETER)) {
            if (clt_likely(frames->depth < frames->limit))
                add_frame(layout, frames, frame, owner, &reading);
            if (layout->minor >= 12 ||
                (layout->frame.is_entry && !FIELD(bool, frame, layout->frame.is_entry)))
                continue;
            anchor = cframe ? (uintptr_t)cframe : CLT_ANCHOR_INTERPRETER;
            cframe = cframe ? POINTER(cframe, layout->cframe_previous) : NULL;
        }
        if (anchored < frames->depth)
            frames->anchors[frames->depth - 1] = anchor;
        anchored = frames->depth;
    }
    if (!is_intact(reading))
        frames->depth = start;
}

/* A reader for each layout, in which its offsets are constants. */
#define READER(index)                                                                              \
    static bool read_##index(struct clt_runtime *runtime, struct clt_runtime_frames *frames)       \
    {                                                                                              \
        read_frames(&clt_python_layouts[index], (const struct python *)runtime, frames);           \
        return true;                                                                               \
    }

READER(0)
READER(1)
READER(2)
READER(3)
READER(4)
READER(5)
READER(6)
READER(7)

static bool read_unknown(struct clt_runtime *runtime, struct clt_runtime_frames *frames)
{
    (void)runtime;
    (void)frames;
    return false;
}

static void open_python(struct clt_runtime *runtime, const struct clt_exports *file)
{
    struct python *python = (struct python *)runtime;
    static const __typeof__(runtime->read) readers[] = {read_0, read_1, read_2, read_3,      read_4,
                                                        read_5, read_6, read_7, read_unknown};
    _Static_assert(sizeof readers / sizeof *readers == CLT_PYTHON_LAYOUTS + 1,
                   "one for each layout");
    runtime->read = readers[clt_python_layout_of(file, &python->finalizing)];
    runtime->interpreter = clt_export_find(file, "_PyEval_EvalFrameDefault");
    python->this_thread = (const char *(*)(void))clt_export_find(file, clt_python.symbol).address;
}

const struct clt_runtime_kind clt_python = {"PyGILState_GetThisThreadState", sizeof(struct python),
                                            open_python};
