#include "commands/commands.h"

#include <algorithm>

#include "bench/security_cells.h"
#include "output/console.h"
#include "output/table.h"
#include "pqsig/registry.h"

namespace pqsig::app {
namespace {

Json to_json(const Scheme& scheme, bool available) {
  Json json;
  json.text("name", scheme.name).text("family", scheme.family).text("status", to_string(scheme.status));
  json.flag("post_quantum", scheme.post_quantum).number("security_bits", scheme.security_bits);
  if (scheme.status == Status::kBroken) json.null("security_bits");
  json.integer("nist_category", scheme.nist_category);
  if (scheme.nist_category == 0) json.null("nist_category");
  Json dimensions;
  for (const auto& [name, value] : scheme.dimensions) dimensions.integer(name, value);
  return json.flag("available", available)
      .flag("default", &scheme == &default_scheme())
      .integer("public_key_bytes", scheme.public_key_bytes)
      .integer("secret_key_bytes", scheme.secret_key_bytes)
      .integer("max_signature_bytes", scheme.max_signature_bytes)
      .object("dimensions", dimensions)
      .text("note", scheme.note);
}

}  // namespace

int run_schemes(const SchemesArguments& arguments, const CommonArguments& /*common*/) {
  auto schemes = arguments.pattern.empty() ? all_schemes() : schemes_matching(arguments.pattern);
  const auto first_insecure = std::stable_partition(
      schemes.begin(), schemes.end(), [](const Scheme* scheme) { return !is_insecure(scheme->status); });
  const bool shows_all = arguments.all || !arguments.pattern.empty() || console::wants_json();
  const size_t hidden = shows_all ? 0 : schemes.end() - first_insecure;
  schemes.resize(schemes.size() - hidden);
  std::vector<Row> rows{
      {"scheme", "status", "", "category", "classical bits", "public key", "secret key", "max signature"}};
  std::vector<Json> entries;
  bool all_available = true;
  for (const Scheme* scheme : schemes) {
    const bool available = scheme->available();
    all_available = all_available && available;
    const char* remark = scheme == &default_scheme() ? "default" : "";
    if (!available) remark = "unavailable";
    const std::string category = category_cell(*scheme);
    rows.push_back({std::string(scheme->name), std::string(to_string(scheme->status)), remark,
                    category.empty() ? "-" : category,
                    scheme->status == Status::kBroken ? "-" : decimal(scheme->security_bits, 1),
                    std::to_string(scheme->public_key_bytes), std::to_string(scheme->secret_key_bytes),
                    std::to_string(scheme->max_signature_bytes)});
    entries.push_back(to_json(*scheme, available));
  }
  // On a terminal the headings are short, and the columns that matter least may go.
  enum Column : size_t { kScheme, kStatus, kRemark, kCategory, kBits, kPublicKey, kSecretKey };
  if (console::width()) rows[0] = {"scheme", "status", "", "NIST", "bits", "public", "secret", "signature"};
  const size_t dropped =
      print_table(rows, /*text_columns=*/kCategory, {kSecretKey, kBits, kPublicKey, kRemark, kCategory});
  if (console::is_verbose() || schemes.size() == 1) {
    console::line("");
    for (const Scheme* scheme : schemes)
      console::line(std::string(scheme->name).append(": ").append(scheme->note));
  } else {
    console::result("");
    console::result(std::string("Sizes are bytes. ") + kSecurityLegend + " -v gives sources.");
    console::result("Add +ed25519 to a post-quantum standard or research name for its hybrid.");
  }
  if (hidden != 0)
    console::result("--all adds " + std::to_string(hidden) +
                    " weak or broken schemes, which are for study only.");
  if (dropped != 0) console::result("Some columns do not fit; a wider window or a pipe shows all.");
  if (!all_available)
    console::hint(
        "the unavailable schemes need OpenSSL 3.5 or a later 3.x, or the self-contained pqsig binary");
  console::json(Json().flag("ok", true).objects("schemes", entries));
  return kExitOk;
}

}  // namespace pqsig::app
