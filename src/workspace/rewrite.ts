// Rewrites a file that a person wrote.

import { chmodSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { InputError, messageOf } from "../model/errors.ts";
import { encodingOf } from "../system/encoding.ts";
import { shown } from "./text-file.ts";

/** Whole or not at all, in the file's own encoding and mode. */
export function rewrite(path: string, text: string): void {
  const partial = `${path}.${process.pid}.partial`;
  try {
    writeFileSync(partial, encodedLike(readFileSync(path), text), { flush: true });
    chmodSync(partial, statSync(path).mode);
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw new InputError(
      `Cannot write ${shown(path)}: ${messageOf(error)}.`,
      "Make it writable, then run the same command again; it makes no further call.",
    );
  }
}

function encodedLike(old: Buffer, text: string): Buffer {
  const encoding = encodingOf(old) ?? "utf-8";
  const marked = new TextDecoder(encoding, { ignoreBOM: true }).decode(old).startsWith("\ufeff");
  const whole = marked ? `\ufeff${text}` : text;
  const bytes = Buffer.from(whole, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
