// Play mode's display.
#include "ui/panels.h"

// In seconds.
static const float INSTRUCTION_TIME = 8;

// Centred on a point, with a shadow. A null font is the usual one.
static void shout(ImFont *font, ImVec2 centre, uint32_t colour, const char *text)
{
    if (!font) font = ImGui::GetFont();
    ImVec2 size = font->CalcTextSizeA(font->FontSize, FLT_MAX, 0, text),
           at(roundf(centre.x - size.x / 2), roundf(centre.y - size.y / 2));
    ImDrawList *canvas = ImGui::GetBackgroundDrawList();
    canvas->AddText(font, font->FontSize, ImVec2(at.x + 1, at.y + 1), im_colour(colour & 0xff), text);
    canvas->AddText(font, font->FontSize, at, im_colour(colour), text);
}

static void show_meter(ImVec2 centre, ImVec2 size, float share, uint32_t colour, const char *text)
{
    ImDrawList *canvas = ImGui::GetBackgroundDrawList();
    ImVec2 min(centre.x - size.x / 2, centre.y - size.y / 2), max(min.x + size.x, min.y + size.y);
    canvas->AddRectFilled(ImVec2(min.x - 2, min.y - 2), ImVec2(max.x + 2, max.y + 2), im_colour(0x10131ad8), 5);
    if (share > 0) canvas->AddRectFilled(min, ImVec2(min.x + size.x * fminf(share, 1), max.y), im_colour(colour), 4);
    shout(nullptr, centre, BRIGHT, text);
}

// Large, on a plate, to be read over a crowd.
static void show_headline(const ui &self, ImVec2 centre, uint32_t colour, float opacity, const char *text)
{
    ImVec2 size = self.large->CalcTextSizeA(self.large->FontSize, FLT_MAX, 0, text),
           half(size.x / 2 + 12 * self.scale, size.y / 2 + 3 * self.scale);
    ImGui::GetBackgroundDrawList()->AddRectFilled(ImVec2(centre.x - half.x, centre.y - half.y),
                                                  ImVec2(centre.x + half.x, centre.y + half.y),
                                                  im_colour(faded(0x10131ad8, opacity)), 5);
    shout(self.large, centre, faded(colour, opacity), text);
}

static void show_wounds(const viewer &app, float strength)
{
    ImDrawList *canvas = ImGui::GetBackgroundDrawList();
    ImU32 red = im_colour(faded(0xff2020a0, strength)), clear = im_colour(0xff202000);
    float top = app.top, bottom = top + app.lens.height, right = app.lens.width, depth = app.lens.height / 5;
    canvas->AddRectFilledMultiColor(ImVec2(0, top), ImVec2(right, top + depth), red, red, clear, clear);
    canvas->AddRectFilledMultiColor(ImVec2(0, bottom - depth), ImVec2(right, bottom), clear, clear, red, red);
    canvas->AddRectFilledMultiColor(ImVec2(0, top), ImVec2(depth, bottom), red, clear, clear, red);
    canvas->AddRectFilledMultiColor(ImVec2(right - depth, top), ImVec2(right, bottom), clear, red, red, clear);
}

static void show_sight(const viewer &app, float scale)
{
    if (app.session.paused || app.pointer.over_panels) return;
    ImVec2 at(app.window.pointer.x, app.window.pointer.y);
    ImGui::SetMouseCursor(ImGuiMouseCursor_None);
    ImGui::GetBackgroundDrawList()->AddCircle(at, 10 * scale, im_colour(BRIGHT), 24, 2 * scale);
    ImGui::GetBackgroundDrawList()->AddCircleFilled(at, 2 * scale, im_colour(BRIGHT));
}

void show_game(ui &self)
{
    const viewer &app = *self.app;
    const game &played = *session_game(&app.session);
    float s = self.scale, middle = app.lens.width / 2, bottom = app.top + app.lens.height,
          third = app.top + app.lens.height / 3.5f;
    if (played.kills > self.best_kills) self.best_kills = played.kills;
    if (played.hurt_left > 0 || played.health < FULL_HEALTH / 4) show_wounds(app, fmaxf(played.hurt_left, 0.35f));

    const armoury *arms = game_arms(played.rank), *next = game_arms(played.rank + 1);
    phrase clock("%d:%02d", static_cast<int>(played.seconds) / 60, static_cast<int>(played.seconds) % 60),
        health("%.0f", ceilf(played.health));
    show_headline(self, ImVec2(middle, app.top + 28 * s), BRIGHT, 1,
                  phrase("%s down    %s", counted(played.kills).text, clock.text));
    show_meter(ImVec2(middle, app.top + 62 * s), ImVec2(300 * s, 18 * s),
               next ? static_cast<float>(played.kills - arms->kills) / static_cast<float>(next->kills - arms->kills)
                    : 1,
               0x8a6420ff, next ? phrase("%s at %s", next->name, counted(next->kills).text).text : arms->name);
    show_meter(ImVec2(middle, bottom - 54 * s), ImVec2(372 * s, 22 * s), played.health / FULL_HEALTH,
               played.health > FULL_HEALTH / 3 ? 0x3f8f3aff : 0xc03030ff, health);
    show_meter(ImVec2(middle - 95 * s, bottom - 24 * s), ImVec2(182 * s, 20 * s),
               1 - played.grenade_wait / GRENADE_WAIT, played.grenade_wait > 0 ? 0x465064ff : 0xb5651dff,
               "Grenade: right click");
    show_meter(ImVec2(middle + 95 * s, bottom - 24 * s), ImVec2(182 * s, 20 * s), 1 - played.dash_wait / DASH_WAIT,
               played.dash_wait > 0 ? 0x465064ff : 0x2d7abfff, "Dash: Space");
    note_text(self, "game.health", health);
    note_text(self, "game.kills", counted(played.kills));

    if (played.health <= 0) {
        phrase score("%s down in %s; your best is %s.  R plays again, Shift+Left rewinds, Escape stops.",
                     counted(played.kills).text, clock.text, counted(self.best_kills).text);
        show_headline(self, ImVec2(middle, third), BAD, 1, "The horde has you");
        show_meter(ImVec2(middle, third + 38 * s), ImVec2(ImGui::CalcTextSize(score).x + 20 * s, 24 * s), 0, 0, score);
        note_text(self, "game.over", score);
        return;
    }
    show_sight(app, s);
    if (played.news_left > 0) show_headline(self, ImVec2(middle, third), WARNING, 2 * played.news_left, played.news);
    if (played.seconds < INSTRUCTION_TIME)
        show_meter(ImVec2(middle, bottom - 86 * s), ImVec2(540 * s, 22 * s), 0, 0,
                   "W A S D to run.  Hold the left button to shoot.  Pink crosses heal.  P pauses.");
}
