#include <iterator>
#include <sstream>

#include "bench/statistics.h"
#include "cli/shell.h"

namespace pqsig::test {
namespace {

using Words = std::vector<std::string>;

Words split(const std::string& text, char separator) {
  Words parts;
  std::istringstream stream(text + separator);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

// The words of the first line that starts with `start`.
Words row_of(const std::string& text, const std::string& start) {
  const size_t at = text.find("\n" + start);
  REQUIRE(at != std::string::npos);
  std::istringstream line(split(text.substr(at + 1), '\n').front());
  return {std::istream_iterator<std::string>(line), {}};
}

bool begins_with(const Words& row, const Words& start) {
  return row.size() >= start.size() && std::equal(start.begin(), start.end(), row.begin());
}

size_t count_of(const std::string& text, const std::string& piece) {
  size_t count = 0;
  for (size_t at = text.find(piece); at != std::string::npos; at = text.find(piece, at + 1)) ++count;
  return count;
}

Json report(const Shell& shell, const std::string& arguments) {
  return shell.ok("pqsig bench --seconds 0 --json " + arguments).json();
}

Words order_of(const Shell& shell, const std::string& field) {
  Words names;
  for (const Json& result :
       report(shell, "-a uov-ip -a emle-1 -a cve-3 -a ed25519 --sort " + field)["results"].items()) {
    names.push_back(result["scheme"].text());
  }
  return names;
}

}  // namespace

TEST_CASE("a timing has its median and mean and spread", "[cli][bench]") {
  const app::Timing timing = app::summarise({110, 1000, 100, 80, 90});
  CHECK(timing.median_us == 100);
  CHECK(timing.mean_us == 276);
  CHECK(timing.spread_percent == 10);  // The outlier does not move it.
  CHECK(app::summarise({7, 7, 7, 7, 7}).spread_percent == 0);
  CHECK_FALSE(app::summarise({1, 2, 3, 4}).spread_percent);
  CHECK_FALSE(app::summarise({0, 0, 0, 0, 1}).spread_percent);
}

TEST_CASE("a run is noisy if it waited or if most verifications varied", "[cli][bench]") {
  const auto noise = [](double elapsed, double working, const std::vector<double>& spreads) {
    return app::noise_in({elapsed, working, spreads}).value_or("none");
  };
  CHECK(noise(10, 9.5, {2, 3, 40}) == "none");
  CHECK(noise(10, 9.5, {}) == "none");
  CHECK(noise(0.01, 0.005, {}) == "none");
  CHECK(contains(noise(10, 7.5, {2}), "for 25% of its run"));
  CHECK(contains(noise(10, 10, {2, 30, 40}), "varied by 30%"));
}

TEST_CASE("bench warns when it is kept from running", "[cli][bench]") {
  const Shell shell;
  const Outcome outcome = shell.ok(
      "pqsig bench --json -a ed25519 --seconds 1 > out & pid=$!; "
      "while [[ ! -s out ]] && kill -STOP $pid 2>/dev/null; do sleep 0.1; kill -CONT $pid || true; sleep "
      "0.05; done; "
      "wait $pid; cat out",
      "too noisy");
  CHECK(outcome.json()["noisy"].boolean());
}

TEST_CASE("bench gives security bits and the spread of each timing", "[cli][bench]") {
  const Shell shell;
  const std::string bench = "pqsig bench -a ed25519 -a emle-1 -a uov-80 ";
  const Json results = shell.ok(bench + "--seconds 0 --json").json()["results"];
  CHECK(results.at(0)["security_bits"].integer() == 128);
  CHECK(results.at(1)["security_bits"].is_null());
  CHECK_FALSE(results.at(0).has("sign_spread_percent"));  // One run has none.
  const std::string table = shell.ok(bench + "--seconds 0").out;
  CHECK(begins_with(row_of(table, "uov-80"), {"uov-80", "weak", "88.0", "32", "11384", "32", "100"}));
  CHECK(begins_with(row_of(table, "emle-1"), {"emle-1", "broken", "-"}));

  // How many runs fit in the time depends on the machine.
  const Json timed = shell.ok("pqsig bench -a emle-1 --seconds 0.5 --json").json()["results"].at(0);
  CHECK(timed.has("sign_spread_percent") == (timed["runs"].integer() >= 5));
  CHECK(timed.has("verify_spread_percent") == (timed["runs"].integer() >= 5));
}

TEST_CASE("bench keeps the places of its CSV columns", "[cli][bench]") {
  const Shell shell;
  const std::string measured =
      "scheme,status,message_bytes,public_key_bytes,secret_key_bytes,signature_bytes,keygen_us,sign_us,"
      "verify_us,"
      "load_secret_us,load_public_us,runs,identify_us,expanded_secret_bytes,";
  const std::string published =
      "published_public_key_bytes,published_secret_key_bytes,published_signature_bytes,published_keygen_us,"
      "published_sign_us,published_verify_us,published_identify_us,";
  for (const bool with_paper : {false, true}) {
    const std::string bench = "pqsig bench --seconds 0 --csv -a stern-n1024";
    const Words lines = split(shell.ok(bench + (with_paper ? " --paper roy" : "")).out, '\n');
    const std::string start = measured + (with_paper ? published : "") + "security_bits,matrix_bytes,";
    CHECK(lines.at(0).substr(0, start.size()) == start);
    CHECK(split(lines.at(1), ',').size() == split(lines.at(0), ',').size());
    CHECK(contains(lines.at(1), ",123.7,32768,"));
  }
}

TEST_CASE("bench sorts the best first", "[cli][bench]") {
  const Shell shell;
  CHECK(order_of(shell, "signature") == Words{"ed25519", "uov-ip", "emle-1", "cve-3"});
  CHECK(order_of(shell, "public-key") == Words{"ed25519", "cve-3", "emle-1", "uov-ip"});
  CHECK(order_of(shell, "public_key_bytes") == order_of(shell, "public-key"));
  CHECK(order_of(shell, "security") == Words{"cve-3", "uov-ip", "ed25519", "emle-1"});
  CHECK(order_of(shell, "scheme") == Words{"cve-3", "ed25519", "emle-1", "uov-ip"});
  CHECK(order_of(shell, "status") == Words{"ed25519", "uov-ip", "cve-3", "emle-1"});
  CHECK(order_of(shell, "identify") == Words{"cve-3", "uov-ip", "emle-1", "ed25519"});
  double last = 0;
  for (const Json& result : report(shell, "-a 'cve-?' -a 'emle-*' --sort verify")["results"].items()) {
    CHECK(result["verify_us"].number() >= last);
    last = result["verify_us"].number();
  }
  shell.fails_with("usage", "bench --sort speed");
  shell.fails_with("usage", "bench --sort ''");
}

TEST_CASE("bench sets pqsigRM's medians and key formula in the published row", "[cli][bench]") {
  const Shell shell;
  const Json results = report(shell, "--paper pqsigrm")["results"];
  const auto is_cycles = [&](size_t row, const char* field, double cycles) {
    return std::abs(3400 * results.at(row)["published"][field].number() - cycles) < 2;
  };
  CHECK(is_cycles(0, "keygen_us", 2'643'729'770));
  CHECK(is_cycles(0, "sign_us", 4'337'129));
  CHECK(is_cycles(0, "verify_us", 1'717'336));
  CHECK(is_cycles(1, "keygen_us", 22'863'327'573));
  CHECK(is_cycles(1, "sign_us", 26'116'121));
  CHECK(is_cycles(1, "verify_us", 8'094'462));
  CHECK(results.at(1)["published"]["secret_key_bytes"].integer() == 22'512);
  CHECK(results.at(1)["expanded_secret_bytes"].integer() == 40'352);

  const std::string table =
      shell.ok("pqsig bench --seconds 0 --paper pqsigrm -a pqsigrm-612", "secret key  expanded").out;
  CHECK(begins_with(row_of(table, "pqsigrm-612"),
                    {"pqsigrm-612", "broken", "-", "32", "497492", "40", "21024", "208"}));
  CHECK(begins_with(row_of(table, "  Tables"),
                    {"Tables", "1,", "2", "published", "-", "-", "474445", "-", "10736", "512"}));
}

TEST_CASE("bench shows the papers' matrices and Alaoui's identification with RFSB alone", "[cli][bench]") {
  const Shell shell;
  for (const Json& result : report(shell, "--paper alaoui -a 'cve-*'")["results"].items()) {
    const std::string name = result["scheme"].text();
    CAPTURE(name);
    CHECK(result["published"].has("identify_us") == contains(name, "-rfsb"));
    CHECK(result["published"]["matrix_bytes"].integer() == (contains(name, "-q") ? 1296 : 10'368));
    CHECK(result["matrix_bytes"].integer() == (contains(name, "-q") ? 648 : 6912));
  }
  std::vector<double> shared;
  for (const Json& result : report(shell, "--paper roy")["results"].items()) {
    shared.push_back(result["published"]["matrix_bytes"].number());
  }
  CHECK(shared == std::vector<double>{24'000, 24'000, 10'400, 65'500, 65'500, 26'500});
  shell.ok("pqsig bench --seconds 0 --paper roy -a stern-n620", "system parameters");
}

TEST_CASE("bench says where a paper's figures are not alike", "[cli][bench]") {
  const Shell shell;
  const std::string emle = shell.ok("pqsig bench --seconds 0 --paper emle", "timing defences").out;
  CHECK(contains(emle, "times are means"));
  const std::string circulant = shell.ok("pqsig bench --seconds 0 --paper circulant", "reconstruction").out;
  CHECK(contains(circulant, "twofold"));
}

TEST_CASE("bench plots public keys and published points and names a scheme once a panel", "[cli][bench]") {
  const Shell shell;
  shell.ok("pqsig bench --seconds 0 -a uov-ip -a ed25519 --svg plain.svg");
  const std::string plain = shell.read("plain.svg");
  CHECK(contains(plain, "Public key size"));
  CHECK(count_of(plain, ">uov-ip<") == count_of(plain, "log axes"));
  CHECK(count_of(plain, "<polygon") == 0);

  shell.ok("pqsig bench --seconds 0 --paper circulant -a circulant-rainbow-80 --svg two-rows.svg");
  CHECK(count_of(shell.read("two-rows.svg"), ">circulant-rainbow-80<") == 3);
  CHECK(count_of(shell.read("two-rows.svg"), "<polygon") == 1 + 2 * 3);  // One is the legend's.
  shell.ok("pqsig bench --seconds 0 --paper alaoui -a cve-n144 --sort message_bytes --svg sizes.svg");
  CHECK(count_of(shell.read("sizes.svg"), ">cve-n144<") == 4);
  CHECK(contains(shell.read("sizes.svg"), "Matrix in memory"));
}

TEST_CASE("bench fits a terminal of 80 columns and loses no size", "[cli][bench]") {
  const Shell shell;
  for (const auto& [arguments, figure] : std::vector<std::pair<std::string, std::string>>{
           {"-a circulant-rainbow-100 -a pqsigrm-613 -a cve-1", " 2097152 "},
           {"--paper roy", " 65500 "},
           {"--paper alaoui -a 'veron-*-qc-rfsb'", " 288 "},
           {"--paper circulant", " 86170 "},
           {"--paper pqsigrm -a pqsigrm-612", " 10736 "},
           {"--paper emle", " 1600 "}}) {
    const TerminalOutcome outcome =
        shell.run_on_terminal("stty cols 80; pqsig bench --seconds 0.02 " + arguments + " 2>/dev/null");
    CAPTURE(arguments, outcome.screen);
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.screen, figure));
    for (const std::string& line : split(outcome.screen, '\n'))
      CHECK(line.size() <= 80 + std::string("\r").size());
  }
}

}  // namespace pqsig::test
