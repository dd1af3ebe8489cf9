import assert from "node:assert/strict";
import { test } from "node:test";
import { makeProgram } from "../../src/cli/program.ts";

const withChildren = (command) => [command, ...command.commands.flatMap(withChildren)];
const pathOf = (command) => (command ? [...pathOf(command.parent), command.name()] : []);

function examplesOf(command) {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  const [, block = ""] = help.split(/^Examples?:\n/m);
  return block.split("\n").filter((line) => line.startsWith("  bebug "));
}

/** The words that a shell would give bebug. */
function argumentsIn(example) {
  const words = example.match(/"[^"]*"|'[^']*'|\S+/g);
  const end = words.findIndex((word) => /^[>|#]/.test(word));
  return words.slice(1, end < 0 ? undefined : end).map((word) => word.replace(/^["']|["']$/g, ""));
}

for (const command of withChildren(await makeProgram([]))) {
  const name = pathOf(command).join(" ");
  test(`${name} --help has an example, and each one is valid usage`, async () => {
    const examples = examplesOf(command);
    assert.ok(examples.length > 0);
    for (const example of examples) {
      const program = await makeProgram([]);
      let reached = "";
      for (const leaf of withChildren(program).filter(({ commands }) => commands.length === 0)) {
        leaf.action(() => {
          reached = pathOf(leaf).join(" ");
        });
      }
      await program.parseAsync(argumentsIn(example), { from: "user" });
      assert.ok(reached.startsWith(name), `${example} runs "${reached}"`);
    }
  });
}
