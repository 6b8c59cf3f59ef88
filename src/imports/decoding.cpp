#include "imports/decoding.hpp"

#include <glib.h>
#include <isa-l/igzip_lib.h>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/json_limits.hpp"

namespace terrane {
namespace {

void check_size(std::size_t bytes) {
  if (bytes > kMostImportBytes)
    throw InputError("it is larger than the limit of {} MiB", kMostImportBytes >> 20U);
}

bool is_gzipped(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

/// A gzipped file is one or more members, whose contents follow each other (RFC 1952).
std::string gunzipped(std::string packed) {
  const auto state = std::make_unique<inflate_state>();
  std::vector<std::uint8_t> block(1U << 20U);
  std::string bytes;
  for (std::size_t at = 0; is_gzipped(std::string_view(packed).substr(at));
       at = packed.size() - state->avail_in) {
    isal_inflate_init(state.get());
    state->crc_flag = ISAL_GZIP;
    state->next_in = reinterpret_cast<std::uint8_t*>(packed.data() + at);
    state->avail_in = packed.size() - at;
    while (state->block_state != ISAL_BLOCK_FINISH) {
      state->next_out = block.data();
      state->avail_out = block.size();
      if (isal_inflate(state.get()) != ISAL_DECOMP_OK ||
          (state->avail_out > 0 && state->block_state != ISAL_BLOCK_FINISH))
        throw InputError("it is gzipped, but damaged or cut short");
      check_size(bytes.size() + block.size() - state->avail_out);
      bytes.append(block.data(), state->next_out);
    }
  }
  return bytes;
}

std::string decoded(std::string_view bytes, std::string encoding) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
    throw InputError("it is a workbook or an archive; save it as CSV");
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) encoding = "UTF-16";
  if (bytes.starts_with("\uFEFF")) encoding = "UTF-8";
  if (bytes.empty()) throw InputError("it is empty");
  // Saves a copy of what may be a very large file.
  if (encoding == "UTF-8" && g_utf8_validate(bytes.begin(), std::ssize(bytes), nullptr) != FALSE)
    return std::string(bytes);

  std::size_t read = 0;
  std::size_t written = 0;
  GError* error = nullptr;
  const std::unique_ptr<char, void (*)(void*)> text(
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): its length follows
      g_convert(bytes.data(), std::ssize(bytes), "UTF-8", encoding.c_str(), &read, &written,
                &error),
      g_free);
  const bool is_unknown = error != nullptr && error->code == G_CONVERT_ERROR_NO_CONVERSION;
  g_clear_error(&error);
  if (is_unknown) throw InputError("there is no encoding {}", in_brief(encoding));
  if (!text || read < bytes.size() || std::string_view(text.get()).size() < written)
    throw InputError(
        "line {} is not text in {}; save it as UTF-8, or name its encoding, as in --encoding "
        "windows-1252",
        1 + std::ranges::count(bytes.substr(0, std::min(read, bytes.find('\0'))), '\n'), encoding);
  return {text.get(), written};
}

}  // namespace

std::string text_in(std::string_view bytes, const std::string& encoding) {
  check_size(bytes.size());
  std::string text = is_gzipped(bytes) ? decoded(gunzipped(std::string(bytes)), encoding)
                                       : decoded(bytes, encoding);
  std::size_t kept = 0;
  for (std::size_t i = text.starts_with("\uFEFF") ? 3 : 0; i < text.size(); ++i) {
    if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
  return text;
}

Json json_in(std::string_view text) {
  constexpr int kDeepest = 32;
  check_json_limits(text, kDeepest);
  return Json::parse(text);
}

}  // namespace terrane
