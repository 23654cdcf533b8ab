// Draws text in the built-in font of stb_easy_font, which gives each letter as a few rectangles.
#include "throng/io/canvas.h"

#include <stb_easy_font.h>

#include <stdbool.h>

// Removes one character from the front of a UTF-8 text. `letter` receives it as a string, or "?" if the font lacks it.
static bool take_letter(const char **text, char letter[2])
{
    unsigned char c = (unsigned char)**text;
    if (!c) return false;
    do ++*text;
    while (c >= 0x80 && (**text & 0xc0) == 0x80);
    letter[0] = (char)(c >= ' ' && c < 0x7f ? c : '?');
    letter[1] = 0;
    return true;
}

void throng_canvas_text(throng_canvas *canvas, throng_pixel corner, const char *text, float scale, throng_colour colour)
{
    struct vertex {
        float x, y, z;
        unsigned char colour[4];
    } quads[32][4];
    for (char letter[2]; text && take_letter(&text, letter);) {
        int count = stb_easy_font_print(0, 0, letter, NULL, quads, sizeof quads);
        for (int i = 0; i < count; i++) {
            throng_pixel min = {corner.x + quads[i][0].x * scale, corner.y + quads[i][0].y * scale};
            throng_pixel max = {corner.x + quads[i][2].x * scale, corner.y + quads[i][2].y * scale};
            throng_canvas_fill_rectangle(canvas, min, max, colour);
        }
        corner.x += (float)stb_easy_font_width(letter) * scale;
    }
}

float throng_canvas_text_width(const char *text)
{
    int width = 0;
    for (char letter[2]; text && take_letter(&text, letter);) width += stb_easy_font_width(letter);
    return (float)width;
}
