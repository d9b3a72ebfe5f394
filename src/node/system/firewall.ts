import type { Texts } from '../../core/language.js';

const MACOS_FIREWALL = '/usr/libexec/ApplicationFirewall/socketfilterfw';

/** How to open a port in this system's firewall. */
export function openHere(port: number): Texts {
  const commands: Partial<Record<NodeJS.Platform, string>> = {
    win32: `netsh advfirewall firewall add rule name=anel dir=in action=allow protocol=UDP localport=${port}`,
    darwin: ['--add', '--unblockapp']
      .map((verb) => `sudo ${MACOS_FIREWALL} ${verb} "${process.execPath}"`)
      .join(' && '),
  };
  const command = commands[process.platform] ?? `sudo ufw allow ${port}/udp`;
  return {
    en: `Open UDP port ${port} in this machine's firewall, for example with: ${command}`,
    pt: `Libere a porta UDP ${port} no firewall desta máquina, por exemplo com: ${command}`,
  };
}
