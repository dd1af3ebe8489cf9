// Tells from a server's count of tokens that it cut the prompt to fit, as Ollama does in silence.

import type { Usage } from "../model/call.ts";
import type { Failure } from "./runner.ts";

/** Follows one conversation. */
export interface PromptWatch {
  /** Notes text that every request holds from now on. */
  add(text: string): void;
  /** A failure if the server's count for the last request cannot be that of all the text. */
  check(usage: Usage): Failure | undefined;
}

/** A tokenizer splits text into about these pieces first, and each piece is a token or more. */
const PIECE = /[^\n\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+\n*|\s+/gu;
/** Room for a tokenizer that joins some pieces. */
const TOKENS_A_PIECE = 0.8;
/** The usual sizes of a local server's context. */
const CONTEXTS = [2048, 4096, 8192, 16_384, 32_768] as const;
const CHARACTERS_A_TOKEN_IN_DENSE_CODE = 3;

export function watchPrompt(): PromptWatch {
  let characters = 0;
  let pieces = 0;
  let counts = false;
  return {
    add(text) {
      characters += text.length;
      pieces += text.match(PIECE)?.length ?? 0;
    },
    check({ input, cached }) {
      const read = input + cached;
      // A lower count may be a stand-in from a server that does not count. Once set it stays: on a
      // later turn Ollama drops whole messages, which can leave very little.
      counts ||= read >= CONTEXTS[0];
      const tooFew = counts && read > 0 && read < pieces * TOKENS_A_PIECE;
      // A small cut shows only in the very number: Ollama leaves a full context, or half of one.
      const atLimit = CONTEXTS.some(
        (size) =>
          [size, size - 1, size / 2 + 2].includes(read) &&
          characters / CHARACTERS_A_TOKEN_IN_DENSE_CODE > size,
      );
      if (!tooFew && !atLimit) return undefined;
      return {
        cause: "too-long",
        detail: `the server cut the prompt of ${characters} characters to ${read} tokens; give it a larger context (for Ollama, set OLLAMA_CONTEXT_LENGTH)`,
      };
    },
  };
}
