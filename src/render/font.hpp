#pragma once

#include <string_view>

namespace terrane {

/// The bytes of assets/fonts/Alegreya-Medium.ttf. cmake/lettering.cmake writes the definition.
std::string_view built_in_font();

}  // namespace terrane
