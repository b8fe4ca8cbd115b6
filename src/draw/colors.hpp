// The colours of every picture, in the window and in files.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace carom::draw {

/// In sRGB, with straight alpha.
struct Rgba {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    bool operator==(const Rgba&) const = default;
};

constexpr Rgba rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
            static_cast<std::uint8_t>(hex)};
}

constexpr Rgba faded(Rgba color, double opacity) {
    color.alpha = static_cast<std::uint8_t>(color.alpha * opacity);
    return color;
}

constexpr Rgba mixed(Rgba from, Rgba to, double share) {
    const auto mix = [share](std::uint8_t a, std::uint8_t b) {
        return static_cast<std::uint8_t>(a + (b - a) * share);
    };
    return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue),
            mix(from.alpha, to.alpha)};
}

namespace color {
constexpr Rgba backdrop = rgb(0x0d1117);
constexpr Rgba floor = rgb(0x171e2b);
constexpr Rgba lit_floor = rgb(0x222c3e);
constexpr Rgba grid = rgb(0x1f2838);
constexpr Rgba wall = rgb(0x4a5a78);
constexpr Rgba solid = rgb(0x2a3448);
constexpr Rgba obstacle = rgb(0x8594b0);
constexpr Rgba machine = rgb(0xf2c14e); ///< An obstacle that moves.
constexpr Rgba bumper = rgb(0xf2548c);
constexpr Rgba sensor = rgb(0x3fd6b0);
constexpr Rgba passage = rgb(0xb79cff); ///< An obstacle that is one-way.
constexpr Rgba hole = rgb(0x06080c);
constexpr Rgba sand = rgb(0xe3c078);
constexpr Rgba water = rgb(0x3f9bf0);
constexpr Rgba slope = rgb(0x8fd16a);
constexpr Rgba wind = rgb(0xc9e6f2);
constexpr Rgba rope = rgb(0xd2ab7a);
constexpr Rgba rod = rgb(0xb4c0d6);
constexpr Rgba spring = rgb(0x6fd8e8);
constexpr Rgba attractor = rgb(0xffd766);
constexpr Rgba repeller = rgb(0xc58cff);
constexpr Rgba hot = rgb(0xff6a45); ///< A wall or an obstacle that has a `temperature`.
constexpr Rgba cold = rgb(0x7fd4ff);
constexpr Rgba source = rgb(0x9be37a);
constexpr Rgba well = rgb(0x8fa8ff);
constexpr Rgba weak_force = rgb(0xb8563c);
constexpr Rgba strong_force = rgb(0xfff2b0);
constexpr Rgba cloth = rgb(0x1b7a55);
constexpr Rgba cushion = rgb(0x136044);
constexpr Rgba wood = rgb(0x56331f);
constexpr Rgba shadow = rgb(0x04060a);
constexpr Rgba ink = rgb(0xe8edf5);
constexpr Rgba accent = rgb(0xffb648);
constexpr Rgba awake = rgb(0xff9d42);
constexpr Rgba asleep = rgb(0x5470a8);
} // namespace color

/// For a ball that has no colour of its own.
constexpr Rgba default_color(std::size_t ball) {
    constexpr std::array family{rgb(0x3d8bfd), rgb(0x35b8c9), rgb(0x6f7bf7), rgb(0x58c4a0),
                                rgb(0x7fb2f0)};
    return family[ball % family.size()];
}

/// From blue at 0 to yellow at 1 and above. It grows lighter all the way, so it also reads in grey.
constexpr Rgba speed_color(double share) {
    constexpr std::array ramp{rgb(0x3450c8), rgb(0x8a4fd8), rgb(0xe8548c), rgb(0xff9440),
                              rgb(0xffe873)};
    if (!(share < 1)) return ramp.back();
    const double place = share * (ramp.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return mixed(ramp[below], ramp[below + 1], place - static_cast<double>(below));
}

} // namespace carom::draw
