// Packs the page, its worker and the WebAssembly in `built` into one HTML file, at the path that is given.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

const MAX_BYTES = 6_000_000;
/** The folders of the npm packages that the bundles draw on. */
const packages = new Set<string>();

async function bundle(entry: string, define: Record<string, string> = {}): Promise<string> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    define,
    target: ["chrome111", "firefox115", "safari16.4"],
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input);
    if (folder) packages.add(folder[0]);
  }
  return outputFiles.map((file) => file.text).join("");
}

/** The licences of seatrial and its crates, and then those of the bundled npm packages. */
function notices(): string {
  const texts = [...packages].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => readFileSync(`${folder}/${name}`, "utf8")),
  );
  const all = [readFileSync("built/notices.txt", "utf8"), ...new Set(texts)];
  return all.join("\n").replaceAll("<", "(").replaceAll(">", ")");
}

const worker = await bundle("src/engine/worker.ts");
const script = await bundle("src/main.tsx", { WORKER: JSON.stringify(worker) });
const parts: Record<string, string> = {
  script,
  digest: createHash("sha256").update(script).digest("base64"),
  style: await bundle("src/style/studio.css"),
  engine: gzipSync(readFileSync("built/rust_bg.wasm"), { level: 9 }).toString("base64"),
  notices: notices(),
};
const page = readFileSync("src/page.html", "utf8").replace(
  /\{\{(\w+)\}\}/g,
  (_, name: string) => parts[name] ?? "",
);
const [size, path = "seatrial.html"] = [Buffer.byteLength(page), process.argv[2]];
if (size >= MAX_BYTES)
  throw new Error(`the page has ${size} bytes, which is too many to send by mail`);
writeFileSync(path, page);
console.log(`Wrote ${path}, ${(size / 1e6).toFixed(1)} MB.`);
