// Dear ImGui's life, its style, and the layout of the window.
#include "ui/panels.h"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <unistd.h>

// In the window's units, before scaling.
static const float BAR_HEIGHT = 40, SIDE_WIDTH = 400, TEXT_SIZE = 15, LARGE_TEXT_SIZE = 32;
// In seconds.
static const double READING_INTERVAL = 0.2;

static void set_style(float scale)
{
    static const struct {
        ImGuiCol part;
        uint32_t colour;
    } palette[] = {{ImGuiCol_Text, BRIGHT},
                   {ImGuiCol_TextDisabled, DIM},
                   {ImGuiCol_WindowBg, 0x171a21ff},
                   {ImGuiCol_PopupBg, 0x20242eff},
                   {ImGuiCol_Border, 0x39404fff},
                   {ImGuiCol_Separator, 0x39404fff},
                   {ImGuiCol_FrameBg, 0x272c38ff},
                   {ImGuiCol_FrameBgHovered, 0x333a49ff},
                   {ImGuiCol_FrameBgActive, 0x3b4456ff},
                   {ImGuiCol_Button, 0x2c3240ff},
                   {ImGuiCol_ButtonHovered, 0x3b4456ff},
                   {ImGuiCol_ButtonActive, 0x2d6a9fff},
                   {ImGuiCol_Header, 0x252b37ff},
                   {ImGuiCol_HeaderHovered, 0x333a49ff},
                   {ImGuiCol_HeaderActive, 0x3b4456ff},
                   {ImGuiCol_CheckMark, ACCENT},
                   {ImGuiCol_SliderGrab, 0x2d6a9fff},
                   {ImGuiCol_SliderGrabActive, 0x3d8acfff},
                   {ImGuiCol_PlotHistogram, 0x2d6a9fff},
                   {ImGuiCol_ScrollbarBg, 0},
                   {ImGuiCol_TableRowBgAlt, 0xffffff06}};
    ImGuiStyle &style = ImGui::GetStyle();
    for (const auto &each : palette) style.Colors[each.part] = im_vector(each.colour);
    style.WindowPadding = ImVec2(10, 8);
    style.FramePadding = ImVec2(8, 4);
    style.ItemSpacing = ImVec2(6, 5);
    style.CellPadding = ImVec2(4, 1);
    style.WindowMinSize = ImVec2(8, 8);
    style.IndentSpacing = style.ScrollbarSize = 12;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.ScaleAllSizes(scale);
}

// Dear ImGui's own font stands in where the one that the build found is gone.
static ImFont *add_font(float size)
{
    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = roundf(size);
    return access(VIEWER_FONT, R_OK) == 0
               ? fonts->AddFontFromFileTTF(VIEWER_FONT, config.SizePixels, nullptr, fonts->GetGlyphRangesCyrillic())
               : fonts->AddFontDefault(&config);
}

static phrase name_processor()
{
    char line[256], model[128] = "unknown";
    FILE *about = fopen("/proc/cpuinfo", "r");
    while (about && fgets(line, sizeof line, about) && sscanf(line, "model name : %127[^\n]", model) != 1) continue;
    if (about) fclose(about);
    return phrase("%s, %ld processors", model, sysconf(_SC_NPROCESSORS_ONLN));
}

