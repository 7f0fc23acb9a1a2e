# Functions that the model leaves out, as shell patterns, each with its reason.
# None of them creates an object on Linux, so calling one does not blind the tracker.

excluded:
  "*D3D1[01]*": Direct3D sharing exists on Windows only.
  "*DX9*": DirectX 9 sharing exists on Windows only.
  "*APPLE": Apple's extensions exist on macOS only.
  "clIcd*KHR": Only loaders call it, on drivers.
  "cl*Layer*": Only loaders call it, on layers.
  clGetICDLoaderInfoOCLICD: It describes the loader, and takes no handle.
