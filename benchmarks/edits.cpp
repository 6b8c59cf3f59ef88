// How quickly an edit shows, and what a history of them costs.
#include <benchmark/benchmark.h>

#include "render/atlas.hpp"
#include "world/landmarks.hpp"
#include "world/live_stroke.hpp"

namespace terrane {
namespace {

const World& plain_world() {
  static const World kWorld(Recipe{.seed = "aster"});
  return kWorld;
}

/// A screen of 1600 × 1000 pixels, on the largest range.
View screen(double pixel_m) {
  const World& world = plain_world();
  const WorldPoint at = find_landmarks(world)[0].at;
  return {world.frame(),
          {at.x - 800 * pixel_m, at.y - 500 * pixel_m, at.x + 800 * pixel_m, at.y + 500 * pixel_m},
          1600};
}

WorldPoint centre_of(const View& view, double east_px = 0, double north_px = 0) {
  const WorldRect& window = view.window();
  return {(window.west + window.east) / 2 + east_px * view.pixel_m(),
          (window.south + window.north) / 2 + north_px * view.pixel_m()};
}

void draw(const World& world, const View& view) {
  stream_raster(world, view, atlas(), [](auto rows) { benchmark::DoNotOptimize(rows.data()); });
}

/// One move of a brush whose radius is 200 pixels, in a stroke of 100 moves.
void brush_move(benchmark::State& state, Tool tool) {
  const View view = screen(100);
  Clay clay = clay_of(plain_world(), view);
  LiveStroke stroke(clay, usual_mark(tool, 200 * view.pixel_m(), {}));
  for ([[maybe_unused]] const auto iteration : state) {
    const auto moves = static_cast<double>(stroke.mark().points.size());
    stroke.move_to(centre_of(view, 8 * moves - 400, 100 * std::sin(moves / 10)));
  }
}
BENCHMARK_CAPTURE(brush_move, raise, Tool::kRaise)->Iterations(100)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(brush_move, smooth, Tool::kSmooth)
    ->Iterations(100)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(brush_move, level, Tool::kLevel)->Iterations(100)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(brush_move, mountains, Tool::kMountains)
    ->Iterations(100)
    ->Unit(benchmark::kMillisecond);

/// From a stroke's end to the screen drawn again, with its rivers and climate. The argument is
/// metres a pixel.
void settle(benchmark::State& state) {
  const View view = screen(static_cast<double>(state.range(0)));
  draw(plain_world(), view);
  Recipe recipe = plain_world().recipe();
  recipe.marks = {usual_mark(Tool::kRaise, 100 * view.pixel_m(),
                             {centre_of(view, -200), centre_of(view, 200, 50)})};
  for ([[maybe_unused]] const auto iteration : state) draw(World(recipe, plain_world()), view);
}
BENCHMARK(settle)
    ->Arg(1000)
    ->Arg(200)
    ->Arg(30)
    ->Arg(1)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();

/// A whole world and its 4000 × 2400 picture, with so many strokes of twelve points, 5 to 60 km in
/// radius.
void replay_strokes(benchmark::State& state) {
  constexpr std::array kUsed{Tool::kRaise, Tool::kRaise,  Tool::kRaise,  Tool::kRaise,
                             Tool::kLower, Tool::kLower,  Tool::kSmooth, Tool::kSmooth,
                             Tool::kLevel, Tool::kRoughen};
  Recipe recipe = plain_world().recipe();
  for (int i = 0; i < state.range(0); ++i) {
    const Seed draw = Seed(7)[i];
    Path path{{draw.between(-1.8e6F, 1.8e6F, 0), draw.between(-1e6F, 1e6F, 1)}};
    for (int step = 1; step < 12; ++step)
      path.push_back({path.back().x + draw[step].between(-14000, 14000, 0),
                      path.back().y + draw[step].between(-14000, 14000, 1)});
    Mark& mark = recipe.marks.emplace_back(
        usual_mark(kUsed.at(i % kUsed.size()), draw.between(5000, 60000, 2), path));
    mark.id = i + 1;
    if (mark.height_m) mark.height_m = 40;
  }
  for ([[maybe_unused]] const auto iteration : state) {
    const World world(recipe);
    draw(world, View(world.frame(), world.frame().bounds(), 4000));
  }
}
BENCHMARK(replay_strokes)
    ->Arg(0)
    ->Arg(7500)
    ->Arg(75000)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();

}  // namespace
}  // namespace terrane
