// The defaults are those of the C++ structs.
#include "c_api/to_c.hpp"

#define CAROM_DEFAULT(C, Cpp)                                                                      \
    C C##_default() { return carom::c_api::to_c<C>(carom::Cpp{}); }

CAROM_DEFAULT(carom_ball_def, BallDef2)
CAROM_DEFAULT(carom_motion, Motion2)
CAROM_DEFAULT(carom_obstacle_def, ObstacleDef2)
CAROM_DEFAULT(carom_box, Box2)
CAROM_DEFAULT(carom_cloth_def, ClothDef)
CAROM_DEFAULT(carom_gravity_change, GravityChange2)
CAROM_DEFAULT(carom_rest_def, RestDef)
CAROM_DEFAULT(carom_material_pair, MaterialPair)
CAROM_DEFAULT(carom_world_def, WorldDef2)
CAROM_DEFAULT(carom_attractor, Attractor2)
CAROM_DEFAULT(carom_oscillation, Oscillation2)
CAROM_DEFAULT(carom_thermostat, Thermostat)
CAROM_DEFAULT(carom_well, Well)
CAROM_DEFAULT(carom_source, Source2)
CAROM_DEFAULT(carom_zone_def, ZoneDef2)
CAROM_DEFAULT(carom_hinge_def, HingeDef)
CAROM_DEFAULT(carom_hinge_motor, HingeMotor)
CAROM_DEFAULT(carom_slider_def, SliderDef2)
CAROM_DEFAULT(carom_slider_motor, SliderMotor)
CAROM_DEFAULT(carom_joint_def, JointDef2)
CAROM_DEFAULT(carom_steering, Steering2)
CAROM_DEFAULT(carom_advance_options, AdvanceOptions)
CAROM_DEFAULT(carom_filter, Filter)
CAROM_DEFAULT(carom_cast, Cast2)
CAROM_DEFAULT(carom_preview_options, PreviewOptions)
CAROM_DEFAULT(carom_cue_strike, CueStrike)

carom_quaternion carom_quaternion_of_angle(double angle) {
    return carom::c_api::to_c<carom_quaternion>(carom::Quaternion(angle));
}
