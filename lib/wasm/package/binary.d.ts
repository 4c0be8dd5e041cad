// The bundler puts the module's bytes in the place of this import.
declare module 'pqsig.wasm' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
