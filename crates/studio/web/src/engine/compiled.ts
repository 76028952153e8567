// The WebAssembly that lies in the page, compiled once for every worker.

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(document.getElementById("engine")?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(
    new Response(unpacked, { headers: { "content-type": "application/wasm" } }),
  );
}

export const compiled = compile();
