// Signing and verification for every layered oil-and-vinegar scheme. A public map is S(G(R(x))), where G is
// made of layers; a signature is a point at which it equals SHAKE256(message || salt), and then the salt.
#pragma once

#include "pqsig/schemes/mq_policy.h"
#include "schemes/mq/layer.h"

namespace pqsig::detail::mq {

// Vinegar values come from a one-byte counter, and one attempt in 8 fails at worst.
inline constexpr unsigned kMaxAttempts = 256;

using Layers = std::vector<std::unique_ptr<const Layer>>;

// A private key. The subclass holds the two linear maps.
class Trapdoor {
 public:
  explicit Trapdoor(Layers layers) : layers_(std::move(layers)) {}
  virtual ~Trapdoor() = default;

  const Layers& layers() const { return layers_; }
  // The field elements stored outside the layers.
  virtual size_t outer_elements() const = 0;
  // Applies S^-1.
  virtual SecretBytes central_target(ByteView hash) const = 0;
  // Applies R^-1 to a solution of the layers.
  virtual SecretBytes public_point(const PreparedVector& solution) const = 0;

 private:
  Layers layers_;
};

struct ExpandedKey {
  Bytes public_key;
  std::unique_ptr<const Trapdoor> trapdoor;
};

std::unique_ptr<const Signer> make_signer(const Parameters& parameters, ByteView seed, ExpandedKey key);
std::unique_ptr<const Verifier> make_verifier(const Parameters& parameters, QuadraticMap public_map);

// The cells' bytes, one after another, which become public here.
void publish(const Gf256Matrix& cells, Bytes& public_key);

}  // namespace pqsig::detail::mq
