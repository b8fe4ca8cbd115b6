// Billiard tables, racks and the cue.
#include "c_api/from_c.hpp"
#include "c_api/to_c.hpp"

#include <carom/pool.hpp>

using namespace carom;
using namespace carom::c_api;

namespace {

static_assert(CAROM_MISCUE_LIMIT == miscue_limit);

struct EquipmentInC {
    explicit EquipmentInC(Billiards game)
        : table(to_c<carom_world_def>(billiard_table(game), arrays)) {
        for (const BallDef2& ball : billiard_rack(game)) rack.push_back(to_c<carom_ball_def>(ball));
    }

    Arrays arrays;
    carom_world_def table;
    std::vector<carom_ball_def> rack;
};

const EquipmentInC& equipment_in_c(std::uint32_t game) {
    static const std::array games{EquipmentInC(Billiards::pool), EquipmentInC(Billiards::snooker),
                                  EquipmentInC(Billiards::carom)};
    const Billiards known = required("game", &game);
    return games.at(static_cast<std::size_t>(known));
}

} // namespace

carom_status carom_billiard_table(uint32_t game, carom_world_def* definition) {
    return guarded(__func__,
                   [&] { pointee("definition", definition) = equipment_in_c(game).table; });
}

carom_status carom_billiard_rack(uint32_t game, const carom_ball_def** balls, size_t* count) {
    return guarded(__func__, [&] {
        pointee("balls", balls);
        pointee("count", count);
        const std::vector<carom_ball_def>& rack = equipment_in_c(game).rack;
        *balls = rack.data();
        *count = rack.size();
    });
}

carom_status carom_struck(const carom_ball_def* ball, const carom_cue_strike* strike,
                          carom_ball_def* result) {
    return guarded(__func__, [&] {
        pointee("result", result) =
            to_c<carom_ball_def>(struck(required("ball", ball), required("strike", strike)));
    });
}
