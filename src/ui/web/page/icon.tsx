import type { ReactNode } from 'react';

const PATHS = {
  menu: 'M4 7h16M4 12h16M4 17h16',
  close: 'M6 6l12 12M18 6L6 18',
  chat: 'M4 5h16v11H10l-4 4v-4H4z',
  rules: 'M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 18v.1',
  hint: 'M9.5 20h5M9 16c0-2-3-3-3-7a6 6 0 0 1 12 0c0 4-3 5-3 7z',
  send: 'M4 12h15M13 6l6 6-6 6',
  up: 'M6 15l6-6 6 6',
  left: 'M15 6l-6 6 6 6',
  down: 'M6 9l6 6 6-6',
  right: 'M9 6l6 6-6 6',
} as const;

interface IconButtonProps {
  icon: keyof typeof PATHS;
  label: string;
  onClick?(): void;
  className?: string;
  disabled?: boolean;
  children?: ReactNode;
}

/** Without `onClick`, it submits its form. */
export function IconButton({ icon, label, className = '', children, ...rest }: IconButtonProps): ReactNode {
  const type = rest.onClick ? 'button' : 'submit';
  return (
    <button type={type} className={`icon ${className}`} aria-label={label} title={label} {...rest}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={PATHS[icon]} />
      </svg>
      {children}
    </button>
  );
}
