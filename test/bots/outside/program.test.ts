import { expect, test } from 'vitest';
import { startProgram } from '../../../src/bots/outside/program.js';

test('a program that the system refuses outright gets the same advice as a missing one', async () => {
  await expect(startProgram(['package.json/bot'])).rejects.toThrow('a script needs its interpreter');
});
