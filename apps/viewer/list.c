// Allocates and grows the viewer's lists.
#include "list.h"

void *check_alloc(void *block)
{
    if (block) return block;
    fputs("throng: out of memory\n", stderr);
    exit(EXIT_FAILED);
}

void *grow_array(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    *capacity = needed + needed / 2 + 16;
    return check_alloc(realloc(items, *capacity * item_size));
}
