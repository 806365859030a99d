// The only script of the built page. It unpacks the rest, which scripts/pack-page.mjs wrote, and runs it.
import { decompress } from "fzstd";
import { bytesOf } from "../../../wasm/src/base64.ts";

const [packed, ...plain] = Array.from(document.querySelectorAll("script.code"), (part) => part.textContent);
const pieces = new TextDecoder().decode(decompress(bytesOf(packed))).split("\0");
const code = pieces.map((piece, index) => piece + (plain[index] ?? "")).join("");
document.body.append(Object.assign(document.createElement("script"), { textContent: code }));
