// The spellings of UTF-16 and base64 that files may use.
#include "io/harness.h"

#include <uchar.h>

// Writes a text as UTF-16 with a byte-order mark, followed by `stray_bytes` bytes of a cut-off code unit.
static const char *scratch_utf16(const char16_t *text, bool big_endian, size_t stray_bytes)
{
    unsigned char bytes[512] = {0};
    size_t length = 0;
    for (char16_t unit = 0xfeff; unit; unit = *text++, length += 2) {
        bytes[length + big_endian] = (unsigned char)unit;
        bytes[length + !big_endian] = (unsigned char)(unit >> 8);
    }
    return scratch_bytes("wide.json", bytes, length + stray_bytes);
}

// Characters of two, three and four bytes in UTF-8, and a byte-order mark that is not at the start.
#define WIDE_NAME u"\u00e9\u4e2d\U0001f9df\ufeff"
#define UTF8_NAME "\xc3\xa9\xe4\xb8\xad\xf0\x9f\xa7\x9f\xef\xbb\xbf"
#define WIDE_SCENE(steps) u"{\"targets\": [{\"name\": \"" WIDE_NAME u"\"}],\r\n\"steps\": " steps u"}"

TEST(utf16_is_read_in_both_byte_orders_with_stray_bytes_and_unpaired_surrogates)
{
    const char16_t *const texts[] = {WIDE_SCENE(u"9"), u"// \xd800 \xdc00 \xdc00\xd800\xd800\n" WIDE_SCENE(u"9"),
                                     WIDE_SCENE(u"9") u"// \xd83e"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        for (size_t variant = 0; variant < 4; variant++) {
            played game = play_file(scratch_utf16(texts[i], variant & 1, variant >> 1), NULL);
            assert_int_equal(throng_scene_steps(game.scene), 9);
            assert_string_equal(play_target(&game, UTF8_NAME).name, UTF8_NAME);
            play_end(&game);
        }
}

TEST(utf16_that_is_empty_or_has_an_unpaired_surrogate_in_a_value_is_refused)
{
    throng_scene *scene;
    assert_refused(throng_scene_load(scratch_utf16(u"", false, 0), NULL, 0, &scene, &failure), "the file is empty");
    assert_refused(
        throng_scene_load(scratch_utf16(u"{\"description\": \"\xd800\"}", true, 0), NULL, 0, &scene, &failure),
        "save the file as UTF-8");
}

TEST(saving_a_change_keeps_every_other_byte_of_utf16)
{
    const char *change = "steps=12";
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        size_t expected_length, length;
        char *expected = read_whole(scratch_utf16(u"// \xdc00\n" WIDE_SCENE(u"12"), big_endian, 0), &expected_length);
        const char *path = scratch_utf16(u"// \xdc00\n" WIDE_SCENE(u"9"), big_endian, 0);
        assert_ok(throng_scene_save_changes(path, path, &change, 1, &failure));
        char *saved = read_whole(path, &length);
        assert_int_equal(length, expected_length);
        assert_memory_equal(saved, expected, length);
        free(expected);
        free(saved);
    }
}

// Bakes a Tiled map of 2 by 2 tiles, and gives a bit for each tile that is open.
static throng_status bake_base64(const char *data, unsigned *open_tiles)
{
    char text[512];
    (void)snprintf(text, sizeof text,
                   "<map width='2' height='2'><layer name='walls'><data encoding='base64'>%s</data></layer></map>",
                   data);
    throng_scene *scene = NULL;
    throng_surface *surface = NULL;
    throng_status status = throng_scene_load(scratch_text("map.tmx", text), NULL, 0, &scene, &failure);
    if (status != THRONG_OK) return status;
    assert_ok(throng_scene_bake(scene, NULL, 1, &surface, &failure));
    throng_surface_info info = {.size = sizeof info};
    assert_ok(throng_surface_get_info(surface, &info, &failure));
    *open_tiles = 0;
    for (int32_t i = 0; i < info.walkable_cells; i++) {
        throng_cell cell = {.size = sizeof cell};
        assert_ok(throng_surface_read_cells(surface, i, 1, &cell, &failure));
        *open_tiles |= 1u << (2 * cell.row + cell.column);
    }
    throng_surface_destroy(surface);
    throng_scene_destroy(scene);
    return THRONG_OK;
}

TEST(base64_may_have_any_padding_and_white_space)
{
    // In each spelling, only the third of the four tiles is not 0.
    static const char *const spellings[] = {
        "AAAAAAAAAAD7vwAAAAAAAA==",          "AAAAAAAAAAD7vwAAAAAAAA",    "AAAAAAAAAAD7vwAAAAAAAA=",
        "AAAAAAAAAAD7vwAAAAAAAA=====",       "AAAAAA==AAAAD7vwAAAAAAAA",  "AAAAAAAAAAD7vwAAAAAAAP==",
        "\r\n AAAAAAAAAAD\t7vwAAAAAAAA==\n", "AAAAAAAAAAD7vwAAAAAAAAAAA", "AAAAAAAAAAD+/wAAAAAAAA==",
    };
    unsigned open_tiles = 0;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        assert_ok(bake_base64(spellings[i], &open_tiles));
        assert_int_equal(open_tiles, 1 | 2 | 8);
    }
    assert_refused(bake_base64("AAAAAAAAAAD-_wAAAAAAAA==", &open_tiles), "is not base64");
    assert_refused(bake_base64("AAAAAAAAAAD7\xc3\xa9wAAAAAAAA==", &open_tiles), "is not base64");
    assert_refused(bake_base64("AAAAAAAAAAD7vwAA", &open_tiles), "fewer tiles");
    assert_refused(bake_base64("", &open_tiles), "fewer tiles");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf16_is_read_in_both_byte_orders_with_stray_bytes_and_unpaired_surrogates),
        cmocka_unit_test(utf16_that_is_empty_or_has_an_unpaired_surrogate_in_a_value_is_refused),
        cmocka_unit_test(saving_a_change_keeps_every_other_byte_of_utf16),
        cmocka_unit_test(base64_may_have_any_padding_and_white_space),
    };
    return cmocka_run_group_tests(tests, scratch_open, scratch_close);
}
