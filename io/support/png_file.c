#include "support/png_file.h"

#include "support/input.h"
#include "support/output.h"
#include "throng/io/file.h"
#include "throng/level.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

// What lives across a jump out of libpng.
typedef struct png_job {
    const char *path;
    throng_error *error;
    throng_status status;
    png_structp png;
    png_infop info;
    span unread;
    uint8_t *row;
    output file;
} png_job;

static void on_error(png_structp png, png_const_charp message)
{
    png_job *job = png_get_error_ptr(png);
    job->status = BAD_FILE(job->error, "%s: bad PNG: %s", path_for_message(job->path), message);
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

// From 16-bit RGBA, high byte first. The weights are Rec. 601's, and sum to 256 so that a grey keeps its level.
static uint16_t brightness(const uint8_t *pixel)
{
    uint32_t part[4];
    for (size_t i = 0; i < 4; i++) part[i] = (uint32_t)pixel[2 * i] << 8 | pixel[2 * i + 1];
    uint32_t grey = (77 * part[0] + 150 * part[1] + 29 * part[2]) >> 8;
    return (uint16_t)(0xffff - (0xffff - grey) * part[3] / 0xffff);
}

// An interlaced image comes in seven passes, each with a lattice of the pixels.
static void read_pass(png_job *job, grey_image *image, bool interlaced, int pass)
{
    int first_x = interlaced ? PNG_PASS_START_COL(pass) : 0, step_x = interlaced ? PNG_PASS_COL_OFFSET(pass) : 1;
    int first_y = interlaced ? PNG_PASS_START_ROW(pass) : 0, step_y = interlaced ? PNG_PASS_ROW_OFFSET(pass) : 1;
    for (int y = first_y; y < image->height && first_x < image->width; y += step_y) {
        png_read_row(job->png, job->row, NULL);
        const uint8_t *pixel = job->row;
        for (int x = first_x; x < image->width; x += step_x, pixel += 8)
            image->levels[(size_t)y * (size_t)image->width + (size_t)x] = brightness(pixel);
    }
}

static throng_status decode(png_job *job, bool as_heights, grey_image *image)
{
    if (setjmp(png_jmpbuf(job->png))) return job->status;
    png_set_read_fn(job->png, &job->unread, on_read);
    png_set_user_limits(job->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Nothing needs the texts and profiles, which could unpack to gigabytes.
    png_set_keep_unknown_chunks(job->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(job->png, job->info);
    size_t width = png_get_image_width(job->png, job->info), height = png_get_image_height(job->png, job->info);
    if (as_heights && 2 * (double)(width - 1) * (double)(height - 1) > THRONG_MAX_TRIANGLES)
        return FAIL(job->error, THRONG_ERROR_LIMIT, "%s: %zu by %zu pixels make more than the limit of %d triangles",
                    path_for_message(job->path), width, height, THRONG_MAX_TRIANGLES);
    if ((double)width * (double)height > THRONG_MAX_CELLS)
        return FAIL(job->error, THRONG_ERROR_LIMIT, "%s: %zu by %zu pixels are more than the limit of %d cells",
                    path_for_message(job->path), width, height, THRONG_MAX_CELLS);
    png_set_expand_16(job->png);
    png_set_gray_to_rgb(job->png);
    png_set_add_alpha(job->png, 0xffff, PNG_FILLER_AFTER);
    png_read_update_info(job->png, job->info);
    *image = (grey_image){(int32_t)width, (int32_t)height, io_allocate(width * height, sizeof *image->levels)};
    job->row = io_allocate(width, 8);
    if (!image->levels || !job->row) return NO_MEMORY(job->error);
    bool interlaced = png_get_interlace_type(job->png, job->info) != PNG_INTERLACE_NONE;
    for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++)
        read_pass(job, image, interlaced, pass);
    png_read_end(job->png, NULL);
    return THRONG_OK;
}

throng_status png_read_grey(const char *path, bool as_heights, grey_image *image, throng_error *error)
{
    *image = (grey_image){0};
    buffer bytes;
    TRY(input_read(path, &bytes, error));
    png_job job = {.path = path, .error = error, .unread = {bytes.data, bytes.length}};
    job.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &job, on_error, on_warning);
    job.info = job.png ? png_create_info_struct(job.png) : NULL;
    throng_status status = job.info ? decode(&job, as_heights, image) : NO_MEMORY(error);
    png_destroy_read_struct(&job.png, &job.info, NULL);
    free(job.row);
    free(bytes.data);
    if (status != THRONG_OK) {
        free(image->levels);
        *image = (grey_image){0};
    }
    return status;
}

static void on_write(png_structp png, png_bytep data, size_t length)
{
    output_write(png_get_io_ptr(png), data, length);
}
static void on_flush(png_structp png) { (void)png; }

static throng_status encode(png_job *job, const uint8_t *pixels, uint32_t width, uint32_t height)
{
    if (setjmp(png_jmpbuf(job->png))) return job->status;
    png_set_write_fn(job->png, &job->file, on_write, on_flush);
    png_set_IHDR(job->png, job->info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Drawings repeat a few colours exactly, which filtering would hide from the compressor.
    png_set_filter(job->png, 0, PNG_FILTER_NONE);
    png_write_info(job->png, job->info);
    for (size_t y = 0; y < height; y++) png_write_row(job->png, pixels + y * width * 3);
    png_write_end(job->png, NULL);
    return THRONG_OK;
}

throng_status png_write_rgb(const char *path, const uint8_t *pixels, int32_t width, int32_t height, throng_error *error)
{
    png_job job = {.path = path, .error = error};
    TRY(output_open(&job.file, path, error));
    job.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &job, on_error, on_warning);
    job.info = job.png ? png_create_info_struct(job.png) : NULL;
    throng_status status = job.info ? encode(&job, pixels, (uint32_t)width, (uint32_t)height) : NO_MEMORY(error);
    png_destroy_write_struct(&job.png, &job.info);
    if (status == THRONG_OK) return output_commit(&job.file, error);
    output_discard(&job.file);
    return status;
}

throng_status throng_file_save_picture(const char *path, const uint8_t *pixels, int32_t width, int32_t height,
                                       throng_error *error)
{
    REQUIRE(error, path);
    REQUIRE(error, pixels);
    if (width > 0 && height > 0) return png_write_rgb(path, pixels, width, height, error);
    return FAIL(error, THRONG_ERROR_ARGUMENT, "the size is %d by %d; each must be 1 or more", width, height);
}
