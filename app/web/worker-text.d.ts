// The bundler puts the worker's whole script in the place of this import.
declare module 'worker.txt' {
  const source: string;
  export default source;
}
