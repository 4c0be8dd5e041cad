// Key generation, and the secret key's format.
#pragma once

#include "schemes/emle/layers.h"

namespace pqsig::detail::emle {

using SecretKey = std::array<Layers, 2>;

// Algorithm 3.
KeyPair generate(const Instance& instance, AesSampler& sampler);

Bytes public_key_of(const Instance& instance, const SecretKey& key);

// The paper's pkh.
Bytes hash_public_key(const Instance& instance, ByteView public_key);

KeyPair encode_keys(const Instance& instance, const SecretKey& key);

// Throws Errc::kMalformedKey unless every part of the key agrees with the others.
void decode_secret_key(const Instance& instance, ByteView bytes, SecretKey& key);

}  // namespace pqsig::detail::emle
