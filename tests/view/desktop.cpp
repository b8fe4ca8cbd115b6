#include "desktop.hpp"

#include "draw/helper_program.hpp"

#include <chrono>
#include <cmath>
#include <csignal>
#include <thread>

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace carom::test {
namespace {

std::string whole(double number) { return std::to_string(static_cast<int>(number)); }

std::string title_of(Display* display, Window window) {
    XTextProperty name{};
    if (XGetWMName(display, window, &name) == 0) return "";
    std::string title(name.value, name.value + name.nitems);
    XFree(name.value);
    return title;
}

} // namespace

bool eventually(const std::function<bool()>& condition) {
    using namespace std::chrono;
    const auto deadline = steady_clock::now() + minutes(2);
    while (!condition()) {
        if (steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(milliseconds(20));
    }
    return true;
}

struct Desktop::Connection {
    Display* display = nullptr;
    Window window = 0;

    [[nodiscard]] Atom atom(const char* name) const { return XInternAtom(display, name, False); }

    void send(const char* message, const std::array<unsigned long, 5>& data) const {
        XEvent event{};
        event.xclient.type = ClientMessage;
        event.xclient.window = window;
        event.xclient.message_type = atom(message);
        event.xclient.format = 32;
        std::copy(data.begin(), data.end(), event.xclient.data.l);
        XSendEvent(display, window, False, 0, &event);
    }
};

Desktop::Desktop() : x_(std::make_unique<Connection>()) {
    // It picks a free display, prints its number when ready, and ends with its last client.
    int output = -1;
    server_ = start_program({"Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-dpi",
                             "96", "-nolisten", "tcp", "-terminate"},
                            output);
    std::string name = ":";
    for (char letter = 0; read(output, &letter, 1) == 1 && letter != '\n';) name += letter;
    close(output);
    x_->display = name == ":" ? nullptr : XOpenDisplay(name.c_str());
    if (x_->display == nullptr) throw std::runtime_error("Xvfb did not start");
    XSetErrorHandler([](Display*, XErrorEvent*) { return 0; }); // Windows come and go.
    setenv("DISPLAY", name.c_str(), 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
}

Desktop::~Desktop() {
    XCloseDisplay(x_->display);
    kill(server_, SIGTERM);
    waitpid(server_, nullptr, 0);
}

void Desktop::find_window() {
    const auto has_appeared = [this] {
        Window unused = 0;
        Window* windows = nullptr;
        unsigned count = 0;
        XQueryTree(x_->display, DefaultRootWindow(x_->display), &unused, &unused, &windows, &count);
        for (unsigned i = 0; i < count; ++i) {
            if (title_of(x_->display, windows[i]).ends_with("- carom")) x_->window = windows[i];
        }
        XFree(windows);
        return x_->window != 0;
    };
    if (!eventually(has_appeared)) throw std::runtime_error("no window appeared");
    XMoveWindow(x_->display, x_->window, 0, 0);
    XWarpPointer(x_->display, None, x_->window, 0, 0, 0, 0, 1, 1); // Off the scene.
    XSetInputFocus(x_->display, x_->window, RevertToParent, CurrentTime);
    XSync(x_->display, False);
}

void Desktop::resize(draw::Size size) const {
    XResizeWindow(x_->display, x_->window, size.width, size.height);
    XSync(x_->display, False);
}

std::string Desktop::title() const { return title_of(x_->display, x_->window); }

draw::Image Desktop::screenshot(Vec2 corner, draw::Size size) const {
    XImage* seen = XGetImage(x_->display, DefaultRootWindow(x_->display), corner.x, corner.y,
                             size.width, size.height, AllPlanes, ZPixmap);
    if (seen == nullptr) throw std::runtime_error("that is not on the screen");
    draw::Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image.at(x, y) = draw::rgb(XGetPixel(seen, x, y));
    }
    XDestroyImage(seen);
    return image;
}

void Desktop::press(std::vector<std::string> keys) {
    keys.insert(keys.begin(), {"xdotool", "key"});
    output_of(keys);
}

void Desktop::hold(const std::string& key, bool down) {
    output_of({"xdotool", down ? "keydown" : "keyup", key});
}

void Desktop::type(const std::string& text) { output_of({"xdotool", "type", "--", text}); }

void Desktop::click(Vec2 place, int button) {
    output_of({"xdotool", "mousemove", whole(place.x), whole(place.y), "click", whole(button)});
}

void Desktop::drag(Vec2 from, Vec2 to, int button) {
    const Vec2 middle = (from + to) / 2;
    output_of({"xdotool", "mousemove", whole(from.x), whole(from.y), "mousedown", whole(button),
               "mousemove", whole(middle.x), whole(middle.y), "mousemove", whole(to.x), whole(to.y),
               "mouseup", whole(button)});
}

// The source's side of the XDND protocol.
void Desktop::drop_file(const std::string& path) const {
    constexpr unsigned long version = 5UL << 24U;
    Display* display = x_->display;
    const Window source =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    const Atom uri_list = x_->atom("text/uri-list");
    XSetSelectionOwner(display, x_->atom("XdndSelection"), source, CurrentTime);
    x_->send("XdndEnter", {source, version, uri_list});
    x_->send("XdndDrop", {source, 0, CurrentTime});

    XEvent event{};
    if (!eventually([&] { return XCheckTypedEvent(display, SelectionRequest, &event) != 0; })) {
        throw std::runtime_error("the window did not ask for what was dropped");
    }
    const XSelectionRequestEvent request = event.xselectionrequest;
    const std::string uri = "file://" + path + "\r\n";
    const std::vector<unsigned char> bytes(uri.begin(), uri.end());
    XChangeProperty(display, request.requestor, request.property, uri_list, 8, PropModeReplace,
                    bytes.data(), bytes.size());
    event.xselection = {SelectionNotify,
                        0,
                        True,
                        display,
                        request.requestor,
                        request.selection,
                        uri_list,
                        request.property,
                        request.time};
    XSendEvent(display, request.requestor, False, 0, &event);
    XSync(display, False);
}

} // namespace carom::test
