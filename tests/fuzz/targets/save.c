// Saved worlds, past their checksum.
#include "fuzz/fuzz.h"
#include "support/monkey.h"

FUZZ_NUMBERS

void fuzz_sow(void)
{
    for (dice seed = 0; seed < 6; seed++) {
        throng_world *world = fuzz_world();
        fuzz_require(throng_world_reserve(world, MONKEY_CAPACITY / 4));
        for (monkey ape = {seed << 32, .seldom_steps = true}; ape.calls < 160;) monkey_call(&ape, world);
        fuzz_seed_bytes(save_of(world));
        throng_world_destroy(world);
    }
}

void fuzz_try(uint8_t *data, size_t size)
{
    throng_world *world = fuzz_world();
    fuzz_seal(data, size);
    if (throng_world_load(world, data, size) == THRONG_OK) {
        fuzz_use_world(world);
        monkey ape = {throng_world_hash(world), MONKEY_OPENING, .seldom_steps = true};
        for (int call = 0; call < 6; call++) monkey_call(&ape, world);
    }
    throng_world_destroy(world);
}
