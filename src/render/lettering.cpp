#include "render/lettering.hpp"

#include <dlfcn.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmath>

#include "core/error.hpp"
#include "render/font.hpp"

/// A function of Pango's or of a library under it, with the type that its header declares.
#define TERRANE_PANGO(name) (reinterpret_cast<decltype(&(name))>(pango_symbol(#name)))

namespace terrane {
namespace {

void* pango_symbol(const char* name) {
  static void* const library = dlopen(TERRANE_PANGO_LIBRARY, RTLD_LAZY);
  void* address = library == nullptr ? nullptr : dlsym(library, name);
  if (address == nullptr) {
    throw SystemError("a legend needs Pango, but {} does not load; --no-legend does without",
                      TERRANE_PANGO_LIBRARY);
  }
  return address;
}

/// Fontconfig takes only paths, so the font gets one in memory, which lasts as long as the process.
std::string font_path() {
  static const int kDescriptor = [] {
    const std::string_view font = built_in_font();
    const int file = memfd_create("font", MFD_CLOEXEC);
    if (file < 0 || write(file, font.data(), font.size()) != std::ssize(font)) {
      throw SystemError("cannot put the built-in font in memory");
    }
    return file;
  }();
  return fmt::format("/proc/self/fd/{}", kDescriptor);
}

template <class Object, class Argument>
std::unique_ptr<Object, void (*)(Argument*)> owned(Object* object, void (*release)(Argument*)) {
  return {object, release};
}

}  // namespace

/// A set of fonts, and one line laid out in them.
class Lettering::Fonts {
 public:
  explicit Fonts(FcConfig* fonts) {
    const auto config = owned(fonts, TERRANE_PANGO(FcConfigDestroy));
    const std::string path = font_path();
    const auto* name = reinterpret_cast<const FcChar8*>(path.c_str());
    if (fonts == nullptr || TERRANE_PANGO(FcConfigAppFontAddFile)(fonts, name) == FcFalse) {
      throw SystemError("Fontconfig cannot read the built-in font at {}", path);
    }
    const auto unref = TERRANE_PANGO(g_object_unref);
    const auto map = owned(TERRANE_PANGO(pango_cairo_font_map_new)(), unref);
    TERRANE_PANGO(pango_fc_font_map_set_config)
    (reinterpret_cast<PangoFcFontMap*>(map.get()), fonts);
    const auto context = owned(TERRANE_PANGO(pango_font_map_create_context)(map.get()), unref);
    // Without hinting, widths are in proportion to the size. The language is not the locale's, so
    // that a picture is the same for everyone.
    const auto options = owned(TERRANE_PANGO(cairo_font_options_create)(),
                               TERRANE_PANGO(cairo_font_options_destroy));
    TERRANE_PANGO(cairo_font_options_set_antialias)(options.get(), CAIRO_ANTIALIAS_GRAY);
    TERRANE_PANGO(cairo_font_options_set_hint_style)(options.get(), CAIRO_HINT_STYLE_NONE);
    TERRANE_PANGO(cairo_font_options_set_hint_metrics)(options.get(), CAIRO_HINT_METRICS_OFF);
    TERRANE_PANGO(pango_cairo_context_set_font_options)(context.get(), options.get());
    TERRANE_PANGO(pango_context_set_round_glyph_positions)(context.get(), FALSE);
    PangoLanguage* english = TERRANE_PANGO(pango_language_from_string)("en");
    TERRANE_PANGO(pango_context_set_language)(context.get(), english);
    layout_ = owned(TERRANE_PANGO(pango_layout_new)(context.get()), unref);
    TERRANE_PANGO(pango_layout_set_single_paragraph_mode)(layout_.get(), TRUE);
    const auto features =
        owned(TERRANE_PANGO(pango_attr_list_new)(), TERRANE_PANGO(pango_attr_list_unref));
    PangoAttribute* lining_figures = TERRANE_PANGO(pango_attr_font_features_new)("lnum");
    TERRANE_PANGO(pango_attr_list_insert)(features.get(), lining_figures);
    TERRANE_PANGO(pango_layout_set_attributes)(layout_.get(), features.get());
  }

