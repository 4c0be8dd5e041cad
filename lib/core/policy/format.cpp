// A policy as JSON. See docs/format.md.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "encoding/text.h"
#include "keys/bodies.h"
#include "math/digest.h"
#include "policy/places.h"
#include "policy/strict_json.h"
#include "pqsig/time.h"
#include "pqsig/trust_policy.h"

namespace pqsig {
namespace {

using Json = nlohmann::json;

constexpr uint64_t kVersion = 1;

// A value, and where it stands. Each accessor refuses a value of another type.
class Value {
 public:
  Value(const Json& json, std::string place) : json_(json), place_(std::move(place)) {}

  [[noreturn]] void reject(const std::string& cause) const { reject_policy(place_, cause); }

  const std::string& text() const { return as<Json::string_t>("must be a text in quotes"); }
  uint64_t number() const { return as<Json::number_unsigned_t>("must be a positive whole number"); }

  std::vector<Value> items() const {
    std::vector<Value> items;
    for (const Json& item : as<Json::array_t>("must be a list"))
      items.emplace_back(item, item_place(place_, items.size()));
    return items;
  }

  std::vector<std::string> fields() const {
    std::vector<std::string> names;
    for (const auto& [name, value] : as<Json::object_t>("must be an object")) names.push_back(name);
    return names;
  }

  void allow_only(std::initializer_list<std::string_view> known) const {
    for (const std::string& name : fields()) {
      if (std::find(known.begin(), known.end(), name) == known.end())
        (*this)[name].reject("this field is unknown");
    }
  }

  bool has(const std::string& name) const { return json_.contains(name); }

  Value operator[](const std::string& name) const {
    if (!has(name)) reject_policy(field_place(place_, name), "this field is missing");
    return {json_.at(name), field_place(place_, name)};
  }

  // Runs a parser of the text, and puts its errors at this place.
  template <class Parser>
  auto parsed_by(Parser&& parser) const {
    const std::string& given = text();
    try {
      return parser(given);
    } catch (const Error& error) {
      reject(error.what());
    }
  }

 private:
  template <class Type>
  const Type& as(const char* otherwise) const {
    const Type* held = json_.get_ptr<const Type*>();
    if (held == nullptr) reject(otherwise);
    return *held;
  }

