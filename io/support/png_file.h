// Reading and writing PNG files, with libpng.
#ifndef THRONG_IO_SUPPORT_PNG_FILE_H
#define THRONG_IO_SUPPORT_PNG_FILE_H

#include "support/error.h"

typedef struct grey_image {
    int32_t width, height;
    // Brightness row by row, from 0 for black to 65535 for white. The caller frees the array.
    uint16_t *levels;
} grey_image;

// Reads a PNG of any colour type and depth as its stored brightness, without gamma correction and composited over
// white. With `as_heights`, each square of four pixels counts as two triangles against THRONG_MAX_TRIANGLES.
throng_status thg_io_png_read_grey(const char *path, bool as_heights, grey_image *image, throng_error *error);

// Writes 8-bit RGB pixels, row by row from the top.
throng_status thg_io_png_write_rgb(const char *path, const uint8_t *pixels, int32_t width, int32_t height,
                                   throng_error *error);

#endif
