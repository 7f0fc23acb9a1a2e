# The kinds of object, what can happen to one, and what can be wrong with one.
# The order of each list gives public enum values, so add at the end only.

# `type` is the handle's type; `fails` is the error that an injected failure to create one gives.
kinds:
  platform: {type: cl_platform_id, root: yes}
  device: {type: cl_device_id, root: yes}
  sub-device: {type: cl_device_id, fails: CL_DEVICE_PARTITION_FAILED}
  context: {type: cl_context}
  queue: {type: cl_command_queue}
  buffer: {type: buffer, fails: CL_MEM_OBJECT_ALLOCATION_FAILURE}
  sub-buffer: {type: buffer, fails: CL_MEM_OBJECT_ALLOCATION_FAILURE}
  image: {type: image, fails: CL_MEM_OBJECT_ALLOCATION_FAILURE}
  pipe: {type: pipe, fails: CL_MEM_OBJECT_ALLOCATION_FAILURE}
  sampler: {type: cl_sampler}
  program: {type: cl_program}
  kernel: {type: cl_kernel}
  event: {type: cl_event}
  svm: {type: allocation, fails: CL_OUT_OF_RESOURCES}
  usm: {type: allocation, fails: CL_OUT_OF_RESOURCES}
  mapping: {type: void *}
  command-buffer: {type: cl_command_buffer_khr}
  semaphore: {type: cl_semaphore_khr}
  accelerator: {type: cl_accelerator_intel}

lifetime:
  created: The object exists, and the program does not have its handle yet.
  retained: The program took one more reference.
  released: The program gives up a reference; the driver has not seen that yet.
  destroyed: The program's last reference and the object's last child are gone.

# A `strict` finding is a note, and an error under the option of that name.
findings:
  leak: {severity: error, meaning: Still held or mapped after all exit code ran.}
  double-release: {severity: error, meaning: A release or free with no reference held.}
  use-after-release: {severity: error, meaning: A dead handle in an argument or list.}
  wrong-kind: {severity: error, meaning: A handle of another kind than the call takes.}
  stale-argument: {severity: error, meaning: A launch with an argument released since it was set.}
  kept-alive-use: {severity: strict, meaning: Use of a released object that a child keeps alive.}
  unknown-handle: {severity: note, meaning: A handle whose creation was not seen.}
  live: {severity: note, meaning: Held at a snapshot or when the process ended abruptly.}
  growth: {severity: note, meaning: A site whose live count keeps rising.}
