/* The C99 interface of libpqsig-verify, which gives the verdicts of `pqsig verify`. See docs/library.md.
 *
 * No pointer may be null, even with a size of 0, except in pqsig_verifier_free. Buffers and texts are needed
 * only during the call. Texts are UTF-8, end with a zero byte and are never empty. Times are seconds
 * since 1970. */
#ifndef PQSIG_C_H
#define PQSIG_C_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The command's exit statuses. Every function that returns int returns one of them. */
enum {
  PQSIG_OK = 0,
  PQSIG_REJECTED = 1, /* The content or its signature did not pass. */
  PQSIG_ERROR = 2     /* The check could not be made. */
};

/* Checks a file's content against its signature, at the present time and with no context.
 * `keys` is the text of one holder's public keys, and any one of them may have signed.
 * `name` is the file's name or path. Its last part must be the signed name, if a name was signed.
 * `*reason` becomes a static word of the command's JSON, such as "ok", "modified" or "malformed-key". */
int pqsig_verify(const void* keys, size_t keys_size, const void* signature, size_t signature_size,
                 const void* data, size_t data_size, const char* name, const char** reason);

/* A verifier gives one verdict. Set it up, and then call either begin, update and finish, or
 * check_policy_update. Only finish and check_policy_update judge: from the others, PQSIG_OK means only that
 * the call was accepted. After any PQSIG_ERROR every later call fails too, so it is enough to test the
 * verdict. Only one thread at a time may use a verifier, but separate verifiers share nothing. */
typedef struct pqsig_verifier pqsig_verifier;

/* Returns null if memory is short. The other functions treat a null verifier as one that has failed. */
pqsig_verifier* pqsig_verifier_new(void);
void pqsig_verifier_free(pqsig_verifier* verifier);

/* Setting up, in any order. It is an error to call a set_ function twice. */

/* The text of a trust policy. It excludes add_keys, set_context and set_threshold. */
int pqsig_verifier_set_policy(pqsig_verifier* verifier, const void* policy, size_t policy_size);
/* The text of that policy's signature file, which holds its history. It needs add_fingerprint. */
int pqsig_verifier_set_policy_signature(pqsig_verifier* verifier, const void* signature,
                                        size_t signature_size);
/* A pin of 64 hex digits, as --fingerprint takes it. Of the keys, only those that are pinned are trusted. A
 * policy must be the pinned one, or follow from it by its history. */
int pqsig_verifier_add_fingerprint(pqsig_verifier* verifier, const char* fingerprint);
/* The text of one or more public keys. Each call adds one holder, who counts once towards the threshold. */
int pqsig_verifier_add_keys(pqsig_verifier* verifier, const void* keys, size_t keys_size);
int pqsig_verifier_set_context(pqsig_verifier* verifier, const char* context);
int pqsig_verifier_set_threshold(pqsig_verifier* verifier, size_t holders);
/* The text of a revocation list, with one fingerprint a line, of a key or of a policy. */
int pqsig_verifier_add_revocations(pqsig_verifier* verifier, const void* list, size_t list_size);
/* The time at which expiry is judged. The default is the system's clock. */
int pqsig_verifier_set_time(pqsig_verifier* verifier, uint64_t time);
/* A signature that was made before this time fails as "too-old". */
int pqsig_verifier_set_not_before(pqsig_verifier* verifier, uint64_t time);
/* The content is one entry of the directory that was signed under this name. */
int pqsig_verifier_set_tree_name(pqsig_verifier* verifier, const char* tree_name);
/* Accepts a file or a directory that was signed under any name, as --any-name does. It excludes
 * set_tree_name. A directory that was signed under a name passes only with one of the two. */
int pqsig_verifier_allow_any_name(pqsig_verifier* verifier);

/* `name` is as for pqsig_verify. After set_tree_name it is the entry's path inside the directory. */
int pqsig_verifier_begin(pqsig_verifier* verifier, const void* signature, size_t signature_size,
                         const char* name);
/* Takes the next piece of the content, and keeps none of it. Do not use the content before the verdict. */
int pqsig_verifier_update(pqsig_verifier* verifier, const void* data, size_t data_size);
/* Gives the verdict, with `*reason` as for pqsig_verify. */
int pqsig_verifier_finish(pqsig_verifier* verifier, const char** reason);

/* Gives the verdict on whether the policy `newer` may replace that of set_policy, as `pqsig trust update`
 * does. `signature` is that of `newer`, and every step in its history is checked. The stored version itself
 * passes too, even with an empty signature. Whatever the verdict, store what pqsig_verifier_policy_to_store
 * then gives. */
int pqsig_verifier_check_policy_update(pqsig_verifier* verifier, const void* newer, size_t newer_size,
                                       const void* signature, size_t signature_size, const char** reason);

/* A signature that passed. Later releases may add members at the end. */
typedef struct pqsig_signer {
  const char* fingerprint; /* 64 hex digits. */
  const char* scheme;
  const char* holder; /* As the policy names them. It is empty without a policy. */
  const char* comment;
  uint64_t created; /* By the signer's own word. */
  uint64_t expires; /* 0 if it never does. */
} pqsig_signer;

/* What these three return lives until the verifier is freed or passed to a function above. */

/* Counts from 0. Returns null after the last signer, and unless the verdict was PQSIG_OK. */
const pqsig_signer* pqsig_verifier_signer(const pqsig_verifier* verifier, size_t index);
/* After check_policy_update, the text of the newest version that passed, or null if none did. There may be
 * one after a rejection too, and it may revoke the key of whoever made the later version fail. */
const char* pqsig_verifier_policy_to_store(const pqsig_verifier* verifier);
/* The cause of a rejection or an error, in words that are safe to print. It may be empty, but never null. */
const char* pqsig_verifier_message(const pqsig_verifier* verifier);

#ifdef __cplusplus
}
#endif

#endif