  /// False if some letter is in none of the fonts.
  bool set(std::string_view text, float size_px) {
    const auto font = owned(TERRANE_PANGO(pango_font_description_from_string)("Alegreya, Medium"),
                            TERRANE_PANGO(pango_font_description_free));
    TERRANE_PANGO(pango_font_description_set_absolute_size)(font.get(), size_px * PANGO_SCALE);
    TERRANE_PANGO(pango_layout_set_font_description)(layout_.get(), font.get());
    TERRANE_PANGO(pango_layout_set_text)(layout_.get(), text.data(), static_cast<int>(text.size()));
    return TERRANE_PANGO(pango_layout_get_unknown_glyphs_count)(layout_.get()) == 0;
  }

  [[nodiscard]] float width_px() const {
    int width = 0;
    TERRANE_PANGO(pango_layout_get_size)(layout_.get(), &width, nullptr);
    return static_cast<float>(width) / PANGO_SCALE;
  }

  /// How much of each pixel the line covers.
  [[nodiscard]] ByteGrid cover(int width, int height, Vec2 at) const {
    ByteGrid cover(width, height);
    const auto stride = static_cast<int>(cover.bytes() / height);
    const auto surface = owned(TERRANE_PANGO(cairo_image_surface_create_for_data)(
                                   cover.row(0), CAIRO_FORMAT_A8, width, height, stride),
                               TERRANE_PANGO(cairo_surface_destroy));
    const auto pen =
        owned(TERRANE_PANGO(cairo_create)(surface.get()), TERRANE_PANGO(cairo_destroy));
    PangoLayoutLine* line = TERRANE_PANGO(pango_layout_get_line_readonly)(layout_.get(), 0);
    TERRANE_PANGO(cairo_move_to)(pen.get(), at.x, at.y);
    TERRANE_PANGO(pango_cairo_show_layout_line)(pen.get(), line);
    TERRANE_PANGO(cairo_surface_flush)(surface.get());
    return cover;
  }

 private:
  std::unique_ptr<PangoLayout, void (*)(void*)> layout_{nullptr, nullptr};
};

Lettering::Lettering() : own_(std::make_unique<Fonts>(TERRANE_PANGO(FcConfigCreate)())) {}

Lettering::~Lettering() = default;

Lettering::Fonts& Lettering::fonts_with(std::string_view text, float size_px) {
  if (own_->set(text, size_px)) return *own_;
  if (!all_) all_ = std::make_unique<Fonts>(TERRANE_PANGO(FcInitLoadConfigAndFonts)());
  all_->set(text, size_px);
  return *all_;
}

float Lettering::width_of(std::string_view text) {
  constexpr float kSizePx = 64;
  return text.empty() ? 0 : fonts_with(text, kSizePx).width_px() / kSizePx;
}

void Lettering::draw(Canvas& canvas, std::string_view text, Vec2 at, float size_px, Colour ink) {
  if (text.empty()) return;
  const Fonts& fonts = fonts_with(text, size_px);
  const int em = static_cast<int>(std::ceil(size_px));
  const PixelRect box{floor_to_int(at.x) - em, floor_to_int(at.y + 0.5F) - 2 * em,
                      floor_to_int(fonts.width_px()) + 2 * em, 3 * em};
  const ByteGrid cover = fonts.cover(
      box.width, box.height, {at.x - static_cast<float>(box.left), static_cast<float>(2 * em)});
  for_each_pixel(box.clipped(canvas.rect()), [&](int x, int y) {
    canvas.tint(x, y, ink, static_cast<float>(cover(x - box.left, y - box.top)) / 255);
  });
}

}  // namespace terrane
