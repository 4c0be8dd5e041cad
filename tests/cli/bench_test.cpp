#include <openssl/crypto.h>

#include <fstream>

#include "bench/statistics.h"
#include "cli/bench_runs.h"
#include "pqsig/registry.h"
#include "support/envelopes.h"

namespace pqsig::test::bench {
namespace {

size_t count_of(const std::string& text, const std::string& piece) {
  size_t count = 0;
  for (size_t at = text.find(piece); at != std::string::npos; at = text.find(piece, at + 1)) ++count;
  return count;
}

Words order_of(const Shell& shell, const std::string& field) {
  return names_in(report(shell, "-a emle-1 -a uov-ip -a cve-n230 -a cve-3 -a ed25519 --sort " + field));
}

// Python's reading of one column.
Words csv_column(const Shell& shell, const std::string& file, const std::string& name) {
  const std::string script =
      "import csv, sys; print(*(row[sys.argv[1]] for row in csv.DictReader(sys.stdin)), sep='|', end='')";
  return split(shell.ok("python3 -c \"" + script + "\" " + name + " < " + file).out, '|');
}

// A saved result whose key generation took a day, and whose signing took a nanosecond.
std::string saved_result(const std::string& scheme) {
  return R"({"scheme": ")" + scheme +
         R"(", "message_bytes": 77, "keygen_us": 86.4e9, "keygen_spread_percent": 1,
    "sign_us": 0.001, "sign_spread_percent": 1, "verify_us": 5})";
}

}  // namespace

TEST_CASE("a timing has its median and mean and spread", "[cli][bench]") {
  const app::Timing timing = app::summarise({110, 1000, 100, 80, 90});
  CHECK(timing.median_us == 100);
  CHECK(timing.mean_us == 276);
  CHECK(timing.spread_percent == 10);                           // The outlier does not move it.
  CHECK(is_near(timing.deviation_percent.value_or(0), 146.7));  // It moves the mean's: 404.9 / 276.
  CHECK(app::summarise({7, 7, 7, 7, 7}).spread_percent == 0);
  CHECK_FALSE(app::summarise({1, 2, 3, 4}).spread_percent);
  CHECK_FALSE(app::summarise({0, 0, 0, 0, 1}).spread_percent);
}

