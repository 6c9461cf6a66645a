import wasm from "inline:wasm";

/** Unpacks and compiles the core. It is inlined here alone; a worker is handed the result. */
export async function compileCore(): Promise<WebAssembly.Module> {
  const binary = atob(wasm);
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) packed[index] = binary.charCodeAt(index);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}
