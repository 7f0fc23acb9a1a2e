# Events, markers and barriers.

calls:
  1.0:
    clWaitForEvents:
      takes: cl_uint num_events, const cl_event event_list[num_events]
      waits: event_list
      blocks: yes
    clGetEventInfo:
      takes: cl_event event, cl_event_info param_name, $answer
      counts: {CL_EVENT_REFERENCE_COUNT: 0x11D2}
      lends: {CL_EVENT_COMMAND_QUEUE: [0x11D0, queue], CL_EVENT_CONTEXT: [0x11D4, context]}
      polls: {object: event, name: param_name, answer: param_value}
    clRetainEvent: {takes: cl_event event, retains: event, hot: yes}
    clReleaseEvent: {takes: cl_event event, releases: event, hot: yes}
    clGetEventProfilingInfo:
      takes: cl_event event, cl_profiling_info param_name, $answer
      polls: {object: event, name: param_name, answer: param_value}
    clEnqueueMarker:
      takes: $queue, cl_event *event
      command: MARKER
      orders: marker
    clEnqueueWaitForEvents:
      takes: $queue, cl_uint num_events, const cl_event event_list[num_events]
      waits: event_list
      orders: barrier
    clEnqueueBarrier: {takes: $queue, orders: barrier}
  1.1:
    clCreateUserEvent:
      takes: cl_context context, $error
      creates: {kind: event, parent: context}
      record: user_event(context)
      command: USER
    clSetUserEventStatus:
      takes: cl_event event, cl_int execution_status
      by_hand: set_user_event
      sets: {event: event, status: execution_status}
    clSetEventCallback:
      takes: cl_event event, cl_int command_exec_callback_type, event_callback pfn_notify,
        void *user_data
      pins: event
  1.2:
    clEnqueueMarkerWithWaitList:
      takes: $queue, $events
      command: MARKER
      orders: marker
    clEnqueueBarrierWithWaitList:
      takes: $queue, $events
      command: BARRIER
      orders: barrier
