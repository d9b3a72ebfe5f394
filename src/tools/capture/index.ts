/** `--pcap`: a node writes down its own datagrams, so a capture needs no privilege. */

import { closeSync, constants, fstatSync, ftruncateSync, openSync, readSync, writeSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import ipaddr from 'ipaddr.js';
import { attempt } from '../../core/attempt.js';
import type { Texts } from '../../core/language.js';
import type { StartNode } from '../../hosting/local-nodes.js';
import { UsageError } from '../../hosting/process/failure.js';
import { warn } from '../../hosting/process/messages.js';
import { errorCode } from '../../node/system/errors.js';
import type { Tap } from '../../node/system/sockets.js';
import { fileHeader, type Place, packetRecord, RECORD_HEADER_BYTES, recordLength } from './pcap.js';

const MAX_MIB = 256;

/** Starts nodes as `start` does, with every datagram of theirs in the file at `path`. */
export function withCapture(start: StartNode, path: string): StartNode {
  let capture: Capture | undefined;
  return (node) => {
    if (!capture && node.secret !== undefined)
      warn({
        en: `The table has a password, so the datagrams in ${path} are sealed, and the dissector cannot read them.`,
        pt: `A mesa tem senha, então os datagramas em ${path} ficam cifrados, e o dissector não os lê.`,
      });
    capture ??= new Capture(path);
    return start({ ...node, tap: capture.tap });
  };
}

/** Each datagram is one write, so the file is whole even after `kill -9`. The process's end closes it. */
class Capture {
  #fd: number | undefined;
  #bytes: number;
  /** The sockets whose sends are captured. What arrives from one of them is in the file already. */
  readonly #senders = new Set<string>();
  readonly #subnets = Object.values(attempt(networkInterfaces) ?? {})
    .flatMap((addresses) => addresses ?? [])
    .flatMap(({ cidr }) => (cidr === null ? [] : [ipaddr.parseCIDR(cidr)]));

  constructor(private readonly path: string) {
    this.#fd = openToAppend(path);
    this.#bytes = dropTornEnd(this.#fd, path);
    if (this.#bytes === 0) this.#write(fileHeader());
  }

  readonly tap: Tap = (way, bytes, socket, remote) => {
    const local = { port: socket.port, address: this.#ownAddress(socket.address, remote.address) };
    if (way === 'out') this.#senders.add(keyOf(local));
    else if (this.#senders.has(keyOf(remote))) return;
    const [from, to] = way === 'out' ? [local, remote] : [remote, local];
    this.#write(packetRecord(performance.timeOrigin + performance.now(), from, to, bytes));
  };

  /** A socket on every interface does not say which it used. The one on the other end's subnet is the likely one. */
  #ownAddress(bound: string, remote: string): string {
    if (ipaddr.parse(bound).range() !== 'unspecified') return bound;
    const other = ipaddr.parse(remote);
    const subnet = this.#subnets.find((cidr) => cidr[0].kind() === other.kind() && other.match(cidr));
    return subnet?.[0].toString() ?? bound;
  }

  #write(record: Buffer): void {
    const fd = this.#fd;
    if (fd === undefined) return;
    if (this.#bytes + record.length > MAX_MIB * 2 ** 20) {
      this.#stop(fd, { en: `it has reached ${MAX_MIB} MiB`, pt: `ela chegou a ${MAX_MIB} MiB` });
    } else if (attempt(() => writeSync(fd, record)) === record.length) {
      this.#bytes += record.length;
    } else {
      attempt(() => ftruncateSync(fd, this.#bytes));
      this.#stop(fd, { en: 'the disk takes no more', pt: 'o disco não aceita mais' });
    }
  }

  #stop(fd: number, why: Texts): void {
    this.#fd = undefined;
    closeSync(fd);
    warn({
      en: `The capture in ${this.path} ends here: ${why.en}. The game goes on.`,
      pt: `A captura em ${this.path} acaba aqui: ${why.pt}. O jogo segue.`,
    });
  }
}

const keyOf = ({ address, port }: Place): string => `${address} ${port}`;

/** A power cut may leave half a record, after which Wireshark would read nothing. Returns the length that is left. */
function dropTornEnd(fd: number, path: string): number {
  const { size } = fstatSync(fd);
  const header = Buffer.alloc(RECORD_HEADER_BYTES);
  let whole = Math.min(size, fileHeader().length);
  while (readSync(fd, header, 0, header.length, whole) === header.length) {
    const end = whole + (recordLength(header) ?? Infinity);
    if (end > size) break;
    whole = end;
  }
  if (whole === size) return size;
  ftruncateSync(fd, whole);
  warn({
    en: `The capture in ${path} had a torn end. Its last ${size - whole} bytes, which cannot be read, were dropped.`,
    pt: `A captura em ${path} tinha o fim cortado. Os últimos ${size - whole} bytes, ilegíveis, foram descartados.`,
  });
  return whole;
}

/** The same command resumes a killed node, and must not wipe what led up to that. So a capture of ours grows. */
function openToAppend(path: string): number {
  const { O_RDWR, O_CREAT, O_APPEND, O_NONBLOCK } = constants;
  if (path === '-') {
    throw new UsageError({
      en: '--pcap needs a file, since the game is told on standard output.',
      pt: '--pcap pede um arquivo, pois o jogo é narrado na saída padrão.',
    });
  }
  let fd: number;
  try {
    fd = openSync(path, O_RDWR | O_CREAT | O_APPEND | O_NONBLOCK);
  } catch (error) {
    throw new UsageError({
      en: `Cannot write the capture ${path} (${errorCode(error)}). Name another file with --pcap.`,
      pt: `Não foi possível gravar a captura ${path} (${errorCode(error)}). Indique outro arquivo com --pcap.`,
    });
  }
  const header = fileHeader();
  const start = Buffer.alloc(header.length);
  if (fstatSync(fd).isFile() && (readSync(fd, start, 0, start.length, 0) === 0 || start.equals(header))) return fd;
  closeSync(fd);
  throw new UsageError({
    en: `${path} exists, and is not a capture that anel wrote. It was left untouched; name another file with --pcap.`,
    pt: `${path} já existe, e não é uma captura do anel. Nada foi alterado; indique outro arquivo com --pcap.`,
  });
}
