# A small model with one call of each shape.

errors: {CL_SUCCESS: 0, CL_INVALID_CONTEXT: -34, CL_INVALID_MEM_OBJECT: -38, CL_INVALID_VALUE: -30}
handles:
  cl_context: {expect: context, invalid: CL_INVALID_CONTEXT}
  cl_command_queue: {expect: queue, invalid: CL_INVALID_VALUE}
  cl_event: {expect: event, invalid: CL_INVALID_VALUE}
  cl_mem: {expect: mem, invalid: CL_INVALID_MEM_OBJECT}
signed: {cl_int: cl_int}
unsigned: {size_t: size_t, cl_uint: cl_uint, cl_tile_properties: cl_ulong}
callbacks: {tile_callback: "cl_mem tile, void *user_data"}
traits: {memory: It takes memory.}
kinds:
  context: {type: cl_context}
  image-tile: {type: cl_mem, traits: [memory], fails: CL_INVALID_VALUE}
findings:
  leak: {severity: error, meaning: Never released., counts: objects,
         headline: "{objects} never {ended}"}
  odd-use: {severity: strict, meaning: Not portable., headline: '{object} in an "odd" way'}
gaps:
  memory: {hides: objects, advice: buy more}
shorthands:
  error: cl_int *errcode_ret
dispatch: [clReleaseTile, clTileForWindows, clCreateTile]
excluded: {"*Windows": It exists on Windows only.}

calls:
  1.0:
    clCreateTile:
      takes: cl_context context, const cl_tile_properties properties[], size_t side, $error
      creates: {kind: image-tile, parent: context, bytes: side * side}
    clReleaseTile: {takes: cl_mem tile, releases: tile}
  cl_acme_tiles:
    clCreateTileACME: {like: clCreateTile}
    clSplitTileACME:
      takes: cl_mem tile, cl_uint room, cl_mem parts[room -> count], cl_uint *count
      creates: {kind: image-tile, parent: tile, into: parts}
    clEnqueuePaintTilesACME:
      takes: cl_command_queue queue, cl_uint count, const cl_mem tiles[count],
        const size_t corner[2], const char *label, const void color[count], cl_event *event
      command: PAINT_ACME
      earlier: {before: 1.2.3, without: label}
    clGetTileInfoACME:
      takes: cl_mem tile, cl_uint param_name, size_t param_value_size,
        out void param_value[param_value_size -> param_value_size_ret], size_t *param_value_size_ret
      lends: {CL_TILE_CONTEXT_ACME: [0x9001, context]}
    clWatchTileACME:
      takes: cl_mem tile, tile_callback notify, void *user_data
      watches: tile
