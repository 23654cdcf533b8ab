// Starts and stops Dear ImGui, sets its style, and lays out the window.
#include "ui/panels.h"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <unistd.h>

// The sizes of the layout, in the window's units before scaling.
static const float BAR_HEIGHT = 40, TOOLS_HEIGHT = 30, SIDE_WIDTH = 400, TEXT_SIZE = 15, LARGE_TEXT_SIZE = 32;
// The seconds between readouts during playback.
static const double READOUT_INTERVAL = 0.2;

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
                   {ImGuiCol_ModalWindowDimBg, 0x0b0d1280},
                   {ImGuiCol_TableRowBgAlt, 0xffffff06}};
    ImGuiStyle &style = ImGui::GetStyle();
    for (const auto &each : palette) style.Colors[each.part] = im_colour_vec4(each.colour);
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

// Adds the font that the build found, or Dear ImGui's own if that file is gone.
static ImFont *add_font(float size)
{
    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = roundf(size);
    return access(VIEWER_FONT, R_OK) == 0
               ? fonts->AddFontFromFileTTF(VIEWER_FONT, config.SizePixels, nullptr, fonts->GetGlyphRangesCyrillic())
               : fonts->AddFontDefault(&config);
}

static short_text describe_processor()
{
    char line[256], model[128] = "unknown";
    FILE *cpuinfo = fopen("/proc/cpuinfo", "r");
    while (cpuinfo && fgets(line, sizeof line, cpuinfo) && sscanf(line, "model name : %127[^\n]", model) != 1) continue;
    if (cpuinfo) fclose(cpuinfo);
    return short_text("%s, %ld processors", model, sysconf(_SC_NPROCESSORS_ONLN));
}

