#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <sys/stat.h>

#include "core/distance.hpp"
#include "core/error.hpp"
#include "core/filter.hpp"
#include "core/noise.hpp"
#include "core/numbers.hpp"
#include "core/output_file.hpp"
#include "core/parallel.hpp"
#include "support.hpp"

namespace terrane {
namespace {

float ramp_at(Vec2 at) { return 3 * at.x - 2 * at.y + 7; }

Grid ramp_over(const PixelRect& area) {
  return tabulate(area.width, area.height,
                  [&](int x, int y) { return ramp_at(pixel_centre(area.left + x, area.top + y)); });
}

RC_GTEST_PROP(Math, PowersMatchTheCLibrary, ()) {
  const float base = static_cast<float>(*rc::gen::inRange(1, 10000000)) / 1000;
  const float exponent = static_cast<float>(*rc::gen::inRange(-200, 200)) / 100;
  RC_ASSERT(std::abs(portable_pow(base, exponent) / std::pow(base, exponent) - 1) < 2e-5F);
}

RC_GTEST_PROP(Noise, DependsOnPositionAlone, (std::uint64_t seed)) {
  const auto far = rc::gen::resize(100, rc::gen::inRange(-150000000, 150000000));
  const PixelRect area{*far, *far, 40, 9};
  const int shift = *rc::gen::inRange(1, 30);
  const Grid whole = pixel_noise(area, 11, Seed(seed));
  const Grid part = pixel_noise({area.left + shift, area.top + 2, 10, 7}, 11, Seed(seed));
  RC_ASSERT(count_differences(whole.window({shift, 2, 10, 7}), part) == 0);
}

TEST(Noise, IsCentredSmoothAndWithinOne) {
  const Grid noise = pixel_noise({0, 0, 600, 600}, 14, Seed(5));
  EXPECT_NEAR(mean_over(noise.rect(), noise), 0, 0.02);
  EXPECT_NEAR(std::sqrt(mean_over(noise.rect(), [&](int x, int y) { return square(noise(x, y)); })),
              0.3, 0.08);
  EXPECT_GT(range_of(noise).least, -1);
  EXPECT_LT(range_of(noise).most, 1);
  EXPECT_LT(
      range_of(
          tabulate(599, 600, [&](int x, int y) { return std::abs(noise(x + 1, y) - noise(x, y)); }))
          .most,
      0.6);
}

TEST(Filter, DoublingKeepsAPlane) {
  const Grid fine = doubled(ramp_over({0, 0, 30, 12}), {2, 2, 26, 8});
  for_each_pixel(fine.rect(), [&](int x, int y) {
    ASSERT_NEAR(fine(x, y), ramp_at(pixel_centre(x + 4, y + 4) * 0.5F), 1e-4);
  });
}

TEST(Filter, DoublingRefusesToReadBeyondItsWindow) {
  EXPECT_THROW(doubled(Grid(10, 10), {1, 2, 6, 6}), std::logic_error);
}

RC_GTEST_PROP(Filter, ResamplingKeepsAPlane, ()) {
  const double spacing = *rc::gen::resize(100, rc::gen::inRange(5, 400)) / 100.0;
  const Axes axes = Axes::of({*rc::gen::inRange(-20, 20), 3, 37, 5}).scaled(spacing);
  const Resampler resampler{{axes.x, spacing}, {axes.y, spacing}};
  const Grid values = resampler(ramp_over(resampler.source_area()));
  for_each_pixel(values.rect(), [&](int x, int y) {
    // A widened filter's taps are not quite centred: allow a twentieth of a pixel.
    RC_ASSERT(std::abs(values(x, y) - ramp_at({static_cast<float>(axes.x[x]),
                                               static_cast<float>(axes.y[y])})) < 0.25F);
  });
}

TEST(Filter, ShrinkingAveragesStripesAway) {
  const Axes axes = Axes::of({0, 0, 20, 4}).scaled(3);
  const Resampler resampler{{axes.x, 3}, {axes.y, 3}};
  const PixelRect area = resampler.source_area();
  const Range range = range_of(resampler(
      tabulate(area.width, area.height, [](int x, int) { return static_cast<float>(x % 2); })));
  EXPECT_NEAR(range.least, 0.5, 0.03);
  EXPECT_NEAR(range.most, 0.5, 0.03);
}

TEST(Distance, MatchesACircle) {
  const auto exact = [](int x, int y) {
    return 17.3F - length(pixel_centre(x, y) - Vec2{30.2F, 27.9F});
  };
  const Grid distance =
      signed_distance(tabulate(64, 56, [&](int x, int y) { return 9 * exact(x, y); }));
  for_each_pixel(distance.rect(),
                 [&](int x, int y) { ASSERT_NEAR(distance(x, y), exact(x, y), 0.45); });
}

TEST(Numbers, TakeSignsSpacesAndExponents) {
  EXPECT_EQ(parse_numbers(" -1.5, +2e3,0", ',', "A,B,C", "here"),
            (std::vector<double>{-1.5, 2000, 0}));
  for (const char* bad :
       {"", "1,", "1,2,3", "1,x", "1,nan", "1,inf", "1,1e999", "1,2km", "1,+-2"}) {
    EXPECT_THROW(parse_numbers(bad, ',', "X,Y", "here"), InputError) << bad;
  }
}

TEST(OutputFiles, KeepAPrivateFilePrivate) {
  using std::filesystem::perms;
  const Scratch folder;
  OutputFile(folder / "map.png").commit();
  std::filesystem::permissions(folder / "map.png", perms::owner_read | perms::owner_write);
  OutputFile(folder / "map.png").commit();
  EXPECT_EQ(std::filesystem::status(folder / "map.png").permissions(),
            perms::owner_read | perms::owner_write);
}

TEST(OutputFiles, RefuseAPipeAndALoopOfLinks) {
  const Scratch folder;
  ASSERT_EQ(mkfifo((folder / "pipe.png").c_str(), 0600), 0);
  std::filesystem::create_symlink("loop.png", folder / "loop.png");
  for (const char* name : {"pipe.png", "loop.png"})
    EXPECT_THROW(OutputFile(folder / name).commit(), InputError) << name;
  EXPECT_TRUE(std::filesystem::is_fifo(folder / "pipe.png"));
}

TEST(Settings, TakeEveryValueInRangeAndNoOther) {
  for (const Setting& setting : kSettings) {
    Settings settings;
    for (const double value : {setting.least, setting.preset, setting.most})
      EXPECT_NO_THROW(settings.set(setting.key, value));
    for (const double value : {setting.least - 1, setting.most + 1, std::nan("")}) {
      EXPECT_THROW(settings.set(setting.key, value), InputError) << setting.key;
    }
  }
  EXPECT_THROW(Settings().assign("plates.count=7.5"), InputError);
}

TEST(Frame, LatitudeRunsFromEdgeToEdge) {
  const Frame frame(4e6, 2.4e6, 65, 15, 150000);
  EXPECT_DOUBLE_EQ(frame.latitude(1.2e6), 65);
  EXPECT_DOUBLE_EQ(frame.latitude(-1.2e6), 15);
  EXPECT_DOUBLE_EQ(frame.longitude(-48000), -1);
  EXPECT_EQ(frame.pixel_m(1), 1000);
}

}  // namespace
}  // namespace terrane
