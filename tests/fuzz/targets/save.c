// Saved worlds of each format, past their checksum.
#include "fuzz/fuzz.h"
#include "support/monkey.h"

FUZZ_NUMBERS

enum { RULES_VERSION_AT = 20 };

void fuzz_sow(void)
{
    fuzz_seed_bytes(bytes_of_file("tests/stored/fixtures/1.world"));
    fuzz_seed_bytes(bytes_of_file("tests/stored/fixtures/1.sample.world"));
    bytes sample = bytes_of_file("tests/stored/fixtures/2.sample.world");
    fuzz_seed(sample.data, sample.size);
    // From other rules, its routes are built again.
    sample.data[RULES_VERSION_AT] = 0;
    fuzz_seed_bytes(sample);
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
