// Exact collisions of balls in 2D and 3D. This header brings in the whole library.
#pragma once

#include <carom/own_balls.hpp>
#include <carom/pool.hpp>
#include <carom/world.hpp>
