// The time of each mode's shape, and of a coast by its number of points.
#include <benchmark/benchmark.h>

#include <numbers>

#include "world/terrain_version.hpp"

namespace terrane {
namespace {

void time_shape(benchmark::State& state, const Recipe& recipe) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(shape_of(plan_of(recipe)));
}

void mode(benchmark::State& state, const char* name) {
  time_shape(state, {.seed = "fir", .mode = name});
}

/// An oval, with finer waves the more points it has.
void guided_coast(benchmark::State& state) {
  const auto points = static_cast<double>(state.range());
  Ring ring;
  for (int i = 0; i < state.range(); ++i) {
    const double angle = 2 * std::numbers::pi * i / points;
    double radius_m = 9e5;
    for (int waves = 5; 4 * waves < points; waves *= 3)
      radius_m += 3e5 / waves * std::sin(waves * angle);
    ring.push_back({1.6 * radius_m * std::cos(angle), radius_m * std::sin(angle)});
  }
  time_shape(state, {.seed = "fir", .mode = "guided", .masks = {{{ring}}}});
}

void wall_time(benchmark::internal::Benchmark* stage) {
  stage->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(mode, noise, "noise")->Apply(wall_time);
BENCHMARK_CAPTURE(mode, guided_with_random_map, "guided")->Apply(wall_time);
BENCHMARK_CAPTURE(mode, flat, "flat")->Apply(wall_time);
BENCHMARK(guided_coast)->ArgName("points")->Arg(100)->Arg(100000)->Apply(wall_time);

}  // namespace
}  // namespace terrane
