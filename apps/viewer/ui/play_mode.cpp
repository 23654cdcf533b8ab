// Play mode's head-up display.
#include "ui/panels.h"

// How many seconds the instructions stay on screen.
static const float INSTRUCTION_TIME = 8;

// Draws text with a shadow, centred on a point. A null font means the default one.
static void draw_centred_text(ImFont *font, ImVec2 centre, uint32_t colour, const char *text)
{
    if (!font) font = ImGui::GetFont();
    ImVec2 size = font->CalcTextSizeA(font->FontSize, FLT_MAX, 0, text),
           at(roundf(centre.x - size.x / 2), roundf(centre.y - size.y / 2));
    ImDrawList *draw_list = ImGui::GetBackgroundDrawList();
    draw_list->AddText(font, font->FontSize, ImVec2(at.x + 1, at.y + 1), im_colour(colour & 0xff), text);
    draw_list->AddText(font, font->FontSize, at, im_colour(colour), text);
}

// Draws a bar that is filled to a fraction, with text on it.
static void show_meter(ImVec2 centre, ImVec2 size, float fraction, uint32_t colour, const char *text)
{
    ImDrawList *draw_list = ImGui::GetBackgroundDrawList();
    ImVec2 min(centre.x - size.x / 2, centre.y - size.y / 2), max(min.x + size.x, min.y + size.y);
    draw_list->AddRectFilled(ImVec2(min.x - 2, min.y - 2), ImVec2(max.x + 2, max.y + 2), im_colour(0x10131ad8), 5);
    if (fraction > 0)
        draw_list->AddRectFilled(min, ImVec2(min.x + size.x * fminf(fraction, 1), max.y), im_colour(colour), 4);
    draw_centred_text(nullptr, centre, BRIGHT, text);
}

// Draws large text on a dark plate, so that it can be read over a crowd.
static void show_headline(const ui &self, ImVec2 centre, uint32_t colour, float opacity, const char *text)
{
    ImVec2 size = self.large_font->CalcTextSizeA(self.large_font->FontSize, FLT_MAX, 0, text),
           half(size.x / 2 + 12 * self.scale, size.y / 2 + 3 * self.scale);
    ImGui::GetBackgroundDrawList()->AddRectFilled(ImVec2(centre.x - half.x, centre.y - half.y),
                                                  ImVec2(centre.x + half.x, centre.y + half.y),
                                                  im_colour(faded(0x10131ad8, opacity)), 5);
    draw_centred_text(self.large_font, centre, faded(colour, opacity), text);
}

static void show_damage_vignette(const viewport &viewport, float strength)
{
    ImDrawList *draw_list = ImGui::GetBackgroundDrawList();
    ImU32 red = im_colour(faded(0xff2020a0, strength)), clear = im_colour(0xff202000);
    float top = viewport.top, bottom = top + viewport.height, right = viewport.width, depth = viewport.height / 5;
    draw_list->AddRectFilledMultiColor(ImVec2(0, top), ImVec2(right, top + depth), red, red, clear, clear);
    draw_list->AddRectFilledMultiColor(ImVec2(0, bottom - depth), ImVec2(right, bottom), clear, clear, red, red);
    draw_list->AddRectFilledMultiColor(ImVec2(0, top), ImVec2(depth, bottom), red, clear, clear, red);
    draw_list->AddRectFilledMultiColor(ImVec2(right - depth, top), ImVec2(right, bottom), clear, red, red, clear);
}

static void show_crosshair(const viewer &app, float scale)
{
    if (app.session.paused || app.pointer.over_panels) return;
    ImVec2 at(app.window.pointer.x, app.window.pointer.y);
    ImGui::SetMouseCursor(ImGuiMouseCursor_None);
    ImGui::GetBackgroundDrawList()->AddCircle(at, 10 * scale, im_colour(BRIGHT), 24, 2 * scale);
    ImGui::GetBackgroundDrawList()->AddCircleFilled(at, 2 * scale, im_colour(BRIGHT));
}

void show_play_mode(ui &self)
{
    const viewer &app = *self.app;
    const play_mode &play = *session_play_mode(&app.session);
    float scale = self.scale, middle = app.viewport.width / 2, bottom = app.viewport.top + app.viewport.height,
          headline_y = app.viewport.top + app.viewport.height / 3.5f;
    if (play.kills > self.best_kills) self.best_kills = play.kills;
    if (play.hurt_timer > 0 || play.health < FULL_HEALTH / 4)
        show_damage_vignette(app.viewport, fmaxf(play.hurt_timer, 0.35f));

    const loadout *weapons = loadout_for_rank(play.rank), *next = loadout_for_rank(play.rank + 1);
    short_text clock("%d:%02d", static_cast<int>(play.seconds) / 60, static_cast<int>(play.seconds) % 60),
        health("%.0f", ceilf(play.health));
    show_headline(self, ImVec2(middle, app.viewport.top + 28 * scale), BRIGHT, 1,
                  short_text("%s down    %s", format_count(play.kills).text, clock.text));
    show_meter(
        ImVec2(middle, app.viewport.top + 62 * scale), ImVec2(300 * scale, 18 * scale),
        next ? static_cast<float>(play.kills - weapons->kills) / static_cast<float>(next->kills - weapons->kills) : 1,
        0x8a6420ff, next ? short_text("%s at %s", next->name, format_count(next->kills).text).text : weapons->name);
    show_meter(ImVec2(middle, bottom - 54 * scale), ImVec2(372 * scale, 22 * scale), play.health / FULL_HEALTH,
               play.health > FULL_HEALTH / 3 ? 0x3f8f3aff : 0xc03030ff, health);
    show_meter(ImVec2(middle - 95 * scale, bottom - 24 * scale), ImVec2(182 * scale, 20 * scale),
               1 - play.grenade_cooldown / GRENADE_COOLDOWN, play.grenade_cooldown > 0 ? 0x465064ff : 0xb5651dff,
               "Grenade: right click");
    show_meter(ImVec2(middle + 95 * scale, bottom - 24 * scale), ImVec2(182 * scale, 20 * scale),
               1 - play.dash_cooldown / DASH_COOLDOWN, play.dash_cooldown > 0 ? 0x465064ff : 0x2d7abfff, "Dash: Space");
    report_text(self.report, "game.health", health);
    report_text(self.report, "game.kills", format_count(play.kills));

    if (play.health <= 0) {
        short_text score("%s down in %s; your best is %s.  R plays again, Shift+Left rewinds, Escape stops.",
                         format_count(play.kills).text, clock.text, format_count(self.best_kills).text);
        show_headline(self, ImVec2(middle, headline_y), BAD, 1, "The horde has you");
        show_meter(ImVec2(middle, headline_y + 38 * scale),
                   ImVec2(ImGui::CalcTextSize(score).x + 20 * scale, 24 * scale), 0, 0, score);
        report_text(self.report, "game.over", score);
        return;
    }
    show_crosshair(app, scale);
    if (play.announcement_timer > 0)
        show_headline(self, ImVec2(middle, headline_y), WARNING, 2 * play.announcement_timer, play.announcement);
    if (play.seconds < INSTRUCTION_TIME)
        show_meter(ImVec2(middle, bottom - 86 * scale), ImVec2(540 * scale, 22 * scale), 0, 0,
                   "W A S D to run.  Hold the left button to shoot.  Pink crosses heal.  P pauses.");
}
