// Asks the WebAssembly engine of a page one question about each of some deals. `paths.py` runs this and takes its time.
// Its arguments are the page, the name of the question, the first deal and the number of deals.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

const [file, question, first, count] = process.argv.slice(2);
const page = readFileSync(file, "utf8");
const script = (id) => page.match(new RegExp(`<script id="${id}"[^>]*>([^]*?)</script>`))[1];
const engine = new Function(`${script("glue")}\nreturn wasm_bindgen;`)();
engine.initSync({ module: gunzipSync(Buffer.from(script("engine"), "base64")) });

for (let deal = Number(first); deal < Number(first) + Number(count); deal++) {
  const game = new engine.Game(JSON.stringify({ rules: {}, start: { deal: String(deal) } }), "en");
  JSON.parse(game[question](() => {}));
  game.free();
}
