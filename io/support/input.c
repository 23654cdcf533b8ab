// Reading whole files, and decoding text files to UTF-8.
#include "support/input.h"

#include "support/memory.h"
#include "throng/io/file.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static throng_status file_too_large(const char *path, throng_error *error)
{
    return FAIL(error, THRONG_ERROR_LIMIT, "%s: the file is larger than the limit of 1 GiB",
                thg_io_path_for_message(path));
}

static throng_status read_error(const char *path, throng_error *error)
{
    return BAD_FILE(error, "%s: cannot read: %s", thg_io_path_for_message(path), strerror(errno));
}

// Reads to the end of a stream. `expected` is only a first guess at its size, since a pipe has none.
static throng_status read_stream(FILE *stream, const char *path, size_t expected, buffer *contents, throng_error *error)
{
    for (size_t capacity = expected + 4096;;
         capacity = capacity < THRONG_MAX_FILE_BYTES / 2 ? capacity * 2 : THRONG_MAX_FILE_BYTES + 1) {
        char *grown = realloc(contents->data, capacity + 1);
        if (!grown) return NO_MEMORY(error);
        contents->data = grown;
        contents->length += fread(grown + contents->length, 1, capacity - contents->length, stream);
        grown[contents->length] = 0;
        if (ferror(stream)) return read_error(path, error);
        if (contents->length > THRONG_MAX_FILE_BYTES) return file_too_large(path, error);
        if (contents->length < capacity) return THRONG_OK;
    }
}

throng_status thg_io_input_read(const char *path, buffer *contents, throng_error *error)
{
    *contents = (buffer){0};
    struct stat info;
    if (stat(path, &info) != 0) return read_error(path, error);
    if (info.st_size > THRONG_MAX_FILE_BYTES) return file_too_large(path, error);
    FILE *stream = fopen(path, "rb");
    if (!stream) return read_error(path, error);
    throng_status status = read_stream(stream, path, (size_t)info.st_size, contents, error);
    (void)fclose(stream);
    if (status != THRONG_OK) {
        free(contents->data);
        *contents = (buffer){0};
    }
    return status;
}

throng_status thg_io_input_copy(const char *name, const void *bytes, size_t length, buffer *contents,
                                throng_error *error)
{
    if (length > THRONG_MAX_FILE_BYTES) return file_too_large(name, error);
    *contents = (buffer){thg_io_allocate_zeroed(length + 1, 1), length};
    if (!contents->data) return NO_MEMORY(error);
    memcpy(contents->data, bytes, length);
    return THRONG_OK;
}

// Converts UTF-16 to UTF-8 in place. Windows PowerShell writes UTF-16 when output is redirected, and spreadsheets offer
// it as "Unicode text". A last odd byte is dropped.
static throng_status convert_utf16(const char *name, buffer *text, bool big_endian, throng_error *error)
{
    // An unpaired surrogate becomes these bytes. They are not valid UTF-8 either, so they do no harm in a comment, and
    // a parser still refuses them in a value.
    static const char unpaired_surrogate[3] = {'\xed', '\xa0', '\x80'};
    iconv_t converter = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)converter == -1) return read_error(name, error);
    size_t in_left = text->length / 2 * 2, out_left = text->length / 2 * 3;
    char *converted = malloc(out_left + 1), *in = text->data, *out = converted;
    while (converted && iconv(converter, &in, &in_left, &out, &out_left) == (size_t)-1) {
        memcpy(out, unpaired_surrogate, sizeof unpaired_surrogate);
        out += sizeof unpaired_surrogate, out_left -= sizeof unpaired_surrogate;
        in += 2, in_left -= 2;
    }
    iconv_close(converter);
    if (!converted) return NO_MEMORY(error);
    free(text->data);
    *text = (buffer){converted, (size_t)(out - converted)};
    return THRONG_OK;
}

static bool starts_with(const buffer *text, const char *prefix)
{
    return text->length >= strlen(prefix) && memcmp(text->data, prefix, strlen(prefix)) == 0;
}

static throng_status decode_text(const char *name, buffer *text, throng_error *error)
{
    bool big_endian = starts_with(text, "\xfe\xff");
    if (big_endian || starts_with(text, "\xff\xfe")) TRY(convert_utf16(name, text, big_endian, error));
    if (memchr(text->data, 0, text->length))
        return BAD_FILE(error, "%s: this is not a text file; it must be UTF-8, or UTF-16 with a byte-order mark",
                        thg_io_path_for_message(name));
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

throng_status thg_io_input_decode(const char *name, buffer *text, throng_error *error)
{
    throng_status status = decode_text(name, text, error);
    if (status != THRONG_OK) {
        free(text->data);
        *text = (buffer){0};
    }
    return status;
}

throng_status thg_io_input_read_text(const char *path, buffer *text, throng_error *error)
{
    TRY(thg_io_input_read(path, text, error));
    return thg_io_input_decode(path, text, error);
}
