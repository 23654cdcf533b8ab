// Welds vertices, with meshoptimizer.
#include "level/weld.h"

#include "support/memory.h"

#include <meshoptimizer.h>
#include <stdlib.h>

size_t thg_io_weld(const void *vertices, size_t count, size_t size, size_t stride, unsigned *numbers)
{
    // meshoptimizer visits vertices by whole triangles, so the list of them is padded with the first.
    size_t padded_count = (count + 2) / 3 * 3;
    unsigned *order = thg_io_allocate_zeroed(padded_count, sizeof *order);
    if (!order) return 0;
    for (size_t i = 0; i < count; i++) order[i] = (unsigned)i;
    const struct meshopt_Stream stream = {vertices, size, stride};
    size_t distinct = meshopt_generateVertexRemapMulti(numbers, order, padded_count, count, &stream, 1);
    free(order);
    return distinct;
}
