const ESCAPES: Readonly<Record<string, string>> = { '\0': '\\0', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** A datagram for a person to read: invisible characters are spelt out, and padding is counted. */
export function shown(bytes: Buffer, most = 200): string {
  const end = bytes.findLastIndex((byte) => byte !== 0) + 1;
  const isUtf8 = Buffer.from(bytes.toString()).equals(bytes);
  const hidden = isUtf8 ? /[\p{C}\p{Zl}\p{Zp}]/gu : /[^ -~]/g;
  const letters = [...bytes.toString(isUtf8 ? 'utf8' : 'latin1', 0, end)];
  const text = letters
    .slice(0, most)
    .join('')
    .replace(hidden, (letter) => {
      const code = (letter.codePointAt(0) ?? 0).toString(16).padStart(2, '0');
      return ESCAPES[letter] ?? (code.length > 2 ? `\\u{${code}}` : `\\x${code}`);
    });
  return text + (letters.length > most ? '…' : '') + (end < bytes.length ? `\\0×${bytes.length - end}` : '');
}
