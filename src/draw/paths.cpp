#include "draw/paths.hpp"

#include <numbers>

namespace carom::draw {

double area_of(const Path& polygon) {
    double area = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        area += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]).z / 2;
    }
    return area;
}

bool encloses(const Path& polygon, Vec3 point) {
    bool inside = false;
    Vec3 from = polygon.back();
    for (const Vec3 to : polygon) {
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < between(from, to, (point.y - from.y) / (to.y - from.y)).x) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

Path offset_polygon(Path polygon, double distance) {
    constexpr double radians_per_side = 0.2;
    constexpr double sharpest_mitre = 0.1; // As 1 + the cosine of the turn.
    polygon.erase(std::unique(polygon.begin(), polygon.end()), polygon.end());
    if (polygon.size() > 1 && polygon.back() == polygon.front()) polygon.pop_back();
    if (distance == 0) return polygon;
    const auto right_of = [](Vec3 from, Vec3 to) { return cross(unit(to - from), {0, 0, 1}); };
    Path moved;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 corner = polygon[i];
        const Vec3 before = right_of(polygon[(i + polygon.size() - 1) % polygon.size()], corner);
        const Vec3 after = right_of(corner, polygon[(i + 1) % polygon.size()]);
        const double turn = after == -before
                                ? std::numbers::pi
                                : std::atan2(cross(before, after).z, dot(before, after));
        if (turn <= 0) {
            const double mitre = std::max(1 + dot(before, after), sharpest_mitre);
            moved.push_back(corner + (before + after) * (distance / mitre));
            continue;
        }
        const double sides = std::ceil(turn / radians_per_side);
        for (int side = 0; side <= sides; ++side) {
            moved.push_back(corner + Quaternion(turn * side / sides) * before * distance);
        }
    }
    return moved;
}

Path looped(Path polygon) {
    if (!polygon.empty()) polygon.push_back(Vec3(polygon.front()));
    return polygon;
}

std::vector<Station> stations_on(const Path& path, double spacing) {
    constexpr double most_stations = 2000;
    double whole = 0;
    for (std::size_t i = 1; i < path.size(); ++i) whole += length(path[i] - path[i - 1]);
    if (!std::isnormal(whole)) return {};
    const double step = whole / std::clamp(std::round(whole / spacing), 1.0, most_stations);
    std::vector<Station> stations;
    double ahead = step / 2;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const Vec3 direction = unit(path[i] - path[i - 1]);
        const double span = length(path[i] - path[i - 1]);
        while (ahead < span) {
            stations.push_back({path[i - 1] + direction * ahead, direction});
            ahead += step;
        }
        ahead -= span;
    }
    return stations;
}

} // namespace carom::draw
