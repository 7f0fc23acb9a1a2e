/*
 * The calls too odd to generate, which the model marks `by_hand`. Each forwards a call whose
 * arguments have been checked, and records all that it does.
 */
#ifndef CLT_INTERCEPT_CALLS_SPECIAL_CALLS_H
#define CLT_INTERCEPT_CALLS_SPECIAL_CALLS_H

#include "registry/track.h"
#include "wrappers/intercept/forward_tables.h"

void *clt_forward_fetch(struct clt_call call, unsigned slot, const char *name);
void *clt_forward_fetch_for_platform(struct clt_call call, unsigned slot, cl_platform_id platform,
                                     const char *name);

cl_program clt_forward_link_program(struct clt_call call, unsigned slot, cl_context context,
                                    cl_uint device_count, const cl_device_id *devices,
                                    const char *options, cl_uint input_count,
                                    const cl_program *inputs, clt_cl_program_callback callback,
                                    void *user_data, cl_int *error);

cl_int clt_forward_enqueue_svm_free(struct clt_call call, unsigned slot, cl_command_queue queue,
                                    cl_uint count, void **pointers,
                                    clt_cl_svm_free_callback callback, void *user_data,
                                    cl_uint wait_count, const cl_event *wait_list, cl_event *event);

cl_int clt_forward_enqueue_command_buffer(struct clt_call call, unsigned slot, cl_uint queue_count,
                                          cl_command_queue *queues, cl_command_buffer_khr commands,
                                          cl_uint wait_count, const cl_event *wait_list,
                                          cl_event *event);

cl_int clt_forward_set_exec_info(struct clt_call call, unsigned slot, cl_kernel kernel,
                                 cl_uint name, size_t size, const void *value);

cl_int clt_forward_record_launch(struct clt_call call, unsigned slot,
                                 cl_command_buffer_khr commands, cl_command_queue queue,
                                 const cl_ulong *properties, cl_kernel kernel, cl_uint dimensions,
                                 const size_t *offset, const size_t *global_size,
                                 const size_t *local_size, cl_uint wait_count,
                                 const cl_sync_point_khr *wait_list, cl_sync_point_khr *sync_point,
                                 cl_mutable_command_khr *command);

cl_int clt_forward_update_commands(struct clt_call call, unsigned slot,
                                   cl_command_buffer_khr commands, cl_uint count,
                                   const cl_uint *types, const void **configs);

cl_int clt_forward_set_user_event(struct clt_call call, unsigned slot, cl_event event,
                                  cl_int execution_status);

#endif