  const Json& json_;
  std::string place_;
};

Fingerprint read_fingerprint(const Value& value) {
  const std::optional<Fingerprint> fingerprint = parse_fingerprint(value.text());
  if (!fingerprint) value.reject("must be all 64 hex digits of a fingerprint");
  return *fingerprint;
}

PolicyKey read_key(const Value& value, SchemeLookup schemes) {
  value.allow_only({"scheme", "fingerprint", "body", "retired"});
  PolicyKey held{value["body"].parsed_by([&](const std::string& text) {
    const std::optional<SecretBytes> bytes = decode_base64(text);
    if (!bytes) throw Error(Errc::kMalformedKey, "must be base64, without armor");
    const PublicKeyBody body = PublicKeyBody::parse(*bytes);
    return PublicKey(body.scheme, body.key, schemes);
  })};
  // People review these two, so neither may say anything but what the body does.
  if (value["scheme"].text() != held.key.scheme_name())
    value["scheme"].reject("the body is a key of " + held.key.scheme_name());
  if (read_fingerprint(value["fingerprint"]) != held.key.fingerprint())
    value["fingerprint"].reject("the body has another fingerprint");
  if (value.has("retired")) held.retired = value["retired"].parsed_by(parse_start);
  return held;
}

std::vector<Quorum> read_rule(const Value& value) {
  std::vector<Quorum> rule;
  for (const Value& item : value.items()) {
    item.allow_only({"any", "of"});
    const uint64_t any = std::min<uint64_t>(item["any"].number(), SIZE_MAX);
    Quorum& quorum = rule.emplace_back(Quorum{static_cast<size_t>(any), {}});
    for (const Value& holder : item["of"].items()) quorum.of.push_back(holder.text());
  }
  return rule;
}

std::vector<PolicyRevocation> read_revocations(const Value& value) {
  std::vector<PolicyRevocation> revoked;
  for (const Value& item : value.items()) {
    item.allow_only({"fingerprint", "reason"});
    revoked.push_back(
        {read_fingerprint(item["fingerprint"]), item.has("reason") ? item["reason"].text() : ""});
  }
  return revoked;
}

// The fields stand in the order in which people read them.
using OrderedJson = nlohmann::ordered_json;

OrderedJson to_json(const PolicyKey& held) {
  const PublicKey& key = held.key;
  OrderedJson json{{"scheme", key.scheme_name()}, {"fingerprint", to_hex(key.fingerprint())}};
  if (held.retired) json["retired"] = format_time(*held.retired);
  json["body"] = to_base64(PublicKeyBody{key.scheme_name(), key.bytes()}.encode());
  return json;
}

OrderedJson to_json(const std::vector<Quorum>& rule) {
  OrderedJson json = OrderedJson::array();
  for (const Quorum& quorum : rule) json.push_back({{"any", quorum.any}, {"of", quorum.of}});
  return json;
}

OrderedJson to_json(const TrustPolicy& policy) {
  policy.check();
  std::map<std::string, OrderedJson> holders;
  for (const auto& [holder, keys] : policy.holders) {
    for (const PolicyKey& key : keys) holders[holder].push_back(to_json(key));
  }
  OrderedJson revoked = OrderedJson::array();
  for (const auto& [fingerprint, reason] : policy.revoked)
    revoked.push_back({{"fingerprint", to_hex(fingerprint)}, {"reason", reason}});
  OrderedJson json{{"pqsig_policy", kVersion}, {"serial", policy.serial}, {"context", policy.context}};
  if (policy.expires) json["expires"] = format_time(*policy.expires);
  json["holders"] = holders;
  json["release"] = to_json(policy.release);
  json["update"] = to_json(policy.update);
  json["revoked"] = revoked;
  return json;
}

}  // namespace

TrustPolicy TrustPolicy::parse(ByteView file, SchemeLookup schemes) {
  limits::kPolicyFile.check(file.size());
  SecretBytes storage;
  const std::string_view text = read_text(file, storage, Errc::kMalformedPolicy);
  require_strict_json(text);
  const Json json = Json::parse(text);
  const Value top(json, "");
  if (!top.has("pqsig_policy")) top.reject("not a policy: it has no field pqsig_policy");
  if (top["pqsig_policy"].number() != kVersion)
    reject_policy("pqsig_policy", "this version of the format is unknown", "a newer pqsig may read it");
  top.allow_only({"pqsig_policy", "serial", "context", "expires", "holders", "release", "update", "revoked"});

  TrustPolicy policy;
  policy.serial = top["serial"].number();
  policy.context = top["context"].text();
  if (top.has("expires")) policy.expires = top["expires"].parsed_by(parse_time);
  size_t key_count = 0;
  for (const std::string& holder : top["holders"].fields()) {
    std::vector<PolicyKey>& keys = policy.holders[holder];
    for (const Value& key : top["holders"][holder].items()) {
      limits::kPolicyKeys.check(++key_count);
      keys.push_back(read_key(key, schemes));
    }
  }
  policy.release = read_rule(top["release"]);
  policy.update = read_rule(top["update"]);
  if (top.has("revoked")) policy.revoked = read_revocations(top["revoked"]);
  policy.check();
  return policy;
}

// All in ASCII, which survives an editor that saves in another encoding.
std::string TrustPolicy::encode() const {
  std::string text = to_json(*this).dump(/*indent=*/2, ' ', /*ensure_ascii=*/true) + "\n";
  require_strict_json(text);  // What is written must be within every limit of a reader.
  return text;
}

Fingerprint TrustPolicy::fingerprint() const {
  const Json sorted = to_json(*this);
  return sha256(as_bytes(sorted.dump(/*indent=*/-1, ' ', /*ensure_ascii=*/true)));
}

bool looks_like_policy(ByteView file) {
  SecretBytes storage;
  const std::string_view text = decode_text(file, storage);
  return contains(text, "\"pqsig_policy\"") && !contains(text, "-----BEGIN");
}

}  // namespace pqsig
