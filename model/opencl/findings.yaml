# What a report can say. docs/model.md explains the keys.
# The order of `findings` gives public enum values, and that of `gaps` stored bits: add at the end.

findings:
  leak:
    severity: error
    counts: objects
    meaning: The program still held a reference after all its exit code ran.
    headline: "{objects} never {ended}"
  double-release:
    severity: error
    meaning: An object was released or freed with no reference held.
    headline: "{object} {ended} with no reference held"
    used: released again by
  use-after-release:
    severity: error
    meaning: A dead handle was passed to a call.
    headline: "{object} used after it was {ended}"
  wrong-kind:
    severity: error
    meaning: A call or a kernel was given a handle of another kind.
    headline: "{object} passed where {expected} is expected"
    advice: Pass a handle of the kind that is expected.
  stale-argument:
    severity: error
    meaning: A kernel was launched, also from a command buffer, with an argument or a declared pointer that was released since it was set.
    headline: "{object} {ended} before the launch of a kernel that has it as an argument"
    advice: A kernel does not retain its arguments. Release it after the launch, or set another.
    other: given to the kernel or recorded by
  kept-alive-use:
    severity: strict
    meaning: A released object was used while a child may have kept it alive, which is not portable.
    headline: "{object} used after it was released, while a child may keep it alive"
  unknown-handle:
    severity: note
    meaning: A call was given a handle whose creation was not seen.
    headline: "{object} whose creation was not seen"
  live:
    severity: note
    counts: objects
    meaning: An object was held at a snapshot, or when the process ended abruptly.
    headline: "{objects} still held"
  growth:
    severity: note
    counts: objects
    meaning: The number of live objects from one site kept rising.
    headline: "{objects} live at the most, rising by {rate} a second"
  bad-pointer:
    severity: error
    meaning: An unmap had a pointer that was not mapped, a free one inside an allocation, or an SVM command ran past its end.
    headline: "{object} used with a pointer or a range that does not fit it"
    advice: Unmap the very pointer that was mapped, free the one that was allocated, and keep a range inside its allocation.
    check: {calls: [unmaps, accesses_pointers], error: CL_INVALID_VALUE}
  failed-call:
    severity: note
    meaning: A call returned an error. Ordinary probing is left out.
    headline: "{call} returned {error}"
    advice: Check what the call returns, and correct the cause.
    used: returned by
    other: after the earlier failure of
  interrupted-call:
    severity: note
    counts: threads
    meaning: A thread was inside this call when the process died, or at a snapshot.
    headline: "{threads} inside {call}"
    advice: After a crash, check the call's arguments and the findings before it. After a hang, look for what it waits for.
    used: inside
    other: waiting for the event from
  context-mismatch:
    severity: error
    meaning: One call or launch was given objects of two contexts.
    headline: "{object} used outside its context, with {other}"
    advice: Make both in one context, or copy the data through the host.
    check: {calls: [joins_objects], error: CL_INVALID_CONTEXT, armed: yes}
  abandoned-event:
    severity: error
    meaning: A user event that a command or a thread waits for had its last release before it was set.
    headline: "a user event released before it was set, while a command or a thread waits for it"
    advice: Call clSetUserEventStatus before the last release, with a negative status to cancel the commands.
    used: released by
    other: awaited by
  event-alias:
    severity: strict
    meaning: A command's `event` pointed into its own wait list, which is not portable.
    headline: "{call} writes its event into its own wait list"
    advice: Take the new event in another variable, and release the old one after the call.
  blocking-callback:
    severity: strict
    meaning: A callback made a blocking call, a context or a queue, which is not portable.
    headline: "{call} inside a callback, where it may never return"
    advice: Hand the work to a thread of your own, or use a non-blocking call and clFlush.
    other: in the callback that was set by
    check: {calls: [is_slow], armed: yes}
  use-after-fork:
    severity: note
    meaning: A forked child used a driver that its parent had started.
    headline: "{call} in a forked child, on a driver that the parent started"
    advice: Fork before the first OpenCL call, or exec in the child. In Python, use the start method "spawn".
    check: {calls: [name], armed: yes}
  shared-kernel:
    severity: note
    meaning: Another thread changed a kernel's argument between this thread's setting and its launch.
    headline: "a kernel launched with an argument that another thread has changed"
    advice: Give each thread a kernel of its own, or hold one lock from the first argument to the launch.
    used: launched by
    other: argument changed by
  repeated-build:
    severity: note
    meaning: One source was built five times or more, with the same options and context.
    headline: "a program built again from the same source and options"
    advice: Build it once, and keep the program.
    used: built by
    check: {calls: [builds]}
  race:
    severity: error
    meaning: Two commands that nothing orders use the same bytes, and one writes them. A note where a kernel's access is only possible.
    headline: "{call} races with another command"
    advice: Order the two with an event, a barrier, one in-order queue, or a wait on the host.
    used: enqueued by
    other: races with
  mapped-use:
    severity: error
    meaning: A command or a second map conflicts with an open mapping. A note for a launch.
    headline: "{object} used while it is mapped"
    advice: Enqueue the unmap first, and order the command after it.
    other: mapped by
  freed-in-use:
    severity: error
    meaning: SVM or USM was freed under a command that nobody waited for, or under a buffer that the program holds.
    headline: "{object} freed while it may be in use"
    advice: Wait for its commands and release its buffers first, or enqueue the free after the commands.
    used: freed by
    other: in use by
  host-changed:
    severity: error
    meaning: The source of a non-blocking write changed or vanished before any wait for it.
    headline: "the source of a non-blocking {call} changed before any wait for it"
    advice: Leave the memory alone until the write has ended, or make the write blocking.
    used: enqueued by
    other: noticed at
  host-overlap:
    severity: note
    meaning: A command uses two buffers that share host memory.
    headline: "{object} used with another that shares its host memory"
    advice: Make one buffer on that memory, and sub-buffers for its parts.
  missing-flush:
    severity: note
    meaning: A poll, or another queue, waits for a command that was never flushed.
    headline: "{call} waits for a command that was never flushed"
    advice: Flush the queue of that command first. A driver need not start it until then.
    used: awaited by
    other: enqueued by
  backlog:
    severity: note
    meaning: Commands that nobody has waited for hold over 64 MiB of released memory, or number over 100,000.
    headline: "commands pile up, and nothing waits for them"
    advice: Wait now and then, with clFinish or for an earlier event.
    used: over the limit at
    other: held by
  unconverted-number:
    severity: note
    meaning: The object API passed the bytes of an integer for a floating-point parameter, or the reverse.
    headline: "a kernel is given the bytes of another type of number"
    advice: Use clt_queue_launch or clt_kernel_bind, which convert it, or cast it. If the bytes are meant, use CLT_BYTES.
    used: passed by
  bad-scope:
    severity: note
    meaning: CLT_SCOPED stood on something other than one object.
    headline: "CLT_SCOPED on a variable that is not one object"
    advice: Give each object a variable of its own, wrap and adopt a raw handle, and free() a list.
    used: left unreleased in place of

