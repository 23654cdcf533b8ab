#include "support/input.h"

#include "throng/io/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static throng_status refuse_size(const char *path, throng_error *error)
{
    return FAIL(error, THRONG_ERROR_LIMIT, "%s: the file is larger than the limit of 1 GiB", path_for_message(path));
}

static throng_status refuse_errno(const char *path, throng_error *error)
{
    return BAD_FILE(error, "%s: cannot read: %s", path_for_message(path), strerror(errno));
}

static throng_status read_stream(FILE *stream, const char *path, size_t expected, buffer *contents, throng_error *error)
{
    for (size_t room = expected + 4096;;
         room = room < THRONG_MAX_FILE_BYTES / 2 ? room * 2 : THRONG_MAX_FILE_BYTES + 1) {
        char *grown = realloc(contents->data, room + 1);
        if (!grown) return NO_MEMORY(error);
        contents->data = grown;
        contents->length += fread(grown + contents->length, 1, room - contents->length, stream);
        grown[contents->length] = 0;
        if (ferror(stream)) return refuse_errno(path, error);
        if (contents->length > THRONG_MAX_FILE_BYTES) return refuse_size(path, error);
        if (contents->length < room) return THRONG_OK;
    }
}

throng_status input_read(const char *path, buffer *contents, throng_error *error)
{
    *contents = (buffer){0};
    struct stat about;
    if (stat(path, &about) != 0) return refuse_errno(path, error);
    if (about.st_size > THRONG_MAX_FILE_BYTES) return refuse_size(path, error);
    FILE *stream = fopen(path, "rb");
    if (!stream) return refuse_errno(path, error);
    throng_status status = read_stream(stream, path, (size_t)about.st_size, contents, error);
    (void)fclose(stream);
    if (status != THRONG_OK) {
        free(contents->data);
        *contents = (buffer){0};
    }
    return status;
}

throng_status input_copy(const char *name, const void *bytes, size_t length, buffer *contents, throng_error *error)
{
    if (length > THRONG_MAX_FILE_BYTES) return refuse_size(name, error);
    *contents = (buffer){io_allocate(length + 1, 1), length};
    if (!contents->data) return NO_MEMORY(error);
    memcpy(contents->data, bytes, length);
    return THRONG_OK;
}

static size_t put_utf8(char *out, uint32_t code)
{
    static const unsigned char leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    size_t extra = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    out[0] = (char)(leads[extra] | code >> (6 * extra));
    for (size_t i = 1; i <= extra; i++) out[i] = (char)(0x80 | (code >> (6 * (extra - i)) & 0x3f));
    return extra + 1;
}

// Windows PowerShell writes UTF-16 when output is redirected, and spreadsheets offer it as "Unicode text".
static bool convert_utf16(buffer *text, bool big_endian)
{
    const unsigned char *in = (const unsigned char *)text->data;
    char *out = malloc(text->length / 2 * 3 + 1);
    if (!out) return false;
    size_t length = 0, high = big_endian ? 0 : 1;
    for (size_t at = 0; at + 1 < text->length; at += 2) {
        uint32_t code = (uint32_t)in[at + high] << 8 | in[at + 1 - high];
        if (code >> 10 == 0x36 && at + 3 < text->length && in[at + 2 + high] >> 2 == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (in[at + high] & 3u) << 8 | in[at + 1 - high]);
        }
        length += put_utf8(out + length, code);
    }
    free(text->data);
    *text = (buffer){out, length};
    return true;
}

static bool starts_with(const buffer *text, const char *mark)
{
    return text->length >= strlen(mark) && memcmp(text->data, mark, strlen(mark)) == 0;
}

static throng_status decode(const char *name, buffer *text, throng_error *error)
{
    bool big_endian = starts_with(text, "\xfe\xff");
    if ((big_endian || starts_with(text, "\xff\xfe")) && !convert_utf16(text, big_endian)) return NO_MEMORY(error);
    if (memchr(text->data, 0, text->length))
        return BAD_FILE(error, "%s: this is not a text file; it must be UTF-8, or UTF-16 with a byte-order mark",
                        path_for_message(name));
    size_t length = 0;
    for (size_t at = starts_with(text, "\xef\xbb\xbf") ? 3 : 0; at < text->length; at++) {
        char c = text->data[at];
        if (c == '\r') {
            // Text written twice through Windows' line-end conversion ends its lines in "\r\r\n".
            if (at + 2 < text->length && text->data[at + 1] == '\r' && text->data[at + 2] == '\n') continue;
            if (at + 1 < text->length && text->data[at + 1] == '\n') continue;
            c = '\n';
        }
        text->data[length++] = c;
    }
    text->data[length] = 0;
    text->length = length;
    return THRONG_OK;
}

throng_status input_decode(const char *name, buffer *text, throng_error *error)
{
    throng_status status = decode(name, text, error);
    if (status != THRONG_OK) {
        free(text->data);
        *text = (buffer){0};
    }
    return status;
}

throng_status input_read_text(const char *path, buffer *text, throng_error *error)
{
    TRY(input_read(path, text, error));
    return input_decode(path, text, error);
}
