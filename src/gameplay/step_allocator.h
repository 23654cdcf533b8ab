// Allocation inside a step. A step always runs to its end, so a pass that is refused memory skips the work that needed
// it and sets a flag, which makes the step return THRONG_PARTIAL.
#ifndef THRONG_GAMEPLAY_STEP_ALLOCATOR_H
#define THRONG_GAMEPLAY_STEP_ALLOCATOR_H

#include "base/slot_map.h"

typedef struct step_allocator {
    heap *heap;
    bool *out_of_memory;
} step_allocator;

// Sets the flag if an allocation failed. Returns `succeeded`.
static inline bool note_allocation(step_allocator allocator, bool succeeded)
{
    *allocator.out_of_memory |= !succeeded;
    return succeeded;
}

// As LIST_RESERVE, and a failure sets the flag.
#define STEP_RESERVE(list, allocator, more) note_allocation(allocator, LIST_RESERVE(list, (allocator).heap, more))

#endif
