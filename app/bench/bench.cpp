#include "bench/bench.h"

#include <algorithm>

#include "bench/measure.h"
#include "bench/plot.h"
#include "console.h"
#include "kernels/backend.h"
#include "platform/process.h"
#include "pqsig/registry.h"
#include "table.h"
#include "words.h"

namespace pqsig::app {
namespace {

// A figure by its JSON and CSV name. Empty where it does not apply.
using Figures = std::vector<std::pair<const char*, std::optional<double>>>;

std::optional<double> unless_zero(double value) { return value == 0 ? std::nullopt : std::optional(value); }

Figures measured_figures(const Measurement& result) {
  return {{"message_bytes", result.message_bytes},
          {"public_key_bytes", result.scheme->public_key_bytes},
          {"secret_key_bytes", result.scheme->secret_key_bytes},
          {"signature_bytes", result.signature_bytes},
          {"keygen_us", result.keygen_us},
          {"sign_us", result.sign_us},
          {"verify_us", result.verify_us},
          {"load_secret_us", result.load_secret_us},
          {"load_public_us", result.load_public_us},
          {"runs", result.runs},
          {"identify_us", result.identify_us},
          {"expanded_secret_bytes", unless_zero(static_cast<double>(result.expanded_secret_bytes))}};
}

// In the order of the table's columns.
Figures published_figures(const PublishedRow& row) {
  return {{"public_key_bytes", unless_zero(row.public_key_bytes)},
          {"secret_key_bytes", unless_zero(row.secret_key_bytes)},
          {"signature_bytes", unless_zero(row.signature_bytes)},
          {"keygen_us", unless_zero(row.keygen_us)},
          {"sign_us", unless_zero(row.sign_us)},
          {"verify_us", unless_zero(row.verify_us)},
          {"identify_us", unless_zero(row.identify_us)}};
}

Json with_figures(Json json, const Figures& figures) {
  for (const auto& [name, value] : figures) {
    if (value) json.number(name, *value);
  }
  return json;
}

std::string machine() {
  return platform::cpu_name() + ", " + std::string(to_string(kernels::active_backend())) + " kernels";
}

void print_json(const std::vector<Measurement>& results, const BenchPlan& plan,
                const std::optional<Paper>& paper) {
  std::vector<Json> entries;
  for (const Measurement& result : results) {
    Json entry = with_figures(
        Json().text("scheme", result.scheme->name).text("status", to_string(result.scheme->status)),
        measured_figures(result));
    if (const PublishedRow* row = result.published) {
      entry.object("published", with_figures(Json().text("source", row->source), published_figures(*row)));
    }
    entries.push_back(entry);
  }
  std::vector<std::string> skipped;
  for (const Scheme* scheme : plan.skipped) skipped.emplace_back(scheme->name);
  Json json;
  json.flag("ok", true)
      .text("cpu", platform::cpu_name())
      .text("backend", to_string(kernels::active_backend()));
  json.objects("results", entries).texts("skipped", skipped);
  if (paper) {
    json.object(
        "paper",
        Json().text("title", paper->title).text("cpu", paper->cpu).texts("deviations", paper->deviations));
  }
  console::json(json);
}

void print_csv(const std::vector<Measurement>& results, const std::optional<Paper>& paper) {
  const auto cells = [](const Figures& figures) {
    std::string text;
    for (const auto& [name, value] : figures) {
      text += "," + (value ? decimal(*value, ends_with(name, "_us") ? 3 : 0) : "");
    }
    return text;
  };
  std::string header = "scheme,status";
  for (const auto& [name, value] : measured_figures({{&default_scheme(), 0}}))
    header += std::string(",") + name;
  if (paper) {
    for (const auto& [name, value] : published_figures({})) header += std::string(",published_") + name;
  }
  console::line(header);
  for (const Measurement& result : results) {
    console::line(std::string(result.scheme->name) + "," + std::string(to_string(result.scheme->status)) +
                  cells(measured_figures(result)) +
                  (paper ? cells(published_figures(*result.published)) : ""));
  }
}

Row table_row(Row row, const PublishedRow& figures) {
  for (const auto& [name, value] : published_figures(figures)) {
    row.push_back(value ? decimal(*value, ends_with(name, "_us") && *value < 100 ? 1 : 0) : "-");
  }
  return row;
}

void print_text(const std::vector<Measurement>& results, const std::optional<Paper>& paper) {
  console::result("Measured on " + machine() + ", one thread. Sizes are bytes, and times are medians.");
  std::vector<Row> rows{{"scheme", "status", "message", "public key", "secret key", "signature", "keygen us",
                         "sign us", "verify us", "identify us"}};
  for (const Measurement& result : results) {
    const Scheme& scheme = *result.scheme;
    // Beside a paper, the secret key is counted as the paper counts it.
    const size_t secret_bytes = std::max(scheme.secret_key_bytes, paper ? result.expanded_secret_bytes : 0);
    const PublishedRow measured{"",
                                "",
                                result.message_bytes,
                                static_cast<double>(scheme.public_key_bytes),
                                static_cast<double>(secret_bytes),
                                result.signature_bytes,
                                result.keygen_us,
                                result.sign_us,
                                result.verify_us,
                                result.identify_us.value_or(0)};
    rows.push_back(table_row({std::string(scheme.name), std::string(to_string(scheme.status)),
                              std::to_string(result.message_bytes)},
                             measured));
    if (paper) rows.push_back(table_row({"  published", result.published->source, ""}, *result.published));
  }
  print_table(rows, 2);
  if (!paper) return;
  console::line("");
  console::line("Published figures: " + paper->title);
  console::line("Deviations:");
  console::line("  the paper's CPU: " + paper->cpu);
  for (const std::string& deviation : paper->deviations) console::line("  " + deviation);
}

}  // namespace

int run_bench(const BenchArguments& arguments, const CommonArguments& /*common*/) {
  std::optional<Paper> paper;
  if (!arguments.paper.empty()) paper = paper_named(arguments.paper);
  const BenchPlan plan = plan_bench(arguments.patterns, arguments.message_bytes, paper ? &*paper : nullptr);
  const std::vector<Measurement> results =
      measure(plan.trials, arguments.seconds, [](size_t percent, const Scheme& next) {
        console::status(std::to_string(percent) + "% " + std::string(next.name));
      });
  console::status("");

  if (arguments.csv) {
    print_csv(results, paper);
  } else {
    print_text(results, paper);
  }
  for (const Scheme* scheme : plan.skipped) {
    const std::string note =
        std::string(scheme->name) + ": skipped, because it needs " +
        std::string(scheme->needs.empty() ? "another OpenSSL configuration" : scheme->needs);
    (arguments.csv ? console::hint : console::result)(note);
  }
  if (!arguments.svg.empty()) write_plot(arguments.svg, plot_svg(results, "pqsig bench: " + machine()));
  print_json(results, plan, paper);
  return kExitOk;
}

}  // namespace pqsig::app
