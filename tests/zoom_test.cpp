// One world, whatever the window, scale, thread count, instruction set or cache.
#include <gtest/gtest.h>
#include <oneapi/tbb/task_arena.h>

#include "core/parallel.hpp"
#include "core/simd.hpp"
#include "people/locality.hpp"
#include "support.hpp"
#include "world/landmarks.hpp"
#include "world/rivers.hpp"

namespace terrane {
namespace {

/// Every layer and the picture, from the whole world down to the closest zoom.
struct Impression {
  std::vector<Grid> layers;
  std::vector<std::vector<std::uint8_t>> pictures;

  explicit Impression(const Recipe& recipe) {
    const World world(recipe);
    const WorldPoint mouth = landmark(world, "largest_mouth");
    for (const View& view : {whole_view(world, 301), view_around(world, mouth, 110, 270),
                             view_around(world, mouth, 3, 150),
                             view_around(world, landmark(world, "mountain_river"), 0.25, 300)}) {
      for (const char* name : {"elevation", "water", "temperature", "precipitation", "biome"}) {
        layers.push_back(layer_of(world, view, name));
      }
      pictures.push_back(picture_of(world, view));
    }
  }

  void expect_same(const Impression& other) const {
    for (std::size_t i = 0; i < layers.size(); ++i)
      EXPECT_EQ(count_differences(layers[i], other.layers[i]), 0) << i;
    for (std::size_t i = 0; i < pictures.size(); ++i)
      EXPECT_TRUE(pictures[i] == other.pictures[i]) << i;
  }
};

TEST(Zoom, AGlimpseHoldsWhatTheTilesDo) {
  const World world(recipe_of("glimpse"));
  for (const Landmark& place : find_landmarks(world)) {
    for (const int level : {1, 3, 6, 9}) {
      SCOPED_TRACE(std::string(place.name) + " " + std::to_string(level));
      const WorldRect rect = square_about(place.at, 21 * world.frame().pixel_m(level));
      const Locality glimpse = Locality::glimpse(world, level, rect);
      const Locality whole(world, level, rect);
      for (const auto field : {&Locality::ground_m, &Locality::shore_px, &Locality::bank_px})
        EXPECT_EQ(count_differences(glimpse.*field, whole.*field), 0);
      EXPECT_EQ(glimpse.streams.size(), whole.streams.size());
    }
  }
}

TEST(Determinism, EveryInstructionSetMatchesScalar) {
  const std::vector<std::string> sets = instruction_sets();
  ASSERT_EQ(sets.back(), "scalar");
  limit_instruction_set("scalar");
  const Impression scalar(recipe_of("bits"));
  for (auto set = sets.rbegin() + 1; set != sets.rend(); ++set) {
    SCOPED_TRACE(*set);
    limit_instruction_set(*set);
    Impression(recipe_of("bits")).expect_same(scalar);
  }
}

TEST(Determinism, ManyThreadsMatchOne) {
  const auto with_threads = [](int threads) {
    const auto limit = limit_threads(threads);
    return tbb::task_arena(threads).execute([] { return Impression(recipe_of("threads")); });
  };
  with_threads(7).expect_same(with_threads(1));
}

TEST(Determinism, TheCacheKeepsItsLimitAndChangesNothing) {
  const World world(recipe_of("cache"));
  constexpr std::size_t kLimit = 2 << 20U;
  Pyramid forgetful(world.base(), {}, kLimit);
  const auto [x, y] = world.frame().cell_at(landmark(world, "mountain_river"));
  const PixelRect area{x * 32 - 300, y * 32 - 300, 600, 600};
  forgetful.cover(4, {area.left * 2, area.top * 2, 10, 10});
  EXPECT_EQ(count_differences(forgetful.cover(3, area).window(kGroundM, area),
                              world.pyramid().cover(3, area).window(kGroundM, area)),
            0);
  EXPECT_LE(forgetful.cached_bytes(), kLimit);
  EXPECT_THROW(static_cast<void>(forgetful.cover(3, area).window(kGroundM, area.grown(kTileSize))),
               std::logic_error);
}

TEST(Determinism, ASweepsOwnRoomHoldsOnlyTheTilesItStillNeeds) {
  const World world(recipe_of("cache"));
  Pyramid pyramid(world.base(), {}, 1);
  pyramid.reserve_for_sweep(Pyramid::kUsualCacheBytes);
  const auto sweep_row = [&](int row) {
    pyramid.cover(0, {0, row * kTileSize, 3 * kTileSize, kTileSize});
    return pyramid.cached_bytes();
  };
  const std::size_t first = sweep_row(0);
  const std::size_t second = sweep_row(1) - first;
  ASSERT_GT(first, 0U);
  pyramid.retire(0, 3 * kTileSize, kTileSize);
  Pyramid alone(world.base());
  alone.cover(0, {0, 2 * kTileSize, 3 * kTileSize, kTileSize});
  EXPECT_EQ(sweep_row(2), second + alone.cached_bytes());
}

class Zoom : public testing::TestWithParam<const char*> {
 protected:
  World world{recipe_of("zoom")};
  WorldPoint site = landmark(world, GetParam());
};
INSTANTIATE_TEST_SUITE_P(Sites, Zoom, testing::Values("mountain_river", "largest_mouth"),
                         [](const auto& name) { return name.param; });

TEST_P(Zoom, AWindowMatchesTheWhole) {
  for (const double pixel_m : {3000.0, 1000.0, 90.0, 1.5, 0.25}) {
    SCOPED_TRACE(pixel_m);
    const View whole = view_around(world, site, pixel_m, pixel_m > 500 ? 100 : 400);
    const PixelRect part{37, 23, whole.pixels().width - 50, whole.pixels().height - 31};
    const double west = whole.window().west + part.left * pixel_m;
    const double north = whole.window().north - part.top * pixel_m;
    const View window(world.frame(),
                      {west, north - part.height * pixel_m, west + part.width * pixel_m, north},
                      part.width);
    for (const char* name : {"elevation", "water", "temperature", "precipitation", "biome"}) {
      EXPECT_EQ(count_differences(layer_of(world, whole, name).window(part),
                                  layer_of(world, window, name)),
                0)
          << name;
    }
    const auto large = picture_of(world, whole);
    const auto small = picture_of(world, window);
    int worst = 0;
    for_each_pixel({0, 0, 3 * part.width, part.height}, [&](int x, int y) {
      worst = std::max(
          worst, std::abs(small[y * 3 * part.width + x] -
                          large[((part.top + y) * whole.pixels().width + part.left) * 3 + x]));
    });
    EXPECT_LE(worst, 1);
  }
}

TEST_P(Zoom, NeighbouringTilesAgreeOnTheirSharedChannels) {
  for (int level = 1; level <= 8; ++level) {
    const auto pixel_m = static_cast<float>(world.frame().pixel_m(level));
    const PixelRect area = PixelRect{floor_to_int(world.frame().lattice_x(site.x) / pixel_m),
                                     floor_to_int(world.frame().lattice_y(site.y) / pixel_m), 1, 1}
                               .grown(kTileSize);
    Mosaic tiles = world.pyramid().cover(level, area);
    int shared = 0;
    for_each_pixel({tiles.tiles().left, tiles.tiles().top, 2, 2}, [&](int column, int row) {
      for (const auto& [dx, dy] : {std::pair{1, 0}, {0, 1}}) {
        const std::vector<Reach>& theirs = tiles.slot(column + dx, row + dy)->reaches;
        for (const Reach& ours : tiles.slot(column, row)->reaches) {
          const Reach moved =
              ours.moved(Vec2{static_cast<float>(dx), static_cast<float>(dy)} * -kTileSize);
          if (!overlap(moved.bounds(pixel_m, 0), {0, 0, kTileSize, kTileSize})) continue;
          ++shared;
          const auto twin = std::ranges::find(theirs, moved.id, &Reach::id);
          ASSERT_TRUE(twin != theirs.end() && *twin == moved) << "level " << level;
        }
      }
    });
    EXPECT_GT(shared, 0) << level;
  }
}

TEST_P(Zoom, TilesHaveNoSeams) {
  for (const int level : {0, 1, 3, 6, 9, 13}) {
    const double pixel_m = world.frame().pixel_m(level);
    const int column =
        static_cast<int>(std::round(world.frame().lattice_x(site.x) / pixel_m / kTileSize));
    const PixelRect area{TileKey{level, column, 0}.area().left - 32,
                         static_cast<int>(world.frame().lattice_y(site.y) / pixel_m) - 400, 64,
                         800};
    const Grid ground = world.pyramid().cover(level, area).window(kGroundM, area);
    const auto kink_before = [&](int seam) {
      return mean_over({seam, 0, 1, area.height}, [&](int x, int y) {
        return std::abs(ground(x + 1, y) - 3 * ground(x, y) + 3 * ground(x - 1, y) -
                        ground(x - 2, y));
      });
    };
    EXPECT_LT(kink_before(32),
              1.4 * std::max({kink_before(24), kink_before(28), kink_before(36), kink_before(40)}))
        << level;
  }
}

TEST_P(Zoom, ACloserViewAgreesWithTheOneAboveIt) {
  for (const double pixel_m : {1000.0, 125.0, 16.0, 2.0}) {
    SCOPED_TRACE(pixel_m);
    const View coarse = view_around(world, site, pixel_m, 128);
    const View fine(world.frame(), coarse.window(), 1024);
    const Grid parent = layer_of(world, coarse, "elevation");
    const Grid child = block_means(layer_of(world, fine, "elevation"), 8);
    const double mean = mean_over(parent.rect(), parent);
    const double spread =
        mean_over(parent.rect(), [&](int x, int y) { return std::pow(parent(x, y) - mean, 2); });
    const double error =
        mean_over(parent.rect(), [&](int x, int y) { return square(parent(x, y) - child(x, y)); });
    EXPECT_LT(std::sqrt(error / spread), 0.2);

    const Grid few = layer_of(world, coarse, "water");
    const Grid many = layer_of(world, fine, "water");
    EXPECT_GT(mean_over(few.rect(),
                        [&](int x, int y) {
                          return (kind_at(few, x, y) == kSeaWater) ==
                                 (kind_at(many, 8 * x + 4, 8 * y + 4) == kSeaWater);
                        }),
              0.985);
  }
}

TEST_P(Zoom, ACloserViewKeepsTheMeanHeightAndTheBeltsOfPlants) {
  const View coarse = view_around(world, site, 1000, 128);
  const View fine(world.frame(), coarse.window(), 1024);
  const Grid parent = layer_of(world, coarse, "elevation");
  const Grid child = block_means(layer_of(world, fine, "elevation"), 8);
  EXPECT_NEAR(mean_over(child.rect(), child), mean_over(parent.rect(), parent), 10);

  const Grid few = layer_of(world, coarse, "biome");
  const Grid many = layer_of(world, fine, "biome");
  const auto kept = [&](int x, int y) { return many(x, y) == few(x / 8, y / 8); };
  EXPECT_GT(mean_over(many.rect(), kept), 0.83);
}

TEST_P(Zoom, ACloserViewKeepsTheRiversAndShowsMore) {
  const View coarse = view_around(world, site, 1000, 128);
  const std::vector<River> few = trace_rivers(world, coarse);
  const std::vector<River> many = trace_rivers(world, View(world.frame(), coarse.window(), 1024));
  ASSERT_FALSE(few.empty());
  EXPECT_GT(many.size(), 4 * few.size());
  for (const River& river : few) {
    for (std::size_t i = 1; i + 1 < river.points.size(); ++i) {
      const auto is_near = [&](const RiverPoint& point) {
        return std::hypot(point.at.x - river.points[i].at.x, point.at.y - river.points[i].at.y) <
               2000;
      };
      EXPECT_TRUE(std::ranges::any_of(
          many, [&](const River& other) { return std::ranges::any_of(other.points, is_near); }));
    }
  }
}

TEST(Detail, HeightsAndWaterAgreeOnWhereTheSeaIs) {
  const World world(recipe_of("zoom"));
  for (const View& view :
       {whole_view(world, 500), view_around(world, landmark(world, "largest_mouth"), 90, 300)}) {
    const Grid ground = layer_of(world, view, "elevation");
    const Grid water = layer_of(world, view, "water");
    for_each_pixel(water.rect(), [&](int x, int y) {
      const WaterKind kind = kind_at(water, x, y);
      ASSERT_TRUE(kind > kSeaWater || (kind == kSeaWater) == (ground(x, y) <= 0)) << x << "," << y;
    });
  }
}

TEST(Detail, EveryZoomShowsNewRelief) {
  const World world(recipe_of("zoom"));
  const WorldPoint site = landmark(world, "highest_range");
  for (const double pixel_m : {250.0, 32.0, 4.0, 1.0, 0.25}) {
    const Grid ground = layer_of(world, view_around(world, site, pixel_m, 256), "elevation");
    const Grid smooth = blurred(ground, 4);
    const double relief = mean_over(
        ground.rect().grown(-4), [&](int x, int y) { return square(ground(x, y) - smooth(x, y)); });
    EXPECT_GT(std::sqrt(relief) / pixel_m, 0.005) << pixel_m;
  }
}

TEST(Detail, AConflictNamesARiverWhateverItsId) {
  Recipe recipe = recipe_of("zoom");
  recipe.marks = {usual_mark(Tool::kRiver, 0, {{-3e5, 0}, {3e5, 0}, {3e5, 3e5}, {0, -3e5}})};
  recipe.marks[0].id = (std::int64_t{1} << 40U) + 5;
  const World world(recipe);
  EXPECT_EQ(world.base().conflicts.at(0).mark, recipe.marks[0].id);
  EXPECT_TRUE(std::ranges::any_of(
      world.base().reaches, [&](const Reach& reach) { return reach.mark == recipe.marks[0].id; }));
}

TEST(Detail, AFixedChannelKeepsItsLine) {
  Base base = World(recipe_of("zoom")).base();
  Reach canal = std::ranges::max(base.reaches, {}, &Reach::from_level_m);
  canal.line.to = canal.line.from + Vec2{6, 0};
  canal.discharge_m3s = canal.bed_m3s = canal.rank_m3s = 1000;
  canal.from_heading = canal.to_heading = {1, 0};
  canal.area_km2 = 1e5F;
  canal.fixed = true;
  base.reaches = {canal};
  const PixelRect area{static_cast<int>(canal.line.from.x * 16) - 50,
                       static_cast<int>(canal.line.from.y * 16) - 50, 200, 100};
  const std::vector<Reach> pieces = Pyramid(base).cover(4, area).reaches(area, 125, 1000);
  EXPECT_EQ(pieces.size(), 16);
  for (const Reach& piece : pieces)
    EXPECT_EQ(piece.line.to.y + static_cast<float>(area.top), canal.line.from.y * 16);
}

}  // namespace
}  // namespace terrane
