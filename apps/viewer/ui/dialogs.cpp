// The two dialogs: the list of scenes to open, and the question about unsaved changes.
#include "ui/panels.h"

extern "C" {
#include "../../cli/stage.h"
}

// Begins a modal dialog in the middle of the window, while `is_open`. If it returns true, call ImGui::EndPopup.
static bool begin_dialog(const ui &self, const char *id, bool is_open, ImVec2 size)
{
    const window &app_window = self.app->window;
    if (is_open && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
    ImGui::SetNextWindowPos(ImVec2(app_window.width / 2, app_window.height / 2), ImGuiCond_Always, ImVec2(0.5f, 0.5f));
    ImGui::SetNextWindowSize(
        ImVec2(fminf(size.x * self.scale, app_window.width - 20), fminf(size.y * self.scale, app_window.height - 20)));
    if (!ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) return false;
    if (is_open) return true;
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return false;
}

static bool escape_is_pressed() { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape)); }

static json_t *read_descriptions()
{
    json_t *descriptions = json_object();
    const char *name;
    for (int32_t i = 0; (name = throng_scene_builtin_name(i)) != nullptr; i++) {
        throng_scene *scene = nullptr;
        throng_scene_load(short_text(THRONG_BUILTIN_PREFIX "%s", name), nullptr, 0, &scene, nullptr);
        json_t *description = read_scene_value(scene, "description");
        json_object_set_new(descriptions, name, description ? description : json_string(""));
        throng_scene_destroy(scene);
    }
    return descriptions;
}

static void show_builtin_scenes(ui &self)
{
    if (!self.scene_descriptions) self.scene_descriptions = read_descriptions();
    if (!begin_rows("scenes", 0.15f)) return;
    const char *name;
    json_t *description;
    json_object_foreach(self.scene_descriptions, name, description)
    {
        ImGui::TableNextColumn();
        if (button(self.report, name, nullptr, false, -1))
            viewer_request_open(self.app, short_text(THRONG_BUILTIN_PREFIX "%s", name));
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        wrapped_text(DIM, json_string_value(description));
    }
    ImGui::EndTable();
}

static void show_chooser(ui &self)
{
    viewer &app = *self.app;
    ImGui::PushFont(self.large_font);
    ImGui::TextUnformatted("Open a scene");
    ImGui::PopFont();
    wrapped_text(BRIGHT, "Pick a built-in scene, or drop a level, a scene or a recording on this window.");
    ImGui::BeginChild("builtin", ImVec2(0, -ImGui::GetFrameHeightWithSpacing()));
    show_builtin_scenes(self);
    ImGui::EndChild();
    ImGui::SetNextItemWidth(-5 * ImGui::GetFontSize());
    if (ImGui::InputTextWithHint("##path", "or type a file's path, and press Enter", self.typed_path,
                                 sizeof self.typed_path, ImGuiInputTextFlags_EnterReturnsTrue) &&
        *self.typed_path)
        viewer_request_open(&app, self.typed_path);
    report_control(self.report, "path");
    ImGui::SameLine();
    if (button(self.report, "Close", nullptr, false, -1) || escape_is_pressed()) app.chooser_open = false;
}

// After a save, the request that was waiting goes ahead by itself.
static void show_question(ui &self)
{
    viewer &app = *self.app;
    char *path = session_save_path(&app.session);
    short_text question("Save your changes to %s before %s?", path,
                        app.wants_to_quit ? "quitting" : "opening another scene");
    free(path);
    wrapped_text(BRIGHT, question);
    report_text(self.report, "question", question);
    ImGui::Spacing();
    if (button(self.report, "Save them", nullptr, true) && !session_save(&app.session)) viewer_cancel_request(&app);
    ImGui::SameLine();
    if (button(self.report, "Discard them", nullptr)) app.may_discard_changes = true;
    ImGui::SameLine();
    if (button(self.report, "Cancel", nullptr) || escape_is_pressed()) viewer_cancel_request(&app);
}

void show_dialogs(ui &self)
{
    bool asks = viewer_awaits_answer(self.app);
    if (begin_dialog(self, "chooser", self.app->chooser_open && !asks, ImVec2(820, 600))) {
        show_chooser(self);
        ImGui::EndPopup();
    }
    if (begin_dialog(self, "question", asks, ImVec2(420, 0))) {
        show_question(self);
        ImGui::EndPopup();
    }
}
