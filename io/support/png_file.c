// Reading and writing PNG files, with libpng.
#include "support/png_file.h"

#include "support/input.h"
#include "support/memory.h"
#include "support/output.h"
#include "throng/io/file.h"
#include "throng/level.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

// The state of one read or write. It lives outside the function that calls setjmp, so it survives libpng's longjmp.
typedef struct png_context {
    const char *path;
    throng_error *error;
    throng_status status;
    png_structp png;
    png_infop info;
    span unread;
    uint8_t *row;
    output file;
} png_context;

static void on_error(png_structp png, png_const_charp message)
{
    png_context *context = png_get_error_ptr(png);
    context->status = BAD_FILE(context->error, "%s: bad PNG: %s", thg_io_path_for_message(context->path), message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) { (void)png, (void)message; }

static void on_read(png_structp png, png_bytep data, size_t length)
{
    span *unread = png_get_io_ptr(png);
    if (length > unread->length) png_error(png, "the file is cut short");
    memcpy(data, unread->data, length);
    *unread = (span){unread->data + length, unread->length - length};
}

// Returns the brightness of a 16-bit big-endian RGBA pixel over white. The weights are Rec. 601's, and sum to 256 so
// that a grey keeps its level.
static uint16_t brightness(const uint8_t *pixel)
{
    uint32_t channels[4];
    for (size_t i = 0; i < 4; i++) channels[i] = (uint32_t)pixel[2 * i] << 8 | pixel[2 * i + 1];
    uint32_t grey = (77 * channels[0] + 150 * channels[1] + 29 * channels[2]) >> 8;
    return (uint16_t)(0xffff - (0xffff - grey) * channels[3] / 0xffff);
}

// Reads one pass of an image. An interlaced image has seven, each with a regular subset of the pixels.
static void read_pass(png_context *context, grey_image *image, bool interlaced, int pass)
{
    int first_x = interlaced ? PNG_PASS_START_COL(pass) : 0, step_x = interlaced ? PNG_PASS_COL_OFFSET(pass) : 1;
    int first_y = interlaced ? PNG_PASS_START_ROW(pass) : 0, step_y = interlaced ? PNG_PASS_ROW_OFFSET(pass) : 1;
    for (int y = first_y; y < image->height && first_x < image->width; y += step_y) {
        png_read_row(context->png, context->row, NULL);
        const uint8_t *pixel = context->row;
        for (int x = first_x; x < image->width; x += step_x, pixel += 8)
            image->levels[(size_t)y * (size_t)image->width + (size_t)x] = brightness(pixel);
    }
}

static throng_status decode_png(png_context *context, bool as_heights, grey_image *image)
{
    if (setjmp(png_jmpbuf(context->png))) return context->status;
    png_set_read_fn(context->png, &context->unread, on_read);
    png_set_user_limits(context->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Skip text chunks and colour profiles, which are not needed and could decompress to gigabytes.
    png_set_keep_unknown_chunks(context->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(context->png, context->info);
    size_t width = png_get_image_width(context->png, context->info),
           height = png_get_image_height(context->png, context->info);
    if (as_heights && 2 * (double)(width - 1) * (double)(height - 1) > THRONG_MAX_TRIANGLES)
        return FAIL(context->error, THRONG_ERROR_LIMIT,
                    "%s: %zu by %zu pixels make more than the limit of %d triangles",
                    thg_io_path_for_message(context->path), width, height, THRONG_MAX_TRIANGLES);
    if ((double)width * (double)height > THRONG_MAX_CELLS)
        return FAIL(context->error, THRONG_ERROR_LIMIT, "%s: %zu by %zu pixels are more than the limit of %d cells",
                    thg_io_path_for_message(context->path), width, height, THRONG_MAX_CELLS);
    png_set_expand_16(context->png);
    png_set_gray_to_rgb(context->png);
    png_set_add_alpha(context->png, 0xffff, PNG_FILLER_AFTER);
    png_read_update_info(context->png, context->info);
    *image =
        (grey_image){(int32_t)width, (int32_t)height, thg_io_allocate_zeroed(width * height, sizeof *image->levels)};
    context->row = thg_io_allocate_zeroed(width, 8);
    if (!image->levels || !context->row) return NO_MEMORY(context->error);
    bool interlaced = png_get_interlace_type(context->png, context->info) != PNG_INTERLACE_NONE;
    for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++)
        read_pass(context, image, interlaced, pass);
    png_read_end(context->png, NULL);
    return THRONG_OK;
}

throng_status thg_io_png_read_grey(const char *path, bool as_heights, grey_image *image, throng_error *error)
{
    *image = (grey_image){0};
    buffer bytes;
    TRY(thg_io_input_read(path, &bytes, error));
    png_context context = {.path = path, .error = error, .unread = {bytes.data, bytes.length}};
    context.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &context, on_error, on_warning);
    context.info = context.png ? png_create_info_struct(context.png) : NULL;
    throng_status status = context.info ? decode_png(&context, as_heights, image) : NO_MEMORY(error);
    png_destroy_read_struct(&context.png, &context.info, NULL);
    free(context.row);
    free(bytes.data);
    if (status != THRONG_OK) {
        free(image->levels);
        *image = (grey_image){0};
    }
    return status;
}

static void on_write(png_structp png, png_bytep data, size_t length)
{
    thg_io_output_write(png_get_io_ptr(png), data, length);
}
static void on_flush(png_structp png) { (void)png; }

static throng_status encode_png(png_context *context, const uint8_t *pixels, uint32_t width, uint32_t height)
{
    if (setjmp(png_jmpbuf(context->png))) return context->status;
    png_set_write_fn(context->png, &context->file, on_write, on_flush);
    png_set_IHDR(context->png, context->info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Drawings repeat a few colours exactly, which filtering would hide from the compressor.
    png_set_filter(context->png, 0, PNG_FILTER_NONE);
    png_write_info(context->png, context->info);
    for (size_t y = 0; y < height; y++) png_write_row(context->png, pixels + y * width * 3);
    png_write_end(context->png, NULL);
    return THRONG_OK;
}

throng_status thg_io_png_write_rgb(const char *path, const uint8_t *pixels, int32_t width, int32_t height,
                                   throng_error *error)
{
    png_context context = {.path = path, .error = error};
    TRY(thg_io_output_open(&context.file, path, error));
    context.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &context, on_error, on_warning);
    context.info = context.png ? png_create_info_struct(context.png) : NULL;
    throng_status status =
        context.info ? encode_png(&context, pixels, (uint32_t)width, (uint32_t)height) : NO_MEMORY(error);
    png_destroy_write_struct(&context.png, &context.info);
    if (status == THRONG_OK) return thg_io_output_commit(&context.file, error);
    thg_io_output_discard(&context.file);
    return status;
}

throng_status throng_file_save_picture(const char *path, const uint8_t *pixels, int32_t width, int32_t height,
                                       throng_error *error)
{
    REQUIRE(error, path);
    REQUIRE(error, pixels);
    if (width > 0 && height > 0) return thg_io_png_write_rgb(path, pixels, width, height, error);
    return FAIL(error, THRONG_ERROR_ARGUMENT, "the size is %d by %d; each must be 1 or more", width, height);
}
