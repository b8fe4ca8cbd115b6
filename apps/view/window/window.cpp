#include "view/window/window.hpp"

#include "view/window/theme.hpp"

#include <SDL.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>

namespace carom::view {
namespace {

constexpr draw::Size usual_size{1280, 800};
constexpr draw::Size least_size{640, 400};

/// X11 does not scale windows itself, so there the screen's density has to say how much to.
double density_of(int display) {
    constexpr double ordinary_dpi = 96;
    float dpi = 0;
    if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11" ||
        SDL_GetDisplayDPI(display, nullptr, &dpi, nullptr) != 0) {
        return 1;
    }
    SDL_Rect screen{};
    SDL_GetDisplayBounds(display, &screen);
    // Some screens report a wrong size, so the scale must also leave room to work in.
    const double most = std::max(screen.h / 720.0, 1.0);
    return std::floor(4 * std::clamp(dpi / ordinary_dpi, 1.0, most)) / 4;
}

draw::Size first_size(const WindowOptions& options) {
    if (options.size) return *options.size;
    const double scale = options.scale.value_or(density_of(0));
    SDL_Rect room{0, 0, usual_size.width, usual_size.height};
    SDL_GetDisplayUsableBounds(0, &room);
    return {static_cast<int>(std::min(usual_size.width * scale, 0.95 * room.w)),
            static_cast<int>(std::min(usual_size.height * scale, 0.92 * room.h))};
}

SDL_Window* create_window(draw::Size size) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_Window* window = SDL_CreateWindow(
        "carom", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window == nullptr) throw NoWindow(SDL_GetError());
    return window;
}

} // namespace

Window::Video::Video() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) throw NoWindow(SDL_GetError());
    // When no display answers, SDL falls back on windows that nobody can see.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (driver != "offscreen" && driver != "dummy") return;
    SDL_Quit();
    throw NoWindow("the display does not answer");
}

Window::Video::~Video() { SDL_Quit(); }

Window::Window(const WindowOptions& options)
    : chosen_scale_(options.scale), window_(create_window(first_size(options)), SDL_DestroyWindow),
      context_(SDL_GL_CreateContext(window_.get()), SDL_GL_DeleteContext) {
    if (!context_) throw NoWindow(std::string("OpenGL 3.3 is needed: ") + SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForOpenGL(window_.get(), context_.get());
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_NewFrame();
    gui::take_over_input();
    apply_theme();
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

double Window::pixels_per_point() const {
    int width = 0;
    SDL_GetWindowSize(window_.get(), &width, nullptr);
    return static_cast<double>(pixels().width) / std::max(width, 1);
}

double Window::wanted_scale() const {
    const int display = std::max(SDL_GetWindowDisplayIndex(window_.get()), 0);
    const double ratio = std::round(8 * pixels_per_point()) / 8;
    return std::max(ratio, 1.0) * (chosen_scale_ ? *chosen_scale_ : density_of(display));
}

void Window::begin_frame(const Mouse& mouse) {
    if (const double wanted = wanted_scale(); wanted != scale_) {
        scale_ = wanted;
        load_fonts(static_cast<float>(scale_));
        const double points = scale_ / pixels_per_point();
        SDL_SetWindowMinimumSize(window_.get(), static_cast<int>(least_size.width * points),
                                 static_cast<int>(least_size.height * points));
    }
    ImGui_ImplSDL2_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = ImVec2(pixels().width / scale_, pixels().height / scale_);
    io.DisplayFramebufferScale = ImVec2(scale_, scale_);
    // The back end asks where the mouse is now, which after a quick click is somewhere else.
    gui::set_mouse(mouse.pixel ? ImVec2(mouse.pixel->x / scale_, mouse.pixel->y / scale_)
                               : ImVec2(-FLT_MAX, -FLT_MAX),
                   mouse.left_down);
    ImGui::NewFrame();
}

void Window::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::present() { SDL_GL_SwapWindow(window_.get()); }

void Window::set_title(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    SDL_SetWindowTitle(window_.get(), title.c_str());
}

draw::Size Window::pixels() const {
    draw::Size size;
    SDL_GL_GetDrawableSize(window_.get(), &size.width, &size.height);
    return size;
}

Vec2 Window::pixel_at(int x, int y) const { return Vec2{x, y} * pixels_per_point(); }

bool Window::minimised() const {
    return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_MINIMIZED) != 0;
}

} // namespace carom::view
