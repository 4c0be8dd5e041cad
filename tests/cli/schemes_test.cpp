// The commands that deal with bare schemes: schemes, raw, identify and bench.
#include <cstdlib>

#include "cli/shell.h"
#include "support/envelopes.h"

namespace pqsig::test {

TEST_CASE("every scheme works through files and through raw", "[cli]") {
  const Shell shell;
  const std::vector<Json> schemes = shell.ok("pqsig schemes --json").json()["schemes"].items();
  CHECK(schemes.size() == all_schemes().size());
  for (const Json& scheme : schemes) {
    const std::string name = scheme["name"].text();
    CHECK(scheme["default"].boolean() == (name == "stern-1+ed25519"));
    CHECK(scheme["post_quantum"].boolean() == (name != "ed25519"));
    CHECK(scheme["security_bits"].is_null() == (scheme["status"].text() == "broken"));
    if (!scheme["available"].boolean()) {
      shell.fails_with("unavailable-scheme", "keygen -o n -a " + name);
      shell.fails_with("unavailable-scheme", "bench -a " + name);
      continue;
    }
    shell.ok("a=" + name + R"(; run() { pqsig "$@" --allow-insecure; }
      run keygen -a $a -o k --force; run sign -k k.key f; run verify -p k.pub f
      run raw keygen -a $a -o r --force; run raw pubkey -a $a -k r.sk | cmp - r.pk
      run raw sign -a $a -k r.sk f > s; run raw verify -a $a -p r.pk -s s f)");
    CHECK(shell.read("r.pk").size() == scheme["public_key_bytes"].integer());
    CHECK(shell.read("r.sk").size() == scheme["secret_key_bytes"].integer());
    CHECK(shell.read("s").size() <= scheme["max_signature_bytes"].integer());
  }
  shell.ok("pqsig schemes uov-v+ed25519", "uov-v+ed25519");
}

TEST_CASE("schemes lists the usable ones first and gives their categories", "[cli]") {
  const Shell shell;
  bool past_usable = false;
  for (const Json& scheme : shell.ok("pqsig schemes --json").json()["schemes"].items()) {
    const bool insecure = scheme["status"].text() == "weak" || scheme["status"].text() == "broken";
    CHECK((insecure || !past_usable));
    past_usable = insecure;
    if (insecure || !scheme["post_quantum"].boolean()) CHECK(scheme["nist_category"].is_null());
  }
  CHECK(shell.ok("pqsig schemes --json ml-dsa-44").json()["schemes"].at(0)["nist_category"].integer() == 2);
  shell.ok("pqsig schemes ed25519", "not PQ");
}

TEST_CASE("schemes shows the weak and broken ones only when asked", "[cli]") {
  const Shell shell;
  const std::string plain = shell.ok("pqsig schemes", "--all adds 35 weak or broken schemes").out;
  const std::string all = shell.ok("pqsig schemes --all").out;
  CHECK_FALSE(contains(all, "--all"));
  for (const Scheme* scheme : all_schemes()) {
    const std::string row = "\n" + std::string(scheme->name) + " ";
    CAPTURE(row);
    CHECK(contains(plain, row) == !is_insecure(scheme->status));
    CHECK(contains(all, row));
  }
  CHECK_FALSE(contains(shell.ok("pqsig schemes -v").out, "rainbow"));
  shell.ok("pqsig schemes 'uov-*'", "uov-80");
}

TEST_CASE("schemes gives the numbers that define a set", "[cli]") {
  const Shell shell;
  const auto dimensions = [&](const std::string& name) {
    return shell.ok("pqsig schemes --json " + name + " | jq -cj '.schemes[0].dimensions'").out;
  };
  CHECK(dimensions("stern-1+ed25519") == R"({"n":1280,"k":640,"w":140,"rounds":219,"seed_bytes":16})");
  CHECK(dimensions("cve-n144-qd") == R"({"n":144,"k":72,"w":55,"rounds":97,"seed_bytes":10})");
  CHECK(dimensions("sdith3-fast") == R"({"n":10360,"k":9928,"w":56,"seed_bytes":16})");
  CHECK(dimensions("pqsigrm-612") == R"({"n":4096,"k":2511,"w":495})");
  CHECK(dimensions("uov-ip") == R"({"vinegar":74,"oil":45})");
  CHECK(dimensions("mb-rainbow-100") == R"({"vinegar":26,"first_oil":24,"second_oil":23})");
  CHECK(dimensions("ed25519") == "{}");
}

TEST_CASE("keygen and bench lead from a former name to its standard and never to a distant name", "[cli]") {
  const Shell shell;
  for (const std::string command : {"pqsig keygen -o n -a ", "pqsig bench -a "}) {
    shell.expect(2, command + "dilithium", "did you mean ml-dsa-65?");
    shell.expect(2, command + "sphincs", "did you mean slh-dsa-");
    shell.expect(2, command + "dilithium2+ed25519", "did you mean ml-dsa-44+ed25519?");
    for (const char* name : {"falcon-512", "lms", "rsa", "rainbow"}) {
      CHECK_FALSE(contains(shell.expect(2, command + name, "'pqsig schemes'").err, "did you mean"));
    }
  }
}

TEST_CASE("raw reproduces a known answer and keeps its exit codes", "[cli]") {
  const Shell shell;
  const Json known = Json::read(source_path("tests/vectors/zk_kat.json"))["cases"].at(0);
  shell.write("sk", as_text(known["sk"].hex()));
  shell.write("pk", as_text(known["pk"].hex()));
  shell.write("m", as_text(known["mu"].hex()));
  shell.ok("pqsig raw sign -a stern-1 -k sk m --random " + known["rnd"].text() + " | tee s | sha256sum",
           known["signature_sha256"].text());
  shell.ok("pqsig raw verify -a stern-1 -p pk -s s - < m");
  shell.expect(1, "pqsig raw verify -a stern-1 -p pk -s s f");
  shell.expect(1, "pqsig raw verify -a stern-1 -p pk -s <(cat s f) m");
  shell.expect(2, "pqsig raw verify -a stern-1 -p f -s s m", "8 bytes instead of 112");
  shell.expect(2, "pqsig raw sign -a stern-1 -k sk --random 00 m", "32 random bytes");
  shell.expect(2, "pqsig raw sign -a stern-1+ed25519 -k k.key m", "never reads");
  shell.expect(2, "touch r.pk; pqsig raw keygen -a stern-1 -o r", "already exists");
}

TEST_CASE("standard schemes agree with openssl pkeyutl in both directions", "[cli][standard]") {
  const Shell shell;
  const bool has_new_openssl =
      MlDsa44::available() && shell.run("openssl genpkey -algorithm ml-dsa-44").status == 0;
  if (std::getenv("REQUIRE_OPENSSL_3_5") != nullptr) REQUIRE(has_new_openssl);
  for (const Scheme* scheme : all_schemes()) {
    if (!scheme->takes_pem || (scheme->post_quantum && !has_new_openssl)) continue;
    shell.ok("a=" + std::string(scheme->name) + "; size=" + std::to_string(scheme->public_key_bytes) + R"(
      openssl genpkey -algorithm $a -out sk.pem; openssl pkey -in sk.pem -pubout -out pk.pem
      openssl pkeyutl -sign -rawin -inkey sk.pem -in f -out theirs; pqsig raw verify -a $a -p pk.pem -s theirs f
      pqsig raw sign -a $a -k sk.pem f > ours; openssl pkeyutl -verify -rawin -pubin -inkey pk.pem -in f -sigfile ours
      pqsig raw keygen -a $a -o r --force; pqsig raw sign -a $a -k r.sk f > ours
      { openssl pkey -pubin -in pk.pem -outform DER | head -c -$size; cat r.pk; } > pk.der
      openssl pkeyutl -verify -rawin -pubin -keyform DER -inkey pk.der -in f -sigfile ours)");
    shell.expect(1, "pqsig raw verify -p pk.pem -s ours f -a " + std::string(scheme->name));
    if (!scheme->post_quantum) continue;
    shell.ok("a=" + std::string(scheme->name) + R"(
      seed=$(od -An -v -tx1 r.sk | tr -d ' \n')
      openssl genpkey -algorithm $a -pkeyopt hexseed:$seed | pqsig raw pubkey -a $a -k - | cmp - r.pk
      pqsig keygen -a $a+ed25519 -o h --force; pqsig sign -k h.key f; pqsig verify -p h.pub f)");
    shell.expect(2, "pqsig raw pubkey -a ed25519 -k sk.pem", "another algorithm");
  }
}

TEST_CASE("ML-DSA and SLH-DSA are available", "[cli][standard]") {
  if (!MlDsa44::available()) return report_skip("ML-DSA and SLH-DSA need OpenSSL 3.5 at run time");
  for (const Scheme* scheme : all_schemes()) CHECK(scheme->available());
}

TEST_CASE("identify passes a key holder in another process", "[cli]") {
  const Shell shell;
  for (const std::string scheme : {"stern-1+ed25519", "veron-1", "jkpt-1", "cve-1", "cve-5+ed25519"}) {
    shell.ok("pqsig keygen --force -o k -a " + scheme +
                 "; pqsig identify verify -p k.pub --bits 128 -- pqsig identify prove -k k.key",
             ": OK");
  }
  shell.ok("pqsig identify verify --json -p k.pub -- sh -c 'pqsig identify prove -k k.key; exit 9'",
           "\"bits\":32");
  shell.ok("pqsig keygen -o j; pqsig keygen -a ed25519 -o e; cat j.pub k.pub > two");
  for (const char* rest :
       {"-p two -- true", "-p e.pub -- true", "-p j.pub --bits 15 -- true", "-p j.pub --bits 129 -- true",
        "-p j.pub --timeout 0 -- true", "-p j.pub -- ./absent"}) {
    shell.fails_with("usage", std::string("identify verify ") + rest);
  }
}

TEST_CASE("identify fails a silent or garbled or oversized or replayed answer", "[cli]") {
  const Shell shell;
  shell.ok(
      "pqsig keygen -o j; pqsig identify verify -p k.pub -- sh -c 'pqsig identify prove -k k.key | tee "
      "recorded'");
  for (const std::string prover :
       {"true", "cat", "exec yes", "cat recorded", "pqsig identify prove -k j.key",
        "echo hello; pqsig identify prove -k k.key", "pqsig identify prove -k k.key; echo more",
        "while printf x; do sleep 0.1; done", "trap \"\" TERM; exec sleep 600"}) {
    shell.expect(
        1, "timeout 60 pqsig identify verify -p k.pub --timeout 1.5 -- sh -c 'echo $$ > pid; " + prover + "'",
        "FAILED");
    shell.expect(1, "kill -0 $(<pid)", "No such process");
  }
}

TEST_CASE("bench reports the same figures as a table and JSON and CSV and SVG", "[cli]") {
  const Shell shell;
  const std::string bench = "pqsig bench --seconds 0 -a 'circulant-*-80' -a cve-1 -a 'cve-[1]' ";
  const Json report = shell.ok(bench + "--message-bytes 100 --json --svg plot.svg").json();
  CHECK_FALSE(report["cpu"].text().empty());
  REQUIRE(report["results"].items().size() == 2);
  const Json circulant = report["results"].at(0);
  CHECK(circulant["message_bytes"].integer() == 100);
  CHECK(circulant["signature_bytes"].integer() == 72);
  CHECK(circulant["expanded_secret_bytes"].integer() == 23'539);
  CHECK_FALSE(circulant.has("identify_us"));
  for (const char* field :
       {"keygen_us", "sign_us", "verify_us", "load_secret_us", "load_public_us", "runs", "identify_us"}) {
    CHECK(report["results"].at(1)[field].number() > 0);
  }
  CHECK(contains(shell.read("plot.svg"), ">circulant-rainbow-80</text>"));
  shell.ok(bench + "--csv", "\ncirculant-rainbow-80,broken,32,61161,32,72,");
  shell.ok(bench, "61161");
  shell.ok("pqsig bench --seconds 0 -a 'ml-dsa-4*' -a ed25519", "ml-dsa-44");
  shell.fails_with("exists", "bench --seconds 0 -a ed25519 --svg k.key");
}

TEST_CASE("bench shows each paper's figures beside its own", "[cli]") {
  const Shell shell;
  const auto paper = [&](const std::string& name) {
    return shell.ok("pqsig bench --seconds 0 --json --paper " + name).json();
  };
  CHECK(paper("roy")["results"].at(3)["published"]["sign_us"].integer() == 31'500);
  const Json alaoui = paper("alaoui -a cve-n144-qd-rfsb")["results"].at(2);
  CHECK(alaoui["message_bytes"].integer() == 25'000);
  CHECK(alaoui["published"]["verify_us"].integer() == 2420);
  CHECK(paper("circulant")["results"].items().size() == 10);
  CHECK_FALSE(paper("pqsigrm -a pqsigrm-612")["paper"]["deviations"].texts().empty());
  shell.ok("pqsig bench --seconds 0 --paper emle", "published");
  shell.ok("pqsig bench --seconds 0 --paper emle --csv", "published_sign_us");
}

TEST_CASE("a waived scheme is among the result's warnings", "[cli]") {
  const Shell shell;
  shell.ok("pqsig keygen --allow-insecure -a uov-80 -o w; pqsig sign --allow-insecure -k w.key f");
  CHECK(contains(shell.verifies_as("ok", "--allow-insecure -p w.pub f")["warnings"].at(0).text(),
                 "uov-80 is weak"));
}

}  // namespace pqsig::test
