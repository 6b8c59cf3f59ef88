// The full JSON that Azgaar's Fantasy Map Generator exports.
#pragma once

#include <string_view>

#include "imports/import.hpp"

namespace terrane {

/// True for its partial exports too, which `read_azgaar` refuses by name.
bool is_azgaar(const Json& document);
Imported read_azgaar(const Json& document, const ImportSource& source);

/// Throws InputError, with advice, for its .map file, which is neither JSON nor a table.
void refuse_azgaar_save(std::string_view text);

/// Readies any JSON for parsing. That tool cuts emoji in half in its notes, which no strict parser
/// takes, so each half becomes U+FFFD.
std::string without_half_emoji(std::string text);

}  // namespace terrane
