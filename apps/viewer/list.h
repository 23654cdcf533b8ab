// Growable arrays. The viewer ends with a message when memory runs out.
#ifndef THRONG_VIEWER_LIST_H
#define THRONG_VIEWER_LIST_H

#include "../cli/support.h"

#include <stdlib.h>
#include <string.h>

// The type of a growable array. A zeroed one is empty, and free(list.items) releases it.
#define LIST(type)              \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

// Reallocates an array with room for at least `needed` items, and updates its capacity.
void *grow_array(void *items, size_t *capacity, size_t needed, size_t item_size);

// Returns the result of an allocation, or ends the program if it is null.
void *check_alloc(void *block);

#define LIST_RESERVE(list, needed)                                                                 \
    ((needed) > (list).capacity                                                                    \
         ? (list).items = grow_array((list).items, &(list).capacity, needed, sizeof *(list).items) \
         : 0)
#define LIST_RESIZE(list, size) ((list).count = (size), LIST_RESERVE(list, (list).count + 1))
#define LIST_ADD(list, ...) (LIST_RESERVE(list, (list).count + 1), (list).items[(list).count++] = (__VA_ARGS__))

#endif
