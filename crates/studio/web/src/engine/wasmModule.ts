// The engine's WebAssembly, which is embedded in the page. It is compiled once, and sent to every worker.

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(document.getElementById("engine")?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(
    new Response(unzipped, { headers: { "content-type": "application/wasm" } }),
  );
}

export const wasmModule = compile();
