import wasm from "inline:wasm";

/** Base64 characters to unpack in one task: a few milliseconds' work, so that typing never stutters. */
const SLICE = 128 * 1024;

/** Unpacks and compiles the core. It is inlined here alone; a worker is handed the result. */
export async function compileCore(): Promise<WebAssembly.Module> {
  let start = 0;
  const packed = new ReadableStream<BufferSource>({
    async pull(controller) {
      await nextTask();
      controller.enqueue(fromBase64(wasm.slice(start, start + SLICE)));
      start += SLICE;
      if (start >= wasm.length) controller.close();
    },
  });
  const unpacked = packed.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

function fromBase64(text: string): BufferSource {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** Waits with a message, because a window in the background gets only one timer a second. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
