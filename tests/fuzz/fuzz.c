#include "fuzz/fuzz.h"

#include "base/compiler.h"
#include "base/serialize/envelope.h"
#include "support/dice.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

enum { MOST_BYTES_HELD = 24 << 20, PATH_ROOM = 1024, MOST_ARGUMENTS = 64 };

static char scratch[PATH_ROOM / 2];
static const char *corpus;

static const char *write_file(const char *folder, const char *name, const void *data, size_t size)
{
    static char path[PATH_ROOM];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    (void)remove(path);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) abort();
    return path;
}

const char *fuzz_file(const char *name, const void *data, size_t size) { return write_file(scratch, name, data, size); }

void fuzz_seed(const void *data, size_t size)
{
    static int count;
    char name[32];
    (void)snprintf(name, sizeof name, "seed-%d", count++);
    if (!size) abort();
    if (corpus) write_file(corpus, name, data, size);
}

void fuzz_seed_bytes(bytes seed)
{
    fuzz_seed(seed.data, seed.size);
    free(seed.data);
}

void fuzz_require(throng_status status)
{
    if (status != THRONG_OK) abort();
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    (void)about, (void)kind, (void)place;
    return remove(path);
}

static void remove_scratch(void) { (void)nftw(scratch, remove_entry, 4, FTW_DEPTH | FTW_PHYS); }

// The last argument is a corpus to add to, or an input to try again. With neither, the corpus is a new one.
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    static char *arguments[MOST_ARGUMENTS + 2], own_corpus[PATH_ROOM];
    const char *parent = getenv("TMPDIR");
    (void)snprintf(scratch, sizeof scratch, "%s/throng-fuzz-XXXXXX", parent ? parent : "/tmp");
    if (*argc > MOST_ARGUMENTS || !mkdtemp(scratch) || atexit(remove_scratch) != 0) abort();
    *argv = memcpy(arguments, *argv, (size_t)*argc * sizeof *arguments);
    if (*argc == 1 || *arguments[*argc - 1] == '-') {
        (void)snprintf(own_corpus, sizeof own_corpus, "%s/corpus", scratch);
        if (mkdir(own_corpus, 0700) != 0) abort();
        arguments[(*argc)++] = own_corpus;
    }
    struct stat about;
    if (stat(arguments[*argc - 1], &about) == 0 && S_ISDIR(about.st_mode)) corpus = arguments[*argc - 1];
    fuzz_sow();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *copy = malloc(size + !size);
    if (!copy) abort();
    fuzz_try(memcpy(copy, data, size), size);
    free(copy);
    return 0;
}

static void *allocate_a_little(size_t size, void *held)
{
    void *block = size <= MOST_BYTES_HELD - *(size_t *)held ? malloc(size) : NULL;
    if (block) *(size_t *)held += size;
    return block;
}

static void release(void *block, size_t size, void *held)
{
    *(size_t *)held -= size;
    free(block);
}

throng_world_def fuzz_world_def(void)
{
    static size_t held;
    throng_world_def def = throng_default_world_def();
    def.capacity = 1;
    def.threads = 1;
    def.allocator = (throng_allocator){allocate_a_little, release, &held};
    return def;
}

throng_world *fuzz_world(void)
{
    throng_world_def def = fuzz_world_def();
    throng_world *world;
    fuzz_require(throng_world_create(&def, &world, NULL));
    return world;
}

static void ignore_warning(const char *warning, void *context) { (void)warning, (void)context; }

void fuzz_use_world(throng_world *world)
{
    throng_snapshot *snapshot = NULL;
    throng_ref agent = {0};
    throng_inspection panels = {.size = sizeof panels};
    throng_world_snapshot(world, &snapshot);
    throng_world_check(world, ignore_warning, NULL);
    for (int step = 0; step < 3; step++) throng_world_step(world);
    throng_world_list(world, THRONG_KIND_AGENT, &agent, 1);
    throng_world_inspect(world, (throng_agent_id){agent.index, agent.generation}, &panels, NULL);
    (void)throng_world_hash(world);
    throng_world_restore(world, snapshot);
    throng_snapshot_destroy(snapshot);
}

void fuzz_seal(uint8_t *data, size_t size)
{
    enum { LENGTH_AT = 12, LEAST_SIZE = 28 };
    if (size < LEAST_SIZE) return;
    memcpy(data + LENGTH_AT, &(uint64_t){size}, sizeof(uint64_t));
    size -= sizeof(uint64_t);
    memcpy(data + size, &(uint64_t){thg_envelope_checksum(data, size)}, sizeof(uint64_t));
}

size_t fuzz_mutate_numbers(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    static const int32_t wholes[] = {0, 1, 2, -1, -2, 255, 65535, 65536, 1 << 22, 1 << 30, INT32_MAX, INT32_MIN};
    static const float reals[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 1e9f, -1e9f, 15999, -1, 1e-30f, 0.5f};
    dice dice = (uint64_t)seed << 32;
    if (size < sizeof(uint32_t) || !roll_below(&dice, 8)) return LLVMFuzzerMutate(data, size, most);
    uint32_t word = 0;
    uint8_t *at = data;
    for (int tries = 1 + roll_below(&dice, 6); tries > 0 && !word; tries--) {
        at = data + (roll_below(&dice, (int32_t)size - 3) & (roll_below(&dice, 4) ? ~3 : ~0));
        memcpy(&word, at, sizeof word);
    }
    switch (roll_below(&dice, 4)) {
    case 0: word = (uint32_t)wholes[roll_below(&dice, COUNT_OF(wholes))]; break;
    case 1: memcpy(&word, &reals[roll_below(&dice, COUNT_OF(reals))], sizeof word); break;
    case 2: word += (uint32_t)roll_below(&dice, 9) - 4; break;
    default: word ^= 1u << roll_below(&dice, 32);
    }
    memcpy(at, &word, sizeof word);
    return size;
}