TEST_CASE("a change is real only beyond both spreads", "[cli][bench]") {
  const auto around = [](double us) { return app::summarise({us - 10, us - 10, us, us + 10, us + 10}); };
  const auto change = [&](const app::Timing& now) {
    return std::string(app::change_between(around(100), now));
  };
  CHECK(change(around(119)) == "same");
  CHECK(change(around(81)) == "same");
  CHECK(change(around(121)) == "slower");
  CHECK(change(around(79)) == "faster");
  CHECK(change(app::summarise({1000})) == "unknown");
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

TEST_CASE("bench shows the sizes of real keys and signatures and the security that schemes gives",
          "[cli][bench]") {
  const Shell shell;
  for (const std::string name : {"ed25519", "uov-80", "emle-1"}) {
    shell.ok("a='-a " + name +
             " --allow-insecure'; pqsig raw keygen $a -o r --force; pqsig raw sign $a -k r.sk f > s");
    const auto size = [&](const char* file) { return std::to_string(shell.read(file).size()); };
    const Words listed = row_of(shell.ok("pqsig schemes " + name).out, name);
    constexpr ptrdiff_t kSizes = 3;
    Words expected(listed.begin(), listed.end() - kSizes);
    expected.insert(expected.end(), {"9", size("r.pk"), size("r.sk"), size("s")});
    const std::string table = shell.ok("pqsig bench --seconds 0 --message-bytes 9 -a cve-1 -a " + name).out;
    CAPTURE(table, expected);
    CHECK(begins_with(row_of(table, name), expected));
  }

  CHECK_FALSE(report(shell, "-a ed25519")["results"].at(0).has("sign_spread_percent"));  // One run has none.
  // How many runs fit in the time depends on the machine.
  const Json timed = shell.ok("pqsig bench -a emle-1 --seconds 0.5 --json").json()["results"].at(0);
  CHECK(timed.has("sign_spread_percent") == (timed["runs"].integer() >= 5));
  CHECK(timed.has("verify_deviation_percent") == (timed["runs"].integer() >= 5));
}

TEST_CASE("JSON and CSV say how they were made", "[cli][bench]") {
  const Shell shell;
  const std::string bench = "PQSIG_BACKEND=portable pqsig bench --seconds 0 --paper roy -a 'jkpt-*' ";
  const Json run = shell.ok(bench + "--csv > run.csv; " + bench + "--json").json();
  CHECK(run["backend"].text() == "portable");
  shell.ok("pqsig --version", "pqsig " + run["pqsig_version"].text() + "\n");
  CHECK(run["openssl_version"].text() == OpenSSL_version(OPENSSL_VERSION_STRING));
  CHECK(contains(run["compiler"].text(), __VERSION__));
  for (const char* name : {"pqsig_version", "openssl_version", "compiler", "cpu", "backend"}) {
    CHECK(csv_column(shell, "run.csv", name) == Words(2, run[name].text()));
  }
  CHECK(csv_column(shell, "run.csv", "paper") == Words{"roy", "roy"});
  CHECK(csv_column(shell, "run.csv", "published_source") == Words{"Table 2", "Tables 2, 4"});
  CHECK(csv_column(shell, "run.csv", "published_security_bits") == Words{"80.0", "128.0"});
}

TEST_CASE("bench repeats a saved run and divides by its times", "[cli][bench]") {
  const Shell shell;
  const Json before =
      shell.ok("pqsig bench --seconds 0 --json -a cve-1 -a ed25519 --message-bytes 5 | tee old").json();
  const Json now = report(shell, "--compare old");
  REQUIRE(names_in(now) == Words{"cve-1", "ed25519"});
  CHECK(now["compared_with"]["differences"].texts().empty());
  for (size_t i = 0; i < 2; ++i) {
    const Json result = now["results"].at(i);
    CHECK(result["message_bytes"].integer() == 5);
    for (const std::string name : {"keygen", "sign", "verify"}) {
      CHECK(is_near(result[name + "_ratio"].number(),
                    result[name + "_us"].number() / before["results"].at(i)[name + "_us"].number()));
      CHECK(result[name + "_change"].text() == "unknown");
    }
  }
  CHECK(names_in(report(shell, "--compare old -a 'ed*'")) == Words{"ed25519"});
  shell.fails_with("usage", "bench --compare old -a uov-ip");
  for (const char* other : {"--paper roy", "--message-bytes 5", "--relative-to ed25519"}) {
    shell.fails_with("usage", std::string("bench --compare old ") + other);
  }
}

TEST_CASE("a comparison tells real changes and what else differs", "[cli][bench]") {
  const Shell shell;
  shell.write("old", "\xef\xbb\xbf{\"cpu\": \"Abacus\", \"noisy\": true,\r\n\"results\": [" +
                         saved_result("emle-1") + "," + saved_result("future-1") + "]}");
  const Outcome outcome =
      shell.ok("pqsig bench --compare old --seconds 0.5 --json", "old: that run was too noisy");
  CHECK(contains(outcome.err, "cpu was 'Abacus'"));
  CHECK(contains(outcome.err, "compiler was not recorded"));
  CHECK(outcome.json()["skipped"].texts() == Words{"future-1"});
  const Json result = outcome.json()["results"].at(0);
  CHECK(result["keygen_ratio"].number() > 0);
  CHECK(result["keygen_change"].text() == (result.has("keygen_spread_percent") ? "faster" : "unknown"));
  CHECK(result["sign_change"].text() == (result.has("sign_spread_percent") ? "slower" : "unknown"));
  CHECK(result["verify_change"].text() == "unknown");
  CHECK(row_of(shell.ok("pqsig bench --compare old --seconds 0", "A run was noisy").out, "emle-1").back() ==
        "unknown");
}

TEST_CASE("a comparison refuses what is not a bench result and names the cause", "[cli][bench]") {
  const Shell shell;
  const auto with = [](const char* good, const char* bad) {
    return R"({"results": [)" + replaced(saved_result("ed25519"), good, bad) + "]}";
  };
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "it is empty"},
           {"scheme,status\n", "not JSON"},
           {std::string("\xff\xfe{\0}\0", 6), "no list of results"},
           {"[1]", "no list of results"},
           {std::string(100'000, '[') + std::string(100'000, ']'), "no list of results"},
           {R"({"results": [{"path": "f", "ok": true}]})", "result 1 names no scheme"},
           {with("0.001", "\"fast\""), "sign_us"},
           {with("0.001", "-1"), "sign_us"},
           {with("0.001", "1e999"), "too large"},
           {with("77", "1e12"), "message_bytes"},
           {with("ed25519", "future-1"), "future-1 cannot"}}) {
    shell.write("bad", text);
    shell.expect(2, "pqsig bench --compare bad", cause);
  }
  CHECK_FALSE(contains(shell.expect(2, "pqsig bench --compare k.key", "not a bench result").err, "---"));
  shell.fails_with("unreadable", "bench --compare absent");
  shell.fails_with("unreadable", "bench --compare .");
  shell.fails_with("limit", "bench --compare /dev/zero");
}