ui *ui_create(const window *window, bool keeps_report)
{
    ui *self = new ui();
    self->scale = window->scale;
    self->processor = describe_processor();
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigDragClickToInputText = true;
    set_style(self->scale);
    add_font(TEXT_SIZE * self->scale);
    self->large_font = add_font(LARGE_TEXT_SIZE * self->scale);
    ImGui_ImplGlfw_InitForOpenGL(window->handle, false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    if (!keeps_report) return self;
    self->report.texts = json_object();
    self->report.controls = json_object();
    return self;
}

void ui_destroy(ui *self)
{
    if (!self) return;
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    json_decref(self->report.texts);
    json_decref(self->report.controls);
    json_decref(self->readout.json);
    json_decref(self->scene_descriptions);
    free(self->objects.items);
    free(self->changes.items);
    delete self;
}

// Whether the toolbar has its second row.
static bool has_tools(const viewer *app) { return !app->session.replay && !session_play_mode(&app->session)->active; }

picture_area ui_picture_area(const viewer *app)
{
    const window &app_window = app->window;
    float bar = app->panel == PANEL_NONE ? 0 : roundf(BAR_HEIGHT * app_window.scale);
    float side = app->panel == PANEL_NONE || app->side_panel_hidden ? 0 : roundf(SIDE_WIDTH * app_window.scale);
    float top = bar + (bar > 0 && has_tools(app) ? roundf(TOOLS_HEIGHT * app_window.scale) : 0);
    return {top, fmaxf(app_window.width - side, 1), fmaxf(app_window.height - top - bar, 1)};
}

bool ui_begin(ui *self, viewer *app)
{
    GLFWwindow *handle = app->window.handle;
    for (size_t i = 0; i < app->window.frame_event_count; i++) {
        const input_event &each = app->window.events.items[i];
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
    json_object_clear(self->report.texts);
    json_object_clear(self->report.controls);
    app->pointer.over_panels = ImGui::GetIO().WantCaptureMouse;
    return ImGui::GetIO().WantTextInput || app->chooser_open || viewer_awaits_answer(app);
}

// Reads the world again if the readout is out of date.
static void refresh_readout(ui &self)
{
    const session &current = self.app->session;
    world_readout &readout = self.readout;
    throng_agent_id agent = selection_first(&self.app->selection);
    bool is_still = current.paused && current.seek_step < 0,
         same_agent = refs_equal(throng_agent_ref(agent), throng_agent_ref(readout.agent));
    bool wants_stats = self.app->panel == PANEL_STATISTICS;
    if (readout.json && same_agent && (readout.stats.size || !wants_stats) &&
        (is_still ? readout.revision == current.revision && readout.hash.digits[0]
                  : seconds_now() - readout.time < READOUT_INTERVAL))
        return;
    json_decref(readout.json);
    readout = world_readout{current.revision,
                            seconds_now(),
                            agent,
                            {},
                            nullptr,
                            {},
                            is_still ? format_world_hash(current.world) : hash_text{}};
    readout.inspection.size = sizeof readout.inspection;
    readout.stats.size = wants_stats ? sizeof readout.stats : 0;
    if (wants_stats) throng_world_get_stats(current.world, &readout.stats, nullptr);
    throng_world_inspect(current.world, throng_agent_alive(current.world, agent) ? agent : throng_agent_id{},
                         &readout.inspection, nullptr);
    selection_find_named(&self.app->selection, current.world,
                         readout.inspection.has_agent ? readout.inspection.why : "");
    readout.json = static_cast<json_t *>(
        check_alloc(inspection_to_json(current.world, current.live.history.stage, &readout.inspection)));
}

static void show_side_panel(ui &self, const picture_area &area)
{
    static const struct {
        const char *name;
        void (*show)(ui &);
    } tabs[PANEL_NONE] = {{"Inspect", show_inspector},
                          {"Overlays", show_overlays},
                          {"Parameters", show_parameters},
                          {"Statistics", show_statistics}};
    viewer &app = *self.app;
    begin_fixed_window("side", ImVec2(area.width, area.top), ImVec2(app.window.width - area.width, area.height));
    float width =
        (ImGui::GetContentRegionAvail().x + ImGui::GetStyle().ItemSpacing.x) / static_cast<float>(PANEL_NONE) -
        ImGui::GetStyle().ItemSpacing.x;
    for (view_panel each = 0; each < PANEL_NONE; each++) {
        if (each) ImGui::SameLine();
        if (button(self.report, tabs[each].name, nullptr, app.panel == each, width)) app.panel = each;
    }
    ImGui::Separator();
    refresh_readout(self);
    ImGui::BeginChild(tabs[app.panel].name);
    tabs[app.panel].show(self);
    ImGui::EndChild();
    ImGui::End();
}

void ui_build(ui *self, viewer *app)
{
    self->app = app;
    picture_area area = ui_picture_area(app);
    refresh_readout(*self);
    show_labels(*self);
    if (session_play_mode(&app->session)->active) show_play_mode(*self);
    if (app->panel != PANEL_NONE) {
        if (!session_play_mode(&app->session)->active) show_summary(*self);
        if (has_tools(app)) show_tool_options(*self);
        if (!app->side_panel_hidden) show_side_panel(*self, area);
        begin_fixed_window("toolbar", ImVec2(0, 0), ImVec2(app->window.width, area.top),
                           ImGuiWindowFlags_NoScrollWithMouse);
        show_toolbar(*self);
        if (has_tools(app)) show_tools(*self);
        ImGui::End();
        begin_fixed_window("timeline", ImVec2(0, area.top + area.height),
                           ImVec2(app->window.width, app->window.height - area.top - area.height),
                           ImGuiWindowFlags_NoScrollWithMouse);
        show_timeline(*self);
        ImGui::End();
    }
    show_selection_box(*self);
    show_notices(*self);
    if (app->help_open) show_help(*self);
    show_dialogs(*self);
    ImGui::Render();
}

void ui_draw(ui *) { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

json_t *ui_texts(const ui *self) { return self->report.texts; }
json_t *ui_controls(const ui *self) { return self->report.controls; }
