/* verify_file KEYS SIGNATURE FILE
 * Checks a file with the library of a release archive, in one call and then in pieces. It prints both reasons
 * and the signer's scheme, and exits with the verdict. */
#include <pqsig/c.h>
#include <stdio.h>
#include <stdlib.h>

enum { kMostBytes = 16 << 20, kPieceBytes = 1000, kArguments = 4, kTestFailed = 3 };

typedef struct {
  char* data;
  size_t size;
} Content;

static Content read_file(const char* path) {
  Content content = {malloc(kMostBytes), 0};
  FILE* file = fopen(path, "rb");
  if (content.data == NULL || file == NULL) exit(kTestFailed);
  content.size = fread(content.data, 1, kMostBytes, file);
  if (!feof(file) || fclose(file) != 0) exit(kTestFailed);
  return content;
}

int main(int argc, char** argv) {
  if (argc != kArguments) return kTestFailed;
  const char* name = argv[3];
  const Content keys = read_file(argv[1]);
  const Content signature = read_file(argv[2]);
  const Content content = read_file(name);

  const char* reason = "";
  const int verdict = pqsig_verify(keys.data, keys.size, signature.data, signature.size, content.data,
                                   content.size, name, &reason);

  pqsig_verifier* verifier = pqsig_verifier_new();
  pqsig_verifier_add_keys(verifier, keys.data, keys.size);
  pqsig_verifier_begin(verifier, signature.data, signature.size, name);
  for (size_t done = 0; done < content.size; done += kPieceBytes) {
    const size_t left = content.size - done;
    pqsig_verifier_update(verifier, content.data + done, left < kPieceBytes ? left : kPieceBytes);
  }
  const char* second_reason = "";
  const int second_verdict = pqsig_verifier_finish(verifier, &second_reason);
  const pqsig_signer* signer = pqsig_verifier_signer(verifier, 0);
  printf("%s %s %s", reason, second_reason, signer != NULL ? signer->scheme : "none");

  pqsig_verifier_free(verifier);
  free(keys.data);
  free(signature.data);
  free(content.data);
  return verdict == second_verdict ? verdict : kTestFailed;
}
