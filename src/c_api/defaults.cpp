// The defaults are those of the C++ structs.
#include "c_api/to_c.hpp"

using carom::c_api::to_c;

carom_ball_def carom_ball_def_default() { return to_c<carom_ball_def>(carom::BallDef3{}); }
carom_motion carom_motion_default() { return to_c<carom_motion>(carom::Motion3{}); }
carom_rest_def carom_rest_def_default() { return to_c<carom_rest_def>(carom::RestDef{}); }
carom_filter carom_filter_default() { return to_c<carom_filter>(carom::Filter{}); }
carom_cast carom_cast_default() { return to_c<carom_cast>(carom::Cast<3>{}); }

carom_obstacle_def carom_obstacle_def_default() {
    return to_c<carom_obstacle_def>(carom::ObstacleDef3{});
}

carom_material_pair carom_material_pair_default() {
    return to_c<carom_material_pair>(carom::MaterialPair{});
}

carom_world_def carom_world_def_default() {
    auto definition = to_c<carom_world_def>(carom::WorldDef3{});
    definition.dimensions = 2;
    return definition;
}

carom_advance_options carom_advance_options_default() {
    return to_c<carom_advance_options>(carom::AdvanceOptions{});
}

carom_preview_options carom_preview_options_default() {
    return to_c<carom_preview_options>(carom::PreviewOptions{});
}

carom_cue_strike carom_cue_strike_default() { return to_c<carom_cue_strike>(carom::CueStrike{}); }
