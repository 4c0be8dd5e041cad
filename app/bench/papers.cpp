#include "bench/papers.h"

#include <algorithm>
#include <array>

#include "pqsig/error.h"
#include "words.h"

namespace pqsig::app {
namespace {

constexpr double kMs = 1000;
constexpr double kKiB = 1024;
constexpr const char* kNoMessageSize = "messages: the paper gives no size, so 32 bytes are used";

Paper roy() {
  return {"Roy, Morozov, Fukushima, Kiyomoto and Takagi: Stern, JKPT and CVE signatures",
          "an unnamed PC at 3.5 GHz",
          {"encoding: seeds replace permutations and masks, and secret keys are seeds",
           "keys: each has its own matrix, which keygen expands; the paper shares one and leaves it out",
           "rounds: CVE runs 97 and 156, not 80 and 128, to resist the Kales-Zaverucha forgery",
           "hashing: one salted SHAKE128 challenge covers all rounds; signing is constant time"},
          {{"stern-n620", "Table 1", 32, 38.75, 77.5, 93'300, 0, 0, 0, 0},
           {"jkpt-n620", "Table 2", 32, 77.5, 116.25, 95'110, 0, 0, 0, 0},
           {"cve-n144-w54", "Table 3", 32, 72, 144, 89'600, 0, 0, 0, 0},
           {"stern-n1024", "Table 4", 32, 64, 128, 245'000, 17.0, 31.5 * kMs, 2.27 * kMs, 0},
           {"jkpt-n1024", "Tables 2, 4", 32, 128, 192, 263'000, 20.1, 16.5 * kMs, 135 * kMs, 0},
           {"cve-n230", "Table 4", 32, 115, 230, 229'000, 339, 24.3 * kMs, 9.81 * kMs, 0}}};
}

Paper alaoui() {
  // Milliseconds. For each message size: sign and verify with Keccak, then with RFSB.
  struct Timings {
    const char* scheme;
    const char* source;
    double signature_bytes;
    double identify;
    std::array<double, 12> signatures;
  };
  // clang-format off
  constexpr std::array<Timings, 9> kTimings{{
      {"stern-n768", "Tables 1, 4", 25'000, 2.79,
       {7.18, 3.57, 7.67, 4.88,     7.32, 3.92, 7.88, 3.70,     7.49, 4.02, 8.11, 3.93}},
      {"stern-n768-qc", "Tables 1, 4", 25'000, 2.57,
       {6.59, 3.25, 7.01, 4.59,     6.70, 3.35, 7.18, 4.16,     6.84, 3.49, 7.44, 4.03}},
      {"stern-n768-qd", "Tables 1, 4", 25'000, 3.78,
       {10.13, 5.61, 10.46, 6.07,   10.25, 5.64, 10.87, 4.71,   10.49, 5.65, 10.97, 7.77}},
      {"veron-n768", "Tables 2, 5", 25'000, 2.65,
       {10.26, 4.86, 7.98, 3.76,    10.37, 5.53, 7.99, 4.22,    10.55, 5.26, 8.33, 4.14}},
      {"veron-n768-qc", "Tables 2, 5", 25'000, 2.47,
       {9.37, 4.80, 6.87, 3.89,     9.47, 4.92, 7.25, 3.33,     9.64, 5.07, 7.35, 3.89}},
      {"veron-n768-qd", "Tables 2, 5", 25'000, 3.57,
       {13.79, 6.23, 11.66, 4.17,   14.23, 7.01, 11.99, 3.88,   14.02, 6.13, 12.40, 3.65}},
      {"cve-n144", "Tables 3, 6", 19'000, 1.40,
       {4.25, 1.90, 4.21, 3.73,     4.38, 2.03, 4.36, 2.40,     4.59, 2.97, 4.59, 2.30}},
      {"cve-n144-qc", "Tables 3, 6", 19'000, 1.38,
       {5.21, 2.42, 5.20, 2.62,     5.32, 2.51, 5.31, 3.02,     5.56, 3.70, 5.55, 2.80}},
      {"cve-n144-qd", "Tables 3, 6", 19'000, 1.67,
       {4.44, 2.07, 4.41, 2.18,     4.58, 2.13, 4.56, 2.53,     4.79, 3.13, 4.77, 2.42}},
  }};
  // clang-format on
  constexpr std::array<size_t, 3> kMessageBytes{1000, 10'000, 25'000};

  Paper paper{"El Yousfi Alaoui, Cayrel, El Bansarkhani and Hoffmann: code-based schemes in software",
              "Intel Xeon E5-1602, 2.80 GHz",
              {"encoding: seeds replace permutations and masks",
               "rounds: CVE signs with 97, not 80, and identifies with 17, not 16",
               "checks: both opened commitments and the weight are tested in every round",
               "hashing: Keccak is SHAKE128, and the challenges hash every commitment",
               "messages: the paper's kBytes are read as 1,000 bytes",
               "identification: the paper has one time for each matrix, shown beside both hashes"},
              {}};
  for (const Timings& timings : kTimings) {
    for (const size_t hash : {0, 1}) {
      for (size_t size = 0; size < kMessageBytes.size(); ++size) {
        const double* times = &timings.signatures.at(4 * size + 2 * hash);
        paper.rows.push_back({std::string(timings.scheme) + (hash == 0 ? "" : "-rfsb"), timings.source,
                              kMessageBytes.at(size), 0, 0, timings.signature_bytes, 0, times[0] * kMs,
                              times[1] * kMs, timings.identify * kMs});
      }
    }
  }
  return paper;
}

Paper circulant() {
  constexpr double kCyclesPerUs = 3600;
  const auto magma = [](const char* scheme, double public_kib, double secret_kib, double bits, double sign_ms,
                        double verify_ms) {
    return PublishedRow{
        scheme,        "Table 3, Magma", 32, public_kib * kKiB, secret_kib * kKiB, bits / 8, 0,
        sign_ms * kMs, verify_ms * kMs,  0};
  };
  return {"Peng and Tang: Circulant Rainbow",
          "Table 3: Magma on an Intel Xeon E5-2660 v2. Table 4: AVX2 on an Intel Core i7-4790, 3.6 GHz",
          {"encoding: signatures add a 16-byte salt, and uov-80 stores a compressed public key",
           "hashing: measured times include SHAKE256 of a 32-byte message; the paper's leave it out",
           "sizes: secret keys are stored as seeds, so the expanded size is shown; Table 3's bytes are KiB",
           "Table 4 gives Circulant Rainbow the 42.0 KiB private key of plain Rainbow",
           "inversion has a fixed flow, where the paper uses Euclid's algorithm"},
          {magma("rainbow-80", 59.7, 42.0, 448, 46.7, 20.0),
           magma("mb-rainbow-80", 59.7, 34.2, 448, 39.6, 20.0),
           magma("nt-rainbow-80", 59.7, 26.5, 448, 25.3, 20.0),
           magma("circulant-rainbow-80", 59.7, 23.0, 448, 15.9, 20.0),
           magma("rainbow-100", 121.3, 84.7, 576, 73.2, 39.5),
           magma("mb-rainbow-100", 127.5, 77.2, 584, 61.8, 41.3),
           magma("nt-rainbow-100", 121.3, 50.8, 576, 50.7, 39.5),
           magma("circulant-rainbow-100", 121.3, 46.1, 576, 24.8, 39.5),
           {"uov-80", "Table 4, AVX2", 32, 99.0 * kKiB, 95.8 * kKiB, 82, 0, 1'685'000 / kCyclesPerUs,
            56'000 / kCyclesPerUs, 0},
           {"circulant-rainbow-80", "Table 4, AVX2", 32, 59.7 * kKiB, 42.0 * kKiB, 56, 0,
            210'000 / kCyclesPerUs, 33'000 / kCyclesPerUs, 0}}};
}

Paper pqsigrm() {
  constexpr double kCyclesPerUs = 3400;
  return {
      "Enhanced pqsigRM",
      "Intel Core i7-8700 at 3.40 GHz; mean cycles, converted at that speed",
      {"encoding: a signature is the Rice-coded information part and a 32-byte salt, not the whole vector",
       "sizes: the paper's public keys are MiB times 10^6, not bytes",
       "times: the paper's are means, which retries pull above the medians measured here", kNoMessageSize},
      {{"pqsigrm-612", "Tables 1, 2", 32, 474'445, 0, 512, 2'626'460'531 / kCyclesPerUs,
        4'738'459 / kCyclesPerUs, 1'740'417 / kCyclesPerUs, 0},
       {"pqsigrm-613", "Tables 1, 2", 32, 2'000'000, 0, 1024, 23'046'351'332 / kCyclesPerUs,
        60'863'577 / kCyclesPerUs, 8'260'745 / kCyclesPerUs, 0}}};
}

Paper emle() {
  const auto level = [](const char* scheme, double public_key, double secret_key, double signature,
                        double keygen, double sign, double verify) {
    constexpr double kCyclesPerUs = 2700;
    return PublishedRow{scheme,
                        "Table 4, AES-NI",
                        32,
                        public_key,
                        secret_key,
                        signature,
                        keygen / kCyclesPerUs,
                        sign / kCyclesPerUs,
                        verify / kCyclesPerUs,
                        0};
  };
  return {
      "eMLE-Sig 2.0",
      "Intel Core i5-11400H at 2.70 GHz; mean cycles, converted at that speed",
      {"encoding: none; keys and signatures have the authors' bytes",
       "times: the paper's are means, which retries pull above the medians measured here",
       "verification starts from a loaded key, so it leaves out the hash of the public key", kNoMessageSize},
      {level("emle-1", 416, 800, 280, 56'310, 52'597, 21'755),
       level("emle-3", 672, 1200, 456, 88'465, 80'653, 38'175),
       level("emle-5", 960, 1600, 640, 112'167, 114'965, 63'110)}};
}

}  // namespace

bool Paper::measures(std::string_view scheme) const {
  return std::any_of(rows.begin(), rows.end(), [&](const PublishedRow& row) { return row.scheme == scheme; });
}

Paper paper_named(const std::string& name) {
  if (name == "roy") return roy();
  if (name == "alaoui") return alaoui();
  if (name == "circulant") return circulant();
  if (name == "pqsigrm") return pqsigrm();
  if (name == "emle") return emle();
  throw Error(Errc::kUsage, "unknown paper " + in_quotes(name),
              "choose roy, alaoui, circulant, pqsigrm or emle");
}

}  // namespace pqsig::app
