// The JavaScript that Emscripten writes for the engine, which provides its C library's needs.
declare module "emscripten" {
  export default function load(options: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  }): Promise<unknown>;
}
