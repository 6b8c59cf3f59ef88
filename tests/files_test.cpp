// Files are read back with each format's own library.
#include <gmock/gmock.h>
#include <png.h>
#include <tiffio.h>
#include <webp/decode.h>

#include <cstdio>
// jpeglib.h needs FILE declared first.
#include <jpeglib.h>

#include <nlohmann/json.hpp>

#include "exchange/layers.hpp"
#include "exchange/output.hpp"
#include "support.hpp"
#include "world/rivers.hpp"

namespace terrane {
namespace {

using Bytes = std::vector<std::uint8_t>;
using testing::ElementsAre;
using testing::HasSubstr;

class Files : public testing::Test {
 protected:
  Scratch folder;
  World world{recipe_of("files")};
  // Odd sides, several strips, and a corner outside the world.
  View view{world.frame(), {-2100000, -597000, 3000, 1206000}, 701};

  std::string saved_picture(const std::string& name) {
    save_picture(world, view, "atlas", folder / name);
    return read_file(folder / name);
  }

  [[nodiscard]] double mean_error(const Bytes& decoded) const {
    const Bytes exact = picture_of(world, view);
    return mean_over({0, 0, static_cast<int>(exact.size()), 1},
                     [&](int i, int) { return std::abs(exact[i] - decoded.at(i)); });
  }

  std::shared_ptr<TIFF> saved_tiff(const std::string& layer) {
    save_layer(world, view, layer, folder / "layer.tif");
    TIFFSetWarningHandler(nullptr);  // about the tags that libtiff alone does not know
    return {TIFFOpen((folder / "layer.tif").c_str(), "r"), TIFFClose};
  }
};

template <class Value>
std::vector<Value> tag_of(TIFF* tiff, std::uint32_t tag) {
  std::uint32_t count = 0;
  Value* values = nullptr;
  TIFFGetField(tiff, tag, &count, &values);
  return {values, values + count};
}

TEST_F(Files, PngHoldsThePictureExactly) {
  const std::string file = saved_picture("map.PNG");
  png_image image{.version = PNG_IMAGE_VERSION};
  ASSERT_TRUE(png_image_begin_read_from_memory(&image, file.data(), file.size()));
  ASSERT_EQ(std::pair(image.width, image.height), std::pair(701U, 601U));
  Bytes decoded(std::size_t{701} * 601 * 3);
  ASSERT_TRUE(png_image_finish_read(&image, nullptr, decoded.data(), 0, nullptr)) << image.message;
  EXPECT_EQ(mean_error(decoded), 0);
}

TEST_F(Files, JpegIsCloseToThePicture) {
  const std::string file = saved_picture("map.jpg");
  jpeg_error_mgr errors{};
  jpeg_decompress_struct state{.err = jpeg_std_error(&errors)};
  jpeg_create_decompress(&state);
  jpeg_mem_src(&state, reinterpret_cast<const unsigned char*>(file.data()), file.size());
  jpeg_read_header(&state, TRUE);
  jpeg_start_decompress(&state);
  Bytes decoded(std::size_t{3} * state.output_width * state.output_height);
  while (state.output_scanline < state.output_height) {
    JSAMPROW row = &decoded[std::size_t{3} * state.output_width * state.output_scanline];
    jpeg_read_scanlines(&state, &row, 1);
  }
  jpeg_destroy_decompress(&state);
  EXPECT_EQ(errors.num_warnings, 0);
  EXPECT_LT(mean_error(decoded), 3);
}

TEST_F(Files, WebpIsCloseToThePicture) {
  const std::string file = saved_picture("map.webp");
  Bytes decoded(std::size_t{701} * 601 * 3);
  ASSERT_TRUE(WebPDecodeRGBInto(reinterpret_cast<const std::uint8_t*>(file.data()), file.size(),
                                decoded.data(), decoded.size(), 701 * 3));
  EXPECT_LT(mean_error(decoded), 3.5);
}

TEST_F(Files, GeoTiffHoldsTheHeightsAndTheirPlace) {
  const auto tiff = saved_tiff("elevation");
  EXPECT_THAT(tag_of<double>(tiff.get(), 33550), ElementsAre(3000, 3000, 0));
  EXPECT_THAT(tag_of<double>(tiff.get(), 33922), ElementsAre(0, 0, 0, -2100000, 1206000, 0));
  Grid read(701, 601);
  for (int y = 0; y < read.height(); ++y)
    ASSERT_EQ(TIFFReadScanline(tiff.get(), read.row(y), y), 1);
  const PixelRect inside{33, 2, 668, 599};
  EXPECT_EQ(
      count_differences(read.window(inside), layer_of(world, view, "elevation").window(inside)), 0);
  EXPECT_TRUE(std::isnan(read(32, 300)));
  EXPECT_TRUE(std::isnan(read(300, 1)));
}

TEST_F(Files, GeoTiffNamesItsClasses) {
  const auto tiff = saved_tiff("biome");
  EXPECT_THAT(read_file(folder / "layer.tif"),
              HasSubstr(R"(<Item name="CLASS_26" sample="0">glacier</Item>)"));
  Bytes row(701);
  ASSERT_EQ(TIFFReadScanline(tiff.get(), row.data(), 0), 1);
  EXPECT_THAT(row, testing::Each(kNoClass));
}

TEST_F(Files, GeoJsonHoldsTheRivers) {
  save_layer(world, view, "rivers", folder / "rivers.geojson");
  const auto features = nlohmann::json::parse(read_file(folder / "rivers.geojson"))["features"];
  const std::vector<River> rivers = trace_rivers(world, view);
  ASSERT_GT(rivers.size(), 10);
  ASSERT_EQ(features.size(), rivers.size());
  const RiverPoint& end = rivers[0].points.back();
  const auto last = features[0]["geometry"]["coordinates"].back().get<std::vector<double>>();
  EXPECT_THAT(last, testing::Pointwise(testing::DoubleNear(1e-3),
                                       std::vector<double>{end.at.x, end.at.y, end.level_m}));
  EXPECT_EQ(features[0]["properties"]["ends"], name_of(rivers[0].ends));
  EXPECT_NEAR(features[0]["properties"]["width_m"].get<double>(), end.width_m, 0.01);
}

TEST_F(Files, CancellingLeavesTheOldFileAndNothingElse) {
  const std::string old = saved_picture("map.png");
  const auto cancel = [](double done) {
    if (done > 0.5) throw std::runtime_error("cancelled");
  };
  EXPECT_THROW(
      save_picture(world, whole_view(world, 1000), "atlas", folder / "map.png", {}, cancel),
      std::runtime_error);
  EXPECT_THAT(folder.names(), ElementsAre("map.png"));
  EXPECT_TRUE(read_file(folder / "map.png") == old);
}

}  // namespace
}  // namespace terrane