TEST_CASE("a run that would time none of the chosen schemes fails and keeps the plot", "[cli][bench]") {
  if (scheme_named("ml-dsa-44").available()) return report_skip("this OpenSSL can time ML-DSA");
  const Shell shell;
  shell.ok("pqsig bench --seconds 0 -a ed25519 --svg old.svg");
  const std::string plot = shell.read("old.svg");
  shell.write("saved", R"({"results": [)" + saved_result("ml-dsa-44") + "]}");
  for (const std::string choice :
       {"-a 'ml-dsa*'", "-a 'ml-dsa*' -a 'slh-dsa*'", "-a 'ml-dsa*' --relative-to ed25519",
        "--paper emle -a 'ml-dsa*'", "--compare saved"}) {
    const std::string bench = "bench --seconds 0 " + choice;
    shell.fails_with("unavailable-scheme", bench, "none of the chosen schemes");
    CHECK(shell.expect(2, "pqsig " + bench + " --csv", "OpenSSL 3.5").out.empty());
    shell.expect(2, "pqsig " + bench + " --svg old.svg");
    shell.expect(2, "pqsig " + bench + " --svg new.svg");
    CHECK(shell.read("old.svg") == plot);
    CHECK_FALSE(shell.exists("new.svg"));
  }
  CHECK(names_in(report(shell, "-a 'ml-dsa*' -a ed25519")) == Words{"ed25519"});
}

TEST_CASE("bench shows times as multiples of another scheme's", "[cli][bench]") {
  const Shell shell;
  const Json run = report(shell, "-a cve-1 --relative-to ed25519");
  REQUIRE(names_in(run) == Words{"ed25519", "cve-1"});
  for (const std::string name : {"keygen", "sign", "verify"}) {
    const auto field = [&](size_t row, const char* suffix) {
      return run["results"].at(row)[name + suffix].number();
    };
    CHECK(field(0, "_ratio") == 1);
    CHECK(is_near(field(1, "_ratio"), field(1, "_us") / field(0, "_us")));
  }
  CHECK(row_of(shell.ok("pqsig bench --seconds 0 -a cve-1 --relative-to cve-1").out, "cve-1").back() ==
        "1.00");
  shell.fails_with("unknown-scheme", "bench --relative-to 'cve-*'");
}