# What a sweep finds of a whole run. Observers never see these, so they have no public number.
outcomes:
  crash:
    severity: error
    counts: runs
    meaning: The program crashed after a call was made to fail.
    headline: the program crashes
  hang:
    severity: error
    counts: runs
    meaning: The program did not end after a call was made to fail.
    headline: the program hangs

# The reasons why a report may not tell the whole story.
gaps:
  memory:
    hides: objects
    advice: >-
      this report is incomplete: the tracker ran out of memory, so some objects were not recorded.
      Raise the limits on memory and file size (ulimit -v, ulimit -f), or lower --stack-depth
  findings:
    advice: >-
      this report is incomplete: there were more distinct misuses than are kept. Fix these and run
      again
  unmodelled:
    hides: calls
    advice: >-
      the program called an extension function that cltrack does not know. Objects made by it are
      not tracked, and misuse of a dead handle may show only as an unknown-handle note. Add the
      function to cltrack's model to cover it
  unwrapped:
    hides: calls
    advice: >-
      this report is incomplete: the process used more loaders or drivers than cltrack has wrappers
      for, so some calls were not seen. Select fewer drivers with OCL_ICD_VENDORS
  loader-closed:
    advice: >-
      the loader shut its layers down before the program ended, so later releases were not seen and
      a leak may be false. Run the program under the cltrack command, or link it with -lcltrack
  no-driver:
    advice: >-
      the OpenCL loader found no driver. Install one (pocl-opencl-icd needs no GPU), check
      OCL_ICD_VENDORS, or run `cltrack doctor`
  no-loader:
    advice: >-
      no OpenCL loader (libOpenCL.so.1) was found to forward calls to. Install one
      (ocl-icd-libopencl1), or run `cltrack doctor`
  plugins-late:
    advice: >-
      a thread gave up waiting for the plug-ins to load, so observers and the trace may have missed
      its first calls. Make the first OpenCL call before starting threads, and outside a library's
      constructor
  runtime:
    advice: >-
      the program runs on a version or build of Python or Java whose frames cltrack cannot read, so
      stacks have only native frames. Use CPython 3.9 to 3.14 or OpenJDK 17 or later, or pass
      --runtime-frames=0
  unreported:
    advice: >-
      this report is incomplete: a process could not hand its whole ledger to the command, so its
      findings may be missing here. It reports by itself if it can. Let it reach /tmp, and check
      'ulimit -f' and 'ulimit -n'
  unknown-end:
    advice: >-
      this report is incomplete: the kernel did not tell how a Go program ended, so what it held is
      not counted as leaked. Run that program directly under cltrack, or on Linux 6.15 or later
  fail-unreached:
    advice: >-
      the call that --fail or --fail-site names was never reached, so it was not made to fail and
      its error path was not tested. Check the function and the count, or take a new hash from
      `cltrack sweep`
  vendor-exports:
    advice: >-
      this libOpenCL.so exports extension functions, and a call to one by its symbol is not tracked.
      Fetch them with clGetExtensionFunctionAddressForPlatform
  bypassed:
    hides: calls
    advice: >-
      this report is incomplete: the program names such an exported extension function. Objects made
      by it are not tracked, and misuse of a dead handle may show only as an unknown-handle note
  foreign-heap:
    advice: >-
      lost leaks were not told from still-reachable ones, so --no-error=reachable does not apply:
      cltrack can read only the heap of glibc 2.34 or later. Run without another allocator, a
      sanitizer, Valgrind or a JVM, or use suppressions
  unscanned:
    advice: >-
      lost leaks were not told from still-reachable ones, so --no-error=reachable does not apply:
      the scan at exit gave up. Raise --scan-limit, and check that the process can read /proc, has
      the memory to fork, and has no seccomp filter of its own
  commands:
    advice: >-
      --check=commands met one of its limits, so it may have missed a finding. Wait for commands
      more often; docs/commands.md lists the limits
  hidden-calls:
    hides: calls
    advice: >-
      part of the process calls the OpenCL loader directly, as a host that links -lOpenCL does. Those
      calls were not checked, and an object that they released may show as a leak. Run the program
      under the cltrack command, or link it with -lcltrack in place of -lOpenCL
  stacks:
    advice: >-
      the program had more distinct stacks than are kept, so later ones lack their outer frames or
      all, and a suppression may not match them. Lower --stack-depth
