/* Reads a JVM's frames through JVMTI, which a native method may use with no agent loaded. */
#include <string.h>

#include "core/ledger/ledger.h"
#include "core/runtime/jvmti.h"
#include "core/runtime/runtime.h"

/* Frames are fetched this many at a time, onto a thread's stack that may be nearly full. */
#define BATCH 48

struct java {
    struct clt_runtime runtime;
    int32_t (*created_vms)(clt_jvm **vms, int32_t most, int32_t *count);
    unsigned ledger_serial; /* it changes in a forked child, where the VM's threads are gone */
    clt_jvmti *jvmti;
    bool is_refused;
};

/* An instruction. HotSpot never reuses a method's id, even after its class is unloaded. */
struct known {
    struct clt_memo_key key;
    struct clt_ledger_frame frame;
    bool is_hidden;
};

/* Adds `size` bytes of the JVM's UTF-8, which has a pair of surrogates for a high character. */
static void encode(struct clt_name *name, const char *text, size_t size, char slash)
{
    for (const uint8_t *at = (const uint8_t *)text, *end = at + size; at < end; at++) {
        if (end - at >= 6 && at[0] == 0xed && at[1] >> 4 == 0xa && at[3] == 0xed) {
            uint32_t high = (at[1] & 15) << 6 | (at[2] & 63),
                     low = (at[4] & 15) << 6 | (at[5] & 63);
            clt_name_add_character(name, 0x10000 + (high << 10 | low));
            at += 5;
        } else {
            clt_name_add_byte(name, *at == '/' ? (uint8_t)slash : *at);
        }
    }
}

/* `type` is a signature: "Lorg/lwjgl/Sys;" gives org.lwjgl.Sys.METHOD in org/lwjgl/SOURCE. */
static clt_ref intern_method(struct clt_runtime_frames *frames, const char *type,
                             const char *method, const char *source)
{
    frames->function.length = frames->file.length = 0;
    encode(&frames->function, type + 1, strlen(type) - 2, '.');
    clt_name_add_byte(&frames->function, '.');
    encode(&frames->function, method, strlen(method), '/');
    if (source) {
        const char *package_end = strrchr(type, '/');
        encode(&frames->file, type + 1, package_end ? package_end - type : 0, '/');
        encode(&frames->file, source, strlen(source), '/');
    }
    return clt_function_intern(CLT_LANGUAGE_JAVA, &frames->file, &frames->function);
}

/*
 * What Java's own traces leave out. The signature of a hidden class, such as a lambda's, has a dot
 * and then an address that differs in each run. The JDK marks other methods with an annotation,
 * which JVMTI does not show.
 */
static bool is_hidden(const char *type, const char *method)
{
    static const char handles[] = "Ljava/lang/invoke/";
    static const char *const marked[][2] = {
        {"Ljava/lang/Thread;", "runWith"},
        {"Ljava/lang/VirtualThread$VThreadContinuation$1;", "run"},
        {"Ljdk/internal/reflect/DirectConstructorHandleAccessor;", "invokeImpl"},
        {"Ljdk/internal/reflect/DirectMethodHandleAccessor;", "invokeImpl"},
        {"Ljdk/internal/vm/Continuation;", "enter"},
        {"Ljdk/internal/vm/Continuation;", "enter0"},
    };
    for (size_t i = 0; i < sizeof marked / sizeof *marked; i++)
        if (strcmp(type, marked[i][0]) == 0 && strcmp(method, marked[i][1]) == 0)
            return true;
    return strchr(type, '.') ||
           (strncmp(type, handles, strlen(handles)) == 0 && strstr(type, "$Holder;"));
}

/* The entries are in no order. 0 in a native method, and without debug information. */
static uint64_t line_of(clt_jvmti *jvmti, struct clt_jvmti_frame frame)
{
    struct clt_jvmti_line *lines, best = {-1, 0};
    int32_t count;
    if ((*jvmti)->get_line_number_table(jvmti, frame.method, &count, &lines) != 0)
        return 0;
    for (int32_t i = 0; i < count && best.start != frame.location; i++)
        if (lines[i].start <= frame.location && lines[i].start >= best.start)
            best = lines[i];
    (*jvmti)->deallocate(jvmti, lines);
    return (uint64_t)best.line;
}

