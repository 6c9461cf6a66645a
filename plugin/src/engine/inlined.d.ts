// Modules that exist only in the bundle: see esbuild.config.mjs.

declare module "inline:wasm" {
  /** The core, gzipped, in base64. */
  const wasm: string;
  export default wasm;
}