ui *ui_create(const viewer *app)
{
    ui *self = new ui();
    self->scale = app->window.scale;
    self->subject.kind = KIND_SETTINGS;
    self->processor = name_processor();
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigDragClickToInputText = true;
    set_style(self->scale);
    add_font(TEXT_SIZE * self->scale);
    self->large = add_font(LARGE_TEXT_SIZE * self->scale);
    ImGui_ImplGlfw_InitForOpenGL(app->window.handle, false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    if (!app->given->outputs.report) return self;
    self->texts = json_object();
    self->controls = json_object();
    return self;
}

void ui_destroy(ui *self)
{
    if (!self) return;
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    json_decref(self->texts);
    json_decref(self->controls);
    json_decref(self->now.panels);
    free(self->subjects.items);
    free(self->changes.items);
    delete self;
}

ui_room ui_room_for_picture(const viewer *app)
{
    const window &own = app->window;
    float bar = app->panel == PANEL_NONE ? 0 : roundf(BAR_HEIGHT * own.scale);
    float side = app->panel == PANEL_NONE || app->side_hidden ? 0 : roundf(SIDE_WIDTH * own.scale);
    return {bar, fmaxf(own.width - side, 1), fmaxf(own.height - 2 * bar, 1)};
}

bool ui_begin(ui *self, viewer *app)
{
    GLFWwindow *handle = app->window.handle;
    for (size_t i = 0; i < app->window.due; i++) {
        const event &each = app->window.events.items[i];
        switch (each.kind) {
        case EVENT_KEY: ImGui_ImplGlfw_KeyCallback(handle, each.code, 0, each.action, each.modifiers); break;
        case EVENT_BUTTON: ImGui_ImplGlfw_MouseButtonCallback(handle, each.code, each.action, each.modifiers); break;
        case EVENT_SCROLL: ImGui_ImplGlfw_ScrollCallback(handle, 0, each.scroll); break;
        case EVENT_CHARACTER: ImGui_ImplGlfw_CharCallback(handle, static_cast<unsigned>(each.code)); break;
        case EVENT_ENTER: ImGui_ImplGlfw_CursorEnterCallback(handle, each.code); break;
        case EVENT_FOCUS: ImGui_ImplGlfw_WindowFocusCallback(handle, each.code); break;
        }
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    json_object_clear(self->texts);
    json_object_clear(self->controls);
    app->pointer.over_panels = ImGui::GetIO().WantCaptureMouse;
    return ImGui::GetIO().WantTextInput;
}

static void take_readings(ui &self)
{
    const session &shown = self.app->session;
    readings &now = self.now;
    throng_agent_id agent = self.app->selected_count ? self.app->selected[0] : throng_agent_id{};
    bool still = shown.paused && shown.goal < 0,
         same_agent = is_ref(throng_agent_ref(agent), throng_agent_ref(now.agent));
    bool wants_stats = self.app->panel == PANEL_STATISTICS;
    if (now.panels && same_agent && (now.stats.size || !wants_stats) &&
        (still ? now.revision == shown.revision && now.hash.digits[0] : seconds_now() - now.time < READING_INTERVAL))
        return;
    json_decref(now.panels);
    now = readings{
        shown.revision, seconds_now(), agent, {}, nullptr, {}, still ? format_world_hash(shown.world) : hash_text{}};
    now.inspection.size = sizeof now.inspection;
    now.stats.size = wants_stats ? sizeof now.stats : 0;
    if (wants_stats) throng_world_get_stats(shown.world, &now.stats, nullptr);
    throng_world_inspect(shown.world, throng_agent_alive(shown.world, agent) ? agent : throng_agent_id{},
                         &now.inspection, nullptr);
    now.panels =
        static_cast<json_t *>(must_have(inspection_to_json(shown.world, shown.live.history.stage, &now.inspection)));
}

static void show_side(ui &self, const ui_room &room)
{
    static const struct {
        const char *name;
        void (*show)(ui &);
    } tabs[PANEL_NONE] = {{"Inspect", show_inspector},
                          {"Overlays", show_overlays},
                          {"Parameters", show_parameters},
                          {"Statistics", show_statistics}};
    viewer &app = *self.app;
    begin_fixed("side", ImVec2(room.width, room.top), ImVec2(app.window.width - room.width, room.height));
    float width =
        (ImGui::GetContentRegionAvail().x + ImGui::GetStyle().ItemSpacing.x) / static_cast<float>(PANEL_NONE) -
        ImGui::GetStyle().ItemSpacing.x;
    for (view_panel each = 0; each < PANEL_NONE; each++) {
        if (each) ImGui::SameLine();
        if (button(self, tabs[each].name, nullptr, app.panel == each, width)) app.panel = each;
    }
    ImGui::Separator();
    take_readings(self);
    ImGui::BeginChild(tabs[app.panel].name);
    tabs[app.panel].show(self);
    ImGui::EndChild();
    ImGui::End();
}

void ui_build(ui *self, viewer *app)
{
    self->app = app;
    ui_room room = ui_room_for_picture(app);
    take_readings(*self);
    show_labels(*self);
    if (session_game(&app->session)->on) show_game(*self);
    if (app->panel != PANEL_NONE) {
        if (!session_game(&app->session)->on) show_summary(*self);
        if (!app->side_hidden) show_side(*self, room);
        begin_fixed("toolbar", ImVec2(0, 0), ImVec2(app->window.width, room.top), ImGuiWindowFlags_NoScrollWithMouse);
        show_toolbar(*self);
        ImGui::End();
        begin_fixed("timeline", ImVec2(0, room.top + room.height), ImVec2(app->window.width, room.top),
                    ImGuiWindowFlags_NoScrollWithMouse);
        show_timeline(*self);
        ImGui::End();
    }
    show_notices(*self);
    if (app->help) show_help(*self);
    ImGui::Render();
}

void ui_draw(ui *) { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

json_t *ui_texts(const ui *self) { return self->texts; }
json_t *ui_controls(const ui *self) { return self->controls; }