/* The VM refuses these calls only once it is shutting down. The frame is then left out. */
static CLT_COLD struct known learn(clt_jvmti *jvmti, clt_jni *jni,
                                   struct clt_runtime_frames *frames, struct clt_jvmti_frame frame)
{
    struct known known = {{(uintptr_t)frame.method, (uintptr_t)frame.location}, .is_hidden = true};
    void *type;
    if ((*jvmti)->get_method_declaring_class(jvmti, frame.method, &type) != 0)
        return known;
    char *signature = NULL, *method = NULL, *source = NULL;
    (*jvmti)->get_class_signature(jvmti, type, &signature, NULL);
    (*jvmti)->get_method_name(jvmti, frame.method, &method, NULL, NULL);
    (*jvmti)->get_source_file_name(jvmti, type, &source);
    (*jni)->delete_local_ref(jni, type);
    if (signature && method && !is_hidden(signature, method)) {
        known.is_hidden = false;
        known.frame.offset = line_of(jvmti, frame);
        known.frame.module = intern_method(frames, signature, method, source);
    }
    (*jvmti)->deallocate(jvmti, signature);
    (*jvmti)->deallocate(jvmti, method);
    (*jvmti)->deallocate(jvmti, source);

    struct known *kept =
        known.is_hidden || known.frame.module
            ? clt_memo_add(&frames->known[CLT_LANGUAGE_JAVA], known.key, sizeof known)
            : NULL;
    if (kept)
        *kept = known;
    return known;
}

/* Only a thread of the VM's can ask for JVMTI. A VM that is starting or ending is asked again. */
static CLT_COLD clt_jvmti *attach_jvmti(struct java *java, clt_jvm *vm)
{
    static const uint32_t capabilities[4] = {CLT_JVMTI_CAN_GET_SOURCE_FILE_NAME |
                                             CLT_JVMTI_CAN_GET_LINE_NUMBERS};
    clt_jvmti *made, *first = NULL;
    if ((*vm)->get_env(vm, (void *)&made, CLT_JVMTI_VERSION_11) != 0) {
        clt_store(java->is_refused, true);
        return NULL;
    }
    int error = (*made)->add_capabilities(made, capabilities);
    if (!error && clt_cas(java->jvmti, &first, made))
        return made;
    (*made)->dispose_environment(made);
    if (error && error != CLT_JVMTI_WRONG_PHASE)
        clt_store(java->is_refused, true);
    return first;
}

static void add_frames(clt_jvmti *jvmti, clt_jni *jni, struct clt_runtime_frames *frames)
{
    struct clt_jvmti_frame batch[BATCH];
    for (int32_t seen = 0, wanted = 0, count = 0; count == wanted && frames->depth < frames->limit;
         seen += count) {
        wanted = (int32_t)(frames->limit - frames->depth);
        wanted = wanted < BATCH ? wanted : BATCH;
        if ((*jvmti)->get_stack_trace(jvmti, NULL, seen, wanted, batch, &count) != 0)
            return;
        for (int32_t i = 0; i < count; i++) {
            struct clt_memo_key key = {(uintptr_t)batch[i].method, (uintptr_t)batch[i].location};
            const struct known *found = clt_memo_find(&frames->known[CLT_LANGUAGE_JAVA], key);
            struct known known = found ? *found : learn(jvmti, jni, frames, batch[i]);
            if (!known.is_hidden)
                clt_runtime_frames_add(frames, known.frame, CLT_ANCHOR_OUTSIDE);
        }
    }
}

static bool read_frames(struct clt_runtime *runtime, struct clt_runtime_frames *frames)
{
    struct java *java = (struct java *)runtime;
    clt_jvm *vm;
    clt_jni *jni;
    int32_t vm_count;
    if (java->ledger_serial != clt_load(clt_ledger_serial) ||
        java->created_vms(&vm, 1, &vm_count) != 0 || vm_count == 0 ||
        (*vm)->get_env(vm, (void *)&jni, CLT_JNI_VERSION_1_6) != 0)
        return true;
    clt_jvmti *jvmti = clt_load_acquire(java->jvmti);
    if (!jvmti && !clt_load(java->is_refused))
        jvmti = attach_jvmti(java, vm);
    if (jvmti)
        add_frames(jvmti, jni, frames);
    return !clt_load(java->is_refused);
}

static void open_java(struct clt_runtime *runtime, const struct clt_exports *file)
{
    struct java *java = (struct java *)runtime;
    runtime->read = read_frames;
    java->created_vms =
        (__typeof__(java->created_vms))clt_export_find(file, clt_java.symbol).address;
    java->ledger_serial = clt_load(clt_ledger_serial);
}

const struct clt_runtime_kind clt_java = {"JNI_GetCreatedJavaVMs", sizeof(struct java), open_java};
