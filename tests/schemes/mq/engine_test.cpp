#include "schemes/mq/engine.h"

#include <algorithm>

#include "kernels/gf256_oracle.h"
#include "pqsig/schemes/mq.h"
#include "schemes/mq/rainbow_reference.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

namespace mq = detail::mq;

// Singular until a given attempt. It records the vinegar that it is offered.
class StubbornLayer final : public mq::Layer {
 public:
  StubbornLayer(size_t failures, std::vector<Bytes>& offered) : failures_(failures), offered_(offered) {}

  mq::LayerShape shape() const override { return {56, 28}; }
  size_t elements() const override { return 0; }
  void expand(mq::QuadraticMap& /*central*/, size_t /*first_equation*/) const override {}
  bool solve(PreparedVector& point, ByteView target) const override {
    offered_.push_back(copy_of(point.values()));
    point.append(target);
    return offered_.size() > failures_;
  }

 private:
  size_t failures_;
  std::vector<Bytes>& offered_;
};

struct BareTrapdoor final : mq::Trapdoor {
  using Trapdoor::Trapdoor;
  size_t outer_elements() const override { return 0; }
  SecretBytes central_target(ByteView hash) const override { return copy_of<SecretBytes>(hash); }
  SecretBytes public_point(const PreparedVector& solution) const override {
    return copy_of<SecretBytes>(solution.values());
  }
};

std::unique_ptr<const Signer> stubborn_signer(size_t failures, ByteView seed, std::vector<Bytes>& offered) {
  mq::Layers layers;
  layers.push_back(std::make_unique<StubbornLayer>(failures, offered));
  return mq::make_signer(Uov80::kParams, seed, {{}, std::make_unique<BareTrapdoor>(std::move(layers))});
}

}  // namespace

TEST_CASE("oil-and-vinegar signing makes 256 attempts and no more", "[mq]") {
  const Bytes seed = SeededRandom(1).bytes(32), salt = SeededRandom(2).bytes(16), message{1, 2, 3};
  std::vector<Bytes> expected(256);
  for (unsigned counter = 0; counter < expected.size(); ++counter) {
    expected[counter] = openssl_shake256({message, salt, seed, Bytes{static_cast<uint8_t>(counter)}}, 56);
  }
  std::vector<Bytes> offered;
  const Bytes signature = stubborn_signer(255, seed, offered)->sign_with_random(message, salt);
  CHECK(same_bytes(ByteView(signature).first(56), expected.back()));
  CHECK(offered == expected);

  offered.clear();
  const Error error = error_of([&] { stubborn_signer(256, seed, offered)->sign_with_random(message, salt); });
  CHECK(contains(error.what(), "no signature in 256 attempts"));
  CHECK(offered == expected);
}

TEST_CASE("quadratic maps evaluate as the sum of their monomials", "[kat][mq]") {
  SeededRandom random(3);
  for (const size_t variables : {1, 2, 7, 8, 9, 17, 40}) {
    for (const size_t equations : {1, 5, 31, 32, 33, 45}) {
      CAPTURE(variables, equations);
      const Bytes cells = random.bytes(mq::monomials(variables) * equations);
      const Bytes values = random.bytes(variables);
      const Bytes expected = oracle::evaluate(cells, equations, values);
      mq::QuadraticMap map(variables, equations);
      map.copy_rows(0, cells);
      for_each_backend([&] {
        PreparedVector point(variables);
        point.append(values);
        Bytes value(kernels::gf256_padded(equations));
        map.add_value(value.data(), point);
        CHECK(same_bytes(ByteView(value).first(equations), expected));
      });
    }
  }
}

// Changing one byte of the last cell changes one equation, and only if the last variable is not zero.
TEST_CASE("multivariate verifiers check every equation", "[mq]") {
  for (const mq::Parameters& parameters :
       {Uov80::kParams, UovIp::kParams, CirculantRainbow80::kParams, MbRainbow100::kParams}) {
    const std::string name(parameters.info.name);
    CAPTURE(name);
    const auto signer = mq::load_signer(parameters, SeededRandom(4).bytes(32));
    const Bytes key = signer->public_key();
    const Bytes signature = signer->sign_with_random({}, Bytes(16));
    REQUIRE(signature[parameters.shape.variables() - 1] != 0);
    CHECK(mq::verifier_loader(parameters)(parameters, key)->verify({}, signature));
    for (size_t equation = 0; equation < parameters.shape.equations(); ++equation) {
      const Bytes changed = with_bit_flipped(key, 8 * (key.size() - 1 - equation));
      CHECK_FALSE(mq::verifier_loader(parameters)(parameters, changed)->verify({}, signature));
    }
  }
}

TEST_CASE("a multivariate public key with a run of zeros is refused", "[mq]") {
  for (const mq::Parameters& parameters : {UovIp::kParams, Rainbow80::kParams}) {
    const Bytes key = mq::load_signer(parameters, SeededRandom(5).bytes(32))->public_key();
    const size_t cell = parameters.shape.equations();
    const auto zeroed = [&](size_t start, size_t count) {
      Bytes damaged = key;
      std::fill_n(damaged.begin() + start, count, 0);
      return damaged;
    };
    const size_t first_cell = key.size() % cell;
    for (const Bytes& damaged : {zeroed(0, key.size()), zeroed(first_cell, cell), zeroed(4096, 512),
                                 zeroed(key.size() - cell, cell)}) {
      const Error error = error_of([&] { mq::verifier_loader(parameters)(parameters, damaged); });
      CHECK(error.code() == Errc::kMalformedKey);
      CHECK(contains(error.what(), "run of zeros"));
    }
    CHECK(mq::verifier_loader(parameters)(parameters, zeroed(first_cell, cell - 1)) != nullptr);
  }
}

}  // namespace pqsig::test