TEST_CASE("the default run has the README's hybrids and a legible plot", "[cli][bench]") {
  const Shell shell;
  const Json run = report(shell, "--svg all.svg");
  const Words planned = planned_in(run);
  std::ifstream readme(source_path("README.md"));
  size_t recommended = 0;
  for (std::string line; std::getline(readme, line);) {
    for (const std::string& word : split(line, '`')) {
      if (line.rfind('|', 0) != 0 || !contains(word, "+ed25519") || find_scheme(word) == nullptr) continue;
      CHECK(std::count(planned.begin(), planned.end(), word) == 1);
      ++recommended;
    }
  }
  CHECK(recommended > 1);

  // Each label has a white box beneath it.
  shell.ok(R"(python3 -c "
import itertools, xml.etree.ElementTree as tree
boxes = [[int(r.get(k)) for k in ('x', 'y', 'width', 'height')] for r in tree.parse('all.svg').iter() if r.tag.endswith('rect') and r.get('x')]
assert len(boxes) > 60
for a, b in itertools.combinations(boxes, 2):
    assert any(a[i] + a[i + 2] <= b[i] or b[i] + b[i + 2] <= a[i] for i in (0, 1)), (a, b)
")");
  const std::string plot = shell.read("all.svg");
  bool past_usable = false;
  for (const Json& result : run["results"].items()) {
    const bool usable = result["status"].text() == "standard" || result["status"].text() == "research";
    const std::string name = result["scheme"].text();
    CHECK(contains(plot, ">" + name + (name == "ed25519" ? " (not PQ)<" : "<")) == usable);
    CHECK_FALSE((usable && past_usable));
    past_usable = !usable;
  }
}

// Scripts rely on these.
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
  }
}

TEST_CASE("bench puts usable schemes first and sorts the best first", "[cli][bench]") {
  const Shell shell;
  const std::string table = shell.ok("pqsig bench --seconds 0 -a emle-1 -a uov-ip").out;
  CHECK(table.find("uov-ip") < table.find("emle-1"));
  CHECK(names_in(report(shell, "-a emle-1 -a uov-ip")) == Words{"emle-1", "uov-ip"});
  CHECK(order_of(shell, "signature") == Words{"ed25519", "uov-ip", "cve-n230", "cve-3", "emle-1"});
  CHECK(order_of(shell, "public-key") == Words{"ed25519", "cve-n230", "cve-3", "uov-ip", "emle-1"});
  CHECK(order_of(shell, "public_key_bytes") == order_of(shell, "public-key"));
  CHECK(order_of(shell, "security") == Words{"cve-3", "uov-ip", "cve-n230", "ed25519", "emle-1"});
  // Both are in category 1, where UOV's bit operations do not outrank CVE's hashes.
  CHECK(names_in(report(shell, "-a cve-1 -a uov-ip --sort security")) == Words{"cve-1", "uov-ip"});
  CHECK(names_in(report(shell, "-a cve-1 -a uov-ip --sort bits")) == Words{"uov-ip", "cve-1"});
  CHECK(order_of(shell, "scheme") == Words{"cve-3", "cve-n230", "ed25519", "uov-ip", "emle-1"});
  CHECK(order_of(shell, "status").front() == "ed25519");
  CHECK(names_in(report(shell, "-a ed25519 -a cve-1 --sort identify")) == Words{"cve-1", "ed25519"});
  double last = 0;
  for (const Json& result : report(shell, "-a 'cve-?' -a uov-ip --sort verify")["results"].items()) {
    CHECK(result["verify_us"].number() >= last);
    last = result["verify_us"].number();
  }
  shell.fails_with("usage", "bench --sort speed");
  shell.fails_with("usage", "bench --sort ''");
}

TEST_CASE("bench refuses a plot's name before it times anything", "[cli][bench]") {
  const Shell shell;
  for (const std::string name : {"x.png", "x.PDF", "absent/x.svg", "k.key"}) {
    CHECK(shell.expect(2, "timeout 60 pqsig bench --seconds 600 -a ed25519 --svg " + name).out.empty());
  }
  shell.ok("test ! -e x.png");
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
           {"--paper emle", " 1600 "},
           {"-a circulant-rainbow-100 --relative-to ed25519", " 124246 "}}) {
    const TerminalOutcome outcome =
        shell.run_on_terminal("stty cols 80; pqsig bench --seconds 0.02 " + arguments + " 2>/dev/null");
    CAPTURE(arguments, outcome.screen);
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.screen, figure));
    for (const std::string& line : split(outcome.screen, '\n'))
      CHECK(line.size() <= 80 + std::string("\r").size());
  }
}

}  // namespace pqsig::test::bench
