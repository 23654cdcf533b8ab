// Reading and writing PNG files, with libpng.
#ifndef THRONG_IO_SUPPORT_PNG_FILE_H
#define THRONG_IO_SUPPORT_PNG_FILE_H

#include "support/fail.h"

typedef struct grey_image {
    int32_t width, height;
    uint16_t *levels; // Row by row, from 0 for black to 65535 for white. The caller frees them.
} grey_image;

// Reads an image of any colour type and depth as its stored brightness, with no gamma, laid over white. As
// heights, each square of four pixels is two triangles, which have the lower limit.
throng_status png_read_grey(const char *path, bool as_heights, grey_image *image, throng_error *error);

throng_status png_write_rgb(const char *path, const uint8_t *pixels, int32_t width, int32_t height,
                            throng_error *error);

#endif
