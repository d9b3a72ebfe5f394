/** A failure that a user can mend. Its message names the cause and the cure, and needs no stack trace. */
export class NodeError extends Error {
  /** `usage`: a flag or the config is wrong. `machine`: a port, a file or the disk is. */
  readonly blame: 'usage' | 'machine';

  constructor(message: string, blame: 'usage' | 'machine' = 'machine') {
    super(message);
    this.name = 'NodeError';
    this.blame = blame;
  }
}

/** The system's name for a failure, such as `ENOSPC`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

const DISK_FAULTS: Record<string, string> = {
  ENOSPC: 'the disk is full. Free some space',
  EDQUOT: 'your disk quota is used up. Free some space',
  EFBIG: 'the file has reached its size limit. Raise the limit',
  EROFS: 'the disk is read-only. Choose another place with --state-dir',
  EACCES: 'permission denied. Change its permissions, or choose another place with --state-dir',
  EPERM: 'permission denied. Change its permissions, or choose another place with --state-dir',
  ENOTDIR: 'a file stands where a directory is needed. Choose another place with --state-dir',
  EEXIST: 'a file is in the way. Choose another place with --state-dir',
};

/** Puts a failed write in words. Anything that is not the system's failure comes back as it is. */
export function diskError(path: string, error: unknown): unknown {
  const code = errorCode(error);
  if (code === undefined) return error;
  const fault = DISK_FAULTS[code] ?? `${code}. Check the disk, or choose another place with --state-dir`;
  return new NodeError(`Cannot write to ${path}: ${fault}, then run the command again.`);
}
