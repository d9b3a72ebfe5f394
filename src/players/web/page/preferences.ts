/** What a reader chose on the page. A browser may refuse to store it, and then it lasts until a reload. */

type Name = 'language' | 'theme';

const chosen = new Map<Name, string>();

export function preference(name: Name): string | undefined {
  try {
    return chosen.get(name) ?? localStorage.getItem(`anel.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function prefer(name: Name, value: string): void {
  chosen.set(name, value);
  try {
    localStorage.setItem(`anel.${name}`, value);
  } catch {}
}

export function applyTheme(): void {
  document.documentElement.dataset.theme = preference('theme') ?? 'system';
}

export function switchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  prefer('theme', (preference('theme') ?? system) === 'dark' ? 'light' : 'dark');
  applyTheme();
}
