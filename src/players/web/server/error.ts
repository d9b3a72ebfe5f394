/** A page cannot be served, for a reason that a user can mend. The message names the cause and the cure. */
export class ServeError extends Error {}

export function listenError(error: NodeJS.ErrnoException, host: string, port: number): ServeError {
  const reasons: Record<string, string> = {
    EADDRINUSE: 'another program uses that port. Stop it, or choose another port',
    EACCES: 'this user may not use that port. Choose one from 1024 up',
    EADDRNOTAVAIL: 'that is not an address of this machine. Choose one that is, or 0.0.0.0 for all',
  };
  const reason = reasons[error.code ?? ''] ?? `${error.message}. Choose another address or port`;
  return new ServeError(`Cannot serve the page on ${host}, port ${port}: ${reason}.`, { cause: error });
}
