/* A layer that overrides nothing: what it costs to have a layer at all. */
#include "layer.h"

void layer_override(cl_icd_dispatch *table)
{
    (void)table;
}
