// Decodes a text file that a person saved.

import { isUtf8 } from "node:buffer";

export function encodingOf(bytes: Buffer): "utf-8" | "utf-16le" | "utf-16be" | null {
  const [first, second] = bytes;
  // Without a byte order mark, UTF-16 shows in the zero half of a first ASCII character.
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return isUtf8(bytes) && !bytes.includes(0) ? "utf-8" : null;
}

/** Text that a person saved, without its byte order mark; null unless it is UTF-8 or UTF-16. */
export function decodeText(bytes: Buffer): string | null {
  const encoding = encodingOf(bytes);
  try {
    return encoding && new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}
