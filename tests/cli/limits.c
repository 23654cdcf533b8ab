// Whatever is past a stated limit is refused by name, within 1 GiB of memory and a second of processor time.
#include "cli/program.h"

#include <unistd.h>
#include <zlib.h>

#define AGENTS "4194304"
#define METRES "16000"
#define CELLS "67108864"
#define TRIANGLES "16777216"
#define LEVELS "64 levels"

static void assert_refused_cheaply(const char *path, const char *override, const char *limit)
{
    const caps caps = {.memory_bytes = 1 << 30, .processor_seconds = 1};
    int status =
        run_capped(caps, WORDS("run", path, "--threads", "1", "--steps", "1", override ? "--set" : NULL, override));
    if (status != 1 || !strstr(err, limit)) fail_msg("%s gave status %d, and not \"%s\": %s", path, status, limit, err);
}

// A file of a head, a part that is repeated with its count from 1 in place of any %d, and a tail.
static const char *repeating(const char *name, const char *head, const char *part, int count, const char *tail)
{
    const char *path = scratch_path(name), *number = strstr(part, "%d");
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(head, file);
    for (int i = 1; i <= count; i++)
        (void)(number ? fprintf(file, "%.*s%d%s", (int)(number - part), part, i, number + 2) : fputs(part, file));
    fputs(tail, file);
    assert_int_equal(fclose(file), 0);
    return path;
}

