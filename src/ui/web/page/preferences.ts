/**
 * What a reader chose on the page. It is kept in cookies, which unlike local storage are the same for every port, and
 * a node takes a new port at each start. A browser may refuse them, and then a choice lasts until a reload.
 */

type Name = 'language' | 'theme' | `guide.${string}`;

const KEPT_SECONDS = 365 * 24 * 60 * 60;

const chosen = new Map<Name, string>();

export function preference(name: Name): string | undefined {
  const cookies = new URLSearchParams(document.cookie.replaceAll('; ', '&'));
  return chosen.get(name) ?? cookies.get(`anel.${name}`) ?? undefined;
}

export function prefer(name: Name, value: string): void {
  chosen.set(name, value);
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore needs HTTPS, which a LAN table does not have.
  document.cookie = `anel.${name}=${encodeURIComponent(value)}; max-age=${KEPT_SECONDS}; samesite=strict`;
}

export function applyTheme(): void {
  document.documentElement.dataset.theme = preference('theme') ?? 'system';
}

export function switchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  prefer('theme', (preference('theme') ?? system) === 'dark' ? 'light' : 'dark');
  applyTheme();
}
