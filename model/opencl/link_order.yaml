# The gap of a process in which the real loader comes before the library.
gaps:
  hidden-calls:
    hides: calls
    advice: >-
      part of the process calls the OpenCL loader directly, as a host that links -lOpenCL does. Those
      calls were not checked, and an object that they released may show as a leak. Run the program
      under the cltrack command, or link it with -lcltrack in place of -lOpenCL
