#pragma once

#include <functional>
#include <vector>

#include "water/params.hpp"
#include "water/reach.hpp"
#include "water/watershed.hpp"

namespace terrane {

/// Eases the zigzag out of the larger rivers by moving their nodes. No link comes to cross another.
void ease_courses(Watershed& land, const std::function<bool(int)>& may_move = {});

/// The runoff that each node gathers; 0 above the first node at which a river can rise.
std::vector<float> discharges_m3s(const Watershed& land, const std::vector<float>& runoff_m3s,
                                  const std::vector<float>& rain_mm, const WaterParams& params);

/// A reach for every node that gathers more water than its own, in the flow's order.
std::vector<Reach> base_reaches(const Watershed& land, const std::vector<float>& discharge_m3s,
                                float cell_m, const WaterParams& params);

}  // namespace terrane