TEST(small_files_that_ask_for_too_much)
{
    static const char *const cases[][3] = {
        {"capacity.json", "{'capacity': 4194305}", AGENTS},
        {"count.json",
         "{'archetypes': {'a': {}}, 'agents': [{'archetype': 'a', 'count': 4194305, 'region': 'walkable'}]}", AGENTS},
        {"sum.json",
         "{'archetypes': {'a': {}}, 'agents': [{'archetype': 'a', 'count': 3e6, 'region': 'walkable'}, "
         "{'archetype': 'a', 'count': 3e6, 'region': 'walkable'}]}",
         AGENTS},
        {"target.json", "{'targets': [{'position': [0, 0, 16001]}]}", METRES},
        {"rows.json", "{'level': {'rows': ['...'], 'origin': [15999, 0, 0]}}", METRES},
        {"far.obj", "v 0 0 0\nv 0 0 1\nv 16002 0 0\nf 1 2 3\n", METRES},
        {"city.json", "{'level': {'city': {'columns': 8193, 'rows': 8192}}}", "8192"},
        {"slab.json", "{'level': {'colliders': [{'half_extents': [5000, 1, 5000]}], 'bake': {'cell_size': 0.5}}}",
         CELLS},
        {"wide.map", "type octile\nheight 8193\nwidth 8192\nmap\n", CELLS},
        {"wide.tmx", "<map width='8193' height='8192'><layer name='walls'><data encoding='csv'/></layer></map>", CELLS},
        {"count.gltf",
         "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], 'meshes': "
         "[{'primitives': [{'attributes': {'POSITION': 0}}]}], 'accessors': [{'componentType': 5126, 'type': 'VEC3', "
         "'count': 300000000}]}",
         TRIANGLES},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused_cheaply(scratch_json(cases[i][0], cases[i][1]), NULL, cases[i][2]);
}

TEST(a_file_of_more_than_a_gibibyte)
{
    static const char *const names[] = {"huge.json", "huge.obj", "huge.png", "huge.tmx", "huge.map", "huge.surface"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(truncate(scratch_text(names[i], ""), THRONG_MAX_FILE_BYTES + 1), 0);
        assert_refused_cheaply(scratch_path(names[i]), NULL, "1 GiB");
        assert_int_equal(RUN("diff", scratch_path(names[i]), scratch_path(names[i])), 1);
        assert_contains(err, "1 GiB");
        // A recording may have any size, so this file is refused by its first bytes.
        assert_int_equal(RUN("replay", scratch_path(names[i])), 1);
        assert_contains(err, "this is not a recording");
        assert_int_equal(remove(scratch_path(names[i])), 0);
    }
}

TEST(deep_nesting)
{
    assert_refused_cheaply(repeating("deep.json", "", "[", 1000000, ""), NULL, LEVELS);
    assert_refused_cheaply(repeating("deep.tmx", "<map>", "<group>", 1000000, ""), NULL, LEVELS);
    assert_refused_cheaply(repeating("deep.gltf",
                                     "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [",
                                     "{\"children\": [%d]},", 50000, "{}]}"),
                           NULL, LEVELS);
}

TEST(triangles_and_tiles_that_add_up)
{
    assert_refused_cheaply(repeating("fan.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf", " 1 2 3 1 2 3 1 2 3 1", 1700000, "\n"),
                           NULL, TRIANGLES);
    assert_refused_cheaply(
        repeating("copies.gltf",
                  "{\"asset\": {\"version\": \"2.0\"}, \"meshes\": [{\"primitives\": [{\"attributes\": "
                  "{\"POSITION\": 0}}]}], \"accessors\": [{\"count\": 30000}], \"nodes\": [",
                  "{\"mesh\": 0},", 2000, "{}]}"),
        NULL, TRIANGLES);
    assert_refused_cheaply(
        repeating("levels.ldtk", "{\"defaultGridSize\": 1, \"levels\": [",
                  "{\"pxWid\": 8000, \"pxHei\": 8000, \"layerInstances\": [{\"__identifier\": \"walls\", \"__type\": "
                  "\"IntGrid\", \"__cWid\": 1, \"__cHei\": 1, \"intGridCsv\": [1]}]},",
                  100, "]}"),
        NULL, "tiles in all");
}

// A zstd frame of zeros in base64, to be freed. Each block stands for 128 KiB, in 4 bytes.
static char *zstd_zeros(size_t mebibytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static const uint8_t head[] = {0x28, 0xb5, 0x2f, 0xfd, 0, 0x38};
    size_t blocks = mebibytes * 8, size = sizeof head + 4 * blocks;
    uint8_t *frame = memcpy(calloc(size + 1, 1), head, sizeof head);
    for (size_t i = 0; i < blocks; i++)
        memcpy(frame + sizeof head + 4 * i, (uint8_t[]){i + 1 < blocks ? 2 : 3, 0, 0x10}, 3);
    char *text = calloc(2 * size, 1);
    for (size_t bit = 0; bit < 8 * size; bit += 6)
        text[bit / 6] = digits[(frame[bit / 8] << 8 | frame[bit / 8 + 1]) >> (10 - bit % 8) & 63];
    free(frame);
    return text;
}

static const char *packed_map(bool as_json, int side, size_t mebibytes, int layers)
{
    char *zeros = zstd_zeros(mebibytes), *layer = malloc(strlen(zeros) + 200);
    (void)snprintf(
        layer, strlen(zeros) + 200,
        as_json
            ? "{\"type\": \"tilelayer\", \"name\": \"walls\", \"width\": %d, \"height\": %d, \"compression\": "
              "\"zstd\", \"data\": \"%s\"},"
            : "<layer name='walls' width='%d' height='%d'><data encoding='base64' compression='zstd'>%s</data></layer>",
        side, side, zeros);
    const char *path = as_json
                           ? repeating("bomb.tmj", "{\"width\": 4, \"height\": 4, \"layers\": [", layer, layers, "]}")
                           : repeating("bomb.tmx", "<map width='4' height='4'>", layer, layers, "</map>");
    free(zeros);
    free(layer);
    return path;
}

TEST(decompression_bombs)
{
    for (int as_json = 0; as_json < 2; as_json++) {
        SUCCEEDS("bake", packed_map(as_json, 512, 1, 1));
        assert_refused_cheaply(packed_map(as_json, 512, 8192, 1), NULL, "longer than the layer");
        assert_refused_cheaply(packed_map(as_json, 8192, 256, 8), NULL, "1 GiB");
    }
    char laughs[1024] = "<!DOCTYPE map [<!ENTITY a 'ha'>";
    for (int name = 'b'; name <= 'z'; name++)
        (void)snprintf(laughs + strlen(laughs), 40, "<!ENTITY %c '&%c;&%c;&%c;'>", name, name - 1, name - 1, name - 1);
    assert_refused_cheaply(repeating("laughs.tmx", laughs, "", 0, "]><map>&z;</map>"), NULL, "amplification");
}

static void put_number(uint8_t *at, size_t number)
{
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(number >> (24 - 8 * i));
}

static void put_chunk(FILE *file, const uint8_t *type_and_contents, size_t size)
{
    uint8_t length[4], sum[4];
    put_number(length, size - 4);
    put_number(sum, crc32_z(0, type_and_contents, size));
    assert_true(fwrite(length, 4, 1, file) && fwrite(type_and_contents, size, 1, file) && fwrite(sum, 4, 1, file));
}

// The start of a square image, with comments that unpack to 7 MB each.
static const char *png_start(size_t side, int comments)
{
    enum { COMMENT_BYTES = 7000000 };
    uint8_t header[17] = "IHDRwwwwhhhh\x08", comment[16384] = "zTXta", *letters = calloc(COMMENT_BYTES, 1);
    uLongf packed = sizeof comment - 7;
    assert_int_equal(compress(comment + 7, &packed, memset(letters, 'a', COMMENT_BYTES), COMMENT_BYTES), Z_OK);
    free(letters);
    put_number(header + 4, side);
    put_number(header + 8, side);
    const char *path = scratch_text("large.png", "\x89PNG\r\n\x1a\n");
    FILE *file = fopen(path, "ab");
    put_chunk(file, header, sizeof header);
    while (comments--) put_chunk(file, comment, 7 + packed);
    put_chunk(file, (const uint8_t *)"IDAT", 4);
    assert_int_equal(fclose(file), 0);
    return path;
}

TEST(images)
{
    assert_refused_cheaply(png_start(8193, 900), NULL, CELLS);
    assert_refused_cheaply(png_start(2898, 0), "level.heights=[0, 1]", TRIANGLES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_files_that_ask_for_too_much),
        cmocka_unit_test(a_file_of_more_than_a_gibibyte),
        cmocka_unit_test(deep_nesting),
        cmocka_unit_test(triangles_and_tiles_that_add_up),
        cmocka_unit_test(decompression_bombs),
        cmocka_unit_test(images),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
