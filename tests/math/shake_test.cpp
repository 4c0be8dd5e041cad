#include "math/shake.h"

#include <openssl/evp.h>

#include "base/openssl.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

Bytes openssl_shake(const EVP_MD* algorithm, ByteView input, size_t size) {
  const ossl::Handle<EVP_MD_CTX, EVP_MD_CTX_free> context(EVP_MD_CTX_new());
  Bytes output(size);
  REQUIRE(EVP_DigestInit_ex(context.get(), algorithm, nullptr) == 1);
  REQUIRE(EVP_DigestUpdate(context.get(), input.data(), input.size()) == 1);
  REQUIRE(EVP_DigestFinalXOF(context.get(), output.data(), size) == 1);
  return output;
}

}  // namespace

TEST_CASE("SHAKE matches OpenSSL at every length and split", "[math][kat]") {
  for_each_backend([] {
    SeededRandom random(1);
    for (size_t length = 0; length < 350; ++length) {
      CAPTURE(length);
      const Bytes input = random.bytes(length);
      for (const bool wide : {false, true}) {
        Shake shake = wide ? shake256() : shake128();
        const size_t cut = random.below(length + 1);
        shake.absorb(ByteView(input).first(cut)).absorb(ByteView(input).subspan(cut));
        Bytes output(400);
        shake.squeeze(MutableBytes(output).first(length));
        shake.squeeze(MutableBytes(output).subspan(length));
        CHECK(output == openssl_shake(wide ? EVP_shake256() : EVP_shake128(), input, output.size()));
      }
    }
  });
}

TEST_CASE("four-way SHAKE matches OpenSSL at every length and lane count", "[math][kat]") {
  for_each_backend([] {
    SeededRandom random(3);
    for (size_t length = 0; length < 350; ++length) {
      for (const bool wide : {false, true}) {
        CAPTURE(length, wide);
        std::vector<Bytes> inputs(1 + random.below(4));
        std::vector<Bytes> outputs(inputs.size(), Bytes(350 - length));
        for (Bytes& input : inputs) input = random.bytes(length);
        shake_x4(wide ? Shake::kRate256 : Shake::kRate128,
                 std::vector<ByteView>(inputs.begin(), inputs.end()),
                 std::vector<MutableBytes>(outputs.begin(), outputs.end()));
        for (size_t j = 0; j < inputs.size(); ++j) {
          CHECK(outputs[j] == openssl_shake(wide ? EVP_shake256() : EVP_shake128(), inputs[j], 350 - length));
        }
      }
    }
  });
}

#if defined(__x86_64__)
TEST_CASE("five-way SHAKE matches OpenSSL at every length", "[math][kat]") {
  if (kernels::supported_backends().back() != kernels::Backend::kAvx2) return report_skip("no AVX2");
  SeededRandom random(4);
  for (size_t length = 0; length < 350; ++length) {
    for (const bool wide : {false, true}) {
      CAPTURE(length, wide);
      std::vector<Bytes> inputs(kMaxShakeWidth);
      std::vector<Bytes> outputs(inputs.size(), Bytes(350 - length));
      for (Bytes& input : inputs) input = random.bytes(length);
      shake_many(kernels::kKeccakAvx2Halved, wide ? Shake::kRate256 : Shake::kRate128,
                 std::vector<ByteView>(inputs.begin(), inputs.end()),
                 std::vector<MutableBytes>(outputs.begin(), outputs.end()));
      for (size_t j = 0; j < inputs.size(); ++j) {
        CHECK(outputs[j] == openssl_shake(wide ? EVP_shake256() : EVP_shake128(), inputs[j], 350 - length));
      }
    }
  }
}
#endif

TEST_CASE("four-way Keccak equals four single permutations", "[math][kat]") {
  for_each_backend([] {
    SeededRandom random(2);
    kernels::KeccakState4 states{};
    std::array<kernels::KeccakState, 4> singles{};
    for (size_t i = 0; i < 100; ++i) singles[i % 4][i / 4] = states.words[i / 4][i % 4] = random.next();
    kernels::keccak().permute4(states);
    for (kernels::KeccakState& single : singles) kernels::kKeccakPortable.permute(single);
    for (size_t i = 0; i < 100; ++i) CHECK(singles[i % 4][i / 4] == states.words[i / 4][i % 4]);
  });
}

}  // namespace pqsig::test
