// What the fuzz targets share. A target is one file in targets/ that defines the first two functions, and is started
// in the project's root.
#ifndef THRONG_TESTS_FUZZ_FUZZ_H
#define THRONG_TESTS_FUZZ_FUZZ_H

#include "support/bytes.h"
#include "throng/io.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// Gives fuzz_seed some good inputs. They are made afresh at each start, so they never fall behind a format.
void fuzz_sow(void);

// Feeds one input to a reader, and uses whatever that accepts. The input is the target's to change.
void fuzz_try(uint8_t *data, size_t size);

void fuzz_seed(const void *data, size_t size);
// The same, and frees them.
void fuzz_seed_bytes(bytes seed);

// Aborts unless a call that sets a target up has succeeded.
void fuzz_require(throng_status status);

// Writes a file in a scratch folder. The path is valid until the next call.
const char *fuzz_file(const char *name, const void *data, size_t size);

// One thread, and an allocator that refuses to hold more than some megabytes.
throng_world_def fuzz_world_def(void);
throng_world *fuzz_world(void);

// Steps a world that has been read, and looks at it as a game and a debugger would.
void fuzz_use_world(throng_world *world);

// Gives a save or a surface the length and the checksum that it should have.
void fuzz_seal(uint8_t *data, size_t size);

// For a binary format's LLVMFuzzerCustomMutator: mostly, puts an awkward number in place of one that is not zero.
size_t fuzz_mutate_numbers(uint8_t *data, size_t size, size_t most, unsigned seed);

#define FUZZ_NUMBERS                                                                        \
    size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed); \
    size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)  \
    {                                                                                       \
        return fuzz_mutate_numbers(data, size, most, seed);                                 \
    }

#endif
