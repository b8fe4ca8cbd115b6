#include "scene/influences.hpp"

#include "core/vector_math.hpp"

#include <algorithm>
#include <cmath>

namespace carom::formats {
namespace {

using detail::length;

template <int D> class InfluenceSurvey {
public:
    InfluenceSurvey(const World<D>& world, double size, double speed)
        : world_(&world), settings_(world.definition()), size_(size), speed_(speed) {}

    Influences take() && {
        found_.brakes_all = true;
        note_pull(length(settings_.gravity));
        for (const Attractor<D>& attractor : settings_.attractors)
            note_drive(std::abs(attractor.strength) / (size_ * size_));
        for (const BallId id : world_->balls()) {
            const BallDef<D> ball = world_->ball(id);
            note(ball);
            if (const auto steering = world_->steering(id)) note(*steering, ball);
        }
        for (const JointId id : world_->joints()) note(world_->joint(id));
        for (const ObstacleDef<D>& obstacle : settings_.obstacles) {
            if (obstacle.zone) note(*obstacle.zone);
            if (const auto& hinge = obstacle.hinge) {
                note_mount(*hinge, hinge->inertia, length(obstacle.angular_velocity));
                if (hinge->motor) note_motor(*hinge, hinge->motor->torque / hinge->inertia);
            }
            if (const auto& slider = obstacle.slider) {
                note_mount(*slider, slider->mass, length(obstacle.velocity));
                if (slider->motor) note_motor(*slider, slider->motor->force / slider->mass);
            }
        }
        return found_;
    }

private:
    void note_pull(double acceleration) {
        if (!(acceleration > 0)) return;
        const bool is_first = found_.strongest_pull == 0;
        found_.weakest_pull = is_first ? acceleration : std::min(found_.weakest_pull, acceleration);
        found_.strongest_pull = std::max(found_.strongest_pull, acceleration);
    }

    void note_drive(double acceleration) {
        note_pull(acceleration);
        found_.drives = found_.drives || acceleration > 0;
    }

    void note_rate(double rate) {
        if (rate > 0) found_.slowest_time = std::max(found_.slowest_time, 1 / rate);
    }

    void note_loss(double rate) {
        note_rate(rate);
        found_.takes_energy = found_.takes_energy || rate > 0;
    }

    void note_air(double drag, double quadratic_drag, Vec<D> wind) {
        const double blown = length(wind);
        note_loss(drag);
        note_loss(quadratic_drag * std::max(speed_, blown));
        note_drive((drag + quadratic_drag * blown) * blown);
    }

    void note_brake(double deceleration) {
        if (deceleration > 0) note_rate(deceleration / speed_);
        found_.brakes_some = found_.brakes_some || deceleration > 0;
        found_.brakes_all = found_.brakes_all && deceleration > 0;
    }

    void note_spring(double stiffness, double damping, double mass) {
        note_rate(std::sqrt(stiffness / mass));
        note_loss(damping / mass);
        // Where it is overdamped, it creeps back at this rate.
        if (damping > 0) note_rate(stiffness / damping);
    }

    void note(const BallDef<D>& ball) {
        if (ball.pocketed) return;
        note_air(ball.drag.value_or(settings_.drag),
                 ball.quadratic_drag.value_or(settings_.quadratic_drag), settings_.wind);
        note_loss(ball.angular_drag.value_or(settings_.angular_drag));
        note_brake(ball.deceleration.value_or(settings_.deceleration));
        note_drive(length(ball.force) / ball.mass);
        note_drive(length(ball.torque) / (ball.mass * ball.radius));
        found_.takes_energy = found_.takes_energy || ball.max_speed;
        for (int axis = 0; settings_.box && axis < D; ++axis) {
            if (settings_.box->periodic[axis] && ball.force[axis] != 0)
                found_.lacks_potential = true;
        }
    }

    void note(const Steering<D>& steering, const BallDef<D>& ball) {
        const double acceleration = steering.max_force / ball.mass;
        if (acceleration == 0) return;
        note_drive(acceleration);
        const double journey = std::sqrt(length(steering.target - ball.position) / acceleration);
        note_loss(1 / (steering.lag + journey + steering.duration.value_or(0)));
    }

    void note(const JointDef<D>& joint) {
        found_.drives = true;
        if (joint.type == JointType::rope && joint.restitution < 1) found_.takes_energy = true;
        if (joint.type == JointType::spring)
            note_spring(joint.stiffness, joint.damping, world_->ball(joint.a).mass);
    }

    void note(const ZoneDef<D>& zone) {
        note_air(zone.drag.value_or(settings_.drag),
                 zone.quadratic_drag.value_or(settings_.quadratic_drag),
                 zone.wind.value_or(settings_.wind));
        // A ball may have a drag of its own.
        found_.drives = found_.drives || zone.wind.value_or(Vec<D>{}) != Vec<D>{};
        if (zone.deceleration) note_brake(*zone.deceleration);
        if (!zone.gravity) return;
        note_pull(length(*zone.gravity));
        found_.drives = found_.lacks_potential = found_.takes_energy = true;
    }

    /// Of a hinge or a slider.
    void note_mount(const auto& mount, double inertia, double speed) {
        found_.drives = true;
        note_spring(mount.stiffness, mount.damping, inertia);
        if (!mount.limits) return;
        found_.takes_energy = true;
        if (const double range = mount.limits->y - mount.limits->x; range > 0)
            note_rate(speed / range);
    }

    void note_motor(const auto& mount, double acceleration) {
        if (!(acceleration > 0)) return;
        found_.takes_energy = true;
        const double speed = std::abs(mount.motor->speed);
        note_rate(acceleration / (speed > 0 ? speed : speed_));
        if (!mount.limits) return;
        if (const double range = mount.limits->y - mount.limits->x; range > 0)
            note_rate(speed / range);
    }

    const World<D>* world_;
    WorldDef<D> settings_;
    double size_;
    double speed_;
    Influences found_;
};

} // namespace

template <int D> Influences influences_in(const World<D>& world, double size, double speed) {
    return InfluenceSurvey<D>(world, size, speed).take();
}

template Influences influences_in(const World2&, double, double);
template Influences influences_in(const World3&, double, double);

} // namespace carom::formats
