#include "math/rfsb.h"

#include "support/catch.h"
#include "support/json.h"
#include "support/support.h"

namespace pqsig::test {

TEST_CASE("RFSB-509 matches its designers' program", "[math][kat]") {
  const auto path = reference_vectors("rfsb509.json");
  if (!path) return;
  const Json known = Json::read(*path);
  const auto hash = [](ByteView message) { return Rfsb509().update(message).finish(); };

  Bytes table;
  for (const Rfsb509::Value& entry : Rfsb509::table()) append(table, entry);
  CHECK(sha256_hex(table) == known["table"]["sha256_of_256_entries_of_64_bytes"].text());

  for (const Json& item : known["compress"].items()) {
    const Bytes bytes = item["input"].hex();
    Rfsb509::Input input{};
    REQUIRE(bytes.size() == input.size());
    std::copy(bytes.begin(), bytes.end(), input.begin());
    CHECK(to_hex(Rfsb509::compress(input)) == item["output"].text());
  }
  for (const Json& item : known["hash"].items()) {
    CHECK(to_hex(hash(item["message"].hex())) == item["digest"].text());
  }
  for (const Json& item : known["hash_pattern"]["cases"].items()) {
    Bytes message(item["length"].integer());
    for (size_t i = 0; i < message.size(); ++i) message[i] = i % 251;
    CHECK(to_hex(hash(message)) == item["digest"].text());
  }

  Bytes chained;
  for (size_t step = 0; step < 4096; ++step) {
    const std::array<uint8_t, 32> digest = hash(chained);
    for (size_t j = 0; j < chained.size(); ++j) chained[j] ^= digest[j % 32];
    chained.push_back(digest[0]);
  }
  CHECK(to_hex(hash(chained)) == known["chain"]["digest"].text());
}

}  // namespace pqsig::test
