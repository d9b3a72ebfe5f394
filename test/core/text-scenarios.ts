import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

/**
 * Makes a test of each file in a folder. A file has comments (`#`), commands (`$`), and under each command what it is
 * expected to print; its first line names the test. `npx vitest run test/core -u` writes the printed lines again.
 * `begin(print)` gives an object with a method for each command.
 */
export function testScenarios(folder, begin) {
  for (const file of readdirSync(folder)) {
    const path = join(folder, file);
    const script = readFileSync(path, 'utf8').trimEnd().split('\n');
    test(script[0].slice(2), async () => {
      const lines = [];
      const commands = begin((line) => lines.push(`  ${line}`.trimEnd()));
      for (const line of script.filter((line) => !line.startsWith(' '))) {
        lines.push(line);
        if (!line.startsWith('$ ')) continue;
        const [command, ...words] = line.slice(2).split(' ');
        commands[command](...words);
      }
      await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot(path);
    });
  }
}
