/*
 * The few functions of JNI and JVMTI that a stack is read with. Each interface is a pointer to a
 * pointer to a table, whose slots the specifications fix. Functions return 0 on success.
 */
#ifndef CLT_CORE_RUNTIME_JVMTI_H
#define CLT_CORE_RUNTIME_JVMTI_H

#include <stddef.h>
#include <stdint.h>

#define CLT_JNI_VERSION_1_6 0x00010006
#define CLT_JVMTI_VERSION_11 0x300b0000
#define CLT_JVMTI_WRONG_PHASE 112
#define CLT_JVMTI_CAN_GET_SOURCE_FILE_NAME (1u << 11)
#define CLT_JVMTI_CAN_GET_LINE_NUMBERS (1u << 12)

struct clt_jvmti_frame {
    void *method;
    int64_t location; /* -1 in a native method */
};

struct clt_jvmti_line {
    int64_t start;
    int32_t line;
};

/* JavaVM */
typedef const struct {
    void *slots_0_to_5[6];
    int32_t (*get_env)(const void *vm, void *env, int32_t version);
} *const clt_jvm;

/* JNIEnv */
typedef const struct {
    void *slots_0_to_22[23];
    void (*delete_local_ref)(const void *jni, void *object);
} *const clt_jni;

/* jvmtiEnv, whose specification counts from 1. */
typedef const struct {
    void *slots_1_to_46[46];
    int (*deallocate)(const void *jvmti, void *memory);
    int (*get_class_signature)(const void *jvmti, void *type, char **signature, char **generic);
    void *slot_49;
    int (*get_source_file_name)(const void *jvmti, void *type, char **name);
    void *slots_51_to_63[13];
    int (*get_method_name)(const void *jvmti, void *method, char **name, char **signature,
                           char **generic);
    int (*get_method_declaring_class)(const void *jvmti, void *method, void **type);
    void *slots_66_to_69[4];
    int (*get_line_number_table)(const void *jvmti, void *method, int32_t *count,
                                 struct clt_jvmti_line **lines);
    void *slots_71_to_103[33];
    int (*get_stack_trace)(const void *jvmti, void *thread, int32_t skip, int32_t most,
                           struct clt_jvmti_frame *frames, int32_t *count);
    void *slots_105_to_126[22];
    int (*dispose_environment)(const void *jvmti);
    void *slots_128_to_141[14];
    int (*add_capabilities)(const void *jvmti, const uint32_t capabilities[4]);
} *const clt_jvmti;

#endif
