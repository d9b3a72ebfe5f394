import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';

export type Child = ChildProcessByStdio<Writable, Readable, Readable | null>;

interface ChildOptions {
  cwd?: string | undefined;
  env?: NodeJS.ProcessEnv;
  /** The caller reads its standard error, which otherwise is ours. */
  quiet?: boolean;
}

/** Starts a program that the terminal's Ctrl-C does not reach, and that ends when this process does, however it dies. */
export async function spawnChild(
  program: string,
  args: readonly string[],
  { quiet, ...where }: ChildOptions = {},
): Promise<Child> {
  if (process.platform === 'win32') {
    // A hidden child that inherits no stream gets a console of its own. Node's job object ends it with this process.
    const child = spawn(program, args, { ...where, windowsHide: true });
    await once(child, 'spawn');
    if (!quiet) child.stderr.on('data', (text) => process.stderr.write(text));
    return child;
  }
  const child = quiet
    ? spawn(program, args, { ...where, detached: true })
    : spawn(program, args, { ...where, stdio: ['pipe', 'pipe', 'inherit'], detached: true });
  await once(child, 'spawn');
  // The system closes the watchdog's input even if we are killed. It then kills the child's whole process group.
  const watchdog = spawn('/bin/sh', ['-c', `read -r line; kill -s KILL -- -${child.pid}`], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  // With no shell, the end of its input is all that tells the child.
  watchdog.on('error', () => {});
  child.on('close', () => watchdog.stdin?.destroy());
  return child;
}
