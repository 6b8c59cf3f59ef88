// The server as the editor uses it, over loopback. The browser's own work is not counted.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <httplib.h>

#include <atomic>
#include <fstream>
#include <future>

#include "core/process.hpp"
#include "server/passing_file.hpp"
#include "server/server.hpp"
#include "world/landmarks.hpp"
#include "world/view.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

const World& plain_world() {
  static const World kWorld(Recipe{.seed = "aster"});
  return kWorld;
}

/// A screen of 1920 × 1080 pixels on the largest range, at one level of a newly opened world.
class Screen {
 public:
  explicit Screen(int level) : level_(level), centre_(find_landmarks(plain_world())[0].at) {
    prepare_for_serving();
    const Frame& frame = plain_world().frame();
    pixel_m_ = frame.pixel_m(level);
    const WorldRect seen{centre_.x - 960 * pixel_m_, centre_.y - 540 * pixel_m_,
                         centre_.x + 960 * pixel_m_, centre_.y + 540 * pixel_m_};
    area_ = pixels_over(frame, level, level == 0 ? frame.bounds() : seen.clipped(frame.bounds()));
    save_new_world(file_.path(), plain_world().recipe(), false);
    httplib::Client first = client();
    check(first.Get("/api/worlds/w/findings"));
  }

  /// In batches of six, two at a time, as the page asks. Returns the bytes received.
  std::size_t fetch() {
    std::vector<std::string> batches;
    int count = 0;
    for_each_pixel(area_.coarsened(256), [&](int column, int row) {
      if (count++ % 6 == 0) batches.push_back(fmt::format("/api/worlds/w/tiles?level={}", level_));
      batches.back() += fmt::format("&at={},{}", column, row);
    });
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> bytes = 0;
    const auto ask = [&] {
      httplib::Client own = client();
      for (std::size_t i = next++; i < batches.size(); i = next++)
        check(own.Get(batches[i],
                      [&](const char*, std::size_t size) { return (bytes += size) > 0; }));
    };
    auto other = std::async(std::launch::async, ask);
    ask();
    other.get();
    return bytes;
  }

  /// Stores a stroke of 40 pixels' radius, whose place follows from its number.
  void paint(int number, bool with_preview) {
    const double x = centre_.x + 800 * pixel_m_ * std::sin(number * 1.7);
    const double y = centre_.y + 450 * pixel_m_ * std::sin(number * 2.9);
    const std::string edit = fmt::format(
        R"([{{"op": "stroke", "brush": "{}", "radius": {}, "points": [[{}, {}], [{}, {}]]}}])",
        std::array{"raise", "lower", "hills", "smooth"}.at(number % 4), 40 * pixel_m_, x, y,
        x + 90 * pixel_m_, y + 30 * pixel_m_);
    httplib::Client own = client();
    if (with_preview)
      check(own.Post(fmt::format("/api/worlds/w/preview?level={}&area={},{},{},{}", level_,
                                 area_.left, area_.top, area_.width, area_.height),
                     edit, "application/json"));
    check(own.Post("/api/worlds/w/edits", edit, "application/json"));
    check(own.Get("/api/worlds/w/findings"));
  }

 private:
  httplib::Client client() {
    httplib::Client made("127.0.0.1", server_.port());
    made.set_bearer_token_auth(server_.token());
    made.set_keep_alive(true);
    made.set_tcp_nodelay(true);
    made.set_read_timeout(60);
    return made;
  }

  static void check(const httplib::Result& result) {
    if (!result || result->status != 200) throw std::runtime_error("a request failed");
  }

  PassingFile file_{"w.terrane"};
  Server server_{file_.path().parent_path(), 0};
  int level_;
  WorldPoint centre_;
  double pixel_m_;
  PixelRect area_;
};

/// With no tile of any level made before.
void fresh_view(benchmark::State& state) {
  for ([[maybe_unused]] const auto iteration : state) {
    Screen screen(static_cast<int>(state.range(0)));
    const auto start = std::chrono::steady_clock::now();
    state.counters["MB"] = static_cast<double>(screen.fetch()) / 1e6;
    state.SetIterationTime(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
}
BENCHMARK(fresh_view)
    ->DenseRange(0, 13)
    ->Iterations(5)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

double resident_mb() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

/// Each makes a new world, and every fiftieth is previewed and drawn.
void thousand_strokes(benchmark::State& state) {
  for ([[maybe_unused]] const auto iteration : state) {
    Screen screen(5);
    for (int stroke = 1; stroke <= 1000; ++stroke) {
      screen.paint(stroke, stroke % 50 == 0);
      if (stroke % 50 == 0) screen.fetch();
      if (stroke % 250 == 0) state.counters[fmt::format("MB@{:04}", stroke)] = resident_mb();
    }
  }
}
BENCHMARK(thousand_strokes)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);

}  // namespace
}  // namespace terrane
