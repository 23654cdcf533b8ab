// An allocator that counts, checks the sizes that it is given back, and can refuse one request.
#ifndef THRONG_TESTS_SUPPORT_ALLOCATOR_H
#define THRONG_TESTS_SUPPORT_ALLOCATOR_H

#include "throng/types.h"

typedef struct ledger {
    int64_t requests;
    int64_t refused_request; // counted from 1; 0 for none
    int64_t bytes_held;
} ledger;

// Its blocks come filled with rubbish, and are filled again before they are freed.
throng_allocator ledger_allocator(ledger *ledger);

static inline void ledger_refuse_next(ledger *ledger) { ledger->refused_request = ledger->requests + 1; }

#endif
